//! What a hook can count: to decide whether an effect happens, and how large it is.

// A new count must not compile until it says when it is known and how it is put in words.
#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

use super::effect::{Moment, Trigger};
use crate::content::toml::{Node, choose};
use strum::VariantArray;

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Count {
    BareHands,
    LastAttack,
    Strength,
    Armour,
    MaxHp,
    Gold,
    Keys,
    Potions,
    EmptyBelt,
    FoeWounds,
    FoeHp,
    Overkill,
    Harm,
    Flawless,
    Afar,
    BrokenDamage,
    BrokenTraits,
    Spared,
    Sips,
}

/// What a count is a fact about, and so in which hooks it is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Bearer,
    Foe,
    Kill,
    BrokenWeapon,
    /// The level that the hero is leaving.
    Level,
}

struct Properties {
    key: &'static str,
    subject: Subject,
    /// Follows "for each".
    unit: &'static str,
    /// Follows "for every 3".
    units: &'static str,
    /// What is said of a count above 0, and of 0.
    some: &'static str,
    none: &'static str,
}

impl Count {
    pub const ALL: &[Count] = Self::VARIANTS;

    #[rustfmt::skip]
    fn properties(self) -> Properties {
        use Subject::*;
        let (key, subject, unit, units, some, none) = match self {
            Self::BareHands => ("bare_hands", Bearer, "bare-handed deed", "bare-handed deeds", "with bare hands", "with a weapon"),
            Self::LastAttack => ("last_attack", Bearer, "last attack", "last attacks", "with a weapon's last attack", "but for a weapon's last attack"),
            Self::Strength => ("strength", Bearer, "point of strength", "strength", "with any strength", "without strength"),
            Self::Armour => ("armour", Bearer, "point of armour", "armour", "with any armour", "without armour"),
            Self::MaxHp => ("max_hp", Bearer, "point of max HP", "max HP", "always", "never"),
            Self::Gold => ("gold", Bearer, "gold held", "gold held", "with gold in hand", "without gold"),
            Self::Keys => ("keys", Bearer, "key held", "keys held", "with a key in hand", "without a key"),
            Self::Potions => ("potions", Bearer, "potion held", "potions held", "with a potion in hand", "without a potion"),
            Self::EmptyBelt => ("empty_belt", Bearer, "empty place on the belt", "empty places on the belt", "with room on the belt", "with a full belt"),
            Self::FoeWounds => ("foe_wounds", Foe, "HP that the foe lacks", "HP that the foe lacks", "against a wounded foe", "against an unhurt foe"),
            Self::FoeHp => ("foe_hp", Foe, "HP of the foe", "HP of the foe", "against a living foe", "against a dead foe"),
            Self::Overkill => ("overkill", Kill, "point of overkill", "overkill", "with overkill", "without overkill"),
            Self::Harm => ("harm", Kill, "HP that the fight cost", "HP that the fight cost", "that cost HP", "that cost no HP"),
            Self::Flawless => ("flawless", Kill, "flawless fight", "flawless fights", "in a fight that cost no HP", "but for a fight that cost no HP"),
            Self::Afar => ("afar", Kill, "kill from afar", "kills from afar", "from afar", "in a fight"),
            Self::BrokenDamage => ("broken_damage", BrokenWeapon, "point of damage that it had", "damage that it had", "if it had damage", "if it had no damage"),
            Self::BrokenTraits => ("broken_traits", BrokenWeapon, "trait that it had", "traits that it had", "with a trait", "without a trait"),
            Self::Spared => ("spared", Level, "monster spared", "monsters spared", "with a monster spared", "with no monster spared"),
            Self::Sips => ("sips", Level, "sip left", "sips left", "with a sip left", "with no sip left"),
        };
        Properties { key, subject, unit, units, some, none }
    }

    /// How data files spell it.
    pub fn key(self) -> &'static str {
        self.properties().key
    }

    pub fn subject(self) -> Subject {
        self.properties().subject
    }

    /// Reports one that a hook of this trigger cannot know.
    pub fn read(node: &Node, trigger: Trigger) -> Option<Self> {
        let choices: Vec<_> = Self::ALL.iter().map(|&count| (count.key(), count)).collect();
        let count = choose(node.site, "count", node.text()?, &choices)?;
        let (is_known, hooks) = match count.subject() {
            Subject::Bearer => return Some(count),
            Subject::Foe => (trigger.moment() == Moment::Fighting, "on_fight, on_attack or on_hurt"),
            Subject::Kill => (trigger == Trigger::Kill, "on_kill"),
            Subject::BrokenWeapon => (trigger == Trigger::Break, "on_break"),
            Subject::Level => (trigger == Trigger::Stairs, "on_stairs"),
        };
        if !is_known {
            node.site.error(&format!("`{}` is not known here; move this to {hooks}", count.key()));
        }
        is_known.then_some(count)
    }
}

/// An effect happens only if a count is above 0, or only if it is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Condition {
    pub count: Count,
    pub wants_some: bool,
}

impl Condition {
    pub fn words(self) -> &'static str {
        let Properties { some, none, .. } = self.count.properties();
        if self.wants_some { some } else { none }
    }
}

/// An effect's amounts are multiplied by a count, divided by `every` and rounded down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale {
    pub count: Count,
    pub every: u32,
}

impl Scale {
    pub fn words(self) -> String {
        let Properties { unit, units, .. } = self.count.properties();
        if self.every == 1 { format!("for each {unit}") } else { format!("for every {} {units}", self.every) }
    }
}
