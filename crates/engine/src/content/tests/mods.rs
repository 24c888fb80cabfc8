//! Laying mods over the built-in data.

use super::*;
use crate::content::defs::look::Hue;

#[test]
fn a_mod_overrides_only_the_fields_that_it_names_and_the_later_one_wins() {
    let mods =
        ["[monsters.goblin]\nhp = 7\nxp = 8\ncolor = 'pink'\n[hero]\ngold = 5", "[monsters.goblin]\nhp = 9"];
    let data = load(&bundle("@>", &mods)).data;
    let goblin = &data[data.lexicon.monsters.find("goblin").unwrap()];
    assert_eq!((goblin.hp, goblin.xp, goblin.strength, goblin.hue), (9, 8, 10, Hue::Pink));
    assert_eq!((data.hero.gold, data.hero.max_hp), (5, 100));
}

#[test]
fn entries_are_found_by_id_or_by_name_in_any_case() {
    let items = load(&bundle("@>", &[])).data.lexicon.items;
    assert!(
        items.find("health_potion").is_some() && items.find("health_potion") == items.find("health POTION")
    );
}

#[test]
fn a_legend_wins_over_a_mods_glyph() {
    let wolf = "[monsters.wolf]\nname = 'Wolf'\nglyph = 'w'\nhp = 1\nstrength = 1";
    let placed =
        |text| load(&bundle(text, &[wolf])).level(0).unwrap().things().map(|(_, spawn)| spawn.clone()).next();
    assert!(matches!(placed("@w>"), Some(Spawn::Monster(_))));
    assert!(matches!(placed("@w>\n[legend]\nw = 'pike'"), Some(Spawn::Item(_))));
}
