//! Laying mods over the built-in data.

use super::*;
use crate::content::defs::effect::Effect;
use crate::content::defs::look::Hue;
use crate::content::defs::stat::Stat;
use std::collections::HashSet;
use strum::EnumCount;

/// The compiler cannot tell that the reader has forgotten an effect.
#[test]
fn every_effect_can_be_written() {
    let text = "[monsters.goblin]
        on_attack = [{ strike = 1, destroy = true }]
        on_death = [{ become = 'ogre' }]
        [hero]
        on_kill = [{ give = 'band' }]
        [items.health_potion]
        on_use = [
            { heal = 1, hurt = 1, gold = 1, take_gold = 1, add = { armour = 1 }, equip = 'band' },
            { heal = 'full', repair = 1, sharpen = 1, wear = 1, merge = true, melt = { damage = 1 } },
            { blast = 1, burst = 1, spawn = 'ogre', leave = { item = 'gold' } },
            { leave = { terrain = 'spikes' }, say = 'Hm.', set = 'one', clear = 'other' },
        ]
        [items.band]
        name = 'Test Band'
        kind = 'equipment'
        slot = 'ring'";
    let data = load(&second("@>", &[text])).data;
    let effects = data.all_hooks().flat_map(|hooks| hooks.effects());
    let kinds: HashSet<_> = effects.map(|effect| std::mem::discriminant(&effect)).collect();
    assert_eq!(kinds.len(), Effect::COUNT);
}

#[test]
fn every_stat_has_a_key_of_its_own_and_a_row_in_the_manual() {
    let manual = include_str!("../../../../../docs/modding.md");
    let (_, table) = manual.split_once("### Stats").unwrap();
    for &stat in Stat::ALL {
        let key = stat.key();
        let data = load(&second("@>", &[&format!("[hero]\nadd = {{ {key} = 1 }}")])).data;
        assert_eq!(data[data.hero.nature.unwrap()].add, [(stat, 1)]);
        assert!(table.contains(&format!("`{key}`")), "docs/modding.md lacks `{key}`");
    }
}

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
fn either_spelling_of_a_colour_overrides_the_other() {
    for spellings in [["colour", "color"], ["color", "colour"]] {
        let [first, second] = spellings.map(|key| format!("[monsters.goblin]\n{key} = "));
        let data = load(&bundle("@>", &[&(first + "'teal'"), &(second + "'pink'")])).data;
        assert_eq!(data[data.lexicon.monsters.find("goblin").unwrap()].hue, Hue::Pink);
    }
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
