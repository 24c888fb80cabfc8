//! Data that loads but can do nothing, whichever levels it is played with.
//!
//! Only what is known to be useless is named, so that a key or a kind that is added later passes.

use super::merged::{each_text, entries, rows, warn_at, with_merged};
use engine::base::diagnostic::Source;
use engine::base::report::Report;
use engine::content::toml::Node;
use std::collections::BTreeSet;

/// The stats that only the hero has, and what to do instead on a monster.
const HERO_STATS: [(&str, &str); 6] = [
    ("xp", "set the monster's own `xp` instead"),
    ("gold", "set the monster's own `gold` instead"),
    ("follow", "set the monster's own `follow` instead"),
    ("speed", "remove it, or give the monster `initiative` to strike first"),
    ("price", "remove it, or put it on an item"),
    ("arrow", "remove it, or put it on an item"),
];

/// The keys of an item that do nothing by themselves.
const LOOKS: [&str; 9] = ["name", "kind", "slot", "stack", "glyph", "icon", "colour", "color", "description"];

pub fn warn(files: &[Source], report: &Report) {
    with_merged(files, |root| {
        for (_, monster) in entries(root, "monsters") {
            traits(monster, report);
        }
        items(root, report);
        recipes(root, report);
    });
}

/// `bearer` is a monster, or a buff that one of its hooks gives it.
fn traits(bearer: &Node, report: &Report) {
    if let Some(hook) = bearer.peek("on_kill")
        && !rows(bearer, "on_kill").is_empty()
    {
        let message = "`on_kill` does nothing on a monster, as it runs when the hero kills; \
            give the monster `loot`, or put the hook on an item";
        warn_at(hook.key_site, message, report);
    }
    for (stat, node) in entries(bearer, "add").chain(entries(bearer, "multiply")) {
        if let Some((stat, cure)) = HERO_STATS.iter().find(|(name, _)| name.eq_ignore_ascii_case(stat)) {
            let message =
                format!("the stat `{stat}` does nothing on a monster, as only the hero's counts; {cure}");
            warn_at(node.key_site, &message, report);
        }
    }
    let hooks = ["on_fight", "on_attack", "on_hurt", "phases"].into_iter().flat_map(|key| rows(bearer, key));
    // What befalls the foe is the hero's.
    for row in hooks.filter(|row| !row.peek("foe").is_some_and(Node::flag)) {
        traits(row, report);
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
            _ => continue,
        };
        let is_empty = |node: &Node| node.is_list() && node.list().is_empty();
        let is_inert = item.entries().all(|(key, node)| LOOKS.contains(&key) || is_empty(node));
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
