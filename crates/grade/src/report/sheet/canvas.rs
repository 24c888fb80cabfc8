//! Canvas's gradebook: its headings, some rows about the columns, and then the students.

use super::grid::Grid;
use super::marking::Marking;
use super::{Comments, Form, Seat};
use crate::assignment::Assignment;
use crate::hand_ins::names::is_number;
use crate::roster::Listed;
use records::log::report::inert;

const LOGINS: [&str; 3] = ["SIS User ID", "SIS Login ID", "Integration ID"];

/// Adds the assignment's column if there is none.
pub fn read(grid: &mut Grid, assignment: &Assignment) -> Result<Form, String> {
    let Some((headings, ids)) = (0..grid.height()).find_map(|row| Some((row, grid.find(row, "ID")?))) else {
        return Err(grid.error(0, "there is no column `ID`; export the gradebook from Canvas again"));
    };
    let rows: Vec<_> = (headings + 1..grid.height()).filter(|&row| is_number(grid.cell(row, ids))).collect();
    let Some(&first) = rows.first() else { return Err(grid.error(headings, "no row has a student's `ID`")) };
    // Of the rows above the students, only "Points Possible" has a label.
    let maxima =
        (headings + 1..first).rfind(|&row| (0..ids).any(|column| !grid.cell(row, column).is_empty()));

    let mut remarks = Vec::new();
    let grades = match own_column(grid, headings, &assignment.name)? {
        Some(column) => column,
        None => {
            remarks.push(format!(
                "note: {} has no column for {}, so one was added",
                grid.name(),
                assignment.name
            ));
            grid.add_column(headings, &inert(&assignment.name))
        }
    };
    let usual_sign = if grid.delimiter == b';' { ',' } else { '.' };
    let own_maximum = assignment.max_points().to_string().replace('.', &usual_sign.to_string());
    // A column without Canvas's number is new to Canvas, and so has no maximum yet.
    let is_new = without_number(grid.cell(headings, grades)).is_none();
    let maximum = match maxima {
        Some(row) => {
            if is_new && grid.cell(row, grades).is_empty() {
                grid.set(row, grades, &own_maximum);
            }
            grid.cell(row, grades)
        }
        None if is_new => &own_maximum,
        None => return Err(grid.error(first, "the row `Points Possible` is missing above the students")),
    };
    let marking =
        Marking::out_of(maximum, usual_sign).map_err(|it| grid.error(maxima.unwrap_or(headings), &it))?;

    // The name is in one column or in two.
    let name_columns: Vec<_> = match grid.find(headings, "Student") {
        Some(column) => vec![column],
        None => (0..ids).collect(),
    };
    let logins: Vec<_> = LOGINS.iter().filter_map(|heading| grid.find(headings, heading)).collect();
    let listed = |&row: &usize| Listed {
        id: grid.cell(row, ids).into(),
        name: name_columns.iter().map(|&column| grid.cell(row, column)).collect::<Vec<_>>().join(", "),
        logins: logins.iter().map(|&column| grid.cell(row, column).into()).collect(),
        ..Listed::default()
    };
    Ok(Form {
        students: rows.iter().map(listed).collect(),
        seats: rows.iter().map(|&row| Seat { row, is_locked: false }).collect(),
        comments: Comments::Notes { headings },
        grades,
        marking,
        remarks,
    })
}

/// Canvas puts its own number after the name: "Homework 3 (4711)".
fn without_number(heading: &str) -> Option<&str> {
    let (name, number) = heading.strip_suffix(')')?.rsplit_once(" (")?;
    is_number(number).then_some(name.trim_end())
}

fn own_column(grid: &Grid, headings: usize, name: &str) -> Result<Option<usize>, String> {
    let names = [name.trim().to_lowercase(), inert(name.trim()).to_lowercase()];
    let is_own = |&column: &usize| {
        let heading = grid.cell(headings, column).to_lowercase();
        names.iter().any(|name| heading == *name || without_number(&heading) == Some(name))
    };
    match (0..grid.width(headings)).filter(is_own).collect::<Vec<_>>()[..] {
        [] => Ok(None),
        [only] => Ok(Some(only)),
        [one, other, ..] => {
            let [one, other] = [one, other].map(|column| grid.cell(headings, column));
            let message = format!(
                "both `{one}` and `{other}` could be the assignment's column; write the whole heading as its `name`"
            );
            Err(grid.error(headings, &message))
        }
    }
}
