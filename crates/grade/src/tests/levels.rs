//! Logs of edition 1 against the levels.

use super::players::{at_own_pace, with_event};
use crate::evidence;
use crate::levels::Stock;
use engine::base::diagnostic::Source;
use engine::base::position::Dir::Right;
use engine::base::testing::seeded;
use engine::content::builtin;
use engine::content::bundle::Bundle;
use engine::content::registry::Registry;
use engine::game::command::Command;
use engine::game::testing::{Game, bundle, playground, random_moves};
use proptest::prelude::*;
use std::sync::Arc;

fn misfit(bundle: &Bundle, seed: Option<u64>, log: &str, is_classic: bool) -> Option<String> {
    let content = Arc::new(Game::of(bundle, 0).content);
    misfit_in(&Stock::of(content.clone(), seed), &content.data, log, is_classic)
}

/// The reason, and the line that it is about.
fn misfit_in(stock: &Stock, data: &Registry, log: &str, is_classic: bool) -> Option<String> {
    let lines = evidence::lines_of(log);
    let told = evidence::read(&lines, data);
    let (number, reason) = stock.misfit(&told, is_classic, &mut Vec::new())?;
    let line = log.lines().nth(number as usize - 1).unwrap();
    Some(format!("{reason}: {}", line.trim()))
}

#[test]
fn whatever_can_be_played_fits_its_levels_with_its_seed_or_without() {
    let corridors = bundle(
        "------------\n|?@*.G^K.?&$>|\n---.--------\n---*--------\n[start]\nhp = 900\nmax_hp = 900\ngold = 40\nitems = ['bow']",
        "",
    );
    let bundles = [playground(), builtin::campaign(), corridors];
    let contents = bundles.each_ref().map(|bundle| Arc::new(Game::of(bundle, 0).content));
    let without_seed = contents.each_ref().map(|content| Stock::of(content.clone(), None));
    proptest!(seeded(24), |(seed: u64, which in 0..bundles.len(), moves in random_moves(2500))| {
        let bundle = &bundles[which];
        let log = at_own_pace(0, bundle, seed, &Game::of(bundle, seed).follow(&moves)).log;
        let data = &contents[which].data;
        let with_seed = Stock::of(contents[which].clone(), Some(seed));
        assert_eq!(misfit_in(&with_seed, data, &log, false), None);
        assert_eq!(misfit_in(&without_seed[which], data, &log, false), None);
    });
}

fn campaign(first: &str, second: &str) -> Bundle {
    let levels = [first, second].map(|text| Source::new("level.txt", text)).into();
    Bundle { levels, alone: false, ..bundle("", "") }
}

const ROOM: &str = "|@*?$G.>|\n|.......|\n[level]\nkills = 1\n[start]\nhp = 100\ngold = 20";

fn walked(level: &str, steps: usize) -> String {
    let mut game = Game::new(level);
    let mut commands = Vec::new();
    for _ in 0..steps {
        if game.act(Command::Move(Right)).is_ok() {
            commands.push(Command::Move(Right));
        }
    }
    at_own_pace(0, &bundle(level, ""), 1, &commands).log
}

