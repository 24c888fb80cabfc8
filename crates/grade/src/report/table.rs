//! The class on the screen.

use super::wording::{self, short};
use crate::assignment::Assignment;
use crate::student::{Status, Student};
use engine::base::text::counted;
use records::log::report::hanging;
use std::collections::HashMap;
use std::io::{self, Write};
use unicode_width::UnicodeWidthStr;

/// A longer name pushes its own row along, and no other.
const WIDEST_NAME: usize = 24;

/// With the platform's number where several students have one name.
fn names(students: &[Student]) -> Vec<String> {
    let mut counts = HashMap::<_, usize>::new();
    for student in students {
        *counts.entry(&student.name).or_default() += 1;
    }
    let name = |student: &Student| match &student.id {
        Some(id) if counts[&student.name] > 1 => format!("{} {id}", student.name),
        _ => student.name.clone(),
    };
    students.iter().map(name).collect()
}

pub fn write(assignment: &Assignment, students: &[Student], out: &mut dyn Write) -> io::Result<()> {
    let names = names(students);
    let name_widths = names.iter().map(|name| name.width());
    let width = name_widths.filter(|&width| width <= WIDEST_NAME).fold("Student".len(), usize::max);
    let row = |name: &str, status: &str, points: &str, game: &str| {
        let gap = " ".repeat(width.saturating_sub(name.width()));
        format!("{name}{gap}  {status:<10} {points:>7}  {game}").trim_end().to_owned()
    };
    writeln!(out, "{}: {}\n", assignment.name, wording::task(assignment))?;
    writeln!(out, "{}", row("Student", "Status", "Points", "Game"))?;
    for (student, name) in students.iter().zip(&names) {
        let points = format!("{}/{}", student.points(), assignment.max_points());
        let status = if student.is_accepted { "accepted" } else { student.status().word() };
        writeln!(out, "{}", row(name, status, &points, &wording::game(student)))?;
        let mut lines = Vec::new();
        for flag in &student.flags {
            let file =
                if student.files.len() > 1 { format!("{}, ", short(&flag.file)) } else { String::new() };
            lines.extend(hanging(&format!("    {}: ", flag.kind.word()), &format!("{file}{}", flag.message)));
        }
        if student.status() == Status::Unreadable {
            for unusable in &student.unusable {
                lines.extend(hanging("    ", &format!("{}: {}", short(&unusable.file), unusable.reason)));
            }
        }
        for line in lines {
            writeln!(out, "{line}")?;
        }
    }
    writeln!(out, "\n{}", wording::tally(students))?;
    let held = students.iter().filter(|student| student.is_held()).count();
    if held > 0 {
        writeln!(out, "Held back from upload: {}. --accept NAME lets one stand.", counted(held, "grade"))?;
    }
    Ok(())
}
