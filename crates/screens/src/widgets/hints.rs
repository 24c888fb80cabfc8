//! The bottom line: the keys that are of use, and what they do.

use super::text::{Lines, joined, width_of};
use crate::style::{faint, plain, strong};
use engine::content::defs::look::Hue;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::Widget;
use std::borrow::Cow;

const GAP: &str = "  ";

pub struct Hint(Line<'static>);

pub fn hint(key: impl ToString, meaning: impl Into<Cow<'static, str>>) -> Hint {
    Hint(Line::from(vec![strong(key.to_string(), Hue::Yellow), plain(" "), faint(meaning)]))
}

pub struct Hints {
    /// As many as fit are shown, in order.
    pub offered: Vec<Hint>,
    /// At the right, whatever else has to give way.
    pub always: Vec<Hint>,
}

impl Hints {
    pub fn new(offered: impl IntoIterator<Item = Hint>, always: impl IntoIterator<Item = Hint>) -> Self {
        Self { offered: offered.into_iter().collect(), always: always.into_iter().collect() }
    }
}

impl Widget for Hints {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let always = joined(self.always.into_iter().map(|Hint(line)| line), GAP);
        let mut room = area.width.saturating_sub(width_of(&always));
        let mut shown = Vec::new();
        for Hint(line) in self.offered {
            let needed = width_of(&line) + GAP.len() as u16;
            if needed <= room {
                room -= needed;
                shown.push(line);
            }
        }
        Lines::one(joined(shown, GAP)).render(area, buf);
        Lines::one(always.right_aligned()).render(area, buf);
    }
}