#[test]
fn each_invention_is_named_with_its_evidence() {
    let room = bundle(ROOM, "");
    let log = walked(ROOM, 9);
    assert!(log.contains("Congratulations"));
    let cases = [
        ("Picked Up Item -> Gold Coin @ position (5, 1)", "there is no Gold Coin at (5, 1) of level 1"),
        (
            "Picked Up Item -> Gold Coin @ position (2, 0)",
            "the Gold Coin at (2, 0) of level 1 on this seed has been taken before",
        ),
        (
            "Picked Up Item -> 9x Gold Coin @ position (4, 0)",
            "there is no 9x Gold Coin at (4, 0) of level 1 on this seed, only Buy Menu",
        ),
        ("Picked Up Item -> Elixir @ position (1, 1)", "the assignment has no Elixir"),
        (
            "Picked Up Weapon -> Club(999 damage) @ position (3, 0)",
            "there is no Club(999 damage) at (3, 0) of level 1",
        ),
        (
            "Looted Item -> Health Potion from Chest @ position (1, 1)",
            "there is no Health Potion in a chest at (1, 1)",
        ),
        ("Looted Item -> Health Potion from Goblin corpse @ position (5, 0)", "no Goblin has died at (5, 0)"),
        ("Attack Started -> Attacking Ogre (120hp) @ position (5, 0)", "level 1 has no Ogre"),
        ("Attack Started -> Attacking Goblin (100hp) @ position (50, 0)", "no monster can be met at (50, 0)"),
        ("Bought Weapon for 10 gold coins -> Katana(99 damage)", "on this seed the buy menu offers"),
        ("Started With -> Health Potion", "the assignment's hero does not start like this"),
        ("Started Foraging -> Meadow (30 seconds)", "after level 1 comes the victory, and not Meadow"),
        ("Moved to Level 2", "after level 1 comes the victory, and not level 2"),
        (
            "Congratulations! You have beaten the game!",
            "the stairs of level 1 open after 1 kill, and the log has 0",
        ),
    ];
    for (event, reason) in cases {
        let found =
            misfit(&room, Some(1), &with_event(&log, "Attack Started", event), false).unwrap_or_default();
        assert!(found.starts_with(reason) && found.ends_with(event), "{event}: {found}");
    }
    let purchase = "Bought Weapon for 10 gold coins -> Katana(22 damage)";
    let once = with_event(&log, "Attack Started", purchase);
    assert_eq!(misfit(&room, None, &once, false), None);
    let twice = misfit(&room, None, &with_event(&once, "Attack Started", purchase), false);
    assert!(twice.unwrap().starts_with("the levels so far allow 1 purchase"));
    assert!(
        misfit(&room, Some(2), &log, false)
            .unwrap()
            .contains(" damage) at (3, 0) of level 1 on this seed, only ")
    );
}

#[test]
fn a_monster_in_a_corridor_must_be_killed_unless_a_loop_leads_round_it() {
    let log = walked("|@...*.>|", 7);
    let barred = misfit(&bundle("|@..O*.>|", ""), None, &log, false).unwrap();
    assert!(barred.starts_with("the Ogre at (4, 0) bars the only way there, and was not killed"));
    assert_eq!(misfit(&bundle("|@..O*.>|\n|...|----", ""), None, &log, false), None);
}

#[test]
fn a_leftover_of_the_classic_game_must_have_been_left_and_opens_no_stairs() {
    let log = "Moved to Level 2\nAttack Started -> Attacking Goblin (100hp) @ position (2, 0)\nDealt 10 damage to Goblin (90hp remaining)\n\
        Killed Monster -> Goblin(+10xp, +2 gold coins) w/ fists (strength: 10) @ position (2, 0)\nCongratulations! You have beaten the game!\n";
    let reason = |first, second| misfit(&campaign(first, second), None, log, true).unwrap_or_default();
    assert_eq!(reason("|G@.>|", "|@..>|"), "");
    assert!(reason("|@.>|", "|G.@>|").starts_with("no Goblin was left on an earlier level"));
    assert!(
        reason("|G@.>|", "|G.@>|\n[level]\nkills = 1").starts_with("the stairs of level 2 open after 1 kill")
    );
}

#[test]
fn the_classic_game_may_give_an_earlier_levels_item_once_where_this_level_has_another() {
    let potion = "Picked Up Item -> Health Potion @ position (2, 0)\n";
    let fits = |second, times, is_classic| {
        let log = format!("Moved to Level 2\n{}", potion.repeat(times));
        misfit(&campaign("|@^>|", second), None, &log, is_classic).is_none()
    };
    assert!(fits("|@*>|", 1, true));
    assert!(!fits("|@*>|", 1, false));
    assert!(!fits("|@*>|", 2, true));
    assert!(!fits("|@.>|", 1, true));
}

#[test]
fn a_dropped_weapon_and_a_cells_own_may_be_taken_in_either_order() {
    let take = |weapon, x| format!("Picked Up Weapon -> {weapon} @ position ({x}, 0)\n");
    let dropped = take("Club(12 damage)", 2) + "Dropped Weapon -> Club\n" + &take("Club(12 damage)", 3);
    let fits =
        |rest: String| misfit(&bundle("|@??.>|", ""), None, &(dropped.clone() + &rest), false).is_none();
    assert!(fits(take("Mace(15 damage)", 3)));
    assert!(fits(take("Club(12 damage)", 4)));
    assert!(!fits(take("Mace(15 damage)", 3) + &take("Club(12 damage)", 4)));
}
