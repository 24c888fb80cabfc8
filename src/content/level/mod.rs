//! A level file as a map and the things on it.

mod layout;
mod map;
pub(super) mod options;
mod slips;
pub(super) mod spawn;
pub(super) mod tile;

use crate::base::grid::Grid;
use crate::base::position::Pos;
use crate::content::defs::look::Hue;
use crate::content::defs::loot::Roll;
use std::collections::BTreeMap;
use std::sync::Arc;

pub use layout::{LARGEST_SIDE, looks_like_level};
pub use spawn::Spawn;
pub use tile::{CHEST, CORPSE, HERO, Tile};

/// The hero that a `[start]` table describes.
#[derive(Clone, Debug)]
pub struct Loadout {
    pub hp: u32,
    pub max_hp: u32,
    pub strength: u32,
    pub xp: u32,
    pub xp_level: u32,
    pub gold: u32,
    pub items: Vec<Roll>,
}

#[derive(Clone, Debug)]
pub struct Level {
    /// Which of the bundle's level files this is.
    pub file: usize,
    pub name: String,
    pub intro: String,
    pub hue: Option<Hue>,
    pub depth: u32,
    /// The stairs open after this many.
    pub kills: u32,
    pub kills_place: (usize, usize),
    pub terrain: Arc<Grid<Tile>>,
    pub start: Pos,
    pub stairs: Vec<Pos>,
    pub loadout: Option<Loadout>,
    pub loadout_place: Option<(usize, usize)>,
    /// Cells whose glyph has an error, in reading order.
    pub unread: Vec<Pos>,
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
    /// Monsters, items and chests, in reading order.
    pub fn things(&self) -> impl Iterator<Item = (Pos, &Spawn)> {
        self.placed.iter().filter_map(|(pos, glyph)| Some((*pos, self.legend.get(glyph)?)))
    }

    /// The file's own line and column of a cell.
    pub fn place(&self, pos: Pos) -> (usize, usize) {
        (self.row_lines.get(pos.y as usize).copied().unwrap_or(1), pos.x as usize + 1)
    }
}
