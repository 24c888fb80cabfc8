//! What a character of a map places there.

use crate::content::defs::lexicon::MonsterId;
use crate::content::defs::loot::Roll;

#[derive(Clone, Debug)]
pub enum Spawn {
    Monster(MonsterId),
    Item(Roll),
    Chest(Vec<Roll>),
}
