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
use super::input::Input;
use super::navigation::Go;
use super::session::Session;
use ratatui::Frame;
use std::time::Duration;

/// Of two times to wake at, where `None` is never.
fn earliest(one: Option<Duration>, other: Option<Duration>) -> Option<Duration> {
    match (one, other) {
        (Some(one), Some(other)) => Some(one.min(other)),
        _ => one.or(other),
    }
}

pub trait Screen {
    fn draw(&self, env: &Env, frame: &mut Frame);

    fn handle(&mut self, env: &mut Env, input: Input) -> Go;

    /// When it next wants a tick and a frame. With `None` the process sleeps until there is input.
    fn wake(&self, _: &Env) -> Option<Duration> {
        None
    }

    fn tick(&mut self, _: &mut Env) -> Go {
        Go::Stay
    }

    fn session(&mut self) -> Option<&mut Session> {
        None
    }
}
