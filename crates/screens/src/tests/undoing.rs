//! Undo, redo, restart, hints and the review, in a campaign that allows them.

use super::{PAUSE, Player};
use crate::undoing;
use engine::base::diagnostic::Source;
use engine::base::position::Dir::{Left, Right};
use engine::content::bundle::Bundle;
use engine::game::command::Command::Move;
use engine::game::testing::second_edition;

/// The Troll costs 30 of the 50 HP, and the Cat and the Bat together take the rest.
pub fn temptations(manifest: &str) -> Player {
    let data = "hero = { hp = 50, max_hp = 50, strength = 10 }\n[monsters]\n\
        bat = { name = 'Bat', glyph = 'b', hp = 20, strength = 7, xp = 0, gold = 0 }\n\
        cat = { name = 'Cat', glyph = 'c', hp = 20, strength = 15, xp = 0, gold = 0 }\n\
        troll = { name = 'Troll', glyph = 't', hp = 20, strength = 30, xp = 0, gold = 0 }";
    let manifest = Some(Source::new("campaign.toml", format!("edition = 2\n{manifest}")));
    let level = "-------\n|b@.t>|\n|-c----\n-------";
    let mut player = Player::of(Bundle { manifest, alone: false, ..second_edition(level, data) }, 1);
    player.resize(80, 24);
    player
}

fn with_undo() -> Player {
    temptations("undo = true\nmedals = { gold = 20, silver = 10 }")
}

#[test]
fn undo_and_redo_go_a_decision_at_a_time_and_restart_is_one_key() {
    let mut player = with_undo();
    let start = player.state();
    let after_bat = player.keys("a").state();
    let after_both = player.keys("s").state();
    assert_eq!(player.keys("u").sees("Undone: Fight the Cat").sees_no("You kill").state(), after_bat);
    assert_eq!(player.keys("uu").sees("You are at the start").state(), start);
    assert_eq!(player.keys("y").wait(PAUSE).sees("Redone: Fight the Bat").state(), after_bat);
    assert_eq!(player.keys("yy").sees("nothing to redo").state(), after_both);
    assert_eq!(player.keys("0").state(), start);
    assert_eq!(player.keys("yy").state(), after_both);
    player.keys("0 d y").sees("nothing to redo");
}

#[test]
fn a_death_and_a_win_can_be_undone() {
    let mut player = with_undo();
    assert!(player.keys("as dd y").wait(PAUSE).sees("U takes that back").state().is_over());
    assert_eq!(player.keys("u").state().hero.hp, 28);
    player.keys("0 a dddd").sees("★★· Silver with 13. Gold takes 20.");
    player.keys("0 dddd").sees("★★★ Gold with 20.");
}

#[test]
fn a_run_with_one_life_has_none_of_it() {
    let mut player = temptations("");
    let state = player.keys("a").state();
    assert_eq!(player.keys("u0y").sees_no("undo").sees_no("hint").state(), state);
}

#[test]
fn hints_come_in_steps_from_a_lost_position_to_the_next_move() {
    let mut player = with_undo();
    player.keys("sa h").await_job().sees("can no longer be won. That is proven.");
    player.keys("h").await_job().sees("For a win, undo 1 decision, to before this: Fight the Bat");
    player.keys("h").await_job().sees("with a score of 5. Gold takes 20, which is out");
    player.keys("h").await_job().sees("For gold, undo 1 decision").keys("<Enter>").await_job();
    player.sees("gold is within reach").keys("h").sees("Look at the Troll.");
    player.keys("h").sees("Fight the Troll at (4, 1) with fists");
    assert_eq!(player.keys("h").state().hero.hp, 20);
    assert_eq!(player.app.run().unwrap().summary().hints, 7);
}

#[test]
fn any_other_key_plays_on_while_a_hint_is_open() {
    assert_eq!(with_undo().keys("h d").sees_no("Hint").state().turn, 1);
    let mut player = with_undo();
    let (host, _jobs) = super::slow_host();
    player.app.env.host = host;
    assert_eq!(player.keys("h").sees("The solver is thinking").keys("d").sees_no("Hint").state().turn, 1);
    assert_eq!(player.app.run().unwrap().summary().hints, 0, "a hint that was never shown is not counted");
}

#[test]
fn the_review_jumps_to_a_decision_in_the_replay() {
    let mut player = temptations("");
    player.keys("s a dd y").wait(PAUSE).keys("h").await_job();
    player.sees("1 Cost you the win").keys("<Down>").sees("2 Cost 15 points").keys("<Up>");
    player.keys("<Enter>").sees("Replay 1/4 paused").sees("The solver: Fight the Troll").sees("HP 35/50");
    player.keys("<Esc> 2 <Enter>").sees("Replay 0/4 paused").sees("HP 50/50");
}

#[test]
fn the_replay_shows_what_was_undone_unless_asked_not_to() {
    let mut player = with_undo();
    player.keys("a u dddd v").key_after(1, ' ').sees("Replay 0/6");
    player.keys("<Right>").wait(PAUSE).sees("HP 43/50");
    player.keys("<Right>").sees("Undone: back to turn 0").sees("HP 50/50");
    player.keys("u").sees("Replay 0/4");
}

#[test]
fn undoing_redoing_and_resuming_take_work_in_proportion_to_the_run() {
    let work = |decisions: usize| {
        let manifest = Some(Source::new("campaign.toml", "edition = 2\nundo = true"));
        // Each step onto the spikes is a decision.
        let level = second_edition("|@:>|", "hero = { hp = 100000, max_hp = 100000 }");
        let env = &mut super::env_in(&super::new_host());
        let mut session = super::begin(Bundle { manifest, alone: false, ..level }, 1, env);
        session.repeat(&[Move(Right), Move(Left)].repeat(decisions), env);
        let end = session.state().clone();
        for _ in 0..decisions {
            undoing::undo(&mut session, env);
        }
        assert_eq!(session.run.command_count(), 0);
        for _ in 0..decisions {
            undoing::redo(&mut session, env);
        }
        assert_eq!(session.state(), &end);
        let in_play = session.run.work();
        for _ in 0..decisions {
            session.run.note_hint();
            undoing::undo(&mut session, env);
        }
        [in_play, session.run.recording().play_whole().work]
    };
    for (short, long) in work(100).into_iter().zip(work(1000)) {
        assert!(long < 20 * short, "{short} and {long}");
    }
}
