//! The class as JSON or CSV, and one student as Gradescope's `results.json`.

use super::wording;
use crate::assignment::Assignment;
use crate::criteria::{Criterion, Points};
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
struct Row<'a> {
    student: &'a str,
    id: Option<&'a str>,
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

fn game(Game { file, line, summary: it, .. }: &Game) -> Value {
    json!({
        "file": file, "line": line, "outcome": it.outcome.word(), "level": it.level, "seconds": it.totals.seconds,
        "started": it.started.map(iso_time), "ended": it.ended.map(iso_time),
    })
}

pub fn json(assignment: &Assignment, students: &[Student], out: &mut dyn Write) -> io::Result<()> {
    out.write_all(b"[")?;
    for (nth, student) in students.iter().enumerate() {
        let criteria = wording::criteria(assignment, student).into_iter();
        let row = Row {
            student: &student.name,
            id: student.id.as_deref(),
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
    let headings = [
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
    writer.write_record(
        headings.into_iter().chain(assignment.criteria.iter().map(|it| it.name.as_str())).map(inert),
    )?;
    for student in students {
        let summary = student.game().map(|game| &game.summary);
        let cells = [
            Some(student.name.clone()),
            student.id.clone(),
            Some(student.status().word().into()),
            Some(student.points().to_string()),
            Some(assignment.max_points().to_string()),
            student.grade().map(|grade| grade.to_string()),
            Some(wording::kinds(student).join(" ")),
            Some(wording::reasons(student, false).join(" | ")),
            summary.map(|it| it.outcome.word().into()),
            summary.map(|it| it.level.to_string()),
            summary.and_then(|it| it.ended.map(iso_time)),
            Some(student.files.join(" | ")),
        ];
        let criteria = wording::criteria(assignment, student).into_iter();
        let earned = criteria.map(|(it, met)| if met { it.points } else { Points(0) }.to_string());
        writer.write_record(
            cells.into_iter().map(Option::unwrap_or_default).chain(earned).map(|cell| inert(&cell)),
        )?;
    }
    out.write_all(&writer.into_inner().map_err(|error| error.into_error())?)
}

/// Gradescope takes no blank, so a grade that is held is 0 with the reason.
pub fn gradescope(assignment: &Assignment, student: &Student, out: &mut dyn Write) -> io::Result<()> {
    let test = |(criterion, is_met): (&Criterion, bool)| {
        let passes = is_met && !student.is_held();
        json!({
            "name": criterion.name,
            "score": if passes { criterion.points } else { Points(0) },
            "max_score": criterion.points,
            "status": if passes { "passed" } else { "failed" },
            "output": if passes { "Met." } else if is_met { "Met, but held for review." } else { "Not met." },
        })
    };
    let results = json!({
        "score": student.grade().unwrap_or_default(),
        "output": wording::feedback(assignment, student),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "tests": wording::criteria(assignment, student).into_iter().map(test).collect::<Vec<_>>(),
    });
    writeln!(out, "{results:#}")
}
