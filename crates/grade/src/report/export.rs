//! The class as JSON or CSV, and one student as Gradescope's `results.json`.

use super::wording::{self, HELD, HELD_END, Reader};
use crate::assignment::Assignment;
use crate::criteria::Points;
use crate::flag::Flag;
use crate::game::Game;
use crate::student::{Student, Unusable};
use records::log::report::{inert, iso_time};
use serde::Serialize;
use serde_json::{Value, json};
use std::io::{self, Write};

/// Without it Excel takes UTF-8 for something else.
pub const BYTE_ORDER_MARK: &str = "\u{feff}";

#[derive(Serialize)]
struct StudentJson<'a> {
    student: &'a str,
    id: Option<&'a str>,
    group: Option<&'a str>,
    files: &'a [String],
    status: &'a str,
    points: Points,
    max_points: Points,
    grade: Option<Points>,
    accepted: bool,
    criteria: Vec<Value>,
    flags: &'a [Flag],
    unusable: &'a [Unusable],
    notes: &'a [String],
    game: Option<Value>,
}

fn game(Game { file, line, summary, .. }: &Game) -> Value {
    json!({
        "file": file,
        "line": line,
        "outcome": summary.outcome.word(),
        "level": summary.level,
        "seconds": summary.totals.seconds,
        "started": summary.started.map(iso_time),
        "ended": summary.ended.map(iso_time),
    })
}

pub fn json(assignment: &Assignment, students: &[Student], out: &mut dyn Write) -> io::Result<()> {
    out.write_all(b"[")?;
    for (nth, student) in students.iter().enumerate() {
        let criteria = wording::criteria(assignment, student).into_iter();
        let row = StudentJson {
            student: &student.name,
            id: student.id.as_deref(),
            group: student.group.as_deref(),
            files: &student.files,
            status: student.status().word(),
            points: student.points(),
            max_points: assignment.max_points(),
            grade: student.grade(),
            accepted: student.is_accepted,
            criteria: criteria
                .map(|(it, met)| json!({ "name": it.name, "points": it.points, "met": met }))
                .collect(),
            flags: &student.flags,
            unusable: &student.unusable,
            notes: &student.notes,
            game: student.game().map(game),
        };
        write!(out, "{}\n{}", if nth == 0 { "" } else { "," }, serde_json::to_string(&row)?)?;
    }
    out.write_all(b"\n]\n")
}

pub fn csv(assignment: &Assignment, students: &[Student], out: &mut dyn Write) -> io::Result<()> {
    let mut writer =
        csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::from(BYTE_ORDER_MARK));
    let mut headings = vec![
        "student",
        "id",
        "status",
        "points",
        "max_points",
        "grade",
        "flags",
        "reasons",
        "outcome",
        "level",
        "ended",
        "files",
    ];
    headings.extend(assignment.criteria.iter().map(|criterion| criterion.name.as_str()));
    writer.write_record(headings.into_iter().map(inert))?;
    for student in students {
        let summary = student.game().map(|game| &game.summary);
        let mut cells = vec![
            student.name.clone(),
            student.id.clone().unwrap_or_default(),
            student.status().word().into(),
            student.points().to_string(),
            assignment.max_points().to_string(),
            student.grade().map(|grade| grade.to_string()).unwrap_or_default(),
            wording::kinds(student).join(" "),
            wording::reasons(student, Reader::Grader).join(" | "),
            summary.map(|it| it.outcome.word().into()).unwrap_or_default(),
            summary.map(|it| it.level.to_string()).unwrap_or_default(),
            summary.and_then(|it| it.ended).map(iso_time).unwrap_or_default(),
            student.files.join(" | "),
        ];
        for (criterion, is_met) in wording::criteria(assignment, student) {
            let earned = if is_met { criterion.points } else { Points(0) };
            cells.push(earned.to_string());
        }
        writer.write_record(cells.iter().map(|cell| inert(cell)))?;
    }
    out.write_all(&writer.into_inner().map_err(|error| error.into_error())?)
}

/// A held grade has no score but that of its tests, which are hidden. Gradescope then shows the student none.
pub fn gradescope(assignment: &Assignment, student: &Student, out: &mut dyn Write) -> io::Result<()> {
    let mut tests = Vec::new();
    for (criterion, is_met) in wording::criteria(assignment, student) {
        let passes = is_met && !student.is_held();
        tests.push(json!({
            "name": criterion.name,
            "score": if passes { criterion.points } else { Points(0) },
            "max_score": criterion.points,
            "status": if passes { "passed" } else { "failed" },
            "output": if passes { "Met." } else if is_met { "Met, but held for review." } else { "Not met." },
        }));
    }
    if student.is_held() {
        tests.push(test_for_staff(&wording::reasons(student, Reader::Grader).join("\n")));
    }
    results(student.grade(), &wording::feedback(assignment, student), tests, out)
}

/// For a run that could grade nothing. Only the staff see why.
pub fn gradescope_failure(reason: &str, out: &mut dyn Write) -> io::Result<()> {
    let words = format!("{HELD} The hand-in could not be graded; the course's staff can see why. {HELD_END}");
    results(None, &words, vec![test_for_staff(reason)], out)
}

fn test_for_staff(reason: &str) -> Value {
    json!({ "name": HELD, "score": 0, "max_score": 0, "status": "failed", "output": reason })
}

fn results(score: Option<Points>, words: &str, mut tests: Vec<Value>, out: &mut dyn Write) -> io::Result<()> {
    let mut results = json!({ "output": words, "output_format": "text", "test_output_format": "text", "test_name_format": "text" });
    if let Some(score) = score {
        results["score"] = json!(score);
    } else {
        for hidden in tests.iter_mut().chain([&mut results]) {
            hidden["visibility"] = json!("hidden");
        }
    }
    results["tests"] = tests.into();
    writeln!(out, "{results:#}")
}
