//! The keys that work in the dungeon, in the wilderness and at the cauldron alike.

use super::Next;
use super::history::History;
use super::pause::Pause;
use crate::ui::env::Env;
use crate::ui::input::Key;
use crate::ui::input::keymap::Action;
use crate::ui::navigation::Go;
use crate::ui::session::Session;
use crate::ui::widgets::hints::{Hint, hint};

pub fn anywhere(key: Key, session: &Session, env: &Env) -> Next {
    match env.keys().action(key) {
        _ if key == Key::Esc => Next::open(Pause::new(session)),
        Some(Action::Help) => Next::Go(Go::help(session)),
        Some(Action::Messages) => Next::open(History::default()),
        _ => Next::Stay,
    }
}

pub fn help_and_menu(env: &Env) -> [Hint; 2] {
    [hint(env.keys().label(Action::Help), "help"), hint(Key::Esc, "menu")]
}
