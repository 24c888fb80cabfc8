//! What all the reports say alike.

use crate::assignment::Assignment;
use crate::criteria::{Criterion, Points};
use crate::flag::Kind;
use crate::student::{Status, Student};
use engine::base::text::counted;

/// A reason for holding stands between these two, so that a later run can take it out of the grader's own words.
pub const HELD: &str = "Held for review.";
pub const HELD_END: &str = "The grade will follow.";

/// "The Brittle Deep, seed 7; due 2026-12-31 23:59:00 +01:00"
pub fn task(assignment: &Assignment) -> String {
    let mut text = assignment.task.in_words();
    if let Some(deadline) = assignment.deadline {
        text += &format!("; due {}", deadline.time);
        if let Some(offset) = deadline.offset {
            text += &format!(" {offset}");
        }
    }
    text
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
    let Some(game) = student.game() else { return String::new() };
    if student.game_count > 1 {
        format!("{}, best of {}", game.in_words(), student.game_count)
    } else {
        game.in_words()
    }
}

/// Each kind of their flags once.
pub fn kinds(student: &Student) -> Vec<&'static str> {
    let mut kinds: Vec<_> = student.flags.iter().map(|flag| flag.kind.word()).collect();
    kinds.dedup();
    kinds
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reader {
    Grader,
    /// What they read names no other student.
    Student,
}

/// Why a grade is or was held back.
pub fn reasons(student: &Student, reader: Reader) -> Vec<String> {
    let mut reasons = Vec::new();
    for flag in &student.flags {
        if flag.kind == Kind::Copy && reader == Reader::Student {
            reasons.push("copy: the game is very like another student's".into());
        } else {
            reasons.push(format!("{}: {}", flag.kind.word(), flag.message));
        }
    }
    if student.status() == Status::Unreadable {
        for unusable in &student.unusable {
            reasons.push(format!("unreadable: {}: {}", short(&unusable.file), unusable.reason));
        }
    }
    reasons.dedup();
    reasons
}

/// What the student is told with their grade, or in its place.
pub fn feedback(assignment: &Assignment, student: &Student) -> String {
    if student.is_held() {
        return format!("{HELD} {}. {HELD_END}", reasons(student, Reader::Student).join(" | "));
    }
    let mut scores = Vec::new();
    for (criterion, is_met) in criteria(assignment, student) {
        let earned = if is_met { criterion.points } else { Points(0) };
        scores.push(format!("{}: {earned}/{}", criterion.name, criterion.points));
    }
    scores.join(", ")
}

/// A file's own name.
pub fn short(file: &str) -> &str {
    file.rsplit('/').next().unwrap_or(file)
}
