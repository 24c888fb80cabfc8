//! The numbers of an actor that data can change.

use crate::content::edition::Edition;
use crate::content::toml::{Node, choose};

/// A number that buffs can change. Each is (base + additions) x multipliers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
}

pub const STATS: [(&str, Stat); 22] = [
    ("max_hp", Stat::MaxHp),
    ("strength", Stat::Strength),
    ("damage", Stat::Damage),
    ("opener", Stat::Opener),
    ("armour", Stat::Armour),
    ("pierce", Stat::Pierce),
    ("harm", Stat::Harm),
    ("initiative", Stat::Initiative),
    ("wear", Stat::Wear),
    ("speed", Stat::Speed),
    ("follow", Stat::Follow),
    ("arrow", Stat::Arrow),
    ("xp", Stat::Xp),
    ("gold", Stat::Gold),
    ("price", Stat::Price),
    ("blows", Stat::Blows),
    ("cap", Stat::Cap),
    ("counter", Stat::Counter),
    ("mimic", Stat::Mimic),
    ("parry", Stat::Parry),
    ("cleave", Stat::Cleave),
    ("last_attack", Stat::LastAttack),
];

impl Stat {
    /// `key` is the key of `node`.
    pub fn read(key: &str, node: &Node, edition: Edition) -> Option<Self> {
        let stat = choose(node.key_site, "stat", key, &STATS)?;
        if stat >= Self::Blows {
            edition.require_second(&format!("`{key}`"), node.key_site);
        }
        Some(stat)
    }

    /// Whether its bearer is the worse for having more of it.
    pub fn is_burden(self) -> bool {
        matches!(self, Self::Harm | Self::Wear | Self::Follow | Self::Price)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct StatSet(u32);

impl StatSet {
    pub fn contains(self, stat: Stat) -> bool {
        self.0 & 1 << stat as u32 != 0
    }
}

impl Extend<Stat> for StatSet {
    fn extend<I: IntoIterator<Item = Stat>>(&mut self, stats: I) {
        stats.into_iter().for_each(|stat| self.0 |= 1 << stat as u32);
    }
}
