//! A run that is provably lost says so, and its review teaches.

use super::{PAUSE, Player, slow_host};
use engine::base::diagnostic::Source;
use engine::game::state::Outcome;
use engine::game::testing::second_edition;

const LOST: &str = "This level cannot be left alive";
/// The Cutpurse before the stairs costs 24 HP, and so does the other.
const HALL: &str = "|C@..C>|\n[start]\nhp = 40";

#[test]
fn a_proven_loss_is_told_at_once_and_play_goes_on() {
    let mut player = Player::of(second_edition(HALL, ""), 1);
    player.resize(80, 24).sees_no(LOST).keys("a").wait(PAUSE).sees(LOST);
    assert_eq!(player.keys("d").sees(LOST).state().hero.pos.x, 3);
    insta::assert_snapshot!("doomed", player.keys("<Enter>").screen());
    player.keys("h").await_job().sees("Cost you the win").keys("<Esc> r");
    assert_eq!(player.state().outcome, Outcome::Playing);
}

#[test]
fn nothing_is_said_while_some_way_is_left() {
    let mut player = Player::of(second_edition("|!C@..C>|\n[start]\nhp = 40", ""), 1);
    assert_eq!(player.keys("a").wait(PAUSE).sees_no(LOST).state().hero.hp, 16);
}

#[test]
fn no_key_waits_for_the_proof() {
    let (host, jobs) = slow_host();
    let mut player = Player::at_home(host, second_edition(HALL, ""), 1);
    assert_eq!(player.keys("a dd").sees_no(LOST).state().hero.pos.x, 4);
    for work in jobs.try_iter() {
        work();
    }
    player.sees(LOST);
}

#[test]
fn practice_begins_at_the_last_position_that_could_be_won() {
    let mut player = Player::of(second_edition(HALL, ""), 1);
    player.keys("da a d <Enter> p").sees("This is practice");
    assert_eq!((player.state().turn, player.state().hero.hp), (2, 40));
    assert_eq!(player.keys("ddddd").state().outcome, Outcome::Won);
}

#[test]
fn the_review_speaks_by_levels_and_then_shows_each_decision_on_its_map() {
    let mut bundle = second_edition("|@>|", "");
    bundle.levels = ["|C@.>|", "|@.M>|"].map(|map| Source::new("level.txt", map)).into();
    bundle.manifest =
        Some(Source::new("campaign.toml", "edition = 2\nstages = [{ level = 'a' }, { level = 'b' }]"));
    bundle.alone = false;
    let mut player = Player::of(bundle, 1);
    player.resize(80, 24).keys("a dd").sees(LOST).keys("<Enter> h").await_job();
    insta::assert_snapshot!("review", [player.screen(), player.keys("<Down>").screen()].join("\n"));
    player.sees("you").sees("solver").sees("Fight the Cutpurse");
}
