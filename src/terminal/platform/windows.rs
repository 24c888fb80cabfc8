//! The Windows console, which has no signals and no job control.

use crate::terminal::news::News;
use crossterm::{event, terminal};
use std::io;
use std::time::Duration;
use terminal_colorsaurus::{QueryOptions, ThemeMode};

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

    /// Asking would swallow keys that are already waiting.
    pub fn ask_background(&mut self, patience: Duration) -> io::Result<Vec<News>> {
        let mut options = QueryOptions::default();
        options.timeout = patience;
        if !self.has_input()
            && let Ok(mode) = terminal_colorsaurus::theme_mode(options)
        {
            return Ok(vec![News::Background { is_light: mode == ThemeMode::Light }]);
        }
        Ok(Vec::new())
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
