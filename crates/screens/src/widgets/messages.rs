//! Messages on the screen.

use super::text::{Lines, wrapped};
use crate::messages::Message;
use crate::style::faint;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

pub fn lines(message: &Message, is_fresh: bool, width: u16) -> Vec<Line<'static>> {
    let mut text = message.text.content.to_string();
    if message.repeats > 1 {
        text += &format!(" (×{})", message.repeats);
    }
    let span = if is_fresh { Span::styled(text, message.text.style) } else { faint(text) };
    wrapped(&span, width)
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
        let height = usize::from(area.height);
        let mut bottom_up = Vec::new();
        for (index, message) in self.messages.iter().enumerate().rev() {
            if bottom_up.len() >= height {
                break;
            }
            bottom_up.extend(lines(message, index >= self.fresh_from, area.width).into_iter().rev());
        }
        bottom_up.truncate(height);
        Lines::new(bottom_up.into_iter().rev()).render(area, buf);
    }
}
