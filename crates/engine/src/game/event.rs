//! What happened. Events hold facts; the log and the screen each find their own words.

use super::actor::Who;
use super::item::Item;
use super::loose::Container;
use crate::base::position::Pos;
use crate::content::defs::effect::Origin;
use crate::content::defs::lexicon::{
    BuffId, FixtureId, FlagId, ItemId, MonsterId, PatchId, RecipeId, TerrainId, TextId,
};
use crate::content::defs::stat::Stat;
use crate::content::level::wiring::RuleIndex;
use crate::content::registry::Registry;

/// What matters most on a cell that a rule changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    Floor,
    Wall,
    Chest,
    Item(ItemId),
    Monster(MonsterId),
    Fixture(FixtureId),
    Terrain(TerrainId),
}

impl Feature {
    pub fn name(self, data: &Registry) -> &str {
        match self {
            Self::Floor => "Floor",
            Self::Wall => "Wall",
            Self::Chest => "Chest",
            Self::Item(item) => &data[item].name,
            Self::Monster(kind) => &data[kind].name,
            Self::Fixture(def) => &data[def].name,
            Self::Terrain(terrain) => &data[terrain].name,
        }
    }
}

/// What a monster was killed with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Means {
    /// A weapon or a bow, with the attacks that it has left afterwards.
    Weapon(Item),
    Fists {
        strength: u32,
    },
    Blast(Item),
    /// A burst, or a blow that was aimed at a neighbour.
    Splash(Origin),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Started,
    Loadout {
        hp: u32,
        max_hp: u32,
        strength: u32,
        xp: u32,
        xp_level: u32,
        gold: u32,
    },
    StartedWith(Item),
    EnteredLevel {
        depth: u32,
    },

    PickedUp {
        who: Who,
        item: Item,
        pos: Pos,
    },
    /// The hero stepped on something for which there is no room.
    LeftLying(Item),
    Looted {
        item: Item,
        from: Container,
        pos: Pos,
    },
    Stored {
        item: Item,
        pos: Pos,
    },
    Dropped(Item),
    Wielded(Option<Item>),
    Bought {
        item: Item,
        price: u32,
    },

    Used(Item),
    /// The hero used this ability.
    Invoked(ItemId),
    Healed {
        who: Who,
        by: Origin,
        amount: u32,
        hp: u32,
        fully: bool,
    },
    GainedGold {
        by: Origin,
        amount: u32,
    },
    /// The hero's weapon, as it is after being repaired or sharpened.
    Improved {
        by: Origin,
        weapon: Item,
    },
    BuffStarted {
        who: Who,
        buff: BuffId,
        tier: u8,
    },
    BuffEnded {
        who: Who,
        buff: BuffId,
        tier: u8,
    },
    Equipped {
        who: Who,
        item: Item,
        granted: bool,
    },
    /// It now lies on the floor, unless it was `granted`.
    Unequipped {
        who: Who,
        item: Item,
        granted: bool,
    },
    Destroyed {
        who: Who,
        item: Item,
    },

    /// `gear` is what the monster wears, its wielded weapon included.
    FightStarted {
        monster: MonsterId,
        hp: u32,
        pos: Pos,
        gear: Vec<Item>,
    },
    /// `hp` is what the other side has left.
    Blow {
        by: Who,
        to: Who,
        damage: u32,
        hp: u32,
    },
    Struck {
        by: Origin,
        to: Who,
        damage: u32,
        hp: u32,
    },
    /// `bow` is as it is afterwards.
    Shot {
        bow: Item,
        from: Pos,
        to: Pos,
    },
    /// An arrow or a blast hit a monster.
    Hit {
        by: Item,
        monster: MonsterId,
        pos: Pos,
        damage: u32,
        hp: u32,
    },
    LeveledUp {
        xp_level: u32,
        max_hp: u32,
        strength: u32,
    },
    Killed {
        monster: MonsterId,
        pos: Pos,
        xp: u32,
        gold: u32,
        means: Means,
    },
    WeaponBroke(Item),
    StairsOpened,

    /// HP lost outside the blows of a fight.
    Hurt {
        who: Who,
        by: Origin,
        damage: u32,
        hp: u32,
    },
    Parried {
        by: Who,
    },
    /// A burst or a cleaving blow hit a monster.
    Splashed {
        by: Origin,
        monster: MonsterId,
        pos: Pos,
        damage: u32,
        hp: u32,
    },
    PhaseBegan {
        monster: MonsterId,
        at_hp: u32,
    },
    Spawned {
        monster: MonsterId,
        pos: Pos,
    },
    LeftTerrain {
        terrain: TerrainId,
        pos: Pos,
    },
    LeftItem {
        item: Item,
        pos: Pos,
    },
    /// A stat has changed for good.
    Gained {
        who: Who,
        by: Origin,
        stat: Stat,
        amount: i64,
    },
    LostGold {
        by: Origin,
        amount: u32,
    },
    /// The hero's weapon, as it is afterwards.
    Worn {
        by: Origin,
        weapon: Item,
    },
    Merged {
        weapon: Item,
        absorbed: Item,
    },
    Melted(Item),
    /// `offer` is the one chosen, where there was a choice.
    UsedFixture {
        fixture: FixtureId,
        pos: Pos,
        offer: Option<usize>,
    },
    Paid(Item),
    Received(Item),
    /// Its last guard has died.
    FixtureOpened {
        fixture: FixtureId,
        pos: Pos,
    },

    /// The events of its actions follow.
    RuleRan(RuleIndex),
    Changed {
        pos: Pos,
        from: Feature,
        to: Feature,
    },
    /// The hero has pushed a boulder to this cell.
    Pushed {
        boulder: FixtureId,
        pos: Pos,
    },
    /// A portal or a rule has put the hero on this cell.
    Teleported(Pos),
    Said {
        by: Origin,
        text: TextId,
    },
    Flagged {
        flag: FlagId,
        is_set: bool,
    },

    EnteredPatch(PatchId),
    MixingBegan {
        basket: Vec<Item>,
    },
    Brewed {
        recipe: RecipeId,
        discovered: bool,
    },
    /// How the mix compares with the nearest recipe, if the patch has any.
    Fizzled {
        mix: Vec<Item>,
        nearest: Option<RecipeId>,
        right: u32,
        missing: u32,
        extra: u32,
    },
    BonusEarned(ItemId),
    TitleEarned,
    MixingEnded {
        left_behind: Vec<Item>,
    },

    /// `hp` is what a monster that won a fight has left.
    Died {
        by: Origin,
        hp: u32,
    },
    Won,
    GaveUp,
}

