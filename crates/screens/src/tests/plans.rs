//! Plans, and the sips that a deed needs.

use super::Player;
use engine::game::state::Outcome;
use engine::game::testing::second_edition;

/// Each Brute costs 20 HP with fists, and nothing with the Axe.
const DATA: &str = "
[monsters.brute]
name = 'Brute'
glyph = 'b'
hp = 30
strength = 10
xp = 5
gold = 3
[fixtures.well]
name = 'Well'
glyph = 'w'
uses = 3
on_use = [{ heal = 8 }]
[score]
weights = { hp = 1, healing = 1 }";
const HALL: &str = "\
|w-b-b-b-|
|@......>|
|U-------|
[start]
hp = 50
potions = 1
weapons = [{ weapon = 'Axe', damage = 30, attacks = 1 }]";

fn in_the_hall() -> Player {
    let mut player = Player::of(second_edition(HALL, DATA), 1);
    player.resize(80, 24);
    player
}

#[test]
fn a_plan_pays_nothing_until_one_key_does_all_that_it_showed() {
    let mut player = in_the_hall();
    let start = player.state();
    player.keys("<Right>").choose(3, 0).keys("<Space> <Left>").choose(5, 0).keys("<Space>");
    player.choose(1, 2).keys("<Space> 1");
    insta::assert_snapshot!("plan", player.screen());
    assert_eq!((player.state().turn, player.state().level), (0, start.level));
    let planned = player.read(|view| view.state.clone());
    assert_eq!((planned.hero.hp, planned.hero.gold, planned.tally.kills), (30, 6, 2));
    assert_eq!(player.keys("<Enter>").sees_no("PLAN").state(), planned);
}

#[test]
fn the_last_step_or_the_whole_plan_can_be_dropped() {
    let mut player = in_the_hall();
    player.choose(3, 0).keys("<Space>").choose(5, 0).keys("<Space>").sees("2 Brute");
    assert_eq!(player.keys("<Backspace>").sees_no("2 Brute").keys("<Enter>").state().tally.kills, 1);
    let before = player.state();
    player.choose(5, 0).keys("<Space> r").sees("2 Health Potion").keys("<Esc>").sees_no("PLAN");
    assert_eq!(player.state(), before);
}

#[test]
fn a_plan_holds_neither_the_stairs_nor_a_death() {
    let mut player = in_the_hall();
    player.choose(3, 0).keys("<Space> >").sees("A plan ends before the stairs");
    assert_eq!(player.state().turn, 0);
    assert_eq!(player.choose(8, 1).keys("<Enter>").state().outcome, Outcome::Won);
    assert_eq!(player.state().tally.kills, 1);
}

#[test]
fn a_fight_that_needs_sips_begins_with_the_fewest() {
    let mut player = in_the_hall();
    player.keys("<Right>").choose(3, 0).keys("<Enter>").choose(5, 0).keys("<Enter>");
    player.choose(7, 0).sees("2 sips at the spring").keys("<Backspace>").sees("FATAL");
    assert_eq!(player.choose(7, 0).keys("<Enter>").state().hero.hp, 10 + 2 * 8 - 20);
}

#[test]
fn healing_scores_whether_it_is_drunk_or_not() {
    let score = |keys| {
        let mut player = in_the_hall();
        player.keys(keys).keys(">").read(|view| view.state.score(&view.content.data))
    };
    assert_eq!(score(""), Some(50 + 100 + 3 * 8));
    assert_eq!(score("ww"), score(""));
    assert!(score("r") < score(""));
}

#[test]
fn the_way_to_a_descents_stairs_begins_with_the_sips_that_would_be_left() {
    let mut player = Player::in_generated();
    let is_hurt = |player: &mut Player| player.state().hero.hp < 70;
    while !is_hurt(&mut player) {
        let monsters = player.read(crate::widgets::prizes::all);
        let dear = monsters
            .iter()
            .find(|it| it.hp.content.parse::<u32>().is_ok_and(|hp| hp > 0) && it.thing.name != "Stairs");
        let pos = dear.unwrap().pos;
        player.choose(pos.x, pos.y).keys("<Enter>");
        if player.wait(super::PAUSE).screen().contains("walk away") {
            player.keys("1");
        }
    }
    let stairs = player.read(|view| view.content.level(0).unwrap().stairs[0]);
    player.choose(stairs.x, stairs.y).sees("at the spring");
    assert_eq!(player.keys("<Enter>").state().depth, 2);
}
