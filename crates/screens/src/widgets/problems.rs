//! Errors in levels or data, in a box over whatever is on the screen.

use super::frames::{Panel, inside, middle};
use super::text::{Lines, wrapped};
use crate::style::{faint, plain, strong};
use engine::base::diagnostic::Diagnostic;
use engine::base::text::counted;
use engine::content::defs::look::Hue;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::Widget;

/// At the bottom, where it hides the least of the map. Without errors it draws nothing.
pub struct Problems<'a> {
    pub errors: &'a [Diagnostic],
    pub advice: &'static str,
}

impl Widget for Problems<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Some(first) = self.errors.first() else { return };
        let area = middle(area, 120, area.height);
        let mut lines = wrapped(&strong(first.headline(), Hue::Red), inside(area).width);
        lines.extend(first.to_string().lines().skip(2).map(|line| Line::from(plain(line.to_owned()))));
        lines.push(faint(self.advice).into());
        let more = if self.errors.len() > 1 { ": brittle check lists them all" } else { "" };
        let [_, area] = area.layout(&Layout::vertical([Fill(1), Length(lines.len() as u16 + 2)]));
        Panel::new(counted(self.errors.len(), "error") + more, Hue::Red).render(area, buf);
        Lines::new(lines).render(inside(area), buf);
    }
}
