//! The TOML part of a level file: `[level]`, `[legend]` and `[start]`.

use super::{Loadout, Spawn};
use crate::base::diagnostic::Severity;
use crate::content::defs::look::{Hue, glyph_of, read_hue};
use crate::content::defs::loot::{Pick, Roll};
use crate::content::registry::Registry;
use crate::content::toml::{LARGEST, Node, Site};
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Options<'a> {
    pub name: String,
    pub intro: String,
    pub hue: Option<Hue>,
    pub kills: u32,
    pub kills_place: (usize, usize),
    /// An entry that has an error stays known, so that its uses are not reported as well.
    pub legend: BTreeMap<char, (Site<'a>, Option<Spawn>)>,
    pub depth: Option<u32>,
    pub loadout: Option<Loadout>,
    pub loadout_place: Option<(usize, usize)>,
}

impl<'a> Options<'a> {
    pub fn read(root: &Node<'a>, data: &mut Registry) -> Self {
        let mut options = Self { kills_place: (1, 1), ..Self::default() };
        let mut tables = root.fields();
        if let Some(mut level) = tables.get("level").map(Node::fields) {
            options.name = level.get("name").map(Node::name).unwrap_or_default();
            options.intro = level.prose("intro");
            options.hue = read_hue(&mut level);
            if let Some(kills) = level.get("kills") {
                (options.kills, options.kills_place) = (kills.number(0..=1_000_000), kills.site.place());
            }
        }
        for (key, node) in tables.entries("legend") {
            let spawn = read_spawn(node, data);
            if let Some(glyph) =
                glyph_of(key, node.key_site).filter(|&c| data.legend_may_use(c, node.key_site))
            {
                options.legend.insert(glyph, (node.key_site, spawn));
            }
        }
        if let Some(start) = tables.get("start") {
            let (depth, loadout) = read_start(start, data);
            (options.depth, options.loadout) = (depth, Some(loadout));
            options.loadout_place = Some(start.key_site.place());
        }
        options
    }
}

fn read_spawn(node: &Node, data: &mut Registry) -> Option<Spawn> {
    if node.peek("monster").is_some() {
        return data.lexicon.monsters.resolve(node.fields().need("monster")?).map(Spawn::Monster);
    }
    if node.peek("chest").is_some() {
        let mut fields = node.fields();
        let chest = fields.need("chest")?;
        return Some(Spawn::Chest(match chest.is_list() {
            true => read_items(chest.list(), data),
            false => data[data.lexicon.loot.resolve(chest)?].drops.clone(),
        }));
    }
    if node.is_table() && ["item", "weapon", "pool"].iter().all(|key| node.peek(key).is_none()) {
        let kinds = ["item", "weapon", "pool", "monster", "chest"];
        match node.entries().find(|(key, _)| crate::base::text::nearest(key, kinds).is_some()) {
            Some((key, slip)) => slip.key_site.unknown("key", key, kinds.into_iter()),
            None => node.site.error(&format!("this places nothing; give one of: {}", kinds.join(", "))),
        }
        return None;
    }
    let is_monster =
        |id: &&str| data.lexicon.items.find(id).is_none() && data.lexicon.monsters.find(id).is_some();
    if let Some(id) = node.as_text().filter(is_monster) {
        node.site.error(&format!("`{id}` is a monster, not an item; write {{ monster = \"{id}\" }}"));
        return None;
    }
    read_items(std::slice::from_ref(node), data).pop().map(Spawn::Item)
}

fn read_items(rows: &[Node], data: &mut Registry) -> Vec<Roll> {
    // A weapon that comes with its own damage may have any name; otherwise an unknown one is a slip.
    for name in rows.iter().filter(|row| row.peek("damage").is_some()).filter_map(|row| row.peek("weapon")) {
        if let Some(text) = name.as_text().filter(|text| data.lexicon.items.find(text).is_none()) {
            let named_by_level = data.add_named_weapon(&name.name());
            data.lexicon.items.alias(text, named_by_level);
        }
    }
    Roll::read_all(rows, &data.lexicon, &data.items)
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
    if let (Some(node), true) = (node.peek("hp"), hp > max_hp) {
        let message =
            format!("hp is above the maximum of {max_hp}, which rises to match; add `max_hp = {hp}`");
        node.site.say(Severity::Warning, &message);
    }
    let mut items = read_items(fields.list("weapons"), data);
    items.extend(read_items(fields.list("items"), data));
    for (key, item) in [("potions", data.rules.quick_potion), ("shop_tokens", data.rules.shop_token)] {
        let amount = fields.optional(key, 0..=data[item].stack.min(999));
        items.extend(amount.map(|amount| Roll { amount, ..Roll::one(Pick::Item(item)) }));
    }
    let loadout = Loadout {
        hp,
        max_hp: max_hp.max(hp),
        strength,
        xp: fields.optional("xp", 0..=hero.xp_per_level - 1).unwrap_or(0),
        xp_level,
        gold: fields.optional("gold", 0..=LARGEST).unwrap_or(hero.gold),
        items,
    };
    (fields.optional("depth", 1..=crate::content::bundle::MOST_STAGES as u32), loadout)
}
