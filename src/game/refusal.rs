//! Why a command was not carried out. A refused command changes nothing.

use crate::content::defs::lexicon::ItemId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    GameOver,
    /// The command belongs to another phase.
    NotHere,
    Wall,
    StairsSealed {
        kills_left: u32,
    },
    /// The fight would kill the hero; only `Command::Attack` starts it.
    Fatal,
    NoMonster,
    NoPotion,
    NoEffect(ItemId),
    NoWeapon,
    NoBow,
    TooClose,
    NoShopToken,
    TooDear {
        price: u32,
    },
    NoSuchItem,
    NoRoom,
    OutOfReach,
    CorpseOnlyGives,
    Followed,
    /// Equipment has to be taken off before it is stored.
    StillWorn,
    /// It was granted by this other item, and goes only with it.
    Bound(ItemId),
    EmptyCauldron,
    CauldronFull,
    NotInBasket,
}
