//! The things that a log's names stand for.

use super::entry::Objection;
use super::simulation::require;
use crate::log::read::line::Line;
use crate::log::read::parse::{counted, figure, weapon_in_full};
use engine::content::defs::lexicon::{ItemId, MonsterId};
use engine::content::registry::Registry;
use engine::game::item::Item;
use std::borrow::Cow;

pub const MISSING_MOD: &str = " that the data defines (is a --mod missing?)";

pub fn unknown(what: &str) -> Objection {
    Objection::Unknown(format!("{what}{MISSING_MOD}"))
}

pub fn monster(name: &str, data: &Registry) -> Result<MonsterId, Objection> {
    data.lexicon.monsters.named(name).ok_or_else(|| unknown("a monster"))
}

pub fn weapon(name: &str, data: &Registry) -> Result<ItemId, Objection> {
    data.lexicon
        .items
        .named(name)
        .filter(|&def| data[def].weapon.is_some())
        .ok_or_else(|| unknown("a weapon"))
}

pub fn item_named(text: &str, data: &Registry) -> Option<Item> {
    item(text, data).ok()
}

/// "Pike(17 damage, 3 attacks)", "Gold Coin" or "2x Damage Potion (Tier 2)".
pub fn item(text: &str, data: &Registry) -> Result<Item, Objection> {
    let plain = |name| data.lexicon.items.named(name).filter(|&def| data[def].weapon.is_none());
    let single = |text| {
        if let Some(def) = plain(text) {
            return Some(Item::stack(def, 1));
        }
        let (name, tier) = figure(text, " (Tier ", ")")?;
        let tier = u8::try_from(tier).ok().filter(|&tier| tier > 1)?;
        Some(Item { tier, ..Item::stack(plain(name)?, 1) })
    };
    if let Some(item) = single(text) {
        return Ok(item);
    }
    if let Some((name, damage, attacks)) = weapon_in_full(text) {
        return Ok(Item::weapon(weapon(name, data)?, damage, attacks));
    }
    let (count, name) = counted(text);
    let item = single(name).ok_or_else(|| unknown("an item"))?.times(count);
    let most = data[item.def].stack;
    require((1..=most).contains(&count), || format!("a stack of 1 to {most}"))?;
    Ok(item)
}

/// A level may call a weapon whatever it likes, so the data learns each new name from the log.
pub fn learn_weapon_name(line: Line, data: &mut Cow<Registry>) {
    let name = match line {
        Line::PickedUpWeapon { name, .. } => Some(name),
        Line::Inspected(item)
        | Line::Looted(item)
        | Line::StartedWith(item)
        | Line::MonsterTook { item, .. }
        | Line::SizedUp { item, .. } => weapon_in_full(item).map(|(name, ..)| name),
        _ => None,
    };
    if let Some(name) = name
        && data.lexicon.items.find(name).is_none()
    {
        data.to_mut().add_named_weapon(name);
    }
}
