//! Keys that the player has moved, and Shift-Tab, on every screen.

use super::screens::{every_screen, mixing};
use super::{PAUSE, Player, SOLVE_THE_FIRST};
use crate::app::App;
use crate::input::keymap::{Action, BINDINGS, Keymap, Preset};
use crate::input::{Input, Key};
use crate::navigation::Go;
use engine::base::position::Dir;

/// Every action is on a letter that no screen uses.
fn moved_keys() -> Keymap {
    let mut keymap = Keymap::of(Preset::Classic);
    for (binding, letter) in BINDINGS.iter().zip('ա'..) {
        keymap.rebind(binding.action, Key::Char(letter));
    }
    keymap
}

impl Player {
    fn rebind(&mut self, action: Action, letter: char) -> &mut Self {
        self.app.env.settings.keymap.rebind(action, Key::Char(letter));
        self
    }
}

#[test]
fn on_every_screen_a_moved_key_does_what_the_classic_one_did() {
    let classic = Keymap::of(Preset::Classic);
    let some = [Action::Target, Action::Move(Dir::Down), Action::Help];
    let all = BINDINGS.iter().map(|binding| binding.action);
    for action in all.filter(|action| super::is_thorough() || some.contains(action)) {
        let usual = classic.key(action).unwrap();
        for ((name, mut before), (_, mut after)) in every_screen().into_iter().zip(every_screen()) {
            // There the classic key may mean something else: a letter of a menu, or an arrow in a list.
            let is_map = ["start", "forecast", "after_fight", "descent_start", "puzzle"].contains(&name);
            if !is_map && !some.contains(&action) {
                continue;
            }
            let outcome = |player: &mut Player, keymap: Keymap, key: Key| {
                player.app.env.settings.keymap = keymap;
                player.after(PAUSE, Input::Key(key)).app.env.settings.keymap = classic.clone();
                let commands = player.app.run().map(|run| run.commands());
                // Messages name the keys that were in force.
                if let Some(session) = player.app.session() {
                    session.presenter.messages.clear();
                }
                (player.screen(), commands)
            };
            assert_eq!(
                outcome(&mut after, moved_keys(), moved_keys().key(action).unwrap()),
                outcome(&mut before, classic.clone(), usual),
                "{action:?} on {name}"
            );
        }
    }
}

#[test]
fn no_screen_names_a_key_that_was_moved() {
    for (name, mut player) in every_screen() {
        player.app.env.settings.keymap = moved_keys();
        if let Some(session) = player.app.session() {
            session.presenter.messages.clear();
        }
        let screen = player.resize(120, 40).screen();
        for stale in ["Tab ", "WASD", "? help", "?  Help", "U undo", "U  Undo", "H hint", "H  Hint", "Q drop"]
        {
            assert!(!screen.contains(stale), "`{stale}` on {name}\n{screen}");
        }
    }
}

#[test]
fn a_screens_own_letter_makes_way_for_a_key_that_works_there() {
    let mut solved = Player::in_puzzle(1);
    solved.keys(SOLVE_THE_FIRST).wait(PAUSE).rebind(Action::Undo, 'r').sees("R undo").sees("J retry");
    assert_eq!(solved.keys("j").state().turn, 0);

    let mut paused = Player::in_puzzle(1);
    paused.rebind(Action::Move(Dir::Down), 'q').keys("<Esc>q").sees_no("Q  Save and quit").sees("Paused");

    mixing().rebind(Action::Help, 'z').sees("Z help").keys("z").sees("Any key goes back");

    let mut replay = Player::on("|@..>|");
    replay.keys("ddd").rebind(Action::Move(Dir::Left), 'h').keys("v").key_after(1, ' ');
    replay.keys("dd").sees("Replay 2/").keys("h").sees("Replay 1/");
}

#[test]
fn shift_tab_takes_back_a_tab_on_every_screen() {
    let mut turned = Vec::new();
    for (name, mut player) in every_screen() {
        // The first Tab closes what any key closes, and the second opens the targets.
        // On a narrow screen the puzzles scroll, and stay scrolled.
        let width = if name == "puzzles" { 120 } else { 80 };
        let first = player.resize(width, 24).keys("<Tab><Tab>").screen();
        if player.keys("<Tab>").screen() != first && name != "replay" {
            assert_eq!(player.keys("<ShiftTab>").screen(), first, "{name}");
            turned.push(name);
        }
    }
    for name in ["start", "look", "loot", "settings", "foraging", "picker", "puzzles", "descent_scores"] {
        assert!(turned.contains(&name), "{name}");
    }
}

#[test]
fn the_puzzles_teach_the_keys_in_force() {
    let with_moved_keys = |number| {
        let puzzle = engine::content::puzzles::numbered(number).unwrap();
        let mut env = super::env_in(&super::new_host());
        env.settings.keymap = moved_keys();
        let session = super::begin(puzzle.bundle(), puzzle.seed(), &mut env);
        Player { app: App::new(env, Go::play(session)) }
    };
    with_moved_keys(1).sees("Ա Բ Գ Դ move").sees("or press Մ, to see");
    with_moved_keys(14).sees("Ժ opens a corpse");
    let text = "A guard: press Tab, or W A S D. Q drops, and > leads on.";
    assert_eq!(Keymap::of(Preset::Classic).in_place_of_classic(text), text);
    assert_eq!(
        Keymap::of(Preset::Azerty).in_place_of_classic(text),
        "A guard: press Tab, or Z Q S D. A drops, and > leads on."
    );
}
