//! From the title into a run, and from the end of a run into the next.

use super::screens::title;
use super::{Player, WIN_DESCENT, descent};
use crate::navigation::Go;
use crate::session::Session;
use dungeons::launch::Dungeon;
use records::ladder::Rung;

const GIVE_UP: &str = "<Esc> g y";

#[test]
fn one_enter_starts_a_descent() {
    let mut player = title();
    player.keys("<Enter>").await_job();
    assert_eq!(Rung::of(player.app.run().unwrap().content()).unwrap().to_string(), "Knight rank 0");
}

#[test]
fn the_title_offers_the_last_class_and_after_a_win_its_next_rank() {
    let mut player = Player::of(descent("smith", 0), 1);
    player.keys(WIN_DESCENT).keys("<Enter>").sees("as the Smith at rank 1");
}

#[test]
fn a_new_run_is_of_the_kind_that_has_just_ended() {
    for (key, is_random) in [("r", true), ("b", false)] {
        let mut player = title();
        player.keys(key).keys(GIVE_UP).keys("n");
        assert!(!player.state().is_over());
        assert_eq!(player.app.run().unwrap().content().is_generated, is_random);
    }
}

#[test]
fn giving_up_offers_a_review_and_practice_which_has_undo_and_is_not_ranked() {
    let mut player = Player::on("|@...>|");
    player.keys("d").keys(GIVE_UP).sees("H review").keys("h").await_job();
    player.sees("Cost you the win").sees("Give up").keys("p").sees("This is practice");
    assert_eq!(player.keys("d").state().turn, 1);
    assert_eq!(player.keys("u").state().turn, 0);
    player.keys(GIVE_UP).sees("Not ranked: it is a practice run");
}

#[test]
fn runs_that_can_be_continued_are_marked_as_daily() {
    let mut player = Player::of(descent("knight", 0), super::TODAYS_SEED);
    player.resize(80, 24).app.go(Go::Title);
    player.sees("Level 1 with 100 HP, the Knight's Daily");
    for dungeon in [Dungeon::Daily, Dungeon::Given] {
        let session = Session::launch(dungeon, None, &mut player.app.env).unwrap();
        player.app.go(Go::play(session));
        player.app.go(Go::Title);
    }
    let list = player.sees("3 unfinished runs").keys("c").sees("Knight Daily: unfinished").screen();
    assert_eq!(list.matches("Daily: unfinished").count(), 2, "{list}");
}
