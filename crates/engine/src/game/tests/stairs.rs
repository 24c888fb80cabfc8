//! Stairs back, stairs with guards, and the score at the end.

use super::*;
use crate::game::travel::Avoid;
use crate::game::travel::{Goal, route};

#[test]
fn stairs_back_lead_onto_the_stairs_taken_and_levels_stay_as_they_were_left() {
    let mut game = raised(campaign(&[">.@(D,d>a", "@.*<>"], "[hero]\nstrength = 30"));
    game.walk("dddddd");
    let upper = game.state.level.clone();
    assert_eq!(game.walk("d"), [Event::EnteredLevel { depth: 2 }]);
    assert_eq!(game.state.hero.pos, at(3, 0));
    game.walk("a");
    let lower = game.state.level.clone();
    assert_eq!(game.walk("d"), [Event::EnteredLevel { depth: 1 }]);
    assert_eq!((game.state.hero.pos, &game.state.level), (at(7, 0), &upper));
    assert_eq!(wait(&mut game, 1), []);
    let path = route(&game.state, &game.content.data, Goal::Stairs, Avoid::UnwantedItems);
    assert_eq!(path, Some(vec![at(6, 0), at(7, 0)]));
    assert_eq!(game.walk("ad"), [Event::EnteredLevel { depth: 2 }]);
    assert_eq!((game.state.hero.pos, &game.state.level), (at(3, 0), &lower));
}

#[test]
fn stairs_back_on_the_first_level_lead_nowhere() {
    let mut game = second("<.>", "", "");
    game.walk("d");
    assert_eq!(game.act(Command::Move(Dir::Left)), Err(Refusal::NoWayBack));
}

#[test]
fn the_wilderness_between_two_levels_is_crossed_once() {
    let mut game = raised(campaign(&["@>", "yard", "<.>"], ""));
    game.walk("d");
    assert_eq!(game.act(Command::Attack(Dir::Up)), Err(Refusal::NoMonster));
    game.act(Command::Leave).unwrap();
    game.act(Command::Leave).unwrap();
    assert_eq!(game.walk("da"), [Event::EnteredLevel { depth: 1 }]);
    assert_eq!(game.walk("ad"), [Event::EnteredLevel { depth: 2 }]);
}

#[test]
fn stairs_wait_for_their_guards_alone() {
    let mut game = second("q>@d\n[level]\nguards = 'd'", "strength = 30", "");
    assert_eq!(game.act(Command::Move(Dir::Left)), Err(Refusal::Guarded { guards_left: 1 }));
    assert_eq!(after_the_kill(&game.walk("d")), [Event::StairsOpened]);
    assert_eq!(game.walk("a"), [Event::Won]);
}

#[test]
fn only_a_win_has_a_score_which_is_the_weighted_sum_of_what_is_left() {
    let start = "gold = 7\nitems = ['iron_key', 'gold_key']\nweapons = [{ weapon = 'Pike', damage = 9, attacks = 3 }]";
    let weights = "[score]\nweights = { hp = 2, gold = 100, keys = 1000, attacks = 10000 }";
    for (mut game, score) in
        [(game("@>", ""), 50), (second("@>", start, ""), 50), (second("@>", start, weights), 32_800)]
    {
        assert_eq!(game.state.score(&game.content.data), None);
        game.walk("d");
        assert_eq!(game.state.score(&game.content.data), Some(score));
    }
}

#[test]
fn a_playtest_that_began_deeper_can_still_go_back() {
    let playtest = Some(crate::content::bundle::Playtest { stage: 1, position: [1, 0], loadout: None });
    let mut game = raised(Bundle { playtest, ..campaign(&["@..>", "<.>"], "") });
    assert_eq!(game.walk("a"), [Event::EnteredLevel { depth: 1 }]);
    assert_eq!(game.state.hero.pos, at(3, 0));
}
