//! Choosing a target, and what the map and the tables say of prices.

use super::{PAUSE, Player, descent};
use crate::input::{Input, Key, Pointer};
use engine::base::position::Pos;
use engine::game::state::Outcome;
use engine::game::testing::{bundle, second_edition};
use std::time::Duration;

const HALL: &str = "\
---------------------------
|         |       |       |
| @    (  D   K   :   '   |
|         |       |    U  |
|   G     |       |     > |
---------------------------
[start]
hp = 100
weapons = [{ weapon = 'Pike', damage = 17, attacks = 3 }, { weapon = 'Maul', damage = 60, attacks = 1 }]";
const STILL: &str = "[monsters.goblin]\nfollow = 0\nloot = 'none'\n[monsters.kobold]\nfollow = 0\nloot = 'none'\n[loot.none]\ndrops = []";

fn in_the_hall() -> Player {
    let mut player = Player::of(second_edition(HALL, STILL), 1);
    player.resize(80, 24);
    player
}

fn corridor(row: &str, more: &str, data: &str) -> Player {
    let wall = "-".repeat(row.len() + 2);
    Player::of(second_edition(&format!("{wall}\n|{row}|\n{wall}\n{more}"), &format!("{STILL}\n{data}")), 1)
}

#[test]
fn the_new_screens_look_like_this() {
    let mut player = in_the_hall();
    insta::assert_snapshot!("prices_on_the_map", player.keys("p").screen());
    insta::assert_snapshot!("target", player.keys("p<Tab>").screen());
    insta::assert_snapshot!("bestiary", player.keys("<Esc>t").screen());
    let mut player = Player::of(descent("archer", 1), 1);
    insta::assert_snapshot!("side_panel", player.resize(120, 40).screen());
}

#[test]
fn tab_and_enter_walk_to_a_monster_and_fight_it_for_the_price_shown() {
    let mut player = in_the_hall();
    let before = player.state();
    player.keys("<Tab>").sees(" steps: −").sees("Pike 3→2").sees("+10 XP");
    assert_eq!(player.state(), before);
    let shown = player.screen().split_once("(100→").unwrap().1.split_once(')').unwrap().0.parse();
    let after = player.keys("<Enter>").state();
    assert_eq!((after.tally.kills, Ok(after.hero.hp)), (1, shown));
}

#[test]
fn the_prize_behind_a_guard_is_part_of_the_deal() {
    let mut player = corridor("@ G (      ( >", "", "[hero]\nhp = 100");
    assert_eq!(player.keys("<Tab>").sees("gets Iron Key").keys("<Enter>").state().hero.keys[0].count, 1);
}

#[test]
fn a_price_counts_what_is_lost_after_a_heal_and_tells_of_a_key_already_spent() {
    let data = "[hero]\nhp = 100\nstrength = 25\non_kill = [{ heal = 30 }]";
    corridor("@ G G ( >", "", data).point(Pointer::Press, "(").sees("60 HP lost in all");
    corridor("@ ( D D >", "", "")
        .keys("dd>")
        .sees("You have no Iron Key. That is after what the way there takes.");
}

#[test]
fn a_weapon_that_is_cheap_only_by_another_way_says_so() {
    let level = "\
-------
|@(G'>|
|-D-.-|
|-...-|
-------
[start]
hp = 30
weapons = [{ weapon = 'Maul', damage = 60, attacks = 2 }]";
    let mut player = Player::of(second_edition(level, STILL), 1);
    player.keys("d").point(Pointer::Press, "'").sees("►Maul 10   Fists 0 (by a door)");
}

#[test]
fn a_second_enter_does_nothing_unseen() {
    let mut player = in_the_hall();
    let after = player.keys("<Tab><Enter>").state();
    assert_eq!(player.keys("<Enter><Enter>").sees("Label choose").state(), after);
}

#[test]
fn the_price_holds_all_that_lies_on_the_way() {
    let mut player = corridor("@ ( D : '>", "", "");
    player.point(Pointer::Press, "'").sees("through Iron Door").sees("−10 HP (50→40)").sees("−1 Iron Key");
    assert_eq!(player.sees("damage +2 for good").state().turn, 0);
    let hero = player.point(Pointer::Press, "'").state().hero;
    assert_eq!((hero.pos, hero.hp, hero.keys.len()), (Pos::new(9, 1), 40, 0));
}

#[test]
fn what_cannot_be_done_says_why_and_is_not_begun() {
    for (row, reason) in
        [("@  D >", "You have no Iron Key."), ("@ ~ >", "No way leads there."), ("@ O >", "FATAL")]
    {
        let mut player = corridor(row, "", "");
        let before = player.state();
        assert_eq!(player.keys(">").sees(reason).keys("<Enter>").state(), before, "{row}");
    }
}

#[test]
fn a_label_chooses_and_a_shrine_then_asks() {
    let mut player = corridor("U   @  G>", "", "");
    player
        .keys("<Tab>")
        .sees("Goblin, ")
        .keys("j")
        .sees("1 Might")
        .keys("<Enter>2")
        .sees("armour +3 for good");
}

#[test]
fn a_door_comes_last_until_there_is_a_key_for_it() {
    corridor("D@    G>", "", "").keys("<Tab>").sees("── Goblin");
    corridor("D@    G>", "", "[hero]\nitems = ['iron_key']").keys("<Tab>").sees("── Iron Door");
}

#[test]
fn a_step_leaves_the_choice() {
    in_the_hall().keys("<Tab>").sees("Enter do it").keys("d").sees_no("Enter do it").sees_no("Letter");
}

#[test]
fn arrows_and_potions_are_planned_before_the_fight() {
    let kit = "[hero]\nhp = 100\nitems = ['bow', 'damage_potion']";
    let plain = corridor("@        G>", "", kit).keys("<Tab><Enter>").state();
    let mut player = corridor("@        G>", "", kit);
    player.keys("<Tab>f1").sees("−1 Damage Potion").keys("<Backspace>").sees_no("−1 Damage Potion");
    let prepared = player.keys("1<Enter>").state();
    assert_eq!((prepared.tally.kills, prepared.tally.potions_drunk), (1, 1));
    assert!(prepared.hero.hp > plain.hero.hp);
}

#[test]
fn the_first_edition_has_targets_and_a_bestiary_too() {
    let mut player = Player::of(bundle("|@      G  >|\n[start]\nhp = 100", ""), 1);
    player.keys("t").sees("Monsters of this level").sees("G Goblin").keys("<Enter>").sees("Enter do it");
    assert_eq!(player.keys("<Enter>").state().tally.kills, 1);
    assert_eq!(player.keys(">").wait(PAUSE).state().outcome, Outcome::Won);
}

#[test]
fn no_sip_is_wasted_by_a_held_enter_or_at_full_health() {
    let spring = "[fixtures.well]\nname = 'Well'\nglyph = 'w'\nuses = 5\non_use = [{ heal = 10 }]";
    let mut player = corridor("@ w>", "", spring);
    player.keys("<Tab><Enter>").after(Duration::from_millis(30), Input::Key(Key::Enter));
    assert_eq!(player.state().hero.hp, 60);
    assert_eq!(player.keys("<Enter>").state().hero.hp, 70);
    let mut unhurt = corridor("@ w>", "", &format!("{spring}\n[hero]\nhp = 100"));
    assert_eq!(unhurt.keys("<Tab><Enter>").sees("Do it again").state().turn, 0);
}

#[test]
fn the_side_panel_follows_the_hero_and_the_monsters() {
    let mut player = corridor("@' G>", "", "[hero]\nhp = 100");
    let row = |player: &mut Player| {
        let screen = player.screen();
        screen.lines().find_map(|line| Some(line.split_once("G Goblin  ")?.1.to_owned()))
    };
    let before = row(&mut player).unwrap();
    assert_ne!(row(player.keys("d")).unwrap(), before);
    assert_eq!(row(player.keys("dd").wait(PAUSE)), None);
}
