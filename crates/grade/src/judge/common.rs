//! What logs and journals are judged by alike.

use crate::assignment::{Assignment, Deadline};
use crate::copies::timeline::Timeline;
use crate::criteria::{Points, met_by};
use crate::evidence::{Fingerprints, Told};
use crate::flag::{Flag, Kind};
use crate::game::{Check, Game};
use chrono::NaiveDateTime;
use records::log::audit::Audit;
use records::log::report::{Row, duration};

const MOST_NOTES: usize = 10;

/// With its points, and without any flag yet.
pub fn game(file: &str, audit: Audit, told: &[Told], check: Check, assignment: &Assignment) -> Game {
    let row = Row { audit, ..Row::default() };
    let met = met_by(&assignment.criteria, &row);
    let audit = row.audit;
    let earned = assignment.criteria.iter().zip(&met).filter(|(_, met)| **met);
    // Haste is a flag, and so no note.
    let haste = audit.summary.haste();
    let is_haste = |message: &str| haste.as_ref().is_some_and(|haste| message.ends_with(haste));
    let warnings = audit.findings.warnings.iter().filter(|it| !is_haste(&it.message));
    Game {
        file: file.into(),
        line: audit.line,
        is_journal: false,
        check,
        points: Points::sum(earned.map(|(criterion, _)| criterion.points)),
        met,
        flags: Vec::new(),
        notes: warnings.take(MOST_NOTES).map(|it| format!("line {}: {}", it.line, it.message)).collect(),
        prints: Fingerprints::of(told),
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

pub fn flag_its_times(game: &mut Game, end: End, deadline: Option<Deadline>) {
    let flag = |kind, message| Flag::new(kind, &game.file, message).at(end.line, end.text);
    if let Some(time) = end.time
        && let Some(deadline) = deadline
        && time > deadline.time
    {
        let by = duration((time - deadline.time).num_seconds().unsigned_abs());
        game.flags
            .push(flag(Kind::Late, format!("the game ends at {time}, which is {by} after the deadline")));
    }
    if let Some(haste) = game.summary.haste() {
        game.flags.push(flag(Kind::TooFast, haste));
    }
}
