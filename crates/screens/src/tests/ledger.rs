//! Reading a level at a glance: the ledger, the labels, the glyphs and the levels below.

use super::{GENERATED, Player, generated, is_thorough};
use crate::input::Pointer;
use crate::labels::Labels;
use crate::theme::{Colours, Palette};
use crate::widgets::prizes;
use engine::content::campaign::Content;
use engine::content::defs::fixture::FixtureKind;
use engine::content::defs::item::ItemKind;
use engine::content::level::{CORPSE, HERO};
use engine::game::rules::stages;
use engine::game::state::State;
use engine::game::testing::second_edition;
use engine::game::travel::targets::targets;
use std::collections::{BTreeMap, BTreeSet};

#[test]
fn the_first_frame_looks_like_this_at_each_size() {
    let mut player = Player::in_generated();
    let screens =
        [(80, 24), (120, 36), (200, 50)].map(|(width, height)| player.resize(width, height).screen());
    insta::assert_snapshot!("first_frame", screens.join("\n"));
    player.resize(80, 24).keys(",").sees("HP lost").sees_no("guard HP").keys(",").sees("guard HP");
}

#[test]
fn a_small_screen_has_the_whole_ledger_on_a_page_of_its_own() {
    let mut player = Player::in_generated();
    insta::assert_snapshot!("page", player.resize(80, 24).keys("t,<Down><Down><Down><Down><Down>").screen());
    let sixth = player.read(prizes::all).remove(5);
    assert_eq!(player.keys("<Enter><Enter>").state().tally.damage_taken.to_string(), sixth.hp.content);
}

#[test]
fn every_row_costs_what_it_says_and_the_cheapest_come_first() {
    let rows = Player::in_generated().read(prizes::all);
    let mut paid = Vec::new();
    for prize in &rows {
        let Ok(said) = prize.hp.content.trim_matches(['↑', '!']).parse::<u64>() else { continue };
        let mut player = Player::in_generated();
        let state = player.choose(prize.pos.x, prize.pos.y).keys("<Enter>").state();
        assert_eq!(state.tally.damage_taken, said, "{prize:?}");
        paid.push(said);
    }
    assert!(paid.is_sorted() && paid.iter().filter(|&&hp| hp > 0).count() > 4, "{paid:?}");
}

#[test]
fn a_row_is_chosen_by_an_arrow_or_a_click_and_a_second_click_pays() {
    let level = "|!:@.C'>|";
    let mut player = Player::of(second_edition(level, ""), 1);
    player
        .sees("Tonic heals 30 HP")
        .sees("Ruby damage +2")
        .keys("<Down>")
        .sees("►! Tonic")
        .keys("<Down>")
        .sees("►' Ruby");
    player.point(Pointer::Press, "Tonic heals").sees("►! Tonic").sees("2 steps");
    assert_eq!(player.state().turn, 0);
    assert_eq!(player.point(Pointer::Press, "Tonic heals").state().hero.hp, 70);
}

#[test]
fn throughout_a_descent_every_prize_has_a_price_and_every_target_keeps_a_label_of_its_own() {
    let mut player = Player::in_generated();
    let mut known: BTreeMap<_, String> = BTreeMap::new();
    let mut env = super::env_in(&player.app.env.host);
    for command in GENERATED.win.chunks(7) {
        player.app.session().unwrap().repeat(command, &mut env);
        player.read(|view| {
            let (labels, data) = (view.labels(), &view.content.data);
            let names: BTreeSet<_> = labels.iter().map(|(label, _)| label).collect();
            if view.patch().is_some() || view.state.is_over() {
                return;
            }
            assert_eq!(names.len(), targets(view.state, data).len());
            assert!(prizes::all(view).iter().all(|prize| prize.hp.content != "?"));
            let if_resumed = Labels::of(view.state, view.content).all(view);
            for (label, pos) in &labels {
                // A boss's next form may take a cell that another has had, and so may a helper that is lit anew.
                let kind = view.state.monster_at(*pos).map(|at| view.state.level.monsters[at].kind());
                let stands = kind.is_some_and(|kind| data[kind].follow == 0 && data[kind].xp > 0);
                assert!(label.len() <= 2);
                let is_fixed = view
                    .state
                    .level
                    .fixtures
                    .get(pos)
                    .is_some_and(|it| data[it.def].kind != FixtureKind::Boulder);
                if stands || is_fixed {
                    assert_eq!(known.entry((view.state.stage, *pos, kind)).or_insert(label.clone()), label);
                }
                if is_fixed {
                    assert!(if_resumed.contains(&(label.clone(), *pos)));
                }
            }
        });
    }
    assert!(known.len() > 60, "{}", known.len());
}

