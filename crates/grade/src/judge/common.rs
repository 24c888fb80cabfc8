//! What logs and journals are judged by alike.

use crate::assignment::{Assignment, Deadline};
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
    let (met, audit) = (met_by(&assignment.criteria, &row), row.audit);
    let earned = assignment.criteria.iter().zip(&met).filter(|(_, met)| **met);
    let haste = audit.summary.haste();
    // That one is a flag.
    let warnings = audit
        .findings
        .warnings
        .iter()
        .filter(|it| haste.as_ref().is_none_or(|haste| !it.message.ends_with(haste)));
    Game {
        file: file.into(),
        line: audit.line,
        is_journal: false,
        check,
        points: Points::sum(earned.map(|(criterion, _)| criterion.points)),
        met,
        flags: Vec::new(),
        notes: warnings.take(MOST_NOTES).map(|it| format!("line {}: {}", it.line, it.message)).collect(),
        prints: Fingerprints::of(told, &assignment.task.data),
        summary: audit.summary,
    }
}

/// `end` is the game's last moment by the deadline's clock, and stands on that line.
pub fn flag_its_times(
    game: &mut Game,
    end: Option<NaiveDateTime>,
    (line, text): (u64, Option<&str>),
    deadline: Option<Deadline>,
) {
    let mut flag = |kind, message| game.flags.push(Flag::new(kind, &game.file, message).at(line, text));
    if let Some((end, deadline)) = end.zip(deadline).filter(|(end, deadline)| *end > deadline.time) {
        let by = duration((end - deadline.time).num_seconds().unsigned_abs());
        flag(Kind::Late, format!("the game ends at {end}, which is {by} after the deadline"));
    }
    game.summary.haste().into_iter().for_each(|haste| flag(Kind::TooFast, haste));
}
