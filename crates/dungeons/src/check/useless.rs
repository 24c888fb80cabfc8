//! Data that loads but can do nothing, whichever levels it is played with.
//!
//! Only what is known to be useless is named, so that a key or a kind that is added later passes.

use super::inert;
use super::inheritance::LOOKS;
use super::merged::{each_text, entries, rows, warn_at, with_merged};
use engine::base::diagnostic::{Severity, Source};
use engine::base::report::Report;
use engine::content::defs::effect::Effect;
use engine::content::defs::item::ItemKind;
use engine::content::registry::Registry;
use engine::content::toml::Node;
use std::collections::BTreeSet;

/// `data` was read from `files`. What surely does not play as it was meant gets the severity `mistake`.
pub fn examine(files: &[Source], data: &Registry, mistake: Severity, report: &Report) {
    with_merged(files, |root| {
        inert::examine(root, data, mistake, report);
        keys(root, data, report);
        items(root, report);
        recipes(root, report);
    });
}

/// Keys that the rest of their entry keeps from ever counting.
fn keys(root: &Node, data: &Registry, report: &Report) {
    let warn = |entry: &Node, key: &str, reason: &str| {
        if let Some(node) = entry.peek(key) {
            warn_at(node.key_site, &format!("`{key}` does nothing, as {reason}"), report);
        }
    };
    for ((_, entry), def) in entries(root, "monsters").zip(&data.monsters) {
        if def.picks_up && def.follow == 0 && data.edition.guards_stand_still {
            warn(entry, "picks_up", "this monster never moves; give it a `follow`");
        }
    }
    for ((_, entry), def) in entries(root, "terrain").zip(&data.terrain) {
        if def.once && def.blocks {
            warn(entry, "once", "nobody steps on terrain that blocks; remove `once` or `blocks`");
        }
    }
    for ((_, entry), def) in entries(root, "items").zip(&data.items) {
        // What an item equips takes it along when it is destroyed.
        let may_go = def.hooks.effects().any(|effect| matches!(effect, Effect::Destroy | Effect::Equip(_)));
        if def.kind == ItemKind::Equipment && !may_go && !rows(entry, "on_destroy").is_empty() {
            warn(entry, "on_destroy", "nothing destroys this item; give another hook `destroy = true`");
        }
    }
}

fn items(root: &Node, report: &Report) {
    // An item without effects may still be a price, or what a broken one leaves behind.
    let mut wanted = BTreeSet::new();
    each_text(root, &mut Vec::new(), &mut |keys, text| {
        if keys.iter().skip(2).any(|key| matches!(*key, "costs" | "equip")) {
            wanted.insert(text.to_lowercase());
        }
    });
    for (id, item) in entries(root, "items") {
        let text = |key| item.peek(key).and_then(Node::as_text).unwrap_or("").to_lowercase();
        let cure = match &*text("kind") {
            "consumable" => "it has no `on_use`; add one such as on_use = [{ heal = 20 }]",
            "equipment" => "it has no hook; add one such as on_equip = [{ add = { armour = 1 } }]",
            "boon" => "it has no `on_pickup`; add one such as on_pickup = [{ heal = 20 }]",
            "ability" => "it has no `on_use` and no `gives`; add one such as on_use = [{ heal = 20 }]",
            _ => continue,
        };
        let is_empty = |node: &Node| node.is_list() && node.list().is_empty();
        let is_inert =
            item.entries().all(|(key, node)| LOOKS.contains(&key) || key == "costs" || is_empty(node));
        if is_inert && !wanted.contains(&id.to_lowercase()) && !wanted.contains(&text("name")) {
            // A mod may have emptied the hook of a built-in item.
            let emptied = item.entries().find(|(_, node)| is_empty(node)).map(|(_, node)| node);
            warn_at(emptied.unwrap_or(item).key_site, &format!("`{id}` can do nothing, as {cure}"), report);
        }
    }
}

fn recipes(root: &Node, report: &Report) {
    let listed = entries(root, "patches").flat_map(|(_, patch)| rows(patch, "recipes"));
    let listed: BTreeSet<_> = listed.filter_map(Node::as_text).collect();
    for (id, recipe) in entries(root, "recipes").filter(|(id, _)| !listed.contains(id)) {
        let message =
            format!("the recipe `{id}` is in no patch, so nobody can brew it; add it to a patch's `recipes`");
        warn_at(recipe.key_site, &message, report);
    }
}
