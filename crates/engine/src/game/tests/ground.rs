//! Keys, boons and terrain, and the routes that keep off what costs anything.

use super::*;
use crate::game::travel::Avoid;
use crate::game::travel::{Goal, route};

fn terrain(game: &Game, id: &str) -> Origin {
    Origin::Terrain(game.content.data.lexicon.terrain.find(id).expect("known terrain"))
}

#[test]
fn keys_are_counted_outside_a_full_pack() {
    let mut game = second("@((>", "items = [{ item = 'pebble', count = 24 }]", "");
    let key = item(&game, "iron_key");
    assert_eq!(game.walk("dd"), [Event::PickedUp { who: Who::Hero, item: key, pos: at(2, 0) }]);
    assert_eq!((&game.state.hero.keys[..], game.state.hero.pack.len()), (&[key.times(2)][..], 12));
}

#[test]
fn boons_act_at_once_are_gone_and_add_up_without_limit() {
    let mut game = second(&format!("@{}>", "'".repeat(300)), "", "");
    let picked = Event::PickedUp { who: Who::Hero, item: item(&game, "ruby"), pos: at(1, 0) };
    assert_eq!(game.walk("d"), [picked, gained(origin(&game, "ruby"), Stat::Damage, 2)]);
    game.walk(&"d".repeat(299));
    assert_eq!((damage(&game), game.state.hero.holdings().count(), underfoot(&game).len()), (610, 0, 0));
}

#[test]
fn a_loadout_may_hold_what_boons_gave_and_its_hp_keeps_within_the_most() {
    let game = second("@>", "add = { damage = 4, max_hp = -70 }", "");
    assert_eq!((damage(&game), game.state.hero.hp), (14, 30));
}

#[test]
fn monsters_leave_keys_and_boons_lying() {
    let mut game = second(">@.(!t", "", "");
    assert_eq!(wait(&mut game, 3), []);
    assert_eq!((game.state.level.monsters[0].pos, game.state.level.loose.all().len()), (at(2, 0), 2));
}

#[test]
fn spikes_hurt_at_every_entry_and_embers_only_once() {
    let mut game = second("@:,>", "", "");
    let spikes = terrain(&game, "spikes");
    let embers = terrain(&game, "embers");
    assert_eq!(game.walk("d"), [hurt(spikes, 10, 40)]);
    assert_eq!(wait(&mut game, 1), []);
    assert_eq!(game.walk("d"), [hurt(embers, 15, 25)]);
    assert_eq!(game.walk("a"), [hurt(spikes, 10, 15)]);
    assert_eq!(game.walk("d"), []);
}

#[test]
fn deep_water_stops_the_hero_but_no_arrow() {
    let mut game = second("@~d>", "items = ['longbow']", "");
    assert_eq!(game.act(RIGHT), Err(Refusal::Wall));
    game.act(Command::Shoot(Dir::Right)).unwrap();
    assert_eq!(game.state.level.monsters[0].hp, 14);
}

#[test]
fn a_fatal_step_is_refused_and_an_attack_takes_it() {
    let mut game = second(".@:>", "hp = 10", "");
    let by = terrain(&game, "spikes");
    assert!(forecast(&game, RIGHT).is_fatal());
    assert_eq!(game.act(RIGHT), Err(Refusal::Fatal));
    assert_eq!(game.act(Command::Attack(Dir::Left)), Err(Refusal::NoMonster));
    assert_eq!(game.act(Command::Attack(Dir::Right)), Ok(vec![hurt(by, 10, 0), Event::Died { by, hp: 0 }]));
    assert_eq!(game.state.outcome, Outcome::Died(by));
}

#[test]
fn a_charm_saves_the_hero_from_a_step_too() {
    let mut game = second("@:>", "hp = 10\nitems = ['saviour']", "");
    let Forecast { lowest_hp, hp_after, destroyed, .. } = forecast(&game, RIGHT);
    assert_eq!((lowest_hp, hp_after, destroyed), (0, 30, vec![item(&game, "saviour")]));
    game.walk("d");
    assert_eq!(game.state.hero.hp, 30);
}

#[test]
fn taking_off_what_would_kill_is_refused() {
    let curse =
        "[items.curse]\nname = 'Curse'\nkind = 'equipment'\nslot = 'body'\non_unequip = [{ hurt = 50 }]";
    let mut game = second("@>", "items = ['curse']", curse);
    assert_eq!(use_item(&mut game, "curse"), Err(Refusal::Fatal));
}

#[test]
fn routes_go_round_terrain_covered_cells_and_boons_that_would_be_wasted() {
    let length = |map: &str| {
        let game = second(map, "hp = 90", "");
        route(&game.state, &game.content.data, Goal::Stairs, Avoid::Costs).map(|path| path.len())
    };
    let maps = ["@.'.>\n.....", "@.:.>\n.....", "@.!.>\n.....", "--H--\n@...>\n.....", "--A--\n@...>\n....."];
    assert_eq!(maps.map(length), [Some(4), Some(6), Some(6), Some(6), None]);
}
