//! How much a campaign may hold. Past these it would need gigabytes of memory.

use super::level::{Level, Spawn};
use crate::base::diagnostic::Source;
use crate::base::report::Report;

pub const MOST_LEVEL_BYTES: u64 = 200_000_000;
pub const MOST_DATA_BYTES: u64 = 12_000_000;
const MOST_THINGS: usize = 50_000_000;
const MOST_MONSTERS: usize = 500_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limits {
    Enforced,
    /// For a stored run, which may have begun before there were limits.
    Waived,
}

/// What the levels read so far have placed.
#[derive(Default)]
pub struct Load {
    things: usize,
}

impl Load {
    /// False, with an error, if the level is more than can be taken.
    pub fn admits(&mut self, level: &Level, source: &Source, report: &Report) -> bool {
        let mut monsters = level.things().filter(|(_, spawn)| matches!(spawn, Spawn::Monster(_)));
        let room = MOST_THINGS - self.things;
        let (pos, message) = if let Some((pos, _)) = monsters.nth(MOST_MONSTERS) {
            (pos, "too many monsters; a level holds at most 500,000, so split it into several")
        } else if let Some((pos, _)) = level.things().nth(room) {
            (pos, "too many things; all levels together place at most 50,000,000, so split the campaign")
        } else {
            self.things += level.things().count();
            return true;
        };
        report.error(source, level.place(pos), message);
        false
    }
}
