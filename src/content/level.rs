//! A level file as a map and the things on it.

use super::defs::lexicon::MonsterId;
use super::defs::look::Hue;
use super::defs::loot::Roll;
use crate::base::grid::Grid;
use crate::base::position::Pos;
use std::collections::BTreeMap;
use std::sync::Arc;

pub use super::level_layout::looks_like_level;

pub const LARGEST_SIDE: usize = 1000;
pub const HERO: char = '@';
pub const CHEST: char = '&';
pub const CORPSE: char = '%';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    /// Past the end of a short row: it blocks, and is drawn blank.
    Beyond,
    WallAcross,
    WallUpright,
    Floor,
    Door,
    Path,
    Stairs,
    /// A tree or a rock in the wilderness.
    Obstacle,
}

impl Tile {
    /// In the order of their numbers.
    pub const ALL: [Self; 8] = [
        Self::Beyond,
        Self::WallAcross,
        Self::WallUpright,
        Self::Floor,
        Self::Door,
        Self::Path,
        Self::Stairs,
        Self::Obstacle,
    ];

    pub(super) fn of(glyph: char) -> Option<Self> {
        Some(match glyph {
            '-' => Self::WallAcross,
            '|' => Self::WallUpright,
            '=' | ' ' | '.' => Self::Floor,
            '+' => Self::Door,
            '#' => Self::Path,
            '>' => Self::Stairs,
            _ => return None,
        })
    }

    /// Whether anyone can stand here. Nobody stands on the stairs: they take the hero away at once.
    pub fn is_ground(self) -> bool {
        matches!(self, Self::Floor | Self::Door | Self::Path)
    }
}

/// What a character means whatever the data says.
pub fn fixed_meaning(glyph: char) -> Option<&'static str> {
    match glyph {
        HERO => Some("the hero"),
        CHEST => Some("a chest"),
        CORPSE => Some("a corpse"),
        ';' => Some("a comment"),
        _ => Tile::of(glyph).map(|_| "part of the map"),
    }
}

#[derive(Clone, Debug)]
pub enum Spawn {
    Monster(MonsterId),
    Item(Roll),
    Chest(Vec<Roll>),
}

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
    pub(super) placed: Vec<(Pos, char)>,
    pub(super) legend: BTreeMap<char, Spawn>,
    pub(super) row_lines: Vec<usize>,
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
