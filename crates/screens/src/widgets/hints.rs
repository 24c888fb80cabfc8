//! The bottom line: the keys that are of use, and what they do.

use super::text::{Lines, joined, width_of};
use crate::env::Env;
use crate::input::offers::Offer;
use crate::style::{faint, plain, strong};
use engine::content::defs::look::Hue;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::Line;
use std::borrow::Cow;

const GAP: &str = "  ";

pub struct Hint {
    keys: String,
    meaning: Cow<'static, str>,
}

pub fn hint(keys: impl ToString, meaning: impl Into<Cow<'static, str>>) -> Hint {
    Hint { keys: keys.to_string(), meaning: meaning.into() }
}

impl Hint {
    fn line(self) -> Line<'static> {
        Line::from(vec![strong(self.keys, Hue::Yellow), plain(" "), faint(self.meaning)])
    }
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

    /// Tells the host of their keys. A line that names none, as while a fight is shown, leaves the last ones standing.
    pub fn offer(&self, env: &Env) {
        let hints = self.offered.iter().chain(&self.always);
        let offers: Vec<Offer> = hints.filter_map(|hint| Offer::of(&hint.keys, &hint.meaning)).collect();
        if !offers.is_empty() {
            env.offers.replace(offers);
        }
    }

    pub fn draw(self, frame: &mut Frame, area: Rect, env: &Env) {
        self.offer(env);
        let always = joined(self.always.into_iter().map(Hint::line), GAP);
        let mut room = area.width.saturating_sub(width_of(&always));
        let mut shown = Vec::new();
        for line in self.offered.into_iter().map(Hint::line) {
            let needed = width_of(&line) + GAP.len() as u16;
            if needed <= room {
                room -= needed;
                shown.push(line);
            }
        }
        frame.render_widget(Lines::one(joined(shown, GAP)), area);
        frame.render_widget(Lines::one(always.right_aligned()), area);
    }
}
