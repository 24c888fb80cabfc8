//! Input as screens see it, whether it came from a terminal or from a key script.

mod events;
pub mod keymap;
pub mod offers;
pub mod presses;
pub mod script;
pub mod script_writer;

use engine::base::position::Dir;
use ratatui::layout::Position;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// Always in lower case.
    Char(char),
    Arrow(Dir),
    Enter,
    Esc,
    Tab,
    ShiftTab,
    Backspace,
    PageUp,
    PageDown,
    Home,
    End,
}

pub const SPACE: Key = Key::Char(' ');

pub const NAMED_KEYS: [(&str, Key); 15] = [
    ("Up", Key::Arrow(Dir::Up)),
    ("Down", Key::Arrow(Dir::Down)),
    ("Left", Key::Arrow(Dir::Left)),
    ("Right", Key::Arrow(Dir::Right)),
    ("Enter", Key::Enter),
    ("Esc", Key::Esc),
    ("Tab", Key::Tab),
    ("ShiftTab", Key::ShiftTab),
    ("Space", SPACE),
    ("Backspace", Key::Backspace),
    // In a script the character itself opens a name.
    ("Less", Key::Char('<')),
    ("PageUp", Key::PageUp),
    ("PageDown", Key::PageDown),
    ("Home", Key::Home),
    ("End", Key::End),
];

/// The Russian and Ukrainian layouts, and what the same keys are on a QWERTY one.
const CYRILLIC: [&str; 2] = ["йцукенгшщзфывапролдячсмитьюі", "qwertyuiopasdfghjklzxcvbnm.s"];

impl Key {
    pub fn of(typed: char) -> Self {
        let typed = typed.to_lowercase().next().unwrap_or(typed);
        for (cyrillic, latin) in CYRILLIC[0].chars().zip(CYRILLIC[1].chars()) {
            if cyrillic == typed {
                return Self::Char(latin);
            }
        }
        Self::Char(typed)
    }

    pub fn named(name: &str) -> Option<Self> {
        NAMED_KEYS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, key)| key)
    }

    /// As the settings file spells it.
    pub fn name(self) -> String {
        if let Some(&(name, _)) = NAMED_KEYS.iter().find(|&&(_, key)| key == self) {
            return name.into();
        }
        match self {
            Self::Char(c) => c.into(),
            _ => String::new(),
        }
    }
}

/// As hints show it.
impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Arrow(Dir::Up) => f.pad("↑"),
            Self::Arrow(Dir::Down) => f.pad("↓"),
            Self::Arrow(Dir::Left) => f.pad("←"),
            Self::Arrow(Dir::Right) => f.pad("→"),
            Self::Char(c) if *c != ' ' => f.pad(&c.to_uppercase().to_string()),
            _ => f.pad(&self.name()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pointer {
    Press,
    Drag,
    Release,
    Hover,
    /// Rows to scroll by; negative is up.
    Wheel(i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Key(Key),
    Mouse(Pointer, Position),
    Resize(u16, u16),
}

impl Input {
    pub fn key(self) -> Option<Key> {
        match self {
            Self::Key(key) => Some(key),
            Self::Mouse(..) | Self::Resize(..) => None,
        }
    }

    /// Whether it is a key or a click.
    pub fn is_press(self) -> bool {
        matches!(self, Self::Key(_) | Self::Mouse(Pointer::Press, _))
    }
}
