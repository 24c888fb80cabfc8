//! What the player can be doing inside a run. Each mode draws itself, handles its keys and lists its hints.

pub mod aim;
mod anywhere;
pub mod bestiary;
pub mod briefing;
pub mod choose;
pub mod confirm;
pub mod ending;
pub mod explore;
pub mod forage;
mod hint;
pub mod history;
pub mod inventory;
mod laurels;
pub mod look;
pub mod loot;
pub mod mixing;
pub mod overview;
pub mod pause;
mod second_thoughts;
pub mod shop;
mod swap;
pub mod targeting;

use super::env::Env;
use super::input::Input;
use super::navigation::Go;
use super::presenter::View;
use super::session::Session;
use engine::base::position::Pos;
use ratatui::Frame;
use std::time::Duration;

pub trait Mode {
    fn draw(&self, view: View, frame: &mut Frame);

    fn handle(&mut self, session: &mut Session, env: &mut Env, input: Input) -> Next;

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
    /// Closes, and makes the mode underneath anew, since the game has jumped to another state.
    Afresh,
    /// The same, with this mode over it.
    AfreshUnder(Box<dyn Mode>),
    /// Closes, and points the mode underneath at a cell.
    PointAt(Pos),
    Go(Go),
}

impl Next {
    pub fn open(mode: impl Mode + 'static) -> Self {
        Self::Open(Box::new(mode))
    }
}
