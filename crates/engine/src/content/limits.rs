//! How much a campaign may hold, so that every command runs on it within 2 GB.
//!
//! Stairs back keep all levels in one state, so most limits are of the whole campaign.

use super::campaign::Content;
use super::defs::loot::Roll;
use super::level::{Level, Spawn};
use super::registry::Registry;
use crate::base::diagnostic::Source;
use crate::base::position::Pos;
use crate::base::report::Report;
use std::collections::BTreeMap;

pub const MOST_LEVEL_BYTES: u64 = 40_000_000;
pub const MOST_DATA_BYTES: u64 = 4_000_000;
/// In one TOML text. The parser takes a kilobyte for each, and `a.` opens one in two bytes.
pub(super) const MOST_TABLES: usize = 250_000;
const MOST_CELLS: usize = 30_000_000;
const MOST_THINGS: usize = 1_000_000;
const MOST_STACKS: usize = 500_000;
const MOST_MONSTERS: usize = 100_000;
const MOST_MONSTERS_ON_A_LEVEL: usize = 20_000;

/// What the states that are kept for going back may take together.
const BYTES_FOR_KEPT_STATES: usize = 150_000_000;
const BYTES_OF_A_MONSTER: usize = 300;
const BYTES_OF_A_THING: usize = 64;
const BYTES_OF_A_STACK: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limits {
    Enforced,
    /// For a stored run, which may have begun under wider limits.
    Waived,
}

/// What some levels place.
#[derive(Default)]
pub struct Load {
    cells: usize,
    things: usize,
    monsters: usize,
    /// The most that can come to be, counting loot.
    stacks: usize,
}

impl Load {
    pub fn of(content: &Content) -> Self {
        let mut load = Self::default();
        for level in content.levels() {
            load.add(level, &content.data);
        }
        load
    }

    /// About the most that a state of these levels takes.
    pub fn state_bytes(&self) -> usize {
        self.cells
            .saturating_add(self.things.saturating_mul(BYTES_OF_A_THING))
            .saturating_add(self.monsters.saturating_mul(BYTES_OF_A_MONSTER))
            .saturating_add(self.stacks.saturating_mul(BYTES_OF_A_STACK))
    }

    /// How many states of these levels may be kept for going back.
    pub fn states_to_keep(&self) -> usize {
        (BYTES_FOR_KEPT_STATES / self.state_bytes().max(1)).max(1)
    }

    /// False, with an error, if the level is more than can be taken.
    pub fn admits(&mut self, level: &Level, data: &Registry, source: &Source, report: &Report) -> bool {
        let Some((pos, message)) = self.add(level, data) else { return true };
        report.error(source, level.place(pos), message);
        false
    }

    /// Returns where the level first passes a limit, and which.
    fn add(&mut self, level: &Level, data: &Registry) -> Option<(Pos, &'static str)> {
        let monsters_before = self.monsters;
        let mut stacks_by_glyph = BTreeMap::new();
        self.cells += level.tiles.width() as usize * level.tiles.height() as usize;
        let mut first_excess = self.excess(monsters_before).map(|message| (Pos::default(), message));
        for (pos, glyph, spawn) in level.placings() {
            let stacks = *stacks_by_glyph.entry(glyph).or_insert_with(|| most_stacks(spawn, data));
            self.things += 1;
            self.monsters += usize::from(matches!(spawn, Spawn::Monster(_)));
            self.stacks = self.stacks.saturating_add(stacks);
            if first_excess.is_none() {
                first_excess = self.excess(monsters_before).map(|message| (pos, message));
            }
        }
        for (pos, spawn) in level.wiring.into_iter().flat_map(|wiring| data[wiring].newcomers()) {
            self.things += 1;
            self.monsters += usize::from(matches!(spawn, Spawn::Monster(_)));
            self.stacks = self.stacks.saturating_add(most_stacks(spawn, data));
            if first_excess.is_none() {
                first_excess = self.excess(monsters_before).map(|message| (pos, message));
            }
        }
        first_excess
    }

    fn excess(&self, monsters_on_earlier_levels: usize) -> Option<&'static str> {
        if self.cells > MOST_CELLS {
            Some("too many cells; all levels together have at most 30,000,000, so split the campaign")
        } else if self.monsters - monsters_on_earlier_levels > MOST_MONSTERS_ON_A_LEVEL {
            Some("too many monsters; a level holds at most 20,000, so split it into several")
        } else if self.monsters > MOST_MONSTERS {
            Some("too many monsters; all levels together hold at most 100,000, so split the campaign")
        } else if self.things > MOST_THINGS {
            Some("too many things; all levels together place at most 1,000,000, so split the campaign")
        } else if self.stacks > MOST_STACKS {
            Some("with this the levels may hold over 500,000 items; place fewer, or shorten their loot")
        } else {
            None
        }
    }
}

fn most_stacks(spawn: &Spawn, data: &Registry) -> usize {
    let rolls: &[Roll] = match spawn {
        Spawn::Monster(kind) => data[*kind].loot.map_or(&[], |loot| &data[loot].drops),
        Spawn::Item(roll) => std::slice::from_ref(roll),
        Spawn::Chest(rolls) => rolls,
        Spawn::Fixture { .. } | Spawn::Terrain(_) | Spawn::Tile(_) => &[],
    };
    rolls.iter().map(|roll| roll.most_stacks(&data.items).max(1) as usize).sum()
}
