//! The numbers of an actor that data can change.

// A new stat must not compile until it has an answer in every match here.
#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

use crate::content::edition::Edition;
use crate::content::toml::{Node, choose};
use strum::VariantArray;

/// A number that buffs can change. Each is (base + additions) x multipliers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, VariantArray)]
pub enum Stat {
    MaxHp,
    Strength,
    /// Of a blow; the base is the weapon's damage, or else strength.
    Damage,
    /// Added to the first blow of a fight.
    Opener,
    Armour,
    /// Armour that the bearer's blows ignore.
    Pierce,
    /// Damage taken; the base is what got through the armour.
    Harm,
    /// A monster with more than the hero strikes first.
    Initiative,
    /// Attacks that a fight costs the hero's weapon.
    Wear,
    /// In percent.
    Speed,
    /// The distance from which monsters follow the bearer.
    Follow,
    Arrow,
    Xp,
    Gold,
    Price,
    /// How many the bearer lands in its turn of a fight.
    Blows,
    /// The most harm that one blow or arrow does the bearer; 0 is no limit.
    Cap,
    /// The percentage of each blow's damage that comes back to whoever struck it.
    Counter,
    /// The bearer's blows do at least this percentage of its foe's damage.
    Mimic,
    /// Blows at the start of each fight that the bearer turns aside.
    Parry,
    /// The percentage of the hero's damage that the neighbours of a slain foe take.
    Cleave,
    /// Of a blow, in percent, while the weapon has one attack left.
    LastAttack,
    /// Bare hands keep the traits of the last weapon that broke, and this percentage of its damage.
    Echo,
}

/// What having more of a stat does for its bearer. The solver's shortcuts rely on the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum More {
    /// It never does harm.
    Better,
    /// It never helps.
    Worse,
    /// It is meant to help, but there are cases in which it does harm.
    MostlyBetter,
    /// It helps, but where anyone has it, more of another stat or one more attack can make a fight cost more.
    UpsetsOthers,
}

/// Where in the rules a stat counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StatScope {
    /// Only between the two sides of a fight, or an arrow and its target.
    Fight,
    /// Wherever HP is lost or restored.
    Health,
    /// In what a fight costs the hero's weapon, whichever side has the stat.
    WeaponWear,
    /// In how fast the hero's time passes.
    Time,
    /// In which monsters follow.
    Following,
    Arrows,
    KillReward,
    Shop,
    /// On monsters that are not in the fight.
    Bystanders,
    /// As a weapon of the hero's breaks.
    Breakage,
}

impl StatScope {
    /// Whether the rules read only the hero's stat there.
    pub fn is_heros_alone(self) -> bool {
        match self {
            Self::Fight | Self::Health | Self::WeaponWear => false,
            Self::Time
            | Self::Following
            | Self::Arrows
            | Self::KillReward
            | Self::Shop
            | Self::Bystanders
            | Self::Breakage => true,
        }
    }
}

/// The last moment of a fight at which a stat is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LastRead {
    BeforeHooks,
    BeforeBlows,
    OwnFirstBlow,
    End,
}

/// What a stat is without any buff.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Base {
    Zero,
    /// It has a meaning only while a weapon is wielded.
    OfWeapon,
    Other,
}

struct Properties {
    key: &'static str,
    word: &'static str,
    /// The first edition in which it may be written.
    edition: u32,
    more: More,
    scope: StatScope,
}

impl Stat {
    pub const ALL: &[Stat] = Self::VARIANTS;

