//! What a win is worth.

use super::stat::Stat;
use crate::content::toml::{LARGEST, Node, choose};

/// Something that is left at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Hp,
    MaxHp,
    Strength,
    Armour,
    XpLevel,
    Gold,
    Keys,
    /// Of all weapons and the bow.
    Attacks,
    /// Consumables of any kind.
    Potions,
    /// The HP in the potions that only heal, and in the springs of the level.
    Healing,
}

impl Measure {
    /// The stat that it counts, if it is one.
    pub fn stat(self) -> Option<Stat> {
        match self {
            Self::MaxHp => Some(Stat::MaxHp),
            Self::Strength => Some(Stat::Strength),
            Self::Armour => Some(Stat::Armour),
            Self::Hp
            | Self::XpLevel
            | Self::Gold
            | Self::Keys
            | Self::Attacks
            | Self::Potions
            | Self::Healing => None,
        }
    }
}

pub const MEASURES: [(&str, Measure); 10] = [
    ("hp", Measure::Hp),
    ("max_hp", Measure::MaxHp),
    ("strength", Measure::Strength),
    ("armour", Measure::Armour),
    ("xp_level", Measure::XpLevel),
    ("gold", Measure::Gold),
    ("keys", Measure::Keys),
    ("attacks", Measure::Attacks),
    ("potions", Measure::Potions),
    ("healing", Measure::Healing),
];

/// Without a `[score]` table, as in edition 1, it is the HP left.
pub fn read_weights(table: Option<&Node>) -> Vec<(Measure, u32)> {
    let Some(mut fields) = table.map(Node::fields) else { return vec![(Measure::Hp, 1)] };
    let weight = |(key, node): (&str, &Node)| {
        Some((choose(node.key_site, "measure", key, &MEASURES)?, node.number(0..=LARGEST)))
    };
    let Some(weights) = fields.need("weights") else { return Vec::new() };
    weights.entries().filter_map(weight).collect()
}
