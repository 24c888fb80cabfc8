//! What a character of a map places there.

use super::tile::Tile;
use crate::content::defs::lexicon::{FixtureId, MonsterId, TerrainId};
use crate::content::defs::loot::Roll;
use crate::content::registry::Registry;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub enum Spawn {
    Monster(MonsterId),
    Item(Roll),
    Chest(Vec<Roll>),
    /// `guards` are the glyphs of the monsters whose deaths remove it.
    Fixture {
        def: FixtureId,
        guards: Option<Arc<str>>,
    },
    Terrain(TerrainId),
    Tile(Tile),
}

impl Spawn {
    /// What its cell is made of.
    pub fn tile(&self, data: &Registry) -> Tile {
        match *self {
            Self::Fixture { .. } => Tile::Fixture,
            Self::Terrain(terrain) if data[terrain].blocks => Tile::Gap,
            Self::Terrain(_) | Self::Monster(_) | Self::Item(_) | Self::Chest(_) => Tile::Floor,
            Self::Tile(tile) => tile,
        }
    }
}