    fn properties(self) -> Properties {
        use More::*;
        use StatScope::*;
        let (key, word, edition, more, scope) = match self {
            Self::MaxHp => ("max_hp", "max HP", 1, Better, Health),
            Self::Strength => ("strength", "strength", 1, Better, Fight),
            Self::Damage => ("damage", "damage", 1, Better, Fight),
            Self::Opener => ("opener", "first blow", 1, Better, Fight),
            Self::Armour => ("armour", "armour", 1, Better, Fight),
            Self::Pierce => ("pierce", "armour piercing", 1, Better, Fight),
            Self::Harm => ("harm", "damage taken", 1, Worse, Health),
            Self::Initiative => ("initiative", "first strike", 1, Better, Fight),
            Self::Wear => ("wear", "weapon wear", 1, Worse, WeaponWear),
            Self::Speed => ("speed", "speed", 1, Better, Time),
            Self::Follow => ("follow", "follow distance", 1, Worse, Following),
            Self::Arrow => ("arrow", "arrow damage", 1, Better, Arrows),
            // More XP moves a level-up, and with it the surplus that is dropped.
            Self::Xp => ("xp", "XP earned", 1, MostlyBetter, KillReward),
            Self::Gold => ("gold", "gold from kills", 1, Better, KillReward),
            Self::Price => ("price", "prices", 1, Worse, Shop),
            Self::Blows => ("blows", "blows a turn", 2, Better, Fight),
            // Any cap is better than none, which is 0, but a low one is better than a high one.
            Self::Cap => ("cap", "cap", 2, MostlyBetter, Fight),
            Self::Counter => ("counter", "counter", 2, UpsetsOthers, Fight),
            Self::Mimic => ("mimic", "mimic", 2, UpsetsOthers, Fight),
            Self::Parry => ("parry", "parry", 2, Better, Fight),
            // It may provoke a neighbour, or set off what its death does.
            Self::Cleave => ("cleave", "cleave", 2, MostlyBetter, Bystanders),
            Self::LastAttack => ("last_attack", "last attack", 2, UpsetsOthers, Fight),
            // A weapon that breaks may leave worse traits than the one before.
            Self::Echo => ("echo", "echo", 2, MostlyBetter, Breakage),
        };
        Properties { key, word, edition, more, scope }
    }

    /// How data files spell it.
    pub fn key(self) -> &'static str {
        self.properties().key
    }

    /// How the screen and the log name it.
    pub fn word(self) -> &'static str {
        self.properties().word
    }

    pub fn more(self) -> More {
        self.properties().more
    }

    pub fn scope(self) -> StatScope {
        self.properties().scope
    }

    pub fn last_read(self) -> LastRead {
        use Stat::*;
        match self {
            Wear | Cleave => LastRead::BeforeHooks,
            Initiative | Parry => LastRead::BeforeBlows,
            Opener => LastRead::OwnFirstBlow,
            MaxHp | Strength | Damage | Armour | Pierce | Harm | Speed | Follow | Arrow | Xp | Gold
            | Price | Blows | Cap | Counter | Mimic | LastAttack | Echo => LastRead::End,
        }
    }

    pub fn base(self) -> Base {
        use Stat::*;
        match self {
            Opener | Armour | Pierce | Initiative | Cap | Counter | Mimic | Parry | Cleave | Echo => {
                Base::Zero
            }
            LastAttack => Base::OfWeapon,
            MaxHp | Strength | Damage | Harm | Wear | Speed | Follow | Arrow | Xp | Gold | Price | Blows => {
                Base::Other
            }
        }
    }

    /// Whether its bearer is the worse for having more of it.
    pub fn is_burden(self) -> bool {
        self.more() == More::Worse
    }

    /// `key` is the key of `node`.
    pub fn read(key: &str, node: &Node, edition: Edition) -> Option<Self> {
        let choices: Vec<_> = Self::ALL.iter().map(|&stat| (stat.key(), stat)).collect();
        let stat = choose(node.key_site, "stat", key, &choices)?;
        if stat.properties().edition > 1 {
            edition.require_second(&format!("`{key}`"), node.key_site);
        }
        Some(stat)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct StatSet(u32);

const _: () = assert!(Stat::ALL.len() <= u32::BITS as usize, "StatSet needs a bit for each stat");

impl StatSet {
    pub fn contains(self, stat: Stat) -> bool {
        self.0 & (1 << stat as u32) != 0
    }
}

impl Extend<Stat> for StatSet {
    fn extend<I: IntoIterator<Item = Stat>>(&mut self, stats: I) {
        for stat in stats {
            self.0 |= 1 << stat as u32;
        }
    }
}
