//! Filling in Moodle's grading worksheet and Canvas's gradebook. All other cells stay as they are.

mod canvas;
mod grid;
mod marking;
mod moodle;
mod status;

use super::wording::{self, HELD, HELD_END};
use crate::Class;
use crate::assignment::Assignment;
use crate::hand_ins::platforms::Platform;
use crate::roster::{Listed, Roster};
use crate::student::Student;
use grid::Grid;
use marking::{Marking, number_in};
use records::log::report::inert;
use std::collections::BTreeSet;
use std::io;

/// What a platform's reader has found in a sheet.
struct Form {
    students: Vec<Listed>,
    /// One for each student.
    seats: Vec<Seat>,
    grades: usize,
    marking: Marking,
    comments: Comments,
    remarks: Vec<String>,
}

struct Seat {
    row: usize,
    is_locked: bool,
}

#[derive(Clone, Copy)]
enum Comments {
    /// Moodle's column, which the student reads as HTML.
    Feedback(usize),
    /// Canvas's column, which is added when a grade is held.
    Notes {
        headings: usize,
    },
    Nowhere,
}

pub struct Sheet {
    grid: Grid,
    form: Form,
    roster: Roster,
}

/// The errors have their place in the sheet.
impl Sheet {
    /// `scale` has the least points for each word of the sheet's scale but the first.
    pub fn moodle(name: &str, bytes: &[u8], scale: &[f64]) -> Result<Self, String> {
        let grid = Grid::read(name, bytes)?;
        let form = moodle::read(&grid, scale)?;
        if !scale.is_empty() && matches!(form.marking, Marking::OutOf { .. }) {
            return Err(format!("{name} grades in points, so it takes no --scale"));
        }
        Self::new(Platform::Moodle, grid, form)
    }

    pub fn canvas(name: &str, bytes: &[u8], assignment: &Assignment) -> Result<Self, String> {
        let mut grid = Grid::read(name, bytes)?;
        let form = canvas::read(&mut grid, assignment)?;
        Self::new(Platform::Canvas, grid, form)
    }

    fn new(platform: Platform, grid: Grid, mut form: Form) -> Result<Self, String> {
        let mut ids = BTreeSet::new();
        for (student, seat) in form.students.iter().zip(&form.seats) {
            if !ids.insert(&student.id) {
                return Err(
                    grid.error(seat.row, &format!("an earlier row has the number {} too", student.id))
                );
            }
        }
        let roster = Roster::new(grid.name(), platform, std::mem::take(&mut form.students));
        Ok(Self { grid, form, roster })
    }

    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// What the grader should know of the result is added to the class's remarks. With `replaces`, a grade that is
    /// there gives way to a new one.
    pub fn fill(&mut self, assignment: &Assignment, class: &mut Class, replaces: bool) {
        class.remarks.append(&mut self.form.remarks);
        let max_points = assignment.max_points();
        if let Marking::OutOf { maximum, .. } = self.form.marking
            && maximum != max_points.as_decimal()
        {
            let name = self.grid.name();
            class.remarks.push(format!(
                "note: {name} grades out of {maximum}, so the {max_points} points were scaled to that"
            ));
        }
        for student in &class.students {
            let Some(seat) = student.row.map(|row| &self.form.seats[row]) else { continue };
            let Seat { row, is_locked } = *seat;
            let grade = student.grade().map(|points| self.form.marking.grade(points, max_points));
            let earlier = self.grid.cell(row, self.form.grades).to_owned();
            let (who, name) = (&student.name, self.grid.name());
            if is_locked {
                class
                    .remarks
                    .push(format!("warning: the grade of {who} is locked in {name}, and stays as it is"));
                continue;
            }
            if !["", "-"].contains(&earlier.as_str()) {
                let kept = format!("note: {who} keeps the grade {earlier} that is in {name}");
                match &grade {
                    Some(grade) if is_same_grade(grade, &earlier) => continue,
                    Some(grade) if replaces => {
                        class.remarks.push(format!(
                            "note: {who} had the grade {earlier} in {name}, and now has {grade}"
                        ));
                    }
                    Some(grade) => {
                        class.remarks.push(format!("{kept}; --replace would make it {grade}"));
                        continue;
                    }
                    None => {
                        class.remarks.push(kept);
                        continue;
                    }
                }
            }
            if let Some(grade) = grade {
                self.grid.set(row, self.form.grades, &grade);
            }
            self.comment(row, assignment, student);
        }
    }

    /// After what the grader has written there, and in place of an earlier reason for holding.
    fn comment(&mut self, row: usize, assignment: &Assignment, student: &Student) {
        let words = wording::feedback(assignment, student);
        let (column, words) = match self.form.comments {
            Comments::Feedback(column) => (column, inert(&words).replace('&', "&amp;").replace('<', "&lt;")),
            Comments::Notes { headings } => match self.grid.find(headings, "Notes") {
                Some(column) if student.is_held() => (column, inert(&words)),
                Some(column) => (column, String::new()),
                None if student.is_held() => (self.grid.add_column(headings, "Notes"), inert(&words)),
                None => return,
            },
            Comments::Nowhere => return,
        };
        let old = self.grid.verbatim(row, column);
        let mut new = without_reason(old);
        if !new.contains(&words) {
            new = if new.trim().is_empty() { words } else { format!("{new} | {words}") };
        }
        if new != old {
            self.grid.set(row, column, &new);
        }
    }

    pub fn bytes(&self) -> io::Result<Vec<u8>> {
        self.grid.bytes()
    }
}

fn is_same_grade(one: &str, other: &str) -> bool {
    one == other || number_in(one).is_some_and(|one| number_in(other) == Some(one))
}

fn without_reason(comment: &str) -> String {
    let Some((rest, after)) = comment.split_once(HELD_END) else { return comment.into() };
    let Some((before, _)) = rest.rsplit_once(HELD) else { return comment.into() };
    if after.is_empty() {
        before.strip_suffix(" | ").unwrap_or(before).into()
    } else {
        format!("{before}{}", after.trim_start_matches([' ', '|']))
    }
}
