//! What is said in a level's story, in a panel with pages.

use crate::input::{Input, Key, SPACE};
use crate::presenter::View;
use crate::style::{faint, strong};
use crate::widgets::field::Field;
use crate::widgets::frames::{Panel, inside};
use crate::widgets::hints::{Hints, hint};
use crate::widgets::text::{Lines, wrapped};
use engine::content::defs::look::Hue;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::Clear;

const WIDEST: u16 = 76;
const ROWS_ON_A_PAGE: usize = 8;
/// Of what one key makes anyone say. The rest is among the messages.
const MOST_SAYINGS: usize = 32;

/// All that the last key has caused to be said.
#[derive(Clone, Debug, Default)]
pub struct Speech {
    /// Each with its speaker, who may have no name.
    sayings: Vec<(String, String)>,
    page: usize,
}

impl Speech {
    /// A boss that says the same with every blow is heard once.
    pub fn add(&mut self, speaker: &str, text: &str) {
        let saying = (speaker.to_owned(), text.to_owned());
        if self.sayings.len() < MOST_SAYINGS && !self.sayings.contains(&saying) {
            self.sayings.push(saying);
        }
    }

    pub fn is_open(&self) -> bool {
        !self.sayings.is_empty()
    }

    /// The width is that of the smallest screen, so that a resize loses nobody's place.
    fn pages(&self) -> Vec<(&str, Vec<Line<'static>>)> {
        let mut pages = Vec::new();
        for turn in self.sayings.chunk_by(|one, next| one.0 == next.0) {
            let texts: Vec<_> =
                turn.iter().map(|(_, text)| wrapped(&strong(text.clone(), Hue::White), WIDEST)).collect();
            let lines = texts.join(&Line::default());
            pages.extend(lines.chunks(ROWS_ON_A_PAGE).map(|page| (turn[0].0.as_str(), page.to_vec())));
        }
        pages
    }

    /// Turns the page or closes. False if the press is also meant for the game, as any but its own is on the last page.
    pub fn takes(&mut self, press: Input) -> bool {
        let is_last = self.page + 1 >= self.pages().len();
        if is_last || press == Input::Key(Key::Esc) {
            *self = Self::default();
        } else {
            self.page += 1;
        }
        !is_last || press.key().is_none_or(|key| [Key::Esc, Key::Enter, SPACE].contains(&key))
    }

    /// Over the messages, so that the map stays in view.
    pub fn draw(&self, frame: &mut Frame, view: View) {
        let mut pages = self.pages();
        let count = pages.len();
        let Some((speaker, lines)) = pages.drain(..).nth(self.page) else { return };
        let Field { panel, hints, .. } = Field::of(view);
        let height = (lines.len() as u16 + 2).max(panel.height + 1);
        let area = Rect { y: hints.y.saturating_sub(height), height, ..hints };
        let number = if count > 1 { format!("{} of {count}", self.page + 1) } else { String::new() };
        frame.render_widget(Panel::new(speaker, Hue::Gold).footer(faint(number)), area);
        frame.render_widget(Lines::new(lines), inside(area));
        frame.render_widget(Clear, hints);
        if self.page + 1 < count {
            Hints::new([hint(SPACE, "more")], [hint(Key::Esc, "skip")]).draw(frame, hints, view.env);
        } else {
            Hints::new([hint(SPACE, "close"), hint("Other keys", "play on")], [])
                .draw(frame, hints, view.env);
        }
    }
}
