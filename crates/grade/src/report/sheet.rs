//! Filling in Moodle's grading worksheet and Canvas's gradebook. All other cells stay as they are.

use super::export::BYTE_ORDER_MARK;
use super::wording;
use crate::assignment::Assignment;
use crate::criteria::Points;
use crate::flag::{Flag, Kind};
use crate::student::Student;
use engine::base::text::decode;
use records::log::report::inert;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Platform {
    Moodle,
    Canvas,
}

impl Platform {
    /// The headings of a student's number and name, and of the words that go with a grade.
    fn headings(self) -> [&'static str; 3] {
        match self {
            Self::Moodle => ["Identifier", "Full name", "Feedback comments"],
            Self::Canvas => ["ID", "Student", "Notes"],
        }
    }
}

pub struct Sheet {
    platform: Platform,
    name: String,
    /// The first has the headings.
    rows: Vec<Vec<String>>,
    delimiter: u8,
    has_mark: bool,
}

impl Sheet {
    /// The error says what is wrong with it.
    pub fn read(platform: Platform, name: &str, bytes: &[u8]) -> Result<Self, String> {
        let (text, [id, ..]) = (decode(bytes), platform.headings());
        // A spreadsheet may have saved it again with its own separator.
        let read = |delimiter| {
            let reader = csv::ReaderBuilder::new()
                .delimiter(delimiter)
                .has_headers(false)
                .flexible(true)
                .from_reader(text.as_bytes());
            let rows = reader.into_records().map(|row| Some(row.ok()?.iter().map(String::from).collect()));
            let (rows, has_mark) =
                (rows.collect::<Option<_>>()?, bytes.starts_with(BYTE_ORDER_MARK.as_bytes()));
            Some(Self { platform, name: name.into(), rows, delimiter, has_mark })
                .filter(|it| it.column(id).is_some())
        };
        let lack = |heading| {
            format!(
                "{name}:1: there is no column `{heading}`; export the sheet from {platform:?} again, in English"
            )
        };
        let sheet = [b',', b';', b'\t'].into_iter().find_map(read).ok_or_else(|| lack(id))?;
        match platform == Platform::Moodle && sheet.column("Grade").is_none() {
            true => Err(lack("Grade")),
            false => Ok(sheet),
        }
    }

    fn column(&self, heading: &str) -> Option<usize> {
        self.rows.first()?.iter().position(|own| own.trim().eq_ignore_ascii_case(heading))
    }

    fn cell(&self, row: usize, column: Option<usize>) -> &str {
        column.and_then(|column| self.rows[row].get(column)).map_or("", |cell| cell.trim())
    }

    fn column_or_new(&mut self, heading: &str) -> usize {
        self.column(heading).unwrap_or_else(|| {
            self.rows[0].push(heading.into());
            self.rows[0].len() - 1
        })
    }

    /// For each student their row: by the platform's number, or else by a name that only one row has.
    fn rows_of(&self, students: &[Student]) -> Vec<Option<usize>> {
        let [ids, names, _] = self.platform.headings().map(|heading| self.column(heading));
        let words = |name: &str| {
            let lower = name.to_lowercase();
            lower
                .split(|c: char| !c.is_alphanumeric())
                .filter(|it| !it.is_empty())
                .map(String::from)
                .collect::<BTreeSet<_>>()
        };
        let (mut by_id, mut by_name) = (BTreeMap::new(), BTreeMap::<_, Vec<_>>::new());
        for row in 1..self.rows.len() {
            by_id.insert(
                self.cell(row, ids).rsplit(|c: char| !c.is_ascii_digit()).next().unwrap_or_default(),
                row,
            );
            by_name.entry(words(self.cell(row, names))).or_default().push(row);
        }
        let row =
            |student: &Student| match (&student.id, by_name.get(&words(&student.name)).map(Vec::as_slice)) {
                (Some(id), _) => by_id.get(id.as_str()).copied(),
                (None, Some(&[row])) => Some(row),
                _ => None,
            };
        let mut rows: Vec<_> = students.iter().map(row).collect();
        // Of two hand-ins for one row neither may overwrite the other.
        let mut claims = BTreeMap::<_, u32>::new();
        rows.iter().for_each(|&row| *claims.entry(row).or_default() += 1);
        rows.iter_mut().for_each(|row| _ = row.take_if(|&mut row| claims[&Some(row)] > 1));
        rows
    }

    /// Moodle marks a late hand-in only here.
    pub fn flag_the_late(&self, students: &mut [Student]) {
        for (row, student) in self.rows_of(students).into_iter().zip(students) {
            let status = row.map_or("", |row| self.cell(row, self.column("Status")));
            if self.platform == Platform::Moodle && status.split(' ').any(|word| word == "late") {
                student.flags.push(Flag::new(
                    Kind::Late,
                    &self.name,
                    "Moodle has marked the hand-in as late".into(),
                ));
                student.flags.sort_by_key(|flag| flag.kind);
            }
        }
    }

