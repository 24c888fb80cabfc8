//! The Windows console, which has no signals and no job control.

use crate::terminal::news::News;
use crossterm::{event, terminal};
use std::io;
use std::time::Duration;

pub fn unstoppable<T>(touch: impl FnOnce() -> T) -> T {
    touch()
}

pub fn enter_raw_mode() -> io::Result<()> {
    // Asking is what switches escape sequences on.
    if !crossterm::ansi_support::supports_ansi() {
        return Err(io::Error::other("this console has no escape sequences; turn off its legacy mode"));
    }
    terminal::enable_raw_mode()
}

pub fn leave_raw_mode() {
    let _ = terminal::disable_raw_mode();
}

pub fn is_in_background() -> bool {
    false
}

pub struct Console;

impl Console {
    pub fn open() -> io::Result<Self> {
        Ok(Self)
    }

    pub fn has_input(&self) -> bool {
        event::poll(Duration::ZERO).unwrap_or(false)
    }

    /// Whatever happens next; nothing if `patience` runs out first.
    pub fn next(&mut self, patience: Option<Duration>) -> io::Result<Vec<News>> {
        if let Some(patience) = patience
            && !event::poll(patience)?
        {
            return Ok(Vec::new());
        }
        Ok(terminput_crossterm::to_terminput(event::read()?).ok().and_then(News::of).into_iter().collect())
    }

    pub fn stop(&mut self) -> Option<News> {
        None
    }
}
