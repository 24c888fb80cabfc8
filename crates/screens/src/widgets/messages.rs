//! Messages on the screen.

use super::text::{Lines, wrapped};
use crate::messages::Message;
use crate::style::faint;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

pub fn lines(message: &Message, is_fresh: bool, width: u16) -> Vec<Line<'static>> {
    let repeats = if message.repeats > 1 { format!(" (×{})", message.repeats) } else { String::new() };
    let text = format!("{}{repeats}", message.text.content);
    wrapped(&if is_fresh { Span::styled(text, message.text.style) } else { faint(text) }, width)
}

/// The latest messages that fit, oldest on top.
pub struct Latest<'a> {
    pub messages: &'a [Message],
    /// Those before this one are faint.
    pub fresh_from: usize,
}

impl<'a> Latest<'a> {
    pub fn fresh(messages: &'a [Message]) -> Self {
        Self { messages, fresh_from: 0 }
    }
}

impl Widget for Latest<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let lines = |(index, message)| lines(message, index >= self.fresh_from, area.width).into_iter().rev();
        let latest: Vec<_> =
            self.messages.iter().enumerate().rev().flat_map(lines).take(area.height.into()).collect();
        Lines::new(latest.into_iter().rev()).render(area, buf);
    }
}
