//! What a mod adds to the tables of a Descent.

use super::*;
use crate::descent::{check_mods, classes};
use engine::base::diagnostic::{Severity, Source};

fn modded(text: &str) -> Mods {
    Mods { data: vec![Source::new("mod.toml", text)], ..Mods::default() }
}

/// All that seeds draw with a mod, as one text.
fn drawn(text: &str) -> String {
    let bundles = (0..3).map(|seed| drafted(&order(seed, "knight", 1), &modded(text)));
    let files = bundles.flat_map(|it| {
        it.levels.into_iter().chain(it.data.into_iter().filter(|it| it.name.contains("drawn")))
    });
    files.map(|file| file.text.to_string()).collect()
}

#[test]
fn a_weight_makes_a_theme_a_boss_or_a_vault_common_or_takes_it_out() {
    let weighted = |weight: u32| {
        let text = drawn(&format!(
            "themes.coil.weight = {weight}\nbosses.lich.weight = {weight}\nvaults.ossuary.weight = {weight}"
        ));
        ["name = \"The Coil\"", "monster = \"lich\"", "Ossuary"].map(|name| text.matches(name).count().min(3))
    };
    assert_eq!([weighted(0), weighted(1000)], [[0; 3], [3; 3]]);
}

#[test]
fn a_new_class_follows_the_built_in_ones() {
    let mods = modded("[classes.acrobat]\nname = 'Acrobat'\nhp = 70\nkit = ['daggers']");
    assert_eq!(check_mods(&mods, Severity::Error), []);
    let ids: Vec<_> = classes(&mods).unwrap().into_iter().map(|class| class.id).collect();
    assert_eq!(ids, ["knight", "smith", "archer", "potioneer", "acrobat"]);
    let content = engine::content::campaign::Content::load(&drafted(&order(1, "acrobat", 0), &mods)).unwrap();
    assert_eq!((content.data.hero.hp, &*content.about.terms.class_name), (70, "Acrobat"));
}

#[test]
fn each_fault_in_a_table_is_named_at_its_place() {
    for (text, told) in [
        ("[classes.acrobat]\nname = 'Acrobat'\nkit = ['dagers']", "3:8: error: "),
        ("[themes.coil]\nguards = []", "2:10: error: every level has such monsters"),
        ("[themes.coil]\nrule = 'sapp'", "2:8: error: "),
        ("[bosses.ogre]\nweight = 1", "1:9: error: this boss has no arena"),
        ("[decks.gem]\nrubby = 1", "2:1: error: "),
        ("[decks.key]\niron_key = 0", "2:12: error: this deck has no card left"),
        ("[vaults.osuary]\nweight = 2", "1:9: error: "),
        ("[relics.pebble]\nname = 'Pebble'", "1:9: error: this relic does nothing"),
    ] {
        let found: Vec<_> =
            check_mods(&modded(text), Severity::Error).iter().map(|it| it.headline()).collect();
        assert!(found.len() == 1 && found[0].starts_with(&format!("mod.toml:{told}")), "{text}: {found:?}");
    }
}

#[test]
fn the_manual_lists_every_id() {
    let manual = include_str!("../../../../../docs/descent.md");
    let tables = &*crate::descent::catalogue::BUILT_IN;
    let mut ids = Vec::from_iter(tables.decks.keys().chain(tables.relics.keys()));
    ids.extend(tables.classes.iter().map(|it| &it.id).chain(tables.themes.iter().map(|it| &it.id)));
    ids.extend(tables.bosses.iter().map(|it| &it.id).chain(tables.vaults.iter().map(|it| &it.id)));
    ids.retain(|id| !manual.contains(&format!("`{id}`")));
    assert!(ids.is_empty(), "{ids:?}");
}
