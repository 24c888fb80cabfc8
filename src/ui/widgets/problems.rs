//! Errors in levels or data, in a box over whatever is on the screen.

use crate::base::diagnostic::Diagnostic;
use crate::base::text::counted;
use crate::content::defs::look::Hue;
use crate::ui::canvas::{Canvas, last_rows, middle, wrapped};
use crate::ui::theme::{faint, plain, strong};
use ratatui::layout::Rect;
use ratatui::text::Line;

/// At the bottom, where it hides the least of the map.
pub fn draw(canvas: &mut Canvas, screen: Rect, errors: &[Diagnostic], advice: &'static str) {
    let Some(first) = errors.first() else { return };
    let area = middle(screen, 120, screen.height);
    let mut lines = wrapped(&strong(first.headline(), Hue::Red), area.width - 4);
    lines.extend(first.to_string().lines().skip(2).map(|line| Line::from(plain(line.to_owned()))));
    lines.push(faint(advice).into());
    let title =
        counted(errors.len(), "error") + if errors.len() > 1 { ": brittle check lists them all" } else { "" };
    let inner = canvas.boxed(last_rows(area, lines.len() as u16 + 2), &title, Hue::Red);
    canvas.lines(inner, lines);
}
