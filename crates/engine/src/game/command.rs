//! Everything that a player can ask of the rules.

use super::actor::Holding;
use crate::base::position::Dir;
use crate::content::defs::brewing::MOST_INGREDIENTS;
use serde::{Deserialize, Serialize};

/// Somewhere that items are taken from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Place {
    /// The hero's own cell.
    Floor,
    /// An index into `LevelState::stashes`.
    Stash(usize),
}

/// How many of each of the patch's ingredients go into the cauldron.
pub type Mix = [u8; MOST_INGREDIENTS];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Command {
    /// A step, a fight or the use of a fixture, if the hero survives it.
    Move(Dir),
    /// The same, even if it is fatal. It is refused where nothing threatens.
    Attack(Dir),
    /// Takes one of the offers of the fixture in that direction.
    Choose(Dir, usize),
    Wait,
    /// Drinks a Health Potion.
    Drink,
    /// Drinks, puts on, takes off or wields, as the item allows.
    Use(Holding),
    Drop(Holding),
    DropWeapon,
    NextWeapon,
    PreviousWeapon,
    Buy(usize),
    Shoot(Dir),
    Take(Place, usize),
    TakeAll(Place),
    /// Puts an item into the chest with this index.
    Store(usize, Holding),
    Brew(Mix),
    /// Ends foraging, or ends mixing.
    Leave,
    GiveUp,
}
