//! The keys that work in the dungeon, in the wilderness and at the cauldron alike.

use super::history::History;
use super::pause::Pause;
use super::{Next, undo_actions};
use crate::env::Env;
use crate::input::Key;
use crate::input::keymap::Action;
use crate::navigation::Go;
use crate::session::Session;
use crate::widgets::hints::{Hint, hint};

pub fn anywhere(key: Key, session: &mut Session, env: &mut Env) -> Next {
    match env.keys().action(key) {
        _ if key == Key::Esc => Next::open(Pause::new(session, env)),
        Some(Action::Help) => Next::Go(Go::help(session)),
        Some(Action::Messages) => Next::open(History::default()),
        Some(action) => undo_actions::act(action, session, env),
        None => Next::Stay,
    }
}

pub fn help_and_menu(env: &Env) -> [Hint; 2] {
    [hint(env.keys().label(Action::Help), "help"), hint(Key::Esc, "menu")]
}
