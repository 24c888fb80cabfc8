//! Whole screens. The one that plays a run hands its input on to the modes.

pub mod help;
pub mod options;
pub mod picker;
pub mod playing;
pub mod puzzles;
pub mod replay;
pub mod review;
pub mod runs;
pub mod title;
pub mod waiting;

use super::env::Env;
use super::input::presses::Repeat;
use super::input::{Input, Key};
use super::navigation::Go;
use super::session::Session;
use ratatui::Frame;
use records::store::RunName;
use std::time::Duration;

/// Of two times to wake at, where `None` is never.
pub fn earliest(one: Option<Duration>, other: Option<Duration>) -> Option<Duration> {
    match (one, other) {
        (Some(one), Some(other)) => Some(one.min(other)),
        _ => one.or(other),
    }
}

pub trait Screen {
    fn draw(&self, env: &Env, frame: &mut Frame);

    fn handle(&mut self, env: &mut Env, input: Input) -> Go;

    /// Whether `handle` gets this repeat of a key or a click. In a menu, a key repeats where it was first pressed, and
    /// Esc goes on backing out.
    fn takes_repeat(&self, repeat: Repeat, _: &Env) -> bool {
        repeat.input.key().is_some_and(|key| key == Key::Esc || !repeat.is_carried_over)
    }

    /// Hears of a repeat that it does not take.
    fn pass_over(&mut self, _: Input, _: &Env) {}

    /// When it next wants a tick and a frame. With `None` the process sleeps until there is input.
    fn wake(&self, _: &Env) -> Option<Duration> {
        None
    }

    fn tick(&mut self, _: &mut Env) -> Go {
        Go::Stay
    }

    /// The kept run that it plays or has selected.
    fn run_in_view(&self) -> Option<RunName> {
        None
    }

    fn session(&mut self) -> Option<&mut Session> {
        None
    }
}
