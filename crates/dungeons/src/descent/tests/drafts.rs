//! What every draft has, whatever its seed.

use super::*;
use crate::descent::census::Census;
use crate::descent::tables::TABLES;
use crate::descent::{classes, data_of, embedded, ranks};
use engine::base::testing::seeded;
use engine::content::campaign::Content;
use engine::content::defs::effect::{Effect, Trigger};
use engine::content::defs::lexicon::ItemId;
use engine::content::defs::monster::MonsterDef;
use engine::content::level::{Level, Spawn};
use std::collections::BTreeSet;
use std::sync::OnceLock;

/// The first draft of a seed, with the ranks in turn. Drawing is slow, so the tests share the first few.
fn sample(seed: u64) -> Bundle {
    static DRAWN: [OnceLock<Bundle>; 40] = [const { OnceLock::new() }; 40];
    let draw = || drafted(&order(seed, "smith", seed as u32 % 11), &Mods::default());
    match DRAWN.get(seed as usize) {
        Some(shared) => shared.get_or_init(draw).clone(),
        None => draw(),
    }
}

fn content(seed: u64) -> Content {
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
        assert_eq!((names.len(), content.stages.len()), (5, 7), "seed {seed}");
        for level in content.levels() {
            let census = Census::of(level, data);
            let monsters = monsters(level, &content);
            let place = format!("seed {seed}, level {}", level.depth);
            assert!(
                level.tiles.width() <= 61 && level.tiles.height() <= 13 && !level.has_stairs_back,
                "{place}"
            );
            assert!((10..=16).contains(&monsters.len()) && census.doors > census.keys, "{place}");
            assert!(
                (1..=4).contains(&monsters.iter().filter(|monster| monster.follow > 0).count()),
                "{place}"
            );
            let bosses = monsters.iter().filter(|monster| monster.is_boss).count();
            assert_eq!(
                (bosses, level.guards.len()),
                if [3, 5].contains(&level.depth) { (1, 1) } else { (0, 0) },
                "{place}"
            );
            let fixture = |(_, spawn): (_, &Spawn)| {
                if let Spawn::Fixture { def, .. } = *spawn { Some(&data[def]) } else { None }
            };
            let shrines =
                level.things().filter_map(fixture).filter(|fixture| fixture.name.ends_with("Shrine"));
            let choices = shrines
                .map(|shrine| BTreeSet::from_iter(shrine.offers.iter().map(|offer| &offer.name)).len());
            assert_eq!(choices.collect::<Vec<_>>(), [3], "{place}");
        }
    }
}

#[test]
fn every_vault_theme_and_boss_comes_up() {
    let vaults = embedded::vaults();
    assert!(vaults.len() >= 40);
    let mut missing: Vec<&str> = vaults.iter().map(|vault| vault.text.split('"').nth(1).unwrap()).collect();
    missing.extend(TABLES.themes.iter().map(|theme| theme.name.as_str()));
    missing.extend(TABLES.bosses.iter().map(String::as_str));
    for seed in 0..40 {
        for level in sample(seed).levels {
            missing.retain(|name| !level.text.contains(name));
        }
        if missing.is_empty() {
            break;
        }
    }
    assert_eq!(missing, [""; 0]);
}

#[test]
fn all_classes_get_the_same_draft() {
    let smiths = sample(2).levels;
    for class in classes().iter().filter(|class| class.id != "smith") {
        assert_eq!(drafted(&order(2, &class.id, 2), &Mods::default()).levels, smiths, "{}", class.id);
    }
    assert_ne!(sample(13).levels, smiths, "another seed of the same rank");
}

#[test]
fn each_class_has_a_kit_a_standing_rule_and_an_ability() {
    assert_eq!(classes().len(), 4);
    for class in classes() {
        let data = data_of(&class.id).unwrap();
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
    assert!(ranks().windows(2).all(|pair| pair[1].slack.1 < pair[0].slack.1));
}

#[test]
fn recipes_vary_with_the_seed_and_each_has_one_bonus() {
    let shelves = |seed| {
        let content = content(seed);
        let patches: Vec<_> =
            (0..7).filter_map(|stage| content.patch(stage)).map(|id| &content.data[id]).collect();
        assert_eq!(patches.len(), 2);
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
    for content in (0..8).map(content) {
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

/// Otherwise they could pile up into fights that cost nothing.
#[test]
fn nothing_lasting_multiplies_and_only_a_weapon_heals_on_a_kill() {
    let content = content(0);
    let data = &content.data;
    let text: String = embedded::data("smith")
        .unwrap()
        .iter()
        .filter(|it| it.name.starts_with("data/"))
        .map(|it| &*it.text)
        .collect();
    let items = data
        .items
        .iter()
        .filter(|item| [" = {", "]"].iter().any(|end| text.contains(&format!("{}{end}", item.id))));
    let hooks = items
        .map(|item| &item.hooks)
        .chain(data.fixtures.iter().flat_map(|it| &it.offers).map(|offer| &offer.hooks));
    let mut buffs = 0;
    for hooks in hooks {
        assert!(hooks.on(Trigger::Kill).next().is_none());
        for buff in hooks
            .effects()
            .filter_map(|it| if let Effect::Buff(buff) = it { Some(&data[buff]) } else { None })
        {
            assert!(
                buff.hooks.on(Trigger::Kill).next().is_none()
                    && (buff.multiply.is_empty() || buff.turns.is_some())
            );
            buffs += 1;
        }
    }
    assert!(buffs > 30 && !data.rules.buffs_overlap);
}
