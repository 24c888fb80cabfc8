//! Losses that have been made larger, as the solver does to measure slack.

use super::*;
use crate::game::strain::Strain;

fn strained(mut game: Game, percent: u32) -> Game {
    game.state = game.state.strained(Strain { percent, stage: None });
    game
}

/// The hero's HP after each of these moves.
fn hp_after(game: &mut Game, keys: &str) -> Vec<u32> {
    let walk = |key: char| {
        game.walk(&key.to_string());
        game.state.hero.hp
    };
    keys.chars().map(walk).collect()
}

const NETTLES: &str = "[terrain.nettles]\nname = 'Nettles'\nglyph = 'n'\non_enter = [{ hurt = 1 }]";

#[test]
fn blows_at_the_hero_grow_after_armour_and_the_heros_own_do_not() {
    let mut game = strained(second("|@m>|", "add = { armour = 1 }", &beast("")), 50);
    assert_eq!(blows(&game.walk("d")), [10, -6, 10]);
    assert_eq!(game.state.hero.hp, 44);
}

#[test]
fn fractions_are_carried_from_blow_to_blow() {
    let mut game = strained(second("|@m>|", "strength = 4", &beast("")), 10);
    assert_eq!(blows(&game.walk("d")), [4, -5, 4, -6, 4, -5, 4, -6, 4]);
}

#[test]
fn fractions_are_carried_from_step_to_step() {
    let mut game = strained(second("|@nnnnn>|", "", NETTLES), 40);
    assert_eq!(hp_after(&mut game, "ddddd"), [49, 48, 46, 45, 43]);
}

#[test]
fn covered_cells_strikes_counters_and_bursts_grow() {
    let loss = |lines: &str, percent| {
        let mut game = strained(second("|@.m>|", "", &beast(lines)), percent);
        50 - hp_after(&mut game, "dd")[1]
    };
    let tricks = [
        "covers = { hurt = 4 }",
        "on_hurt = [{ strike = 4 }]",
        "add = { counter = 40 }",
        "on_death = [{ burst = 4 }]",
    ];
    for lines in tricks {
        assert_eq!([loss(lines, 0), loss(lines, 200)], [9, 27], "{lines}");
    }
}

#[test]
fn what_the_stat_harm_leaves_alone_does_not_grow() {
    for (level, hero, left) in [("|@_>|", "", 25), ("|@m>|", "add = { armour = 9 }", 49)] {
        let harsher = second(level, hero, &(beast("") + "\n[hero]\nmultiply = { harm = 4 }"));
        for mut game in [strained(second(level, hero, &beast("")), 300), harsher] {
            assert_eq!(hp_after(&mut game, "d"), [left], "{level}");
        }
    }
}

#[test]
fn a_fight_that_the_strain_makes_fatal_is_refused_in_both_editions() {
    for game in [second("|@m>|", "", &beast("")), Game::of(&modded("|@m>|", &beast("")), 1)] {
        assert_eq!(hp_after(&mut strained(game.clone(), 899), "d"), [1]);
        assert!(strained(game, 900).act(RIGHT).is_err());
    }
}

#[test]
fn healing_does_not_grow_and_only_a_surplus_pays_off_the_fraction() {
    let walk = |hp: &str| hp_after(&mut strained(second("|@n!n>|", hp, NETTLES), 50), "ddd");
    assert_eq!(walk("hp = 50"), [49, 79, 77]);
    assert_eq!(walk("hp = 71"), [70, 100, 98]);
    assert_eq!(walk("hp = 72"), [71, 100, 99]);
}

#[test]
fn a_health_potion_pays_off_the_fraction() {
    let mut game = strained(second("|@nn>|", "potions = 1", NETTLES), 50);
    game.walk("d");
    game.act(Command::Drink).unwrap();
    assert_eq!(hp_after(&mut game, "d"), [99]);
}

#[test]
fn the_strain_of_one_stage_counts_there_alone_and_on_every_visit() {
    let walk = |stage| {
        let mut game = raised(campaign(&["|@n>|", "|<n.>|"], NETTLES));
        game.state = game.state.strained(Strain { percent: 200, stage });
        hp_after(&mut game, "dddaadd")
    };
    assert_eq!(walk(Some(0)), [47, 47, 46, 46, 43, 43, 42]);
    assert_eq!(walk(Some(1)), [49, 49, 46, 46, 45, 45, 42]);
    assert_eq!(walk(None), [47, 47, 44, 44, 41, 41, 38]);
}