    /// The column of the grades, and the most that the platform gives for the assignment.
    fn grades(&mut self, assignment: &Assignment) -> (usize, Option<f64>) {
        let (column, most) = match self.platform {
            Platform::Moodle => (
                self.column_or_new("Grade"),
                (self.rows.len() > 1).then_some((1, self.column("Maximum Grade"))),
            ),
            Platform::Canvas => {
                // Canvas puts its own number after the name: "Homework 3 (4711)".
                let is_own = |heading: &String| {
                    heading.rsplit_once(" (").is_some_and(|(it, _)| it.eq_ignore_ascii_case(&assignment.name))
                };
                let column = self.rows[0]
                    .iter()
                    .position(is_own)
                    .unwrap_or_else(|| self.column_or_new(&assignment.name));
                let row = (1..self.rows.len()).find(|&row| self.cell(row, Some(0)) == "Points Possible");
                if let Some(row) = row.filter(|&row| self.cell(row, Some(column)).is_empty()) {
                    self.set(row, column, assignment.max_points().to_string());
                }
                (column, row.map(|row| (row, Some(column))))
            }
        };
        (column, most.and_then(|(row, column)| self.cell(row, column).replace(',', ".").parse().ok()))
    }

    fn set(&mut self, row: usize, column: usize, text: String) {
        let cells = &mut self.rows[row];
        cells.resize(cells.len().max(column + 1), String::new());
        cells[column] = text;
    }

    /// After what the grader has written there, and in place of an earlier reason for holding.
    fn comment(&mut self, row: usize, words: &str) {
        let column = self.column_or_new(self.platform.headings()[2]);
        let own = self.cell(row, Some(column)).split(wording::HELD).next().unwrap_or_default();
        let own = own.trim_end_matches(words).trim_end_matches([' ', '|']);
        self.set(row, column, if own.is_empty() { words.into() } else { format!("{own} | {words}") });
    }

    /// Returns what the grader should know about the result, and whether every student has found a row.
    pub fn fill(&mut self, assignment: &Assignment, students: &[Student]) -> (Vec<String>, bool) {
        let (columns, max_points) = (self.rows[0].len(), assignment.max_points());
        let ((grades, most), mut remarks) = (self.grades(assignment), Vec::new());
        if grades >= columns {
            remarks
                .push(format!("note: {} has no column for {}, so one was added", self.name, assignment.name));
        }
        let most = most.filter(|&most| {
            (0.01..=1e6).contains(&most) && max_points > Points(0) && most != max_points.as_decimal()
        });
        remarks.extend(most.map(|most| {
            format!(
                "note: {} grades out of {most}, so the {max_points} points were scaled to that",
                self.name
            )
        }));
        let scaled = |points: Points| {
            most.map_or(points, |most| {
                Points((points.0 as f64 * most / max_points.as_decimal()).round() as u64)
            })
        };
        let rows = self.rows_of(students);
        for (student, row) in students.iter().zip(&rows) {
            let Some(row) = *row else {
                remarks.push(format!(
                    "warning: {} has no one row for {}, whose grade is not in it",
                    self.name, student.name
                ));
                continue;
            };
            let grade = student.grade().map(|grade| scaled(grade).to_string()).unwrap_or_default();
            let earlier = self.cell(row, Some(grades));
            if !earlier.is_empty()
                && earlier.replace(',', ".").parse().ok() != Some(grade.parse().unwrap_or(f64::NAN))
            {
                remarks.push(format!(
                    "warning: {} had the grade {earlier} in {}, which is replaced",
                    student.name, self.name
                ));
            }
            self.set(row, grades, grade);
            match (self.platform, wording::feedback(assignment, student)) {
                // Moodle shows it as HTML.
                (Platform::Moodle, words) => {
                    self.comment(row, &words.replace('&', "&amp;").replace('<', "&lt;"))
                }
                (Platform::Canvas, words) if student.is_held() => self.comment(row, &words),
                (Platform::Canvas, _) => {}
            }
        }
        (remarks, rows.iter().all(Option::is_some))
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let start = Vec::from(if self.has_mark { BYTE_ORDER_MARK } else { "" });
        let mut writer =
            csv::WriterBuilder::new().delimiter(self.delimiter).flexible(true).from_writer(start);
        // Moodle's "-" for no date, and a negative number, are no formulas.
        let safe =
            |cell: &str| if cell == "-" || cell.parse::<f64>().is_ok() { cell.into() } else { inert(cell) };
        for row in &self.rows {
            let missing = std::iter::repeat_n("", self.rows[0].len().saturating_sub(row.len()));
            writer.write_record(row.iter().map(String::as_str).chain(missing).map(safe))?;
        }
        out.write_all(&writer.into_inner().map_err(|error| error.into_error())?)
    }
}
