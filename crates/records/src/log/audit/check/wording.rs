//! An event as the lines that the audit compares.

use crate::log::read::stream::bare;
use crate::log::write::Writer;
use engine::content::registry::Registry;
use engine::game::event::Event;

/// The lines that an event is logged with, but for those that hold a time.
pub fn wording(event: &Event, data: &Registry) -> Vec<String> {
    let (text, mut start, mut lines) = (Writer::untimed(data, event), 0, Vec::new());
    for end in memchr::memchr_iter(b'\n', text.as_bytes()) {
        let line = &text[std::mem::replace(&mut start, end + 1)..end];
        if !line.is_empty() && !line.starts_with("Game Over @") {
            lines.push(bare(line).into_owned());
        }
    }
    lines
}
