//! Entries that nothing in the game refers to.

use super::merged::{entries, warn_at, with_merged};
use super::references::References;
use engine::base::report::Report;
use engine::content::bundle::Bundle;
use engine::content::level::Layout;
use engine::content::manifest::is_descent;
use engine::content::toml::Node;
use std::collections::BTreeSet;

/// Each table, what its entries are called, and how to use one. `ID` stands for its id.
const CURES: [(&str, &str, &str); 8] = [
    ("loot", "loot table", "give a monster `loot = \"ID\"`, or a legend { chest = \"ID\" }"),
    ("pools", "pool", "draw from it with { pool = \"ID\" }, or give it a `glyph`"),
    ("patches", "patch", "add { forage = \"ID\" } to `stages` in campaign.toml"),
    ("traits", "trait", "add it to the `traits` of a weapon, a monster or the hero"),
    ("items", "ability", "add it to `items` under [hero]"),
    ("monsters", "monster", "place it with { monster = \"ID\" } in a legend, or give it a `glyph`"),
    ("fixtures", "fixture", "place it with { fixture = \"ID\" } in a legend, or give it a `glyph`"),
    ("terrain", "terrain", "place it with { terrain = \"ID\" } in a legend, or give it a `glyph`"),
];

/// `bundle` must hold every level that its data is meant for. A mod by itself has none.
pub fn warn(bundle: &Bundle, report: &Report) {
    // What has an error may have been meant to refer to them, and a Descent's data serves every seed.
    if report.has_errors() || bundle.manifest.as_ref().is_some_and(is_descent) {
        return;
    }
    with_merged(&bundle.data, |root| {
        let mut used = References::default();
        for level in &bundle.levels {
            used.add_level(level);
        }
        if let Some(manifest) = &bundle.manifest {
            used.add(&Node::parse(manifest, &Report::default()));
        }
        // A mod by itself, or that of a lone level, may be meant for any campaign.
        let is_campaign = !bundle.alone && !bundle.levels.is_empty();
        if is_campaign {
            loot_of_spawns(root, bundle, &used, report);
        }
        used.add(root);
        for (table, what, cure) in CURES {
            if !is_campaign && !matches!(table, "loot" | "pools") {
                continue;
            }
            for (id, entry) in entries(root, table) {
                // Other items, like whatever has a glyph, are a stock for levels to draw on.
                let is_stock = entry.peek("glyph").is_some()
                    || table == "items" && entry.peek("kind").and_then(Node::as_text) != Some("ability");
                if !is_stock && !used.has(table, id, entry) {
                    let message = format!("the {what} `{id}` is unused; {}", cure.replace("ID", id));
                    warn_at(entry.key_site, &message, report);
                }
            }
        }
    });
}

/// Only a monster that a map places has loot.
fn loot_of_spawns(root: &Node, bundle: &Bundle, in_levels: &References, report: &Report) {
    let mut in_data = References::default();
    in_data.add(root);
    let mut drawn = BTreeSet::new();
    for level in &bundle.levels {
        drawn.extend(Layout::of(&level.text).rows(|_| true).iter().flat_map(|row| row.text.chars()));
    }
    for (id, monster) in entries(root, "monsters") {
        let glyph = monster.peek("glyph").and_then(Node::as_text).unwrap_or("");
        let is_placed = in_levels.has("monsters", id, monster) || glyph.contains(|c| drawn.contains(&c));
        if !is_placed
            && in_data.has("monsters", id, monster)
            && let Some(loot) = monster.peek("loot")
        {
            let message = format!(
                "`{id}` is only ever spawned, and so carries no loot; \
                 write on_death = [{{ leave = {{ item = \"gold\" }} }}] instead"
            );
            warn_at(loot.key_site, &message, report);
        }
    }
}
