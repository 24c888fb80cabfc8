//! What all the reports say alike.

use crate::assignment::Assignment;
use crate::criteria::Criterion;
use crate::flag::Kind;
use crate::student::{Status, Student};
use engine::base::text::counted;

pub const HELD: &str = "Held for review.";

/// "The Brittle Deep, seed 7; due 2026-12-31 23:59:00 +01:00"
pub fn task(assignment: &Assignment) -> String {
    let due = assignment.deadline.map(|deadline| {
        format!("; due {}{}", deadline.time, deadline.offset.map(|it| format!(" {it}")).unwrap_or_default())
    });
    assignment.task.in_words() + &due.unwrap_or_default()
}

/// "40 students: 12 verified, 20 consistent, 6 flagged, 2 unreadable"
pub fn tally(students: &[Student]) -> String {
    let count = |status| students.iter().filter(|it| it.status() == status).count();
    let counts = Status::ALL.map(|status| format!("{} {}", count(status), status.word()));
    format!("{}: {}", counted(students.len(), "student"), counts.join(", "))
}

/// Each criterion, with whether the student has met it.
pub fn criteria<'a>(assignment: &'a Assignment, student: &Student) -> Vec<(&'a Criterion, bool)> {
    let is_met = |at: usize| student.game().is_some_and(|game| game.met[at]);
    assignment.criteria.iter().enumerate().map(|(at, criterion)| (criterion, is_met(at))).collect()
}

/// "won on level 5 in 12m 03s, best of 3"
pub fn game(student: &Student) -> String {
    let others =
        if student.game_count > 1 { format!(", best of {}", student.game_count) } else { String::new() };
    student.game().map(|game| game.in_words() + &others).unwrap_or_default()
}

/// Each kind of their flags once.
pub fn kinds(student: &Student) -> Vec<&'static str> {
    let mut kinds: Vec<_> = student.flags.iter().map(|flag| flag.kind.word()).collect();
    kinds.dedup();
    kinds
}

/// Why a grade waits or waited. What the student will read, as `for_them`, names no other student.
pub fn reasons(student: &Student, for_them: bool) -> Vec<String> {
    let flags = student.flags.iter().map(|flag| match flag.kind {
        Kind::Copy if for_them => "copy: the game is very like another student's".into(),
        kind => format!("{}: {}", kind.word(), flag.message),
    });
    let unusable = student.unusable.iter().filter(|_| student.status() == Status::Unreadable);
    let mut reasons: Vec<_> =
        flags.chain(unusable.map(|it| format!("unreadable: {}: {}", short(&it.file), it.reason))).collect();
    reasons.dedup();
    reasons
}

/// What the student is told with their grade, or in its place.
pub fn feedback(assignment: &Assignment, student: &Student) -> String {
    if student.is_held() {
        return format!("{HELD} {}", reasons(student, true).join(" | "));
    }
    let earned = |(it, is_met): (&Criterion, bool)| {
        format!("{}: {}/{}", it.name, if is_met { it.points } else { Default::default() }, it.points)
    };
    criteria(assignment, student).into_iter().map(earned).collect::<Vec<_>>().join(", ")
}

/// A file's own name.
pub fn short(file: &str) -> &str {
    file.rsplit('/').next().unwrap_or(file)
}
