//! Why a command was not carried out. A refused command changes nothing.

use crate::content::defs::fixture::Price;
use crate::content::defs::lexicon::ItemId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    GameOver,
    /// The journal or the log has reached its limit. No rule gives this; whoever keeps the run does.
    RunTooLong,
    /// The command belongs to another phase.
    NotHere,
    Wall,
    StairsSealed {
        kills_left: u32,
    },
    /// So many guards of the stairs, or of a fixture, still live.
    Guarded {
        guards_left: u32,
    },
    NoWayBack,
    /// The step goes against a one-way cell.
    OneWay,
    /// Only a rule opens it.
    Gate,
    /// There is no free ground behind the boulder.
    BoulderStuck,
    /// There is no free ground where the portal leads.
    PortalBlocked,
    /// It would kill the hero. Of such commands only `Command::Attack` is carried out.
    Fatal,
    /// The hero's blows would never end the fight.
    NoHarm,
    /// The fixture has several offers; `Command::Choose` takes one.
    MustChoose,
    CannotPay(Price),
    NoSecondWeapon,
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
    /// An ability cannot be parted with.
    Innate,
    EmptyCauldron,
    CauldronFull,
    NotInBasket,
}
