//! What the player can be doing inside a run. Each mode draws itself, handles its keys and lists its hints.

pub mod aim;
pub mod confirm;
pub mod ending;
pub mod explore;
pub mod forage;
pub mod history;
pub mod inventory;
pub mod look;
pub mod loot;
pub mod mixing;
pub mod overview;
pub mod pause;
pub mod shop;

use super::app::{Env, Go};
use super::canvas::Canvas;
use super::input::{Input, Key};
use super::keymap::Action;
use super::screens::help::Help;
use super::session::Session;
use super::show::View;
use std::time::Duration;

pub trait Mode {
    fn draw(&self, view: View, canvas: &mut Canvas);

    fn handle(&mut self, session: &mut Session, env: &mut Env, input: Input) -> Next;

    /// Whether it is drawn over the mode that it was opened from.
    fn is_popup(&self) -> bool {
        false
    }

    fn wake(&self, _: View) -> Option<Duration> {
        None
    }

    fn tick(&mut self, _: &mut Session, _: &mut Env) -> Next {
        Next::Stay
    }
}

pub enum Next {
    Stay,
    Open(Box<dyn Mode>),
    Close,
    /// Closes, and lets the mode underneath have the input.
    Pass(Input),
    Go(Go),
}

impl Next {
    pub fn open(mode: impl Mode + 'static) -> Self {
        Self::Open(Box::new(mode))
    }
}

/// The keys that work in the dungeon, in the wilderness and at the cauldron alike.
fn anywhere(key: Key, session: &Session, env: &Env) -> Next {
    match env.keys().action(key) {
        _ if key == Key::Esc => Next::open(pause::Pause::default()),
        Some(Action::Help) => Next::Go(Go::Open(Help::of(session))),
        Some(Action::Messages) => Next::open(history::History::default()),
        _ => Next::Stay,
    }
}

fn help_and_menu(env: &Env) -> Vec<super::canvas::Hint> {
    vec![super::canvas::hint(env.keys().label(Action::Help), "help"), super::canvas::hint(Key::Esc, "menu")]
}
