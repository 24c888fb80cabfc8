//! What the player can be doing inside a run. Each mode draws itself, handles its keys and lists its hints.

mod ahead;
pub mod aim;
mod anywhere;
pub mod briefing;
pub mod choose;
pub mod confirm;
mod descent_result;
mod doomed;
pub mod ending;
pub mod explore;
pub mod forage;
mod hint;
pub mod history;
pub mod inventory;
pub mod look;
pub mod loot;
pub mod mixing;
pub mod overview;
pub mod pause;
mod send;
pub mod shop;
mod swap;
pub mod tables;
pub mod targeting;
mod undo_actions;

use super::env::Env;
use super::input::presses::Repeat;
use super::input::{Input, Key};
use super::navigation::Go;
use super::presenter::View;
use super::session::Session;
use engine::base::position::Pos;
use ratatui::Frame;
use std::time::Duration;

pub trait Mode {
    fn draw(&self, view: View, frame: &mut Frame);

    fn handle(&mut self, session: &mut Session, env: &mut Env, input: Input) -> Next;

    /// Whether `handle` gets this repeat of a key or a click. Only one that can neither start a fight, nor pay a price,
    /// nor answer a question may be taken.
    fn takes_repeat(&self, repeat: Repeat, _: View) -> bool {
        repeat.input == Input::Key(Key::Esc)
    }

    /// What to say about a repeat that it does not take.
    fn why_not_repeated(&self, _: Input, _: View) -> Option<&'static str> {
        None
    }

    /// A mode above it has closed, and pointed at a cell of the map.
    fn point_at(&mut self, _: Pos, _: &mut Session, _: &mut Env) {}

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
    /// Closes, and builds the mode underneath again, since the game has jumped to another state.
    Reset,
    /// The same, with this mode over it.
    ResetAndOpen(Box<dyn Mode>),
    /// Closes, and points the mode underneath at a cell.
    PointAt(Pos),
    Go(Go),
}

impl Next {
    pub fn open(mode: impl Mode + 'static) -> Self {
        Self::Open(Box::new(mode))
    }
}
