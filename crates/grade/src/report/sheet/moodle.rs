//! Moodle's grading worksheet, in any language.
//!
//! English headings are taken at their word. Otherwise the columns are known by their order and their cells, with those
//! in brackets only in some worksheets:
//!
//! identifier, [name, [mail and the like]], status, [three dates], [group], [marker], grade, maximum or scale,
//! [state of the marking], whether the grade can be changed, [time submitted, [online text]], time graded, [feedback]

use super::grid::Grid;
use super::marking::{Marking, number_in};
use super::status::{self, is_date};
use super::{Comments, Form, Seat};
use crate::roster::{Extension, Listed};
use std::collections::{BTreeMap, BTreeSet};

const LOGINS: [&str; 3] = ["Email address", "ID number", "Username"];
/// No submission, draft, submitted and reopened.
const MOST_STATES: usize = 4;

#[derive(Default)]
struct Columns {
    name: Option<usize>,
    logins: Vec<usize>,
    status: Option<usize>,
    due: Option<usize>,
    groups: Vec<usize>,
    grade: usize,
    maximum: usize,
    is_scale: bool,
    changeable: Option<usize>,
    submitted: Option<usize>,
    feedback: Option<usize>,
}

/// The worksheet's headings, and the rows of its participants.
struct Table<'a> {
    grid: &'a Grid,
    headings: usize,
    ids: usize,
    rows: Vec<usize>,
}

/// The words and the number of "Participant 1001".
fn identifier(cell: &str) -> Option<(String, &str)> {
    let mut numbers = cell.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty());
    let number = numbers.next().filter(|_| numbers.next().is_none())?;
    Some((cell.replace(number, ""), number))
}

/// `steps` are those of `--scale`.
pub fn read(grid: &Grid, steps: &[f64]) -> Result<Form, String> {
    let table = Table::of(grid)?;
    let is_english =
        grid.find(table.headings, "Identifier").is_some() && grid.find(table.headings, "Grade").is_some();
    let columns = if is_english { table.by_headings()? } else { table.by_structure()? };
    let students: Vec<_> = table.listed(&columns);
    let is_locked = |row: usize| is_english && table.cell(row, columns.changeable).eq_ignore_ascii_case("no");
    Ok(Form {
        marking: table.marking(&columns, steps)?,
        seats: table.rows.iter().map(|&row| Seat { row, is_locked: is_locked(row) }).collect(),
        grades: columns.grade,
        comments: columns.feedback.map_or(Comments::Nowhere, Comments::Feedback),
        remarks: table.remarks(&columns, &students, is_english),
        students,
    })
}

impl<'a> Table<'a> {
    fn of(grid: &'a Grid) -> Result<Self, String> {
        let english = (0..grid.height()).find_map(|row| Some((row, grid.find(row, "Identifier")?)));
        let (top, ids) = english.unwrap_or((0, 0));
        let is_participant = |&row: &usize| grid.width(row) > 1 && identifier(grid.cell(row, ids)).is_some();
        let rows: Vec<_> = (top + 1..grid.height()).filter(is_participant).collect();
        let Some(headings) = rows.first().and_then(|&first| (top..first).rfind(|&row| grid.width(row) > 1))
        else {
            let message = "there is no column `Identifier` with participants in it; download the grading worksheet again";
            return Err(grid.error(top, message));
        };
        Ok(Self { grid, headings: english.map_or(headings, |_| top), ids, rows })
    }

