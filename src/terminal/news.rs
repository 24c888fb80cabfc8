//! What a terminal or the system has to tell the game.

use screens::input::{Input, Key};
use terminput::Event;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum News {
    Input(Input),
    Paste,
    /// The answer to the question about the background.
    Background {
        is_light: bool,
    },
    /// Ctrl-C, or a terminal that is gone.
    Quit,
    /// A signal that ends the process.
    #[cfg(unix)]
    Ended(i32),
    /// Ctrl-Z, or a signal that stops the process.
    Stop,
    /// The process had been stopped, or is in the background, so the shell has had the terminal.
    #[cfg(unix)]
    Continued,
    /// The size has changed, or something else has drawn on the terminal.
    Repaint,
}

impl News {
    pub fn of(event: Event) -> Option<Self> {
        match (Key::with_control(&event), event) {
            (Some(Key::Char('c')), _) => Some(Self::Quit),
            (Some(Key::Char('z')), _) => Some(Self::Stop),
            (Some(Key::Char('l')), _) | (_, Event::Resize { .. }) => Some(Self::Repaint),
            (_, Event::Paste(_)) => Some(Self::Paste),
            (_, event) => Input::of(&event).map(Self::Input),
        }
    }
}
