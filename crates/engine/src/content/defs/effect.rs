//! The one mechanism behind potions, equipment, fixtures, terrain and monsters: triggers map to effects.

// A new trigger or effect must not compile until it has an answer in every match here.
#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

use super::count::{Condition, Count, Scale};
use super::lexicon::{BuffId, FixtureId, FlagId, ItemId, MonsterId, TerrainId, TextId, TraitId};
use super::stat::Stat;
use crate::base::ratio::Ratio;

/// No count makes an amount larger, so that sums of a few never overflow.
const LARGEST_AMOUNT: u32 = 100_000_000;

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
    /// After the hero has drunk from a spring.
    Sip,
    /// After the hero has paid a fixture's price.
    Pay,
    /// As the hero takes stairs that have no way back.
    Stairs,
    Pickup,
    Enter,
    /// The first time that a monster is left alive with no more than this HP.
    Phase(u32),
    Death,
}

/// The kind of moment at which a trigger fires.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    /// The hero uses, takes or steps on something.
    Action,
    /// An item enters or leaves its slot.
    GearChange,
    /// In a fight, with the foe at hand.
    Fighting,
    /// One side has fallen. There is no foe to act on.
    Downfall,
    /// A monster begins a phase or dies, in a fight or not. Its foe is the hero.
    MonsterChange,
    /// A moment in the hero's career, rather than one in a fight or on the map.
    Milestone,
}

struct TriggerProperties {
    key: &'static str,
    edition: u32,
    moment: Moment,
}

impl Trigger {
    pub const OF_EQUIPMENT: [Trigger; 7] =
        [Self::Equip, Self::Unequip, Self::Destroy, Self::Fight, Self::Attack, Self::Hurt, Self::Kill];
    pub const OF_BUFFS: [Trigger; 10] = [
        Self::Fight,
        Self::Attack,
        Self::Hurt,
        Self::Kill,
        Self::LevelUp,
        Self::Break,
        Self::Drink,
        Self::Sip,
        Self::Pay,
        Self::Stairs,
    ];

    fn properties(self) -> TriggerProperties {
        let (key, edition, moment) = match self {
            Self::Use => ("on_use", 1, Moment::Action),
            Self::Equip => ("on_equip", 1, Moment::GearChange),
            Self::Unequip => ("on_unequip", 1, Moment::GearChange),
            Self::Destroy => ("on_destroy", 1, Moment::GearChange),
            Self::Fight => ("on_fight", 2, Moment::Fighting),
            Self::Attack => ("on_attack", 1, Moment::Fighting),
            Self::Hurt => ("on_hurt", 1, Moment::Fighting),
            Self::Fatal => ("on_hurt", 1, Moment::Downfall),
            Self::Kill => ("on_kill", 1, Moment::Downfall),
            Self::LevelUp => ("on_level", 2, Moment::Milestone),
            Self::Break => ("on_break", 2, Moment::Milestone),
            Self::Drink => ("on_drink", 2, Moment::Milestone),
            Self::Sip => ("on_sip", 2, Moment::Milestone),
            Self::Pay => ("on_pay", 2, Moment::Milestone),
            Self::Stairs => ("on_stairs", 2, Moment::Milestone),
            // These two need no check of their own, as boons and terrain need edition 2.
            Self::Pickup => ("on_pickup", 1, Moment::Action),
            Self::Enter => ("on_enter", 1, Moment::Action),
            Self::Phase(_) => ("phases", 2, Moment::MonsterChange),
            Self::Death => ("on_death", 2, Moment::MonsterChange),
        };
        TriggerProperties { key, edition, moment }
    }

    /// How data files spell it.
    pub fn key(self) -> &'static str {
        self.properties().key
    }

    pub fn needs_second_edition(self) -> bool {
        self.properties().edition > 1
    }

    pub fn moment(self) -> Moment {
        self.properties().moment
    }

    pub fn is_milestone(self) -> bool {
        self.moment() == Moment::Milestone
    }

    /// Whether it ever fires for a monster. Only the hero kills, and has a career.
    pub fn fires_for_monsters(self) -> bool {
        self != Self::Kill && !self.is_milestone()
    }

    /// Whether its effects may depend on a count. Those of an action are what they say, so that they can be priced.
    pub fn may_count(self) -> bool {
        !matches!(self.moment(), Moment::Action | Moment::GearChange)
    }

    pub fn has_foe(self) -> bool {
        match self.moment() {
            Moment::Fighting | Moment::MonsterChange => true,
            Moment::Action | Moment::GearChange | Moment::Downfall | Moment::Milestone => false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(test, derive(strum::EnumCount))]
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
    /// Damage to every monster near the hero, or after a kill, near the victim.
    Blast(u32),
    /// Damage to everyone within so many steps.
    Burst {
        damage: u32,
        reach: u32,
    },
    Spawn(MonsterId, u32),
    /// A dead monster comes back as another kind, if possible on that terrain, and guards what it guarded.
    Become(MonsterId, Option<TerrainId>),
    /// Items for the hero.
    Give(ItemId, u32),
    LeaveItem(ItemId, u32),
    LeaveTerrain(TerrainId),
    Say(TextId),
    Set(FlagId),
    Clear(FlagId),
}

