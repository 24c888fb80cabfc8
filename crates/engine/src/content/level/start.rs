//! The `[start]` table: the hero for a level that is played by itself.

use super::legend::read_items;
use crate::base::diagnostic::Severity;
use crate::content::bundle::MOST_STAGES;
use crate::content::defs::loot::{Pick, Roll};
use crate::content::defs::stat::Stat;
use crate::content::registry::Registry;
use crate::content::toml::{LARGEST, Node};

/// The hero that a `[start]` table describes.
#[derive(Clone, Debug)]
pub struct Loadout {
    pub hp: u32,
    pub max_hp: u32,
    pub strength: u32,
    pub xp: u32,
    pub xp_level: u32,
    pub gold: u32,
    pub items: Vec<Roll>,
    /// What boons and the like have added for good.
    pub gains: Vec<(Stat, i64)>,
}

/// The dungeon level and the loadout of a `[start]` table.
pub fn read_start(node: &Node, data: &mut Registry) -> (Option<u32>, Loadout) {
    let mut fields = node.fields();
    let hero = data.hero.clone();
    let xp_level = fields.optional("xp_level", 1..=1000).unwrap_or(1);
    let mut grown =
        |key, base: u32, gain: u32| fields.optional(key, 1..=LARGEST).unwrap_or(base + gain * (xp_level - 1));
    let max_hp = grown("max_hp", hero.max_hp, hero.max_hp_per_level);
    let strength = grown("strength", hero.strength, hero.strength_per_level);
    let hp = fields.optional("hp", 1..=LARGEST).unwrap_or(hero.hp.min(max_hp));
    if hp > max_hp
        && let Some(node) = node.peek("hp")
    {
        let message =
            format!("hp is above the maximum of {max_hp}, which rises to match; add `max_hp = {hp}`");
        node.site.say(Severity::Warning, &message);
    }
    let mut items = read_items(fields.list("weapons"), data);
    items.extend(read_items(fields.list("items"), data));
    for (key, item) in [("potions", data.rules.quick_potion), ("shop_tokens", data.rules.shop_token)] {
        if let Some(amount) = fields.optional(key, 0..=data[item].stack.min(999)) {
            items.push(Roll { amount, ..Roll::one(Pick::Item(item)) });
        }
    }
    let mut gains = Vec::new();
    if let Some(added) = data.edition.get(&mut fields, "add") {
        let limit = i64::from(LARGEST);
        for (key, by) in added.entries() {
            if let Some(stat) = Stat::read(key, by, data.edition) {
                gains.push((stat, by.signed(-limit..=limit)));
            }
        }
    }
    data.changing_stats.extend(gains.iter().map(|&(stat, _)| stat));
    let loadout = Loadout {
        hp,
        max_hp: max_hp.max(hp),
        strength,
        xp: fields.optional("xp", 0..=hero.xp_per_level - 1).unwrap_or(0),
        xp_level,
        gold: fields.optional("gold", 0..=LARGEST).unwrap_or(hero.gold),
        items,
        gains,
    };
    (fields.optional("depth", 1..=MOST_STAGES as u32), loadout)
}
