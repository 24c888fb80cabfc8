//! The second edition's fights: what monsters do in them, and the traits of weapons.

use super::*;

/// The blows of a fight with [`beast`].
fn fight(start: &str, lines: &str) -> Vec<i64> {
    blows(&second(">@m", start, &beast(lines)).walk("d"))
}

fn wielding(weapon: &str, attacks: u32) -> String {
    format!("weapons = [{{ weapon = '{weapon}', damage = 10, attacks = {attacks} }}]")
}

#[test]
fn several_blows_land_in_one_turn() {
    assert_eq!(fight("", "add = { blows = 2 }"), [10, -5, -5, -5, 10]);
    assert_eq!(fight("", "[hero]\nadd = { blows = 2 }"), [10, 10]);
}

#[test]
fn a_cap_limits_the_harm_of_one_blow() {
    assert_eq!(fight("strength = 99", "add = { cap = 7 }"), [7, -5, 7, -5, 7]);
}

#[test]
fn a_counter_grows_with_the_blow_and_ends_with_its_owner() {
    for (strength, damage) in [(10, 5), (18, 9)] {
        let mut game = second(">@m", &format!("strength = {strength}"), &beast("add = { counter = 50 }"));
        let by = Origin::Monster(kind(&game, "beast"));
        assert_eq!(game.walk("d")[2], Event::Struck { by, to: Who::Hero, damage, hp: 50 - damage });
        assert_eq!(game.state.hero.hp, 45 - damage);
    }
}

#[test]
fn a_mimic_hits_as_hard_as_the_hero_if_that_is_harder() {
    assert_eq!(fight("strength = 15", "add = { mimic = 100 }"), [15, -15, 15]);
    assert_eq!(fight("strength = 15", "add = { mimic = 20 }"), [15, -5, 15]);
}

#[test]
fn regeneration_lengthens_a_fight_but_never_for_ever() {
    assert_eq!(fight("", "on_attack = [{ heal = 5 }]"), [10, -5, 10, -5, 10]);
    assert_eq!(fight("hp = 1000\nmax_hp = 1000", "on_attack = [{ heal = 'full' }]").len(), 203);
}

#[test]
fn a_thief_takes_no_more_gold_than_there_is() {
    let mut game = second(">@C", "gold = 4", "");
    let by = Origin::Monster(kind(&game, "cutpurse"));
    assert_eq!(forecast(&game, RIGHT).gold_lost, 4);
    let mut thefts = game.walk("d");
    thefts.retain(|event| matches!(event, Event::LostGold { .. }));
    assert_eq!(thefts, [3, 1].map(|amount| Event::LostGold { by, amount }));
}

#[test]
fn a_lasting_loss_is_foreseen_and_outlives_its_cause() {
    let touch = beast(
        "on_fight = [{ foe = true, add = { max_hp = -10 } }, { foe = true, add = { max_hp = 4 }, heal = 1 }]",
    );
    let mut game = second(">@m", "hp = 100\nstrength = 20", &touch);
    let Forecast { gains, lowest_hp, .. } = forecast(&game, RIGHT);
    assert_eq!((gains, lowest_hp), (vec![(Stat::MaxHp, -6)], 90));
    assert_eq!(game.walk("d")[1], gained(Origin::Monster(kind(&game, "beast")), Stat::MaxHp, -10));
    wait(&mut game, 500);
    assert_eq!(game.state.hero.max_hp(&game.content.data), 94);
}

#[test]
fn a_fight_in_which_the_hero_can_do_no_harm_is_refused() {
    for strength in [0, 5] {
        let wall = format!("[rules]\nleast_damage = 0\n[monsters.armoured]\nstrength = {strength}");
        let mut game = second(">@a", "", &wall);
        for command in [RIGHT, Command::Attack(Dir::Right)] {
            assert_eq!(game.act(command), Err(Refusal::NoHarm));
        }
        let encounter = Encounter::new(&game.state, 0, &game.content.data);
        let hero = &game.state.hero;
        let now = encounter.forecast(hero);
        assert_eq!((now.is_futile, encounter.saving(hero, &now).map(|it| it.extra_damage)), (true, Some(3)));
    }
}

#[test]
fn reach_strikes_first_but_only_while_wielded() {
    let mut game = second("q@q>", &wielding("spear", 3), "");
    assert_eq!(blows(&game.walk("d")), [10, -5, 10]);
    game.act(Command::NextWeapon).unwrap();
    assert_eq!(blows(&game.walk("a")), [-5, 10, -5, 10]);
}

#[test]
fn cleave_hits_the_neighbours_of_the_slain_even_as_the_weapon_breaks() {
    let mut game = second(">@rqq", &wielding("greataxe", 1), "");
    let by = origin(&game, "greataxe");
    let axe = game.state.hero.weapon().unwrap();
    let splashed = Event::Splashed { by, monster: kind(&game, "quick"), pos: at(3, 0), damage: 10, hp: 10 };
    assert_eq!(after_the_kill(&game.walk("d")), [Event::WeaponBroke(Item { attacks: 0, ..axe }), splashed]);
}

#[test]
fn pierce_ignores_so_much_armour() {
    assert_eq!(fight(&wielding("war_pick", 3), "add = { armour = 23 }"), [7, -5, 7, -5, 7]);
}

#[test]
fn a_parry_turns_aside_the_first_blow_whoever_has_the_trait() {
    let events = second(">@d", &wielding("rapier", 3), "").walk("d");
    assert_eq!((blows(&events), &events[2]), (vec![10, 10, -5, 10], &Event::Parried { by: Who::Hero }));
    assert_eq!(fight("", "traits = ['parry']"), [-5, 10, -5, 10]);
}

#[test]
fn a_glass_sword_does_double_in_its_last_fight() {
    assert_eq!(fight(&wielding("glass_sword", 2), ""), [10, -5, 10]);
    assert_eq!(fight(&wielding("glass_sword", 1), ""), [20]);
}
