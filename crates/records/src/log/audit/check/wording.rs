//! An event as the lines that the audit compares.

use crate::log::read::stream::bare;
use crate::log::write::Writer;
use engine::content::registry::Registry;
use engine::game::event::Event;

/// The lines that an event is logged with, but for those that hold a time.
pub fn wording(event: &Event, data: &Registry) -> Vec<String> {
    let text = Writer::untimed(data, event);
    let mut lines = Vec::new();
    let mut start = 0;
    for end in memchr::memchr_iter(b'\n', text.as_bytes()) {
        let line = &text[start..end];
        start = end + 1;
        if !line.is_empty() && !line.starts_with("Game Over @") {
            lines.push(bare(line).into_owned());
        }
    }
    lines
}
