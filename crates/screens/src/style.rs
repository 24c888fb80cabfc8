//! Text in a hue. A hue travels in the buffer as an indexed colour, until the theme gives it its shade.

use engine::content::defs::look::Hue;
use ratatui::style::{Color, Style};
use ratatui::text::Span;
use std::borrow::Cow;

pub fn ink(hue: Hue) -> Style {
    Style::new().fg(if hue == Hue::White { Color::Reset } else { Color::Indexed(hue as u8) })
}

/// The indexed colour that stands for the first hue's wash.
pub const FIRST_WASH: u8 = Hue::White as u8 + 1;

/// A background of a hue, quiet enough for any glyph. A terminal with 16 colours or none shows nothing of it.
pub fn wash(hue: Hue) -> Style {
    Style::new().bg(Color::Indexed(FIRST_WASH + hue as u8))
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
