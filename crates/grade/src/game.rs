//! What is kept of one game once it has been judged.

use super::copies::timeline::Timeline;
use super::criteria::Points;
use super::flag::{Flag, Kind};
use super::pairing::Events;
use chrono::NaiveDateTime;
use records::log::audit::summary::{Outcome, Summary};
use records::log::report::duration;
use std::sync::Arc;

/// How far a game could be checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Check {
    Replayed,
    HeldAgainstLevels,
    /// With the reason.
    Impossible(String),
}

#[derive(Clone, Debug)]
pub struct Game {
    pub file: String,
    /// Where it starts in that file.
    pub line: u64,
    pub is_journal: bool,
    pub events: Events,
    pub check: Check,
    pub summary: Summary,
    /// Its last moment, by the deadline's clock.
    pub end: Option<NaiveDateTime>,
    /// For each of the assignment's criteria.
    pub met: Vec<bool>,
    pub points: Points,
    pub flags: Vec<Flag>,
    /// The audit's warnings.
    pub notes: Vec<String>,
    pub timeline: Arc<Timeline>,
}

impl Game {
    pub fn has(&self, kind: Kind) -> bool {
        self.flags.iter().any(|flag| flag.kind == kind)
    }

    /// Whether it was checked, and is a true game of the assignment.
    pub fn is_sound(&self) -> bool {
        !matches!(self.check, Check::Impossible(_))
            && !self.has(Kind::Inconsistent)
            && !self.has(Kind::WrongContent)
    }

    /// "won on level 5 in 12m 03s"
    pub fn in_words(&self) -> String {
        let Summary { outcome, level, totals, .. } = &self.summary;
        let after = if *outcome == Outcome::Won { "in" } else { "after" };
        format!("{} on level {level} {after} {}", outcome.word(), duration(totals.seconds))
    }
}
