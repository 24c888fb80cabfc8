//! What logs and journals are judged by alike.

use crate::assignment::{Assignment, Deadline};
use crate::copies::timeline::Timeline;
use crate::criteria::{Points, met_by};
use crate::evidence::Told;
use crate::flag::{Flag, Kind};
use crate::game::{Check, Game};
use crate::pairing::Events;
use chrono::NaiveDateTime;
use records::log::audit::{Audit, SCRIPTED};
use records::log::report::{Row, duration};

const MOST_NOTES: usize = 10;

/// With its points, and without any flag yet.
pub fn game(file: &str, audit: Audit, told: &[Told], check: Check, assignment: &Assignment) -> Game {
    let row = Row { audit, ..Row::default() };
    let met = met_by(&assignment.criteria, &row);
    let audit = row.audit;
    let earned = assignment.criteria.iter().zip(&met).filter(|(_, met)| **met);
    let haste = audit.pace.haste();
    // What is a flag is no note.
    let is_flag =
        |message: &str| message == SCRIPTED || haste.is_some_and(|it| message.ends_with(&it.in_words()));
    let warnings = audit.findings.warnings.iter().filter(|it| !is_flag(&it.message));
    Game {
        file: file.into(),
        line: audit.line,
        is_journal: false,
        events: Events::of(told, &audit, assignment.task.allows_undo()),
        check,
        points: Points::sum(earned.map(|(criterion, _)| criterion.points)),
        met,
        end: None,
        flags: Vec::new(),
        notes: warnings.take(MOST_NOTES).map(|it| format!("line {}: {}", it.line, it.message)).collect(),
        timeline: Timeline::of(audit.summary.started, told, &assignment.task.data).into(),
        summary: audit.summary,
    }
}

/// A game's last moment, and the line that gives it.
pub struct End<'a> {
    /// By the deadline's clock.
    pub time: Option<NaiveDateTime>,
    pub line: u64,
    pub text: Option<&'a str>,
}

pub fn flag_if_late(game: &mut Game, end: End, deadline: Option<Deadline>) {
    game.end = end.time;
    let flag = |kind, message| Flag::new(kind, &game.file, message).at(end.line, end.text);
    if let Some(time) = end.time
        && let Some(deadline) = deadline
        && time > deadline.time
    {
        let by = duration((time - deadline.time).num_seconds().unsigned_abs());
        game.flags
            .push(flag(Kind::Late, format!("the game ends at {time}, which is {by} after the deadline")));
    }
}
