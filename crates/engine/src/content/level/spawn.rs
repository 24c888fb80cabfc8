//! What a character of a map places there.

use super::tile::Tile;
use crate::content::defs::lexicon::{FixtureId, MonsterId, TerrainId};
use crate::content::defs::loot::Roll;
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
