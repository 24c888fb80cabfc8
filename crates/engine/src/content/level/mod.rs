//! A level file as a map and the things on it.

mod layout;
mod legend;
mod map;
mod options;
pub(super) mod spawn;
pub(super) mod start;
pub(super) mod tile;
mod typos;
pub mod wiring;
mod wiring_reader;

use crate::base::grid::Grid;
use crate::base::position::Pos;
use crate::content::defs::fixture::FixtureKind;
use crate::content::defs::lexicon::{TraitId, WiringId};
use crate::content::defs::look::Hue;
use crate::content::registry::Registry;
use std::collections::BTreeMap;
use std::sync::Arc;

pub use layout::{LARGEST_SIDE, Layout, MapRow, looks_like_level};
pub use legend::read_spawn;
pub use options::edition_in;
pub use spawn::Spawn;
pub use start::Loadout;
pub use tile::{CHEST, CORPSE, HERO, Passage, STAIRS_BACK, Tile};
pub use wiring_reader::WiringReader;

#[derive(Clone, Debug)]
pub struct Level {
    /// Which of the bundle's level files this is.
    pub file: usize,
    pub name: String,
    pub intro: String,
    pub hue: Option<Hue>,
    /// The hero has these while on it.
    pub traits: Vec<TraitId>,
    pub depth: u32,
    /// The stairs open after this many.
    pub kills: u32,
    pub kills_place: (usize, usize),
    /// The glyphs of the monsters that the stairs wait for.
    pub guards: String,
    /// Every list of guards, the stairs' and the fixtures', with its line and column.
    pub guard_lists: Vec<(String, (usize, usize))>,
    pub tiles: Arc<Grid<Tile>>,
    pub start: Pos,
    pub stairs: Vec<Pos>,
    pub has_stairs_back: bool,
    /// Its rules, if it has any.
    pub wiring: Option<WiringId>,
    pub loadout: Option<Loadout>,
    pub loadout_place: Option<(usize, usize)>,
    /// Cells whose glyph has an error, in reading order.
    pub unread: Vec<Pos>,
    /// An error hides what some glyphs mean, so the map may be quite unlike what was meant.
    pub is_legend_broken: bool,
    placed: Vec<(Pos, char)>,
    legend: BTreeMap<char, Spawn>,
    row_lines: Vec<usize>,
}

/// How deep a level lies.
#[derive(Clone, Copy, Debug)]
pub enum Depth {
    InCampaign(u32),
    /// `[start]` says, or else the number in the file's name.
    Alone,
}

impl Level {
    /// Monsters, items, chests, fixtures and terrain, in reading order.
    pub fn things(&self) -> impl Iterator<Item = (Pos, &Spawn)> {
        self.placings().map(|(pos, _, spawn)| (pos, spawn))
    }

    /// The same, each with the glyph that placed it.
    pub fn placings(&self) -> impl Iterator<Item = (Pos, char, &Spawn)> {
        self.placed.iter().filter_map(|&(pos, glyph)| Some((pos, glyph, self.legend.get(&glyph)?)))
    }

    /// What it places, and then what its rules may.
    pub fn possible_things<'a>(&'a self, data: &'a Registry) -> impl Iterator<Item = (Pos, &'a Spawn)> {
        self.things().chain(self.wiring.into_iter().flat_map(|wiring| data[wiring].newcomers()))
    }

    /// Whether it has rules that do more than tell a story, or cells that move or lead somewhere.
    pub fn reacts(&self, data: &Registry) -> bool {
        let reacts = |spawn: &Spawn| match *spawn {
            Spawn::Fixture { def, ref guards } => match data[def].kind {
                FixtureKind::Offer => false,
                FixtureKind::Gate => guards.is_none(),
                FixtureKind::Boulder => true,
            },
            Spawn::Terrain(terrain) => data[terrain].is_passage(),
            Spawn::Monster(_) | Spawn::Item(_) | Spawn::Chest(_) | Spawn::Tile(_) => false,
        };
        self.wiring.is_some_and(|wiring| !data[wiring].is_only_story) || self.legend.values().any(reacts)
    }

    /// The file's own line and column of a cell.
    pub fn place(&self, pos: Pos) -> (usize, usize) {
        (self.row_lines.get(pos.y as usize).copied().unwrap_or(1), pos.x as usize + 1)
    }
}