/// What an effect acts on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EffectScope {
    /// The bearer's HP.
    Health,
    Gold,
    /// The bearer's buffs, and what it wears.
    Gear,
    /// The bearer's weapons. An offer with this effect is refused to a hero who has fewer than so many.
    Weapons(usize),
    /// What the hero carries.
    Bags,
    /// The foe's HP.
    Foe,
    /// The HP of those nearby. The excerpt that forecasts run on must reach as far.
    Area,
    /// The level, on which something appears.
    Level,
    /// Nothing but what is told, and the flags that rules read.
    Story,
}

impl EffectScope {
    /// Whether only the hero has what it acts on.
    pub fn is_heros_alone(self) -> bool {
        match self {
            Self::Gold | Self::Weapons(_) | Self::Bags => true,
            Self::Health | Self::Gear | Self::Foe | Self::Area | Self::Level | Self::Story => false,
        }
    }
}

/// What an effect brings into play. Checks and searches follow this to find all that a run can meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brings {
    Nothing,
    Buff(BuffId),
    /// A change to a stat that lasts the run.
    Gain(Stat),
    WornItem(ItemId),
    LooseItems(ItemId, u32),
    Monsters(MonsterId),
    Terrain(TerrainId),
}

impl Effect {
    /// A tier multiplies the amounts, but for a burst's. A buff takes its tier along instead.
    pub fn at_tier(self, tier: u8) -> Self {
        if matches!(self, Self::Burst { .. }) { self } else { self.times(tier.into()).unwrap_or(self) }
    }

    /// With its amount multiplied. `None` if it has none.
    pub fn times(self, factor: u32) -> Option<Self> {
        let more = |amount: u32| amount.saturating_mul(factor).min(LARGEST_AMOUNT);
        Some(match self {
            Self::Heal(amount) => Self::Heal(more(amount)),
            Self::Hurt(amount) => Self::Hurt(more(amount)),
            Self::Strike(amount) => Self::Strike(more(amount)),
            Self::Blast(amount) => Self::Blast(more(amount)),
            Self::Gold(amount) => Self::Gold(more(amount)),
            Self::TakeGold(amount) => Self::TakeGold(more(amount)),
            Self::Repair(amount) => Self::Repair(more(amount)),
            Self::Sharpen(amount) => Self::Sharpen(more(amount)),
            Self::Wear(amount) => Self::Wear(more(amount)),
            Self::Melt(stat, amount) => Self::Melt(stat, more(amount)),
            Self::Burst { damage, reach } => Self::Burst { damage: more(damage), reach },
            Self::Give(item, count) => Self::Give(item, more(count)),
            Self::HealFully
            | Self::Buff(_)
            | Self::Merge
            | Self::Equip(_)
            | Self::Destroy
            | Self::Spawn(..)
            | Self::Become(..)
            | Self::LeaveItem(..)
            | Self::LeaveTerrain(_)
            | Self::Say(_)
            | Self::Set(_)
            | Self::Clear(_) => return None,
        })
    }

    pub fn scope(self) -> EffectScope {
        match self {
            Self::Heal(_) | Self::HealFully | Self::Hurt(_) => EffectScope::Health,
            Self::Gold(_) | Self::TakeGold(_) => EffectScope::Gold,
            Self::Buff(_) | Self::Equip(_) | Self::Destroy => EffectScope::Gear,
            // A trap that wears a weapon may be sprung with bare hands.
            Self::Wear(_) => EffectScope::Weapons(0),
            Self::Repair(_) | Self::Sharpen(_) | Self::Melt(..) => EffectScope::Weapons(1),
            Self::Merge => EffectScope::Weapons(2),
            Self::Strike(_) => EffectScope::Foe,
            Self::Blast(_) | Self::Burst { .. } => EffectScope::Area,
            Self::Give(..) => EffectScope::Bags,
            Self::Spawn(..) | Self::Become(..) | Self::LeaveItem(..) | Self::LeaveTerrain(_) => {
                EffectScope::Level
            }
            Self::Say(_) | Self::Set(_) | Self::Clear(_) => EffectScope::Story,
        }
    }

    pub fn brings(self) -> Brings {
        match self {
            Self::Buff(buff) => Brings::Buff(buff),
            Self::Melt(stat, _) => Brings::Gain(stat),
            Self::Equip(item) => Brings::WornItem(item),
            Self::LeaveItem(item, count) | Self::Give(item, count) => Brings::LooseItems(item, count),
            Self::Spawn(kind, _) | Self::Become(kind, _) => Brings::Monsters(kind),
            Self::LeaveTerrain(terrain) => Brings::Terrain(terrain),
            Self::Heal(_)
            | Self::HealFully
            | Self::Hurt(_)
            | Self::Strike(_)
            | Self::Gold(_)
            | Self::TakeGold(_)
            | Self::Repair(_)
            | Self::Sharpen(_)
            | Self::Wear(_)
            | Self::Merge
            | Self::Destroy
            | Self::Blast(_)
            | Self::Burst { .. }
            | Self::Say(_)
            | Self::Set(_)
            | Self::Clear(_) => Brings::Nothing,
        }
    }

