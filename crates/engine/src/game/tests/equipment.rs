//! Slots and the six hooks.

use super::*;

const HERO: Who = Who::Hero;

#[test]
fn what_is_stepped_on_is_put_on_if_its_slot_has_room() {
    let mut game = game("@12>\n[legend]\n1 = 'mail'\n2 = 'thorns'", "");
    let picked = |game: &Game, id, x| Event::PickedUp { who: HERO, item: item(game, id), pos: at(x, 0) };
    let equipped = Event::Equipped { who: HERO, item: item(&game, "mail"), granted: false };
    assert_eq!(game.walk("d"), [picked(&game, "mail", 1), equipped]);
    assert_eq!(game.walk("d"), [picked(&game, "thorns", 2)]);
    assert_eq!((worn(&game), &game.state.hero.pack[..]), (vec!["mail"], &[item(&game, "thorns")][..]));
}

#[test]
fn overflow_unequips_the_oldest_onto_the_floor_and_takes_a_turn() {
    let mut game = game("@>", "items = ['might', 'fangs', 'saviour']");
    assert_eq!(damage(&game), 15);
    let equipped = Event::Equipped { who: HERO, item: item(&game, "saviour"), granted: false };
    let unequipped = Event::Unequipped { who: HERO, item: item(&game, "might"), granted: false };
    assert_eq!(use_item(&mut game, "saviour"), Ok(vec![equipped, unequipped]));
    assert_eq!((worn(&game), underfoot(&game)), (vec!["fangs", "saviour"], vec!["might"]));
    assert_eq!((damage(&game), game.state.turn), (10, 1));
}

#[test]
fn equipment_cannot_be_changed_while_a_monster_follows() {
    let mut game = game("@..G>", "items = ['mail', 'thorns']");
    assert_eq!(use_item(&mut game, "thorns"), Err(Refusal::Followed));
    assert_eq!(use_item(&mut game, "mail"), Err(Refusal::Followed));
    assert_eq!(game.act(Command::Drop(holding(&game, "mail"))), Err(Refusal::Followed));
}

#[test]
fn a_granted_item_comes_and_goes_with_its_giver() {
    let mut game = game("@>", "items = ['suit']");
    assert_eq!((worn(&game), damage(&game)), (vec!["suit", "might"], 15));
    assert_eq!(use_item(&mut game, "might"), Err(Refusal::Bound(item(&game, "suit").def)));
    use_item(&mut game, "suit").unwrap();
    assert_eq!((worn(&game), underfoot(&game), damage(&game)), (vec![], vec!["suit"], 10));
}

#[test]
fn lost_max_hp_takes_the_hp_above_it_along() {
    let mut game = game("@>", "potions = 1\nitems = ['vigour']");
    game.act(Command::Drink).unwrap();
    assert_eq!(game.state.hero.hp, 120);
    use_item(&mut game, "vigour").unwrap();
    assert_eq!(game.state.hero.hp, 100);
}

#[test]
fn a_destroyed_item_is_undone_and_leaves_nothing() {
    let mut game = game("@>", "items = ['flask']");
    let flask = item(&game, "flask");
    let by = origin(&game, "flask");
    let expected = vec![
        Event::Unequipped { who: HERO, item: flask, granted: false },
        Event::Destroyed { who: HERO, item: flask },
        Event::Healed { who: HERO, by, amount: 9, hp: 59, fully: false },
    ];
    assert_eq!(use_item(&mut game, "flask"), Ok(expected));
    assert_eq!((game.state.hero.stat(Stat::Armour, 0, &game.content.data), underfoot(&game)), (0, vec![]));
}

#[test]
fn attack_hurt_and_kill_hooks_fire_in_that_order() {
    let mut game = game("@d>", "items = ['spark', 'thorns', 'fangs']");
    let monster = kind(&game, "dummy");
    let pos = at(1, 0);
    let foe = Who::Monster(monster);
    let expected = [
        Event::FightStarted { monster, hp: 30, pos, gear: vec![] },
        Event::Blow { by: HERO, to: foe, damage: 10, hp: 20 },
        Event::Struck { by: origin(&game, "spark"), to: foe, damage: 5, hp: 15 },
        Event::Blow { by: foe, to: HERO, damage: 5, hp: 45 },
        Event::Struck { by: origin(&game, "thorns"), to: foe, damage: 20, hp: 0 },
        Event::Killed { monster, pos, xp: 1, gold: 1, means: Means::Fists { strength: 10 } },
        Event::Healed { who: HERO, by: origin(&game, "fangs"), amount: 7, hp: 52, fully: false },
    ];
    assert_eq!(game.walk("d"), expected);
}

#[test]
fn one_charm_is_destroyed_in_place_of_the_hero() {
    let mut game = game("@d>", "hp = 5\nitems = [{ item = 'saviour', count = 2 }]");
    let events = game.walk("d");
    let healed = Event::Healed { who: HERO, by: origin(&game, "saviour"), amount: 30, hp: 30, fully: false };
    assert_eq!(events[3..5], [healed, Event::Destroyed { who: HERO, item: item(&game, "saviour") }]);
    assert_eq!((game.state.hero.hp, worn(&game), underfoot(&game)), (25, vec!["saviour"], vec![]));
}

#[test]
fn a_mod_adds_a_slot_and_resizes_the_belt() {
    let slots = "[slots]\nbelt.size = 1\nhead.size = 1\n[items.mail]\nslot = 'head'";
    let game = Game::of(&modded("@>\n[start]\nitems = ['mail', 'thorns', 'club', 'pike']", slots), 1);
    assert_eq!((worn(&game), underfoot(&game)), (vec!["mail", "thorns", "club"], vec!["pike"]));
}

#[test]
fn the_habit_of_picking_up_can_be_taken_from_the_hero() {
    let mut game = Game::of(&modded("@*>", "[hero]\npicks_up = false"), 1);
    assert_eq!((game.walk("d"), underfoot(&game)), (vec![], vec!["gold"]));
}
