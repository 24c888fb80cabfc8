//! Filling in Moodle's grading worksheet and Canvas's gradebook. All other cells stay as they are.

use super::export::BYTE_ORDER_MARK;
use super::wording;
use crate::assignment::Assignment;
use crate::criteria::Points;
use crate::flag::{Flag, Kind};
use crate::student::Student;
use records::log::report::inert;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use store::files::read;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Platform {
    Moodle,
    Canvas,
}

impl Platform {
    fn id_heading(self) -> &'static str {
        match self {
            Self::Moodle => "Identifier",
            Self::Canvas => "ID",
        }
    }

    fn name_heading(self) -> &'static str {
        match self {
            Self::Moodle => "Full name",
            Self::Canvas => "Student",
        }
    }

    fn comment_heading(self) -> &'static str {
        match self {
            Self::Moodle => "Feedback comments",
            Self::Canvas => "Notes",
        }
    }
}

pub struct Sheet {
    platform: Platform,
    name: String,
    /// The first has the headings.
    rows: Vec<Vec<String>>,
    delimiter: u8,
    has_byte_order_mark: bool,
}

impl Sheet {
    /// The error says what is wrong with it.
    pub fn read(platform: Platform, name: &str, bytes: &[u8]) -> Result<Self, String> {
        let no_column = |heading| {
            format!(
                "{name}:1: there is no column `{heading}`; export the sheet from {platform:?} again, in English"
            )
        };
        let text = read::text_of(bytes);
        let has_byte_order_mark = bytes.starts_with(BYTE_ORDER_MARK.as_bytes());
        // A spreadsheet may have saved it again with its own separator.
        for delimiter in [b',', b';', b'\t'] {
            let Ok(rows) = read_rows(&text, delimiter) else { continue };
            let sheet = Self { platform, name: name.into(), rows, delimiter, has_byte_order_mark };
            if sheet.column(platform.id_heading()).is_none() {
                continue;
            }
            if platform == Platform::Moodle && sheet.column("Grade").is_none() {
                return Err(no_column("Grade"));
            }
            return Ok(sheet);
        }
        Err(no_column(platform.id_heading()))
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
        let ids = self.column(self.platform.id_heading());
        let names = self.column(self.platform.name_heading());
        let mut by_id = BTreeMap::new();
        let mut by_name = BTreeMap::<_, Vec<_>>::new();
        for row in 1..self.rows.len() {
            // Moodle writes "Participant 1001".
            let id = self.cell(row, ids).rsplit(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
            by_id.insert(id, row);
            by_name.entry(words_of(self.cell(row, names))).or_default().push(row);
        }
        let row_of = |student: &Student| {
            if let Some(id) = &student.id {
                return by_id.get(id.as_str()).copied();
            }
            match by_name.get(&words_of(&student.name))?[..] {
                [only] => Some(only),
                _ => None,
            }
        };
        let mut rows: Vec<_> = students.iter().map(row_of).collect();

        // Of two hand-ins for one row neither may overwrite the other.
        let mut claims = BTreeMap::<_, u32>::new();
        for &row in &rows {
            *claims.entry(row).or_default() += 1;
        }
        for row in &mut rows {
            if claims[&*row] > 1 {
                *row = None;
            }
        }
        rows
    }

    /// Moodle marks a late hand-in only here.
    pub fn flag_the_late(&self, students: &mut [Student]) {
        if self.platform != Platform::Moodle {
            return;
        }
        for (row, student) in self.rows_of(students).into_iter().zip(students) {
            let Some(row) = row else { continue };
            let status = self.cell(row, self.column("Status"));
            if status.split(' ').any(|word| word == "late") {
                let message = "Moodle has marked the hand-in as late".into();
                student.flags.push(Flag::new(Kind::Late, &self.name, message));
                student.flags.sort_by_key(|flag| flag.kind);
            }
        }
    }

    /// Adds the column if there is none.
    fn grade_column(&mut self, assignment: &Assignment) -> usize {
        match self.platform {
            Platform::Moodle => self.column_or_new("Grade"),
            Platform::Canvas => {
                // Canvas puts its own number after the name: "Homework 3 (4711)".
                let is_own = |heading: &String| {
                    heading.rsplit_once(" (").is_some_and(|(it, _)| it.eq_ignore_ascii_case(&assignment.name))
                };
                let numbered = self.rows[0].iter().position(is_own);
                numbered.unwrap_or_else(|| self.column_or_new(&assignment.name))
            }
        }
    }

    /// The most that the platform gives for the assignment. Where Canvas has a blank for it, that is filled in.
    fn maximum_grade(&mut self, grade_column: usize, assignment: &Assignment) -> Option<f64> {
        match self.platform {
            Platform::Moodle if self.rows.len() < 2 => None,
            Platform::Moodle => number_in(self.cell(1, self.column("Maximum Grade"))),
            Platform::Canvas => {
                let row = (1..self.rows.len()).find(|&row| self.cell(row, Some(0)) == "Points Possible")?;
                if self.cell(row, Some(grade_column)).is_empty() {
                    self.set(row, grade_column, assignment.max_points().to_string());
                }
                number_in(self.cell(row, Some(grade_column)))
            }
        }
    }

    fn set(&mut self, row: usize, column: usize, text: String) {
        let cells = &mut self.rows[row];
        cells.resize(cells.len().max(column + 1), String::new());
        cells[column] = text;
    }

    /// After what the grader has written there, and in place of an earlier reason for holding.
    fn comment(&mut self, row: usize, words: &str) {
        let column = self.column_or_new(self.platform.comment_heading());
        let own = self.cell(row, Some(column)).split(wording::HELD).next().unwrap_or_default();
        let own = own.trim_end_matches(words).trim_end_matches([' ', '|']);
        self.set(row, column, if own.is_empty() { words.into() } else { format!("{own} | {words}") });
    }

    /// Returns what the grader should know about the result, and whether every student has found a row.
    pub fn fill(&mut self, assignment: &Assignment, students: &[Student]) -> (Vec<String>, bool) {
        let mut remarks = Vec::new();
        let old_columns = self.rows[0].len();
        let grades = self.grade_column(assignment);
        if grades >= old_columns {
            remarks
                .push(format!("note: {} has no column for {}, so one was added", self.name, assignment.name));
        }
        let max_points = assignment.max_points();
        let scale_to = self.maximum_grade(grades, assignment).filter(|&most| {
            (0.01..=1e6).contains(&most) && max_points > Points(0) && most != max_points.as_decimal()
        });
        if let Some(most) = scale_to {
            remarks.push(format!(
                "note: {} grades out of {most}, so the {max_points} points were scaled to that",
                self.name
            ));
        }
        let scaled = |points: Points| match scale_to {
            Some(most) => Points((points.0 as f64 * most / max_points.as_decimal()).round() as u64),
            None => points,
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
            let is_unchanged = number_in(earlier).is_some_and(|earlier| number_in(&grade) == Some(earlier));
            if !earlier.is_empty() && !is_unchanged {
                remarks.push(format!(
                    "warning: {} had the grade {earlier} in {}, which is replaced",
                    student.name, self.name
                ));
            }
            self.set(row, grades, grade);
            let feedback = wording::feedback(assignment, student);
            match self.platform {
                // Moodle shows it as HTML.
                Platform::Moodle => self.comment(row, &feedback.replace('&', "&amp;").replace('<', "&lt;")),
                Platform::Canvas if student.is_held() => self.comment(row, &feedback),
                Platform::Canvas => {}
            }
        }
        (remarks, rows.iter().all(Option::is_some))
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let start = Vec::from(if self.has_byte_order_mark { BYTE_ORDER_MARK } else { "" });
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

fn read_rows(text: &str, delimiter: u8) -> csv::Result<Vec<Vec<String>>> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut rows = Vec::new();
    for record in reader.into_records() {
        rows.push(record?.iter().map(String::from).collect());
    }
    Ok(rows)
}

/// With a decimal point or a decimal comma.
fn number_in(cell: &str) -> Option<f64> {
    cell.replace(',', ".").parse().ok()
}

/// The same for "Ana Ruiz" and "RUIZ, Ana".
fn words_of(name: &str) -> BTreeSet<String> {
    let lower = name.to_lowercase();
    lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(String::from).collect()
}