    /// Whether it only gives, so that the hero may have it without being asked.
    pub fn only_gives(self) -> bool {
        match self {
            Self::Gold(_) | Self::Repair(_) | Self::Sharpen(_) | Self::Equip(_) | Self::LeaveItem(..) => true,
            Self::Give(..) | Self::Say(_) => true,
            // A rule may make anything of a flag.
            Self::Set(_) | Self::Clear(_) => false,
            // Healing can be wasted, and a buff can weaken or run out.
            Self::Heal(_) | Self::HealFully | Self::Buff(_) => false,
            Self::Hurt(_)
            | Self::Strike(_)
            | Self::TakeGold(_)
            | Self::Wear(_)
            | Self::Merge
            | Self::Melt(..)
            | Self::Destroy
            | Self::Blast(_)
            | Self::Burst { .. }
            | Self::Spawn(..)
            | Self::Become(..)
            | Self::LeaveTerrain(_) => false,
        }
    }

    /// Whether it acts on the level around its bearer, and not on an actor.
    pub fn reaches_level(self) -> bool {
        match self.scope() {
            EffectScope::Area | EffectScope::Level => true,
            EffectScope::Health
            | EffectScope::Gold
            | EffectScope::Gear
            | EffectScope::Weapons(_)
            | EffectScope::Bags
            | EffectScope::Foe
            | EffectScope::Story => false,
        }
    }

    pub fn is_story(self) -> bool {
        self.scope() == EffectScope::Story
    }

    /// The weapons, the wielded one among them, that the hero must have to take an offer with this effect.
    pub fn weapons_needed(self) -> usize {
        if let EffectScope::Weapons(needed) = self.scope() { needed } else { 0 }
    }

    /// The stat that it changes for the rest of the run, without a buff.
    pub fn gained_stat(self) -> Option<Stat> {
        if let Brings::Gain(stat) = self.brings() { Some(stat) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hook {
    pub trigger: Trigger,
    pub effect: Effect,
    /// It acts on the bearer's foe instead of the bearer.
    pub on_foe: bool,
    pub condition: Option<Condition>,
    pub scale: Option<Scale>,
}

impl Hook {
    pub fn plain(trigger: Trigger, effect: Effect) -> Self {
        Self { trigger, effect, on_foe: false, condition: None, scale: None }
    }

    /// All that it depends on.
    pub fn counts(self) -> impl Iterator<Item = Count> {
        self.condition.map(|it| it.count).into_iter().chain(self.scale.map(|it| it.count))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Hooks(pub(super) Vec<Hook>);

impl Hooks {
    /// What a potion or a fixture heals, if that is all that it does. A cure of all wounds counts as `full`.
    pub fn healing(&self, tier: u8, full: u32) -> Option<u32> {
        let mut sum: u32 = 0;
        for effect in self.effects() {
            if let Effect::Heal(amount) = effect.at_tier(tier) {
                sum = sum.saturating_add(amount);
            } else if effect == Effect::HealFully {
                sum = sum.saturating_add(full);
            } else {
                return None;
            }
        }
        (sum > 0).then_some(sum)
    }

    pub fn at(&self, trigger: Trigger) -> impl Iterator<Item = Hook> {
        self.0.iter().copied().filter(move |hook| hook.trigger == trigger)
    }

    pub fn on(&self, trigger: Trigger) -> impl Iterator<Item = Effect> {
        self.at(trigger).map(|hook| hook.effect)
    }

    pub fn has(&self, trigger: Trigger) -> bool {
        self.0.iter().any(|hook| hook.trigger == trigger)
    }

    /// The HP at which each phase begins.
    pub fn phases(&self) -> impl Iterator<Item = u32> {
        self.0.iter().filter_map(|hook| if let Trigger::Phase(hp) = hook.trigger { Some(hp) } else { None })
    }

    /// With the amounts that go by max HP worked out for a bearer who has so many.
    pub fn with_max_hp(&self, max_hp: u32) -> Self {
        let mut hooks = self.clone();
        for hook in &mut hooks.0 {
            if let Some(Scale { count: Count::MaxHp, every }) = hook.scale
                && let Some(effect) = hook.effect.times(max_hp / every)
            {
                *hook = Hook { effect, scale: None, ..*hook };
            }
        }
        hooks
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
    /// A rule of a level that no fixture, terrain or monster sets off.
    Rule,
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
    /// It ends with the bearer's next fight, or with the one that is going on.
    pub lasts_one_fight: bool,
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
