//! Colours and characters that suit the terminal. Screens draw in hues; only the painter asks the theme.

use super::settings::{Setting, Settings};
use crate::content::defs::look::Hue;
use ratatui::style::{Color, Style};
use ratatui::text::Span;
use std::borrow::Cow;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Palette {
    Dark,
    Light,
    ColourBlind,
    Monochrome,
}

/// For each hue but white, which is the terminal's own text colour: the dark, light and colour-blind shade
/// among 256, then the same three among 16. The colour-blind ones set blue against orange, not green against red.
const SHADES: [[u8; 6]; Hue::White as usize] = [
    [203, 160, 202, 9, 1, 11],  // red
    [215, 166, 214, 3, 1, 3],   // orange
    [220, 130, 220, 11, 3, 11], // gold
    [228, 94, 227, 11, 3, 11],  // yellow
    [119, 28, 117, 10, 2, 14],  // lime
    [71, 22, 74, 2, 2, 6],      // green
    [37, 30, 37, 6, 6, 6],      // teal
    [87, 25, 159, 14, 4, 14],   // cyan
    [75, 26, 33, 12, 4, 12],    // blue
    [104, 55, 105, 12, 4, 12],  // indigo
    [141, 91, 147, 13, 5, 13],  // violet
    [170, 127, 175, 5, 5, 13],  // magenta
    [211, 162, 218, 13, 5, 13], // pink
    [137, 94, 180, 3, 3, 3],    // brown
    [245, 241, 247, 8, 8, 7],   // grey
];

/// What the environment says about the terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Surroundings {
    pub palette: Palette,
    pub many_colours: bool,
}

impl Surroundings {
    pub const RICH: Self = Self { palette: Palette::Dark, many_colours: true };

    pub fn detect() -> Self {
        let variable = |name| std::env::var(name).unwrap_or_default();
        let background = variable("COLORFGBG");
        Self {
            palette: match background.rsplit(';').next() {
                _ if !variable("NO_COLOR").is_empty() => Palette::Monochrome,
                Some("7" | "15") => Palette::Light,
                _ => Palette::Dark,
            },
            many_colours: variable("TERM").contains("256") || !variable("COLORTERM").is_empty(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Theme {
    surroundings: Surroundings,
    ascii: bool,
}

impl Theme {
    pub fn new(settings: &Settings, surroundings: Surroundings) -> Self {
        let palette = settings.palette().unwrap_or(surroundings.palette);
        Self { surroundings: Surroundings { palette, ..surroundings }, ascii: settings.is_on(Setting::Ascii) }
    }

    /// The terminal's colour number for an [`ink`]; `None` for its own text colour.
    pub fn shade(self, ink: Color) -> Option<u8> {
        let Color::Indexed(hue) = ink else { return None };
        let column = match self.surroundings.palette {
            Palette::Monochrome => return None,
            palette => palette as usize + if self.surroundings.many_colours { 0 } else { 3 },
        };
        SHADES.get(usize::from(hue)).map(|shades| shades[column])
    }

    /// Appends a cell's text, `width` columns wide. Nothing that could control the terminal gets through.
    pub fn spell(self, symbol: &str, width: usize, out: &mut String) {
        if symbol.chars().any(crate::base::text::is_unsafe) {
            out.extend(std::iter::repeat_n('?', width));
        } else if self.ascii && !symbol.is_ascii() {
            out.extend(std::iter::repeat_n(symbol.chars().next().map_or('?', nearest_ascii), width));
        } else {
            out.push_str(symbol);
        }
    }
}

fn nearest_ascii(symbol: char) -> char {
    match symbol {
        '─' | '−' => '-',
        '│' => '|',
        '╭' | '╮' | '╰' | '╯' => '+',
        '█' => '#',
        '░' | '·' => '.',
        '→' | '►' => '>',
        '←' => '<',
        '↑' => '^',
        '↓' => 'v',
        '×' => 'x',
        '…' => '~',
        other if other.is_ascii() => other,
        _ => '?',
    }
}

pub fn ink(hue: Hue) -> Style {
    Style::new().fg(if hue == Hue::White { Color::Reset } else { Color::Indexed(hue as u8) })
}

pub fn tint(text: impl Into<Cow<'static, str>>, hue: Hue) -> Span<'static> {
    Span::styled(text, ink(hue))
}

pub fn plain(text: impl Into<Cow<'static, str>>) -> Span<'static> {
    tint(text, Hue::White)
}

pub fn faint(text: impl Into<Cow<'static, str>>) -> Span<'static> {
    tint(text, Hue::Grey)
}

pub fn strong(text: impl Into<Cow<'static, str>>, hue: Hue) -> Span<'static> {
    Span::styled(text, ink(hue).bold())
}