    fn cell(&self, row: usize, column: Option<usize>) -> &'a str {
        column.map_or("", |column| self.grid.cell(row, column))
    }

    fn cells(&self, column: usize) -> impl Iterator<Item = &'a str> {
        self.rows.iter().map(move |&row| self.grid.cell(row, column))
    }

    fn by_headings(&self) -> Result<Columns, String> {
        let find = |heading: &str| self.grid.find(self.headings, heading);
        let (Some(grade), Some(maximum)) = (find("Grade"), find("Maximum grade").or(find("Scale"))) else {
            let message =
                "there is no column `Maximum grade` or `Scale`; download the grading worksheet again";
            return Err(self.grid.error(self.headings, message));
        };
        Ok(Columns {
            name: find("Full name"),
            logins: LOGINS.into_iter().filter_map(find).collect(),
            status: find("Status"),
            due: find("Due date"),
            groups: Vec::from_iter(find("Group")),
            grade,
            maximum,
            is_scale: find("Scale") == Some(maximum),
            changeable: find("Grade can be changed"),
            submitted: find("Last modified (submission)"),
            feedback: find("Feedback comments"),
        })
    }

    fn has_words(&self, column: usize) -> bool {
        self.cells(column).all(|cell| cell.contains(char::is_alphabetic) && !cell.contains(char::is_numeric))
    }

    fn has_dates(&self, column: usize) -> bool {
        self.cells(column).all(|cell| ["", "-"].contains(&cell) || is_date(cell))
            && self.cells(column).any(|cell| !cell.is_empty())
    }

    /// The same number or scale in every row, between grades and words.
    fn could_be_maximum(&self, column: usize) -> bool {
        let first = self.grid.cell(self.rows[0], column);
        let is_scale = first.contains('\n');
        let is_grade = |cell: &str| match cell {
            "" | "-" => true,
            _ if is_scale => first.lines().any(|word| word.trim() == cell),
            _ => !cell.contains(char::is_alphabetic),
        };
        let is_same = |cell| cell == first || number_in(cell).is_some_and(|it| number_in(first) == Some(it));
        (is_scale || number_in(first).is_some())
            && self.cells(column).all(is_same)
            && self.cells(column - 1).all(is_grade)
            && self.has_words(column + 1)
    }

    fn by_structure(&self) -> Result<Columns, String> {
        let width = self.grid.width(self.headings);
        let [maximum] = (3..width).filter(|&column| self.could_be_maximum(column)).collect::<Vec<_>>()[..]
        else {
            let message = "cannot tell which columns are the grade and its maximum, which must be one number or scale in \
                every row; download the grading worksheet again, and leave its columns as they are";
            return Err(self.grid.error(self.headings, message));
        };
        let grade = maximum - 1;
        let has_workflow = maximum + 3 < width && self.has_words(maximum + 2);
        let changeable = maximum + 1 + usize::from(has_workflow);
        let times: Vec<_> =
            (changeable + 1..width).filter(|&column| self.has_dates(column)).take(2).collect();
        let submitted = times.first().copied().filter(|_| times.len() == 2);
        let after_times = times.last().unwrap_or(&changeable) + 1;

        let has_name = self.has_names(grade);
        let middle = 1 + usize::from(has_name)..grade;
        let dates: Vec<_> = middle.clone().filter(|&column| self.has_dates(column)).collect();
        // Only with a workflow may a marker come after the group.
        let groups =
            middle.clone().rev().take(1 + usize::from(has_workflow)).filter(|&column| column > middle.start);
        Ok(Columns {
            name: has_name.then_some(1),
            logins: middle.clone().filter(|&column| self.cells(column).any(|it| it.contains('@'))).collect(),
            status: self.status_among(middle.clone(), submitted),
            due: dates.get(1).copied().filter(|_| dates.len() == 3),
            groups: groups.collect(),
            grade,
            maximum,
            is_scale: self.grid.cell(self.rows[0], maximum).contains('\n'),
            changeable: Some(changeable),
            submitted,
            feedback: (after_times + 1 == width).then_some(after_times),
        })
    }

    /// Where marking is blind, the status comes right after the identifier.
    fn has_names(&self, grade: usize) -> bool {
        let different = self.cells(1).map(status::state).collect::<BTreeSet<_>>().len();
        grade > 2 && (different > MOST_STATES || 2 * different > self.rows.len() || self.rows.len() == 2)
    }

    /// A status has few states, and none both with and without a submission.
    fn could_be_status(&self, column: usize, submitted: Option<usize>) -> bool {
        let mut states = BTreeMap::new();
        for &row in &self.rows {
            let state = status::state(self.grid.cell(row, column));
            let has_time = is_date(self.cell(row, submitted));
            let is_words =
                state.contains(char::is_alphabetic) && !state.contains(|c: char| c.is_numeric() || c == '@');
            if !is_words || *states.entry(state).or_insert(has_time) != has_time {
                return false;
            }
        }
        states.len() <= MOST_STATES
    }

    /// A department or a group may look like a status, but not like one that marks some rows as late and not others.
    fn status_among(&self, columns: impl Iterator<Item = usize>, submitted: Option<usize>) -> Option<usize> {
        let candidates: Vec<_> = columns.filter(|&column| self.could_be_status(column, submitted)).collect();
        let marks = |column: usize| self.cells(column).filter(|cell| status::has_marks(cell)).count();
        match candidates.iter().copied().filter(|&column| marks(column) > 0).collect::<Vec<_>>()[..] {
            [] => candidates.first().copied(),
            [only] if candidates.len() == 1 || marks(only) < self.rows.len() => Some(only),
            _ => None,
        }
    }

    fn marking(&self, columns: &Columns, steps: &[f64]) -> Result<Marking, String> {
        let of = |row: usize| {
            let cell = self.grid.cell(row, columns.maximum);
            let marking =
                if columns.is_scale { Marking::scale(cell, steps) } else { Marking::out_of(cell, '.') };
            marking.map_err(|message| self.grid.error(row, &message))
        };
        let first = of(self.rows[0])?;
        for &row in &self.rows {
            let is_same = match (&first, of(row)?) {
                (Marking::OutOf { maximum, .. }, Marking::OutOf { maximum: own, .. }) => *maximum == own,
                (first, own) => *first == own,
            };
            if !is_same {
                return Err(self.grid.error(row, "the maximum grade is not that of the first row"));
            }
        }
        Ok(first)
    }

    fn listed(&self, columns: &Columns) -> Vec<Listed> {
        let mut due_dates = BTreeMap::<_, usize>::new();
        for &row in &self.rows {
            *due_dates.entry(self.cell(row, columns.due)).or_default() += 1;
        }
        let mut students = Vec::new();
        for &row in &self.rows {
            let own = self.grid.cell(row, self.ids);
            let (title, id) = identifier(own).unwrap_or_default();
            let name = columns.name.map_or(own, |column| self.grid.cell(row, column));
            let mut standing =
                status::read(self.cell(row, columns.status), self.cell(row, columns.submitted));
            // An override gives a student a due date of their own.
            let due = self.cell(row, columns.due);
            if is_date(due) && 2 * due_dates[due] <= self.rows.len() {
                standing
                    .extension
                    .get_or_insert(status::time_in(due).map_or(Extension::Granted, Extension::Until));
            }
            let cells =
                |columns: &[usize]| columns.iter().map(|&it| self.grid.cell(row, it).into()).collect();
            students.push(Listed {
                id: id.into(),
                name: name.into(),
                title,
                is_anonymous: name == own,
                logins: cells(&columns.logins),
                groups: cells(&columns.groups),
                ..standing
            });
        }
        students
    }

    /// What could not be read.
    fn remarks(&self, columns: &Columns, students: &[Listed], is_english: bool) -> Vec<String> {
        let name = self.grid.name();
        let mut remarks = Vec::new();
        if columns.status.is_none() {
            remarks.push(format!(
                "warning: cannot tell from {name} who was late or has an extension; see Moodle"
            ));
        }
        if students.iter().all(|student| student.has_submitted.is_none()) {
            remarks.push(format!(
                "warning: cannot tell from {name} who has submitted; see that nobody is missing"
            ));
        }
        if columns.feedback.is_none() {
            remarks.push(format!(
                "note: found no column for feedback comments in {name}, so it gets only grades"
            ));
        }
        if let Some(column) = columns.changeable.filter(|_| !is_english)
            && self.cells(column).collect::<BTreeSet<_>>().len() > 1
        {
            let heading = self.grid.cell(self.headings, column);
            remarks.push(format!(
                "warning: `{heading}` in {name} says that some grades are locked; Moodle will skip those"
            ));
        }
        remarks
    }
}
