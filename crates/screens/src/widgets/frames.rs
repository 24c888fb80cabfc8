//! Boxes and rules around the parts of a screen.

use super::text::{fitted, prefixed, width_of};
use crate::style::{ink, plain, strong};
use engine::content::defs::look::Hue;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::Length;
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Borders, Clear, Widget};

/// At most this size, in the middle of `area`.
pub fn middle(area: Rect, width: u16, height: u16) -> Rect {
    area.centered(Length(width), Length(height))
}

/// The room inside a [`Panel`].
pub fn inside(area: Rect) -> Rect {
    area.inner(Margin::new(2, 1))
}

/// A label with a blank on each side, or nothing.
fn label(spans: Vec<Span<'_>>) -> Line<'_> {
    if spans.iter().all(|span| span.content.is_empty()) {
        return Line::default();
    }
    prefixed(plain(" "), spans) + plain(" ")
}

/// A box that hides what was under it.
pub struct Panel {
    title: Span<'static>,
    footer: Span<'static>,
    hue: Hue,
}

impl Panel {
    pub fn new(title: impl Into<String>, hue: Hue) -> Self {
        let title = strong(title.into(), if hue == Hue::Grey { Hue::White } else { hue });
        Self { title, footer: Span::default(), hue }
    }

    pub fn footer(self, footer: Span<'static>) -> Self {
        Self { footer, ..self }
    }
}

impl Widget for Panel {
    fn render(self, area: Rect, buf: &mut Buffer) {
        Clear.render(area, buf);
        Block::bordered().border_type(BorderType::Rounded).border_style(ink(self.hue)).render(area, buf);
        let room = area.inner(Margin::new(2, 0));
        let [title, footer] = [self.title, self.footer].map(|text| fitted(label(vec![text]), room.width));
        Block::new().title(title).title_bottom(footer.centered()).render(room, buf);
    }
}

/// A line across the screen with a label at each end. The right one gives way last.
pub struct Rule<'a> {
    pub left: Vec<Span<'a>>,
    pub right: Vec<Span<'a>>,
}

impl Widget for Rule<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        Block::new().borders(Borders::TOP).border_style(ink(Hue::Grey)).render(area, buf);
        let room = area.inner(Margin::new(2, 0));
        let right = fitted(label(self.right), room.width);
        fitted(label(self.left), room.width.saturating_sub(width_of(&right))).render(room, buf);
        right.right_aligned().render(room, buf);
    }
}
