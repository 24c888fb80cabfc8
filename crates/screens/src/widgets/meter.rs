//! A bar between two pieces of text: `HP 76/100 █████░░░ and so on`.

use super::text::{Lines, width_of};
use crate::style::ink;
use engine::content::defs::look::Hue;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Line;
use ratatui::widgets::{LineGauge, Widget};

pub struct Meter {
    pub before: Line<'static>,
    pub after: Line<'static>,
    pub value: u32,
    pub most: u32,
    pub cells: u16,
    pub hue: Hue,
}

impl Meter {
    fn gauge_width(&self) -> u16 {
        width_of(&self.before) + 1 + self.cells
    }

    pub fn width(&self) -> u16 {
        self.gauge_width() + width_of(&self.after)
    }
}

impl Widget for Meter {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let [gauge, after] = area.layout(&Layout::horizontal([Length(self.gauge_width()), Fill(1)]));
        // The gauge rounds down, but the bar must not look empty while anything is left.
        let full = (u64::from(self.value) * u64::from(self.cells)).div_ceil(self.most.max(1).into());
        LineGauge::default()
            .label(self.before)
            .ratio(((full as f64 + 0.5) / f64::from(self.cells.max(1))).min(1.0))
            .filled_symbol("█")
            .filled_style(ink(self.hue))
            .unfilled_symbol("░")
            .unfilled_style(ink(Hue::Grey))
            .render(gauge, buf);
        Lines::one(self.after).render(after, buf);
    }
}
