//! Weapons: finding, wielding, wearing out and dropping them.

use super::*;
use std::collections::BTreeSet;

const RACK: &str = "@1234d>\n[legend]
1 = { weapon = 'Club', damage = 11, attacks = 1 }
2 = { weapon = 'Pike', damage = 12, attacks = 2 }
3 = { weapon = 'Mace', damage = 13, attacks = 3 }
4 = { weapon = 'Pipe', damage = 14, attacks = 3 }";

#[test]
fn a_found_weapon_has_a_classic_name_ten_to_twenty_damage_and_three_attacks() {
    let game = game(&format!("@{}>", "?".repeat(500)), "depth = 4");
    let found = || game.state.level.loose.all().iter().map(|lying| lying.item);
    assert_eq!(found().map(|weapon| weapon.damage).collect::<BTreeSet<_>>(), (10..=20).collect());
    assert!(found().all(|weapon| weapon.attacks == 3));
    let names = ["club", "staff", "pike", "mace", "tonfa", "stick", "pipe", "hammer", "baton"];
    assert_eq!(BTreeSet::from_iter(ids(&game, found())), names.into());
}

#[test]
fn a_sword_is_made_for_its_level() {
    let level = "@12>\n[legend]\n1 = 'sword'\n2 = { item = 'sword', level = 5 }\n[start]\ndepth = 3";
    let game = Game::of(&modded(level, "[items.sword]\ndamage = 20\ndamage_per_level = 7"), 1);
    assert_eq!(
        game.state.level.loose.all().iter().map(|lying| lying.item.damage).collect::<Vec<_>>(),
        [34, 48]
    );
}

#[test]
fn the_first_weapon_is_wielded_and_replaces_strength() {
    let mut game = game(RACK, "strength = 50");
    game.walk("ddd");
    assert_eq!((damage(&game), worn(&game)), (11, vec!["club", "pike", "mace"]));
}

#[test]
fn cycling_runs_through_the_belt_and_then_bare_hands() {
    let mut game = game(RACK, "");
    assert_eq!(game.act(Command::NextWeapon), Err(Refusal::NoWeapon));
    game.walk("dd");
    for (command, expected) in [(Command::NextWeapon, [12, 10, 11]), (Command::PreviousWeapon, [10, 12, 11])]
    {
        for expected in expected {
            assert_eq!(game.act(command), Ok(vec![Event::Wielded(game.state.hero.weapon())]));
            assert_eq!(damage(&game), expected);
        }
    }
    game.act(Command::PreviousWeapon).unwrap();
    game.walk("d");
    assert_eq!(game.state.hero.weapon(), None, "a later weapon does not change the choice");
}

#[test]
fn a_whole_fight_is_one_attack_and_a_broken_weapon_gives_way_to_the_next() {
    let mut game = game(RACK, "");
    game.walk("dddd");
    let events = game.walk("d");
    assert_eq!(blows(&events), [11, -5, 11, -5, 11]);
    let Some(&Event::WeaponBroke(club)) = events.last() else { panic!("{events:?}") };
    assert_eq!((club.damage, club.attacks, damage(&game), worn(&game)), (11, 0, 12, vec!["pike", "mace"]));
}

#[test]
fn a_full_belt_leaves_a_weapon_lying_until_it_is_taken_on_purpose() {
    let mut game = game(RACK, "");
    let pipe = game.state.level.loose.at(at(4, 0))[0].item;
    assert_eq!(game.walk("dddd"), [Event::LeftLying(pipe)]);
    assert_eq!(game.act(Command::TakeAll(Place::Floor)), Err(Refusal::NoRoom));
    let club = game.state.hero.worn[0].item;
    let taken = Event::PickedUp { who: Who::Hero, item: pipe, pos: at(4, 0) };
    assert_eq!(game.act(Command::Take(Place::Floor, 0)), Ok(vec![taken, Event::Dropped(club)]));
    assert_eq!((worn(&game), underfoot(&game)), (vec!["pike", "mace", "pipe"], vec!["club"]));
}

#[test]
fn a_dropped_weapon_lies_as_it_was() {
    let mut game = game(".@d>", "weapons = [{ weapon = 'Pike', damage = 17, attacks = 3 }]");
    game.walk("d");
    let pike = Item::weapon(item(&game, "pike").def, 17, 2);
    assert_eq!(game.act(Command::DropWeapon), Ok(vec![Event::Dropped(pike)]));
    assert_eq!(game.act(Command::DropWeapon), Err(Refusal::NoWeapon));
    game.walk("ad");
    assert_eq!(game.state.hero.weapon(), Some(pike));
}