#[test]
fn a_follower_keeps_its_label_when_its_twin_dies() {
    let twins = "[monsters.dog]\nname = 'Dog'\nglyph = 'd'\nhp = 5\nstrength = 1\nfollow = 9";
    let mut player = Player::of(second_edition("|@..d.d..>|", twins), 1);
    let of_the_last = |player: &mut Player| {
        let pos = player.state().level.monsters.last().unwrap().pos;
        player.read(|view| view.labels()).into_iter().find(|&(_, at)| at == pos).unwrap().0
    };
    let label = of_the_last(&mut player);
    assert_eq!(player.keys("..d").state().level.monsters.len(), 1);
    assert_eq!(of_the_last(&mut player), label);
}

#[test]
fn labels_and_prices_cover_only_floor_and_walls() {
    let mut player = Player::in_generated();
    player.in_theme(Palette::Dark, Colours::Sixteen);
    let map = |player: &mut Player| -> Vec<char> {
        let screen = player.screen();
        screen
            .lines()
            .take(13)
            .flat_map(|row| format!("{row:<61}").chars().take(61).collect::<Vec<_>>())
            .collect()
    };
    let (bare, tagged) = (map(&mut player), map(player.keys("p<Tab>")));
    let covered: Vec<char> =
        bare.into_iter().zip(tagged).filter(|(old, new)| old != new).map(|(old, _)| old).collect();
    assert!(covered.len() > 40 && covered.iter().all(|&old| " .#".contains(old)), "{covered:?}");
}

#[test]
fn on_one_level_a_glyph_means_one_thing() {
    for seed in 1..=if is_thorough() { 40 } else { 2 } {
        let content = Content::load(&generated("smith", seed).bundle).unwrap();
        let data = &content.data;
        let mut state = State::new(&content, seed, &mut Vec::new());
        for stage in (0..content.stages.len()).filter(|&stage| content.level(stage).is_some()) {
            stages::enter(&mut state, &content, stage, &mut Vec::new());
            let level = &state.level;
            let mut things =
                vec![(HERO, "you"), (CORPSE, "corpse"), ('>', "stairs"), ('#', "wall"), (';', "covered")];
            things.extend(level.monsters.iter().map(|it| (data[it.kind()].glyph, &*data[it.kind()].name)));
            things.extend(level.fixtures.values().map(|it| (data[it.def].icon, &*data[it.def].name)));
            things.extend(level.terrain.values().map(|&it| (data[it].icon, &*data[it].name)));
            for def in level.loose.all().iter().map(|lying| &data[lying.item.def]) {
                let meaning = match def.kind {
                    ItemKind::Weapon if def.is_melee() => "weapon",
                    ItemKind::Consumable => "potion",
                    ItemKind::Equipment => "equipment",
                    _ => &def.name,
                };
                things.push((def.icon, meaning));
            }
            let mut meanings = BTreeMap::new();
            for (glyph, meaning) in things {
                assert_eq!(*meanings.entry(glyph).or_insert(meaning), meaning, "seed {seed}, stage {stage}");
            }
        }
    }
}

#[test]
fn a_torch_is_called_a_torch() {
    let mut player = Player::of(second_edition("|.....|\n|.....|\n|.@|..|\n|.....|\n|....>|", ""), 1);
    player.sees("@¡").keys("xd").sees("(3, 2) Torch");
}

#[test]
fn any_level_below_can_be_seen_with_its_prices_and_nothing_changes() {
    let mut player = Player::in_generated();
    let before = player.state();
    player
        .keys("v")
        .sees("Level 2:")
        .keys("<Right>")
        .sees("Level 3:")
        .sees("Boss here")
        .keys("5")
        .sees("Level 5:");
    insta::assert_snapshot!("ahead", player.screen());
    player
        .sees("†")
        .keys("1")
        .sees("Level 5:")
        .keys("<Tab>")
        .sees_no("Looking ahead")
        .keys("<Esc>")
        .sees("Level 1:");
    assert_eq!(player.state(), before);
}
