//! The log of a whole run. Where the edition logs commands, they are held back until there is something to tell.

use super::began::{BEGAN, Began};
use super::commands::{Commands, PLAYED};
use super::write::Writer;
use chrono::NaiveDateTime;
use engine::content::campaign::Content;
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
    pub fn opening(content: &Content, seed: u64, events: &[Event], time: NaiveDateTime) -> String {
        let writer = || Writer::new(&content.data, time);
        let (start, rest) = events.split_at(events.len().min(1));
        let began = match content.data.edition.log_holds_commands {
            true => writer().line(BEGAN, &Began::of(content, seed).write()),
            false => String::new(),
        };
        writer().events(start) + &began + &writer().events(rest)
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
        match std::mem::take(&mut self.held) {
            held if held.is_empty() => String::new(),
            held => Writer::new(data, self.latest).line(PLAYED, &held.write()),
        }
    }
}
