//! Loot tables, pools and patches that nothing refers to.

use super::merged::{each_text, entries, warn_at, with_merged};
use engine::base::report::Report;
use engine::content::bundle::Bundle;
use engine::content::manifest::is_descent;
use engine::content::toml::Node;
use std::collections::BTreeSet;

/// Keys whose text is known to name something else, such as the monster that shares its id with a loot table.
const OTHER_KEYS: [&str; 19] = [
    "name",
    "description",
    "riddle",
    "text",
    "kind",
    "glyph",
    "icon",
    "colour",
    "color",
    "slot",
    "item",
    "items",
    "weapon",
    "drops",
    "equip",
    "potion",
    "bonus",
    "recipes",
    "monster",
];

/// `bundle` must hold every level that its data is meant for. A mod by itself has none.
pub fn warn(bundle: &Bundle, report: &Report) {
    // What has an error may have been meant to refer to them, and a Descent's data serves every seed.
    if report.has_errors() || bundle.manifest.as_ref().is_some_and(is_descent) {
        return;
    }
    with_merged(&bundle.data, |root| {
        let in_levels = |key| bundle.levels.iter().flat_map(move |level| texts_of(key, &level.text));
        let mut loot: BTreeSet<_> = in_levels("chest").collect();
        let mut pools: BTreeSet<_> = in_levels("pool").collect();
        each_text(root, &mut Vec::new(), &mut |keys, text| match keys.last() {
            Some(key) if OTHER_KEYS.contains(key) => {}
            Some(&"loot" | &"chest_loot") => {
                loot.insert(text);
            }
            Some(&"pool") => {
                pools.insert(text);
            }
            _ => {
                loot.insert(text);
                pools.insert(text);
            }
        });
        for (id, table) in entries(root, "loot").filter(|(id, _)| !loot.contains(id)) {
            let message = format!(
                "the loot table `{id}` is unused; give a monster `loot = \"{id}\"`, or a legend {{ chest = \"{id}\" }}"
            );
            warn_at(table.key_site, &message, report);
        }
        for (id, pool) in
            entries(root, "pools").filter(|(id, it)| !pools.contains(id) && it.peek("glyph").is_none())
        {
            let message = format!(
                "the pool `{id}` is unused; draw from it with {{ pool = \"{id}\" }}, or give it a `glyph`"
            );
            warn_at(pool.key_site, &message, report);
        }
        patches(root, bundle, report);
    });
}

/// A patch of a mod by itself, or of a lone level, may be meant for any campaign.
fn patches(root: &Node, bundle: &Bundle, report: &Report) {
    if bundle.alone || bundle.levels.is_empty() {
        return;
    }
    let mut visited = BTreeSet::new();
    if let Some(manifest) = &bundle.manifest {
        visited.extend(texts_of("forage", &manifest.text).map(str::to_lowercase));
    }
    for (id, patch) in entries(root, "patches") {
        let name = patch.peek("name").and_then(Node::as_text).unwrap_or(id);
        if [id, name].iter().all(|it| !visited.contains(&it.to_lowercase())) {
            let message = format!(
                "the patch `{id}` is in no stage; add {{ forage = \"{id}\" }} to `stages` in campaign.toml"
            );
            warn_at(patch.key_site, &message, report);
        }
    }
}

/// The `x` of each `key = "x"` in a file, which may begin with a map.
fn texts_of<'t>(key: &'t str, text: &'t str) -> impl Iterator<Item = &'t str> {
    text.match_indices(key).filter_map(move |(at, _)| {
        let value =
            text[at + key.len()..].trim_start_matches(['"', '\'', ' ', '\t']).strip_prefix('=')?.trim_start();
        let quote = value.chars().next().filter(|c| matches!(c, '"' | '\''))?;
        value.trim_start_matches(quote).split(quote).next()
    })
}
