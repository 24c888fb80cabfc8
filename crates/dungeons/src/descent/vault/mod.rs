//! A vault: a drawing whose glyphs say what kind of thing stands where. It may be a room, or the plan of a level.

mod faults;
mod reader;

use super::catalogue::Theme;
use engine::base::grid::Grid;
use engine::base::position::{Dir, Pos};
use engine::base::rng::{Rng, Span};
use std::collections::BTreeMap;
use toml::Value;

/// Columns and rows, with the walls.
pub const ROOM: (i32, i32) = (13, 7);
/// A plan and the largest arena share a wall, and make the 61 by 13 cells that the map pane shows whole at 80 by 24.
pub const PLAN: (i32, i32) = (45, 13);
const LARGEST_ARENA: (i32, i32) = (17, 13);
pub const WALL: char = '#';
pub const FLOOR: char = '.';
pub const PORT: char = '+';
pub const BOSS: char = 'b';
/// In a plan these fill the inside of the slots for a set piece, and for any other room.
pub const SET_PIECE_SLOT: char = 'P';
pub const ROOM_SLOT: char = 'V';
const GLYPHS: &str = "#.+@>SUTgefcab*$DX=:~";
/// The glyphs that a legend's own may be `like`.
const ROLES: &str = "gefcaDX:~";
/// The keys of rules and legends whose values name cells.
pub const GLYPH_KEYS: [&str; 11] =
    ["use", "enter", "kill", "held", "released", "toggle", "place", "as", "teleport", "portal", "guards"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum VaultKind {
    /// The shape of a level of this theme.
    Plan(String),
    /// With the stairs, for this boss or for any.
    Arena(Option<String>),
    Stairs,
    SetPiece,
    Room,
}

/// What one of a vault's own glyphs stands for.
#[derive(Clone)]
pub enum Meaning {
    /// One draw of what that glyph stands for in every vault.
    Like(char),
    Deck(String),
    /// As in a level's legend.
    Value(Value),
}

/// Glyphs that change together: each variant has one in place of each of them.
#[derive(Clone)]
struct Variation {
    glyphs: String,
    variants: Vec<String>,
}

#[derive(Clone)]
pub struct Vault {
    /// Its file's name, without the extension.
    pub id: String,
    pub name: String,
    pub kind: VaultKind,
    pub depths: Span,
    pub weight: u32,
    glyphs: Grid<char>,
    variations: Vec<Variation>,
    pub legend: BTreeMap<char, Meaning>,
    /// Its `[[when]]` tables.
    pub rules: Vec<Value>,
}

#[derive(Clone, Copy)]
pub struct Mirroring {
    /// Left and right change places.
    pub across: bool,
    /// Top and bottom do.
    pub over: bool,
}

impl Mirroring {
    pub const ALL: [Self; 4] = [
        Self { across: false, over: false },
        Self { across: true, over: false },
        Self { across: false, over: true },
        Self { across: true, over: true },
    ];

    pub fn of(self, dir: Dir) -> Dir {
        let is_turned = if matches!(dir, Dir::Left | Dir::Right) { self.across } else { self.over };
        if is_turned { dir.opposite() } else { dir }
    }
}

pub fn is_vault(text: &str) -> bool {
    text.lines().any(|line| line.trim_start().starts_with("[vault]"))
}

/// The middle of the wall on one side.
pub fn port(side: Dir, (width, height): (i32, i32)) -> Pos {
    match side {
        Dir::Up => Pos::new(width / 2, 0),
        Dir::Down => Pos::new(width / 2, height - 1),
        Dir::Left => Pos::new(0, height / 2),
        Dir::Right => Pos::new(width - 1, height / 2),
    }
}

impl Vault {
    pub fn size(&self) -> (i32, i32) {
        (self.glyphs.width(), self.glyphs.height())
    }

    /// In any variant.
    fn has(&self, glyph: char) -> bool {
        let mut variants = self.variations.iter().flat_map(|variation| &variation.variants);
        self.glyphs.positions().any(|pos| self.glyphs.get(pos) == Some(glyph))
            || variants.any(|variant| variant.contains(glyph))
    }

    /// Whether it is meant for this level, and the theme has all of its kinds of monster.
    pub fn suits(&self, level: u32, theme: &Theme) -> bool {
        let needs = |role| {
            self.has(role)
                || self.legend.values().any(|it| matches!(*it, Meaning::Like(like) if like == role))
        };
        self.depths.contains(level)
            && "ca".chars().all(|role| !theme.monsters_for(role).is_empty() || !needs(role))
    }

    /// Those under which it has a way in on each of these sides.
    pub fn mirrorings(&self, sides: &[Dir]) -> Vec<Mirroring> {
        let is_open = |side| self.glyphs.get(port(side, self.size())) == Some(PORT);
        Mirroring::ALL.into_iter().filter(|it| sides.iter().all(|&side| is_open(it.of(side)))).collect()
    }

    /// `choose` gives the index of each variation's variant.
    fn varied(&self, mut choose: impl FnMut(usize) -> usize) -> Grid<char> {
        let mut changes = BTreeMap::new();
        for (index, variation) in self.variations.iter().enumerate() {
            changes.extend(variation.glyphs.chars().zip(variation.variants[choose(index)].chars()));
        }
        let mut glyphs = self.glyphs.clone();
        for pos in self.glyphs.positions() {
            if let Some(&glyph) = self.glyphs.get(pos).and_then(|glyph| changes.get(&glyph)) {
                glyphs.set(pos, glyph);
            }
        }
        glyphs
    }

    /// The cells of one of its variants.
    pub fn draw(&self, mirroring: Mirroring, rng: &mut Rng) -> Vec<(Pos, char)> {
        let glyphs = self.varied(|index| rng.below(self.variations[index].variants.len()));
        let mirrored = |pos: Pos| {
            let x = if mirroring.across { glyphs.width() - 1 - pos.x } else { pos.x };
            Pos::new(x, if mirroring.over { glyphs.height() - 1 - pos.y } else { pos.y })
        };
        glyphs.positions().filter_map(|pos| Some((mirrored(pos), glyphs.get(pos)?))).collect()
    }
}
