//! What every draft has, whatever its seed.

use super::*;
use crate::descent::catalogue::BUILT_IN;
use crate::descent::census::Census;
use crate::descent::tables::TABLES;
use crate::descent::vault::VaultKind;
use crate::descent::{data_of, ranks};
use engine::base::testing::seeded;
use engine::content::campaign::Content;
use engine::content::defs::lexicon::ItemId;
use engine::content::defs::monster::MonsterDef;
use engine::content::defs::stat::Stat;
use engine::content::level::{Level, Spawn};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

/// The first draft of a seed, with the ranks in turn. Drawing is slow, so the tests share the first few.
fn sample(seed: u64) -> Bundle {
    static DRAWN: [OnceLock<Bundle>; 100] = [const { OnceLock::new() }; 100];
    let draw = || drafted(&order(seed, "smith", seed as u32 % 11), &Mods::default());
    match DRAWN.get(seed as usize) {
        Some(shared) => shared.get_or_init(draw).clone(),
        None => draw(),
    }
}

pub fn content(seed: u64) -> Content {
    Content::load(&sample(seed)).unwrap()
}

fn monsters<'c>(level: &'c Level, content: &'c Content) -> Vec<&'c MonsterDef> {
    let monster = |(_, spawn): (_, &Spawn)| {
        if let Spawn::Monster(kind) = *spawn { Some(&content.data[kind]) } else { None }
    };
    level.things().filter_map(monster).collect()
}

#[test]
fn every_level_fits_the_screen_and_has_its_share_of_everything() {
    for seed in 0..u64::from(seeded(11).cases) {
        let content = content(seed);
        let data = &content.data;
        let names = BTreeSet::from_iter(content.levels().map(|level| &level.name));
        assert_eq!((names.len(), content.stages.len()), (5, 6), "seed {seed}");
        let mut relics = BTreeSet::new();
        for level in content.levels() {
            let census = Census::of(level, data);
            let monsters = monsters(level, &content);
            let place = format!("seed {seed}, level {}", level.depth);
            assert!(
                level.tiles.width() <= 61 && level.tiles.height() <= 13 && !level.has_stairs_back,
                "{place}"
            );
            assert!((9..=17).contains(&census.monsters) && census.doors > census.keys, "{place}");
            assert!(monsters.iter().any(|monster| monster.follow > 0), "{place}");
            let bosses = monsters.iter().filter(|monster| monster.is_boss).count();
            assert_eq!(bosses, usize::from([3, 5].contains(&level.depth)), "{place}");
            let fixture = |(_, spawn): (_, &Spawn)| {
                if let Spawn::Fixture { def, .. } = *spawn { Some(&data[def]) } else { None }
            };
            let shrines =
                level.things().filter_map(fixture).filter(|fixture| fixture.name.ends_with("Shrine"));
            let choices = shrines
                .map(|shrine| BTreeSet::from_iter(shrine.offers.iter().map(|offer| &offer.name)).len());
            assert_eq!(choices.collect::<Vec<_>>(), [3], "{place}");
            for (pos, _) in
                level.things().filter(|&it| fixture(it).is_some_and(|def| def.offers_relics(data)))
            {
                let open = pos
                    .neighbours()
                    .into_iter()
                    .filter(|&next| level.tiles.get(next).is_some_and(|it| it.is_ground()));
                assert_eq!(
                    open.collect::<Vec<_>>(),
                    [level.start],
                    "the reliquary is in nobody's way: {place}"
                );
            }
            let offers = level.things().filter_map(fixture).flat_map(|fixture| &fixture.offers);
            let offered = Vec::from_iter(offers.filter_map(|offer| offer.relic(data)));
            assert_eq!(offered.len(), if level.depth > 1 { 3 } else { 0 }, "{place}");
            assert!(offered.into_iter().all(|relic| relics.insert(relic)), "{place}");
        }
    }
}

#[test]
fn every_vault_theme_and_relic_comes_up() {
    let mut missing: Vec<&str> = BUILT_IN.vaults.iter().map(|vault| vault.name.as_str()).collect();
    missing.extend(BUILT_IN.themes.iter().map(|theme| theme.name.as_str()));
    missing.extend(BUILT_IN.relics.keys().map(String::as_str));
    for Bundle { levels, data, .. } in (0..100).map(sample) {
        let drawn = data.iter().filter(|file| file.name.ends_with("drawn.toml"));
        for file in levels.iter().chain(drawn) {
            missing.retain(|name| !file.text.contains(name));
        }
    }
    assert_eq!(missing, [""; 0]);
}

#[test]
fn no_monster_is_on_most_first_levels_and_no_theme_on_over_a_quarter() {
    let (mut monsters_seen, mut themes_seen) = (BTreeMap::new(), BTreeMap::new());
    for content in (0..100).map(content) {
        let first = content.level(0).unwrap();
        *themes_seen.entry(first.name.clone()).or_insert(0) += 1;
        for name in BTreeSet::from_iter(monsters(first, &content).iter().map(|it| it.name.clone())) {
            *monsters_seen.entry(name).or_insert(0) += 1;
        }
    }
    println!("{monsters_seen:?} {themes_seen:?}");
    assert!(monsters_seen.values().all(|&count| count <= 50), "{monsters_seen:?}");
    assert!(themes_seen.values().all(|&count| count <= 25), "{themes_seen:?}");
}

