//! Fights, rewards, monster traits and the forecast.

use super::*;
use crate::game::actor::Worn;
use crate::game::forecast::Saving;
use crate::game::forecast::WeaponChange;

#[test]
fn the_hero_strikes_first_and_they_alternate_to_the_death() {
    let mut game = game("@G>", "strength = 40");
    let monster = kind(&game, "goblin");
    let pos = at(1, 0);
    let dealt = |hp| Event::Blow { by: Who::Hero, to: Who::Monster(monster), damage: 40, hp };
    let taken = |hp| Event::Blow { by: Who::Monster(monster), to: Who::Hero, damage: 10, hp };
    let started = Event::FightStarted { monster, hp: 100, pos, gear: vec![] };
    let killed = Event::Killed { monster, pos, xp: 10, gold: 2, means: Means::Fists { strength: 40 } };
    assert_eq!(game.walk("d"), [started, dealt(60), taken(40), dealt(20), taken(30), dealt(0), killed]);
    let hero = &game.state.hero;
    assert_eq!((hero.pos, hero.hp, hero.xp, hero.gold), (at(0, 0), 30, 10, 2));
    assert_eq!((game.state.level.monsters.len(), game.state.level.stashes.len()), (0, 0));
}

#[test]
fn the_classic_four_have_their_numbers_and_gain_strength_with_depth() {
    let table = [[100, 10, 10, 2, 5], [100, 15, 15, 3, 4], [100, 20, 20, 5, 3], [120, 25, 30, 8, 3]];
    for (depth, bonus) in [(1, 0), (2, 5), (7, 30)] {
        let game = game("GZSO@>", &format!("depth = {depth}"));
        let numbers = game.state.level.monsters.iter().map(|monster| {
            let def = &game.content.data[monster.kind()];
            [monster.hp, monster.strength(&game.content.data) - bonus, def.xp, def.gold, def.follow]
        });
        assert_eq!(numbers.collect::<Vec<_>>(), table);
    }
}

#[test]
fn a_fatal_fight_needs_an_attack_and_ends_the_only_life() {
    let mut game = game("@O>", "");
    let ogre = kind(&game, "ogre");
    assert_eq!(game.act(Command::Move(Dir::Right)), Err(Refusal::Fatal));
    assert_eq!(game.act(Command::Attack(Dir::Left)), Err(Refusal::NoMonster));
    let events = game.act(Command::Attack(Dir::Right)).unwrap();
    assert_eq!(blows(&events), [10, -25, 10, -25]);
    assert_eq!(events.last(), Some(&Event::Died { by: Origin::Monster(ogre), hp: 100 }));
    assert_eq!((game.state.outcome, game.state.hero.hp), (Outcome::Died(Origin::Monster(ogre)), 0));
    assert_eq!(game.act(Command::Wait), Err(Refusal::GameOver));
}

#[test]
fn seventy_xp_raise_the_level_without_healing_and_the_surplus_is_dropped() {
    for (xp, after) in [(59, (1, 69, 100, 100)), (60, (2, 0, 110, 105)), (69, (2, 0, 110, 105))] {
        let mut game = game("@G>", &format!("strength = 100\nxp = {xp}"));
        let events = game.walk("d");
        let hero = &game.state.hero;
        assert_eq!(((hero.xp_level, hero.xp, hero.base_max_hp, hero.base_strength), hero.hp), (after, 50));
        assert_eq!(events.contains(&Event::LeveledUp { xp_level: 2, max_hp: 110, strength: 105 }), xp > 59);
    }
}

#[test]
fn armour_never_stops_a_blow_altogether() {
    assert_eq!(blows(&game("@a>", "strength = 27").walk("d")), [15, -5, 15]);
    let events = game("@a>", "hp = 200").walk("d");
    assert_eq!((&blows(&events)[..2], blows(&events).len()), (&[1, -5][..], 59));
}

#[test]
fn a_monster_with_more_initiative_strikes_first() {
    assert_eq!(blows(&game("@q>", "").walk("d")), [-5, 10, -5, 10]);
}

#[test]
fn a_rusting_monster_costs_two_attacks() {
    let mut game = game("@r>", "weapons = [{ weapon = 'Pike', damage = 10, attacks = 3 }]");
    game.walk("d");
    assert_eq!(game.state.hero.weapon().map(|weapon| weapon.attacks), Some(1));
}

#[test]
fn the_forecast_names_the_least_damage_that_saves_a_blow() {
    let game = game("@Z>", "hp = 100\nxp = 60\nweapons = [{ weapon = 'Pike', damage = 17, attacks = 3 }]");
    let hero = &game.state.hero;
    let zombie = &game.state.level.monsters[0];
    let data = &game.content.data;
    let forecast = Forecast::of(hero, zombie, data);
    let Worn { tag, item: pike, .. } = hero.worn[0];
    let weapons =
        vec![WeaponChange { tag, before: pike, after: Some(Item { attacks: 2, ..pike }), breaks: false }];
    let killed = vec![zombie.kind()];
    assert_eq!(
        forecast,
        Forecast {
            hp_before: 100,
            hp_after: 25,
            harm: 75,
            weapons,
            xp: 15,
            gold: 3,
            levels_up: true,
            lowest_hp: 25,
            killed,
            ..Forecast::default()
        }
    );
    assert_eq!(
        Encounter::new(&game.state, 0, data).saving(hero, &forecast),
        Some(Saving { extra_damage: 3, hp: 15 })
    );
}
