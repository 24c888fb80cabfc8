//! The log of a whole run. Where the edition logs commands, they are held back until there is something to tell.

use super::began::{BEGAN, Began};
use super::commands::{Commands, PLAYED};
use super::write::Writer;
use chrono::NaiveDateTime;
use engine::content::registry::Registry;
use engine::game::command::Command;
use engine::game::event::Event;

/// Each method returns the text that the log gains.
#[derive(Clone, Debug, Default)]
pub struct Scribe {
    held: Commands,
    /// When the last of them was given. Their line has this time, so that a pause never counts as play.
    latest: NaiveDateTime,
}

impl Scribe {
    /// `events` are those of a new state.
    pub fn opening(data: &Registry, began: &Began, events: &[Event], time: NaiveDateTime) -> String {
        let writer = || Writer::new(data, time);
        let (start, rest) = events.split_at(events.len().min(1));
        let mut text = writer().events(start);
        if data.edition.log_holds_commands {
            text += &writer().line(BEGAN, &began.write());
        }
        text + &writer().events(rest)
    }

    pub fn command(
        &mut self,
        data: &Registry,
        command: Command,
        events: &[Event],
        time: NaiveDateTime,
    ) -> String {
        let told = Writer::new(data, time).events(events);
        if !data.edition.log_holds_commands {
            return told;
        }
        self.held.push(command);
        self.latest = time;
        if told.is_empty() && !self.held.is_full() { told } else { self.flush(data) + &told }
    }

    pub fn holds_commands(&self) -> bool {
        !self.held.is_empty()
    }

    pub fn flush(&mut self, data: &Registry) -> String {
        if self.held.is_empty() {
            return String::new();
        }
        let commands = std::mem::take(&mut self.held);
        Writer::new(data, self.latest).line(PLAYED, &commands.write())
    }
}
