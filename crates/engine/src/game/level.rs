//! One level as it is now. The hero can leave it and find it unchanged.

use super::actor::Actor;
use super::circuit::Circuit;
use super::event::{Event, Feature};
use super::loose::{LooseItems, Stash};
use crate::base::grid::{Flood, Grid};
use crate::base::position::{Dir, Pos};
use crate::content::defs::fixture::FixtureKind;
use crate::content::defs::lexicon::{FixtureId, TerrainId};
use crate::content::level::{Passage, Tile};
use crate::content::registry::Registry;
use std::collections::{BTreeMap, BTreeSet};
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

/// The map. Copies share it until one of them changes, which only `set_tile` can make it do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tiles(Arc<Grid<Tile>>);

impl Tiles {
    pub fn shared(&self) -> Arc<Grid<Tile>> {
        self.0.clone()
    }
}

impl Deref for Tiles {
    type Target = Grid<Tile>;

    fn deref(&self) -> &Grid<Tile> {
        &self.0
    }
}

impl Hash for Tiles {
    /// The fixtures, the terrain and the circuit's walls tell two levels apart, in far fewer bytes. Any other change
    /// to a tile must be hashed, or the solver will take two states for one.
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fixture {
    pub def: FixtureId,
    /// `None` is for ever.
    pub uses_left: Option<u32>,
    /// The glyphs of the monsters whose deaths remove it. With any, it cannot be used.
    pub guards: Option<Arc<str>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LevelState {
    pub tiles: Tiles,
    /// In the order in which they move.
    pub monsters: Vec<Actor>,
    pub loose: LooseItems,
    pub stashes: Vec<Stash>,
    pub fixtures: Arc<BTreeMap<Pos, Fixture>>,
    pub terrain: Arc<BTreeMap<Pos, TerrainId>>,
    /// Kills that the stairs still wait for.
    pub kills_left: u32,
    /// The glyphs of the monsters that the stairs still wait for.
    pub stairs_guards: Option<Arc<str>>,
    /// `None` on a level without rules.
    pub circuit: Option<Box<Circuit>>,
}

impl LevelState {
    pub fn bare(tiles: Arc<Grid<Tile>>) -> Self {
        Self {
            tiles: Tiles(tiles),
            monsters: Vec::new(),
            loose: LooseItems::default(),
            stashes: Vec::new(),
            fixtures: Arc::default(),
            terrain: Arc::default(),
            kills_left: 0,
            stairs_guards: None,
            circuit: None,
        }
    }

    pub fn tile(&self, pos: Pos) -> Tile {
        self.tiles.get(pos).unwrap_or(Tile::Beyond)
    }

    pub fn monster_at(&self, pos: Pos) -> Option<usize> {
        self.monsters.iter().position(|monster| monster.pos == pos)
    }

    /// Walking distances over the ground, ignoring actors.
    pub fn walks(&self, from: Pos, limit: u32) -> Flood {
        Flood::new(&self.tiles, from, limit, |_, tile| tile.is_ground())
    }

    /// The cells that an arrow or a line of fire crosses, until something stops it.
    pub fn line(&self, from: Pos, dir: Dir) -> impl Iterator<Item = Pos> {
        let is_clear = |pos: &Pos| match self.tile(*pos).passage() {
            Passage::Ground | Passage::StairsBack | Passage::Gap => true,
            Passage::Stairs => self.are_stairs_open(),
            Passage::Fixture | Passage::Solid => false,
        };
        std::iter::successors(Some(from.step(dir)), move |pos| Some(pos.step(dir))).take_while(is_clear)
    }

    pub fn are_stairs_open(&self) -> bool {
        self.kills_left == 0 && self.stairs_guards.is_none()
    }

    /// The living monsters that any of these glyphs placed.
    pub fn guards(&self, glyphs: &str) -> impl Iterator<Item = &Actor> {
        self.monsters.iter().filter(|monster| monster.post.is_some_and(|glyph| glyphs.contains(glyph)))
    }

    pub fn remove_fixture(&mut self, pos: Pos) {
        Arc::make_mut(&mut self.fixtures).remove(&pos);
        self.set_tile(pos, Tile::Floor);
    }

    pub(super) fn set_tile(&mut self, pos: Pos, tile: Tile) {
        if self.tile(pos) != tile {
            Arc::make_mut(&mut self.tiles.0).set(pos, tile);
        }
    }

    pub fn has_boulder(&self, pos: Pos, data: &Registry) -> bool {
        self.fixtures.get(&pos).is_some_and(|fixture| data[fixture.def].kind == FixtureKind::Boulder)
    }

    /// Whether it is ground on which no monster stands.
    pub fn is_free(&self, pos: Pos) -> bool {
        self.tile(pos).is_ground() && self.monster_at(pos).is_none()
    }
}

/// The index that a monster has after one command, unless that killed or removed it. `places` are where all the monsters stood.
pub fn index_after(monster: usize, places: impl IntoIterator<Item = Pos>, events: &[Event]) -> Option<usize> {
    let killed = |event: &Event| match *event {
        Event::Killed { pos, .. } | Event::Changed { pos, from: Feature::Monster(_), .. } => Some(pos),
        _ => None,
    };
    let dead: BTreeSet<Pos> = events.iter().filter_map(killed).collect();
    let mut survivors = places.into_iter().enumerate().filter(|(_, pos)| !dead.contains(pos));
    survivors.position(|(index, _)| index == monster)
}
