//! What a definition does, in words. They are built from its data, so they cannot go stale.

use super::defs::effect::{BuffDef, Effect, Hooks, STATS, Stat, Trigger};
use super::registry::Registry;
use crate::base::text::counted;

pub fn with_tier(name: &str, tier: u8) -> String {
    if tier > 1 { format!("{name} (Tier {tier})") } else { name.into() }
}

fn stat_word(stat: Stat) -> &'static str {
    match stat {
        Stat::MaxHp => "max HP",
        Stat::Initiative => "first strike",
        Stat::Opener => "first blow",
        Stat::Pierce => "armour piercing",
        Stat::Harm => "damage taken",
        Stat::Wear => "weapon wear",
        Stat::Follow => "follow distance",
        Stat::Arrow => "arrow damage",
        Stat::Xp => "XP earned",
        Stat::Gold => "gold from kills",
        Stat::Price => "prices",
        _ => STATS.iter().find(|&&(_, known)| known == stat).map_or("", |(key, _)| key),
    }
}

/// "armour +3, damage x1.5". The log holds this text, so its wording is fixed.
pub fn buff(def: &BuffDef, tier: u8, data: &Registry) -> String {
    let added = def.add.iter().map(|&(stat, by)| format!("{} {:+}", stat_word(stat), by * i64::from(tier)));
    let multiplied =
        def.multiply.iter().map(|&(stat, by)| format!("{} x{}", stat_word(stat), by.at_tier(tier)));
    added.chain(multiplied).chain(hooks(&def.hooks, tier, data)).collect::<Vec<_>>().join(", ")
}

/// One phrase for each trigger: "on a kill: heals 12 HP".
pub fn hooks(hooks: &Hooks, tier: u8, data: &Registry) -> Vec<String> {
    let phrase = |rows: &[(Trigger, Effect)]| {
        let when = match rows[0].0 {
            Trigger::Use | Trigger::Equip => "",
            Trigger::Unequip => "when taken off: ",
            Trigger::Destroy => "when destroyed: ",
            Trigger::Attack => "with each blow: ",
            Trigger::Hurt => "when hit: ",
            Trigger::Fatal => "in place of death: ",
            Trigger::Kill => "on a kill: ",
        };
        let effects: Vec<_> = rows.iter().map(|&(_, what)| effect(what, tier, data)).collect();
        format!("{when}{}", effects.join(" and "))
    };
    hooks.all().chunk_by(|a, b| a.0 == b.0).map(phrase).collect()
}

fn effect(effect: Effect, tier: u8, data: &Registry) -> String {
    match effect.at_tier(tier) {
        Effect::Heal(amount) => format!("heals {amount} HP"),
        Effect::HealFully => "heals fully".into(),
        Effect::Buff(id) => match data[id].turns {
            Some(turns) if !data[id].hooks.all().is_empty() => {
                format!("for {}, {}", counted(turns, "turn"), buff(&data[id], tier, data))
            }
            Some(turns) => format!("{} for {}", buff(&data[id], tier, data), counted(turns, "turn")),
            None => buff(&data[id], tier, data),
        },
        Effect::Strike(amount) => format!("{amount} damage to the foe"),
        Effect::Blast(amount) => {
            format!("{amount} damage to monsters within {}", counted(data.rules.blast_reach, "step"))
        }
        Effect::Gold(amount) => format!("+{amount} gold"),
        Effect::Repair(amount) => format!("+{} for the wielded weapon", counted(amount, "attack")),
        Effect::Sharpen(amount) => format!("+{amount} damage for the wielded weapon"),
        Effect::Equip(item) => format!("equips {}", data[item].name),
        Effect::Destroy => "is spent".into(),
    }
}
