//! The one mechanism behind potions, equipment, fixtures, terrain and monsters: triggers map to effects.

use super::lexicon::{BuffId, FixtureId, ItemId, MonsterId, TerrainId, TraitId};
use super::stat::Stat;
use crate::base::ratio::Ratio;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    Use,
    Equip,
    Unequip,
    Destroy,
    /// Once, before a fight's first blow.
    Fight,
    Attack,
    Hurt,
    /// A hurt that leaves the bearer at 0 HP; written as `on_hurt` with `fatal = true`.
    Fatal,
    Kill,
    LevelUp,
    /// After one of the hero's weapons, or their bow, has lost its last attack.
    Break,
    /// After the hero has used up a consumable.
    Drink,
    Pickup,
    Enter,
    /// The first time that a monster is left alive with no more than this HP.
    Phase(u32),
    Death,
}

impl Trigger {
    pub const OF_EQUIPMENT: [Trigger; 7] =
        [Self::Equip, Self::Unequip, Self::Destroy, Self::Fight, Self::Attack, Self::Hurt, Self::Kill];
    pub const OF_BUFFS: [Trigger; 7] =
        [Self::Fight, Self::Attack, Self::Hurt, Self::Kill, Self::LevelUp, Self::Break, Self::Drink];

    /// Whether it marks a moment in the hero's career, rather than one in a fight or on the map.
    pub fn is_milestone(self) -> bool {
        matches!(self, Self::LevelUp | Self::Break | Self::Drink)
    }

    pub fn key(self) -> &'static str {
        match self {
            Self::Use => "on_use",
            Self::Equip => "on_equip",
            Self::Unequip => "on_unequip",
            Self::Destroy => "on_destroy",
            Self::Fight => "on_fight",
            Self::Attack => "on_attack",
            Self::Hurt | Self::Fatal => "on_hurt",
            Self::Kill => "on_kill",
            Self::LevelUp => "on_level",
            Self::Break => "on_break",
            Self::Drink => "on_drink",
            Self::Pickup => "on_pickup",
            Self::Enter => "on_enter",
            Self::Phase(_) => "phases",
            Self::Death => "on_death",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Heal(u32),
    HealFully,
    /// A loss of HP, past any armour.
    Hurt(u32),
    Buff(BuffId),
    /// Damage to the foe, past any armour.
    Strike(u32),
    Gold(u32),
    TakeGold(u32),
    /// More attacks for the wielded weapon.
    Repair(u32),
    /// More damage for the wielded weapon.
    Sharpen(u32),
    /// Fewer attacks for the wielded weapon.
    Wear(u32),
    /// The wielded weapon takes in the next one on the belt.
    Merge,
    /// The wielded weapon becomes so much of a stat for each attack that it had left.
    Melt(Stat, u32),
    Equip(ItemId),
    /// Destroys the item, or ends the buff, that holds the hook.
    Destroy,
    /// Damage to every monster near the hero.
    Blast(u32),
    /// Damage to everyone within so many steps.
    Burst {
        damage: u32,
        reach: u32,
    },
    Spawn(MonsterId, u32),
    LeaveItem(ItemId, u32),
    LeaveTerrain(TerrainId),
}

impl Effect {
    /// A tier multiplies every amount.
    pub fn at_tier(self, tier: u8) -> Self {
        let tier = u32::from(tier);
        match self {
            Self::Heal(amount) => Self::Heal(amount * tier),
            Self::Hurt(amount) => Self::Hurt(amount * tier),
            Self::Strike(amount) => Self::Strike(amount * tier),
            Self::Blast(amount) => Self::Blast(amount * tier),
            Self::Gold(amount) => Self::Gold(amount * tier),
            Self::TakeGold(amount) => Self::TakeGold(amount * tier),
            Self::Repair(amount) => Self::Repair(amount * tier),
            Self::Sharpen(amount) => Self::Sharpen(amount * tier),
            Self::Wear(amount) => Self::Wear(amount * tier),
            Self::Melt(stat, amount) => Self::Melt(stat, amount * tier),
            _ => self,
        }
    }

    /// Whether it acts on the level around its bearer, and not on an actor.
    pub fn reaches_level(self) -> bool {
        matches!(
            self,
            Self::Blast(_)
                | Self::Burst { .. }
                | Self::Spawn(..)
                | Self::LeaveItem(..)
                | Self::LeaveTerrain(_)
        )
    }

    /// The weapons, the wielded one among them, without which it does nothing.
    pub fn weapons_needed(self) -> usize {
        match self {
            Self::Merge => 2,
            Self::Repair(_) | Self::Sharpen(_) | Self::Melt(..) => 1,
            _ => 0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hook {
    pub trigger: Trigger,
    pub effect: Effect,
    /// It befalls the bearer's foe instead of the bearer.
    pub on_foe: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Hooks(pub(super) Vec<Hook>);

impl Hooks {
    pub fn at(&self, trigger: Trigger) -> impl Iterator<Item = Hook> {
        self.0.iter().copied().filter(move |hook| hook.trigger == trigger)
    }

    pub fn on(&self, trigger: Trigger) -> impl Iterator<Item = Effect> {
        self.at(trigger).map(|hook| hook.effect)
    }

    pub fn all(&self) -> &[Hook] {
        &self.0
    }

    pub fn effects(&self) -> impl Iterator<Item = Effect> {
        self.0.iter().map(|hook| hook.effect)
    }
}

/// The definition that an effect was written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    Hero,
    Item(ItemId),
    Monster(MonsterId),
    Trait(TraitId),
    Fixture(FixtureId),
    Terrain(TerrainId),
}

/// Changes to stats, and hooks, that an actor has for a while.
#[derive(Clone, Debug)]
pub struct BuffDef {
    pub origin: Origin,
    pub add: Vec<(Stat, i64)>,
    pub multiply: Vec<(Stat, Ratio)>,
    pub hooks: Hooks,
    /// Without a count it lasts as long as its source: the worn item, or else the run.
    pub turns: Option<u32>,
}

impl BuffDef {
    pub fn is_empty(&self) -> bool {
        self.add.is_empty() && self.only_adds()
    }

    pub fn only_adds(&self) -> bool {
        self.multiply.is_empty() && self.hooks.0.is_empty()
    }

    pub fn stats(&self) -> impl Iterator<Item = Stat> {
        self.add.iter().map(|&(stat, _)| stat).chain(self.multiply.iter().map(|&(stat, _)| stat))
    }

    /// Whether any of its changes is for the worse.
    pub fn weakens(&self) -> bool {
        self.add.iter().any(|&(stat, by)| (by < 0) != stat.is_burden())
            || self.multiply.iter().any(|&(stat, by)| (by < Ratio::ONE) != stat.is_burden())
    }
}