impl Event {
    /// Who lost HP by it, how much was dealt, and what they have left.
    pub fn harm(&self) -> Option<(Who, u32, u32)> {
        match *self {
            Self::Blow { to: who, damage, hp, .. }
            | Self::Struck { to: who, damage, hp, .. }
            | Self::Hurt { who, damage, hp, .. } => Some((who, damage, hp)),
            Self::Hit { monster, damage, hp, .. } | Self::Splashed { monster, damage, hp, .. } => {
                Some((Who::Monster(monster), damage, hp))
            }
            Self::Started
            | Self::Loadout { .. }
            | Self::StartedWith(_)
            | Self::EnteredLevel { .. }
            | Self::PickedUp { .. }
            | Self::LeftLying(_)
            | Self::Looted { .. }
            | Self::Stored { .. }
            | Self::Dropped(_)
            | Self::Wielded(_)
            | Self::Bought { .. }
            | Self::Used(_)
            | Self::Invoked(_)
            | Self::Healed { .. }
            | Self::GainedGold { .. }
            | Self::Improved { .. }
            | Self::BuffStarted { .. }
            | Self::BuffEnded { .. }
            | Self::Equipped { .. }
            | Self::Unequipped { .. }
            | Self::Destroyed { .. }
            | Self::FightStarted { .. }
            | Self::Shot { .. }
            | Self::LeveledUp { .. }
            | Self::Killed { .. }
            | Self::WeaponBroke(_)
            | Self::StairsOpened
            | Self::Parried { .. }
            | Self::PhaseBegan { .. }
            | Self::Spawned { .. }
            | Self::LeftTerrain { .. }
            | Self::LeftItem { .. }
            | Self::Gained { .. }
            | Self::LostGold { .. }
            | Self::Worn { .. }
            | Self::Merged { .. }
            | Self::Melted(_)
            | Self::UsedFixture { .. }
            | Self::Paid(_)
            | Self::Received(_)
            | Self::FixtureOpened { .. }
            | Self::RuleRan(_)
            | Self::Changed { .. }
            | Self::Pushed { .. }
            | Self::Teleported(_)
            | Self::Said { .. }
            | Self::Flagged { .. }
            | Self::EnteredPatch(_)
            | Self::MixingBegan { .. }
            | Self::Brewed { .. }
            | Self::Fizzled { .. }
            | Self::BonusEarned(_)
            | Self::TitleEarned
            | Self::MixingEnded { .. }
            | Self::Died { .. }
            | Self::Won
            | Self::GaveUp => None,
        }
    }
}