#[test]
fn each_theme_has_a_rule_and_a_plan_of_its_own_and_there_are_twenty_set_pieces() {
    let rules = BTreeSet::from_iter(BUILT_IN.themes.iter().filter_map(|theme| theme.rule.as_ref()));
    assert_eq!(rules.len(), BUILT_IN.themes.len());
    for theme in &BUILT_IN.themes {
        assert!(
            BUILT_IN.vaults.iter().any(|it| it.kind == VaultKind::Plan(theme.id.clone())),
            "{}",
            theme.id
        );
    }
    assert!(BUILT_IN.vaults.iter().filter(|vault| vault.kind == VaultKind::SetPiece).count() >= 20);
}

#[test]
fn no_relic_is_only_a_number_and_every_build_has_a_relic_for_each_offer() {
    let content = content(0);
    let mut builds = BTreeMap::new();
    for (def, relic) in content.data.items.iter().filter_map(|def| Some((def, def.relic.as_ref()?))) {
        let buff = &content.data[relic.buff.unwrap()];
        assert!(
            buff.hooks.effects().next().is_some() || buff.add.iter().any(|&(stat, _)| stat == Stat::Echo),
            "{}",
            def.id
        );
        *builds.entry(&relic.build).or_insert(0) += 1;
    }
    assert!(builds.len() >= 5 && builds.values().all(|&count| count >= 4), "{builds:?}");
    assert!(builds.values().sum::<usize>() >= 30);
    assert_eq!(builds.values().max(), builds.get(&TABLES.core_build));
}

#[test]
fn a_newcomers_first_level_has_no_rule() {
    let rules = |rank| {
        let content = Content::load(&drafted(&order(3, "knight", rank), &Mods::default())).unwrap();
        Vec::from_iter(content.levels().map(|level| level.traits.len()))
    };
    assert_eq!([rules(0), rules(1), rules(3)], [[0, 1, 1, 1, 1], [1; 5], [2; 5]]);
}

#[test]
fn all_classes_get_the_same_draft() {
    let smiths = sample(2).levels;
    for class in BUILT_IN.classes.iter().filter(|class| class.id != "smith") {
        assert_eq!(drafted(&order(2, &class.id, 2), &Mods::default()).levels, smiths, "{}", class.id);
    }
    assert_ne!(sample(13).levels, smiths, "another seed of the same rank");
}

#[test]
fn each_class_has_a_kit_a_standing_rule_and_an_ability() {
    assert_eq!(BUILT_IN.classes.len(), 4);
    for class in &BUILT_IN.classes {
        let data = data_of(class, &Mods::default()).unwrap();
        let abilities = data.items.iter().filter(|item| item.is_ability).count();
        assert_eq!(
            (data.hero.kit.len() > 2, data.hero.traits.len(), abilities),
            (true, 1, 1),
            "{}",
            class.id
        );
    }
}

#[test]
fn each_rank_but_the_last_changes_the_rules_and_asks_for_less_slack() {
    let texts = |rank| {
        let bundle = drafted(&order(0, "archer", rank), &Mods::default());
        (bundle.data, bundle.levels)
    };
    assert_eq!(ranks().len(), 11);
    let texts: Vec<_> = (0..10).map(texts).collect();
    assert!(texts.windows(2).all(|pair| pair[0] != pair[1]));
    assert!(ranks().windows(2).all(|pair| pair[1].slack < pair[0].slack));
}

#[test]
fn recipes_vary_with_the_seed_and_each_has_one_bonus() {
    let shelves = |seed| {
        let content = content(seed);
        let patches: Vec<_> =
            (0..6).filter_map(|stage| content.patch(stage)).map(|id| &content.data[id]).collect();
        assert_eq!(patches.len(), 1);
        for patch in &patches {
            let with_bonus: Vec<_> = patch.bonuses.iter().flat_map(|bonus| bonus.recipes.clone()).collect();
            assert_eq!((patch.bonuses.len(), &with_bonus), (3, &patch.recipes));
            assert!(patch.recipes.iter().all(|&recipe| content.data[recipe].riddle.len() <= 60));
        }
        let recipes = patches.iter().flat_map(|patch| &patch.recipes).map(|&recipe| &content.data[recipe]);
        BTreeSet::from_iter(recipes.map(|recipe| (recipe.potion, recipe.ingredients.clone())))
    };
    assert_eq!(BTreeSet::from_iter((0..8).map(shelves)).len(), 8);
}

#[test]
fn a_riddles_answer_follows_from_what_the_ingredients_are_said_to_be() {
    let mut solved = 0;
    for content in (0..20).map(content) {
        for recipe in &content.data.recipes {
            let Some(quality) = recipe.riddle.strip_prefix("One of each thing that is not ") else {
                continue;
            };
            let has_it =
                |item: ItemId| content.data[item].description.contains(quality.trim_end_matches('.'));
            let answer: Vec<_> =
                recipe.ingredients.iter().map(|&(item, count)| (has_it(item), count)).collect();
            assert_eq!(answer, [(false, 1); 3]);
            solved += 1;
        }
    }
    assert!(solved > 8);
}
