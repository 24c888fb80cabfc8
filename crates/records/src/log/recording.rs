//! Making a recording from a log alone, which holds every command and may carry its content.

use super::began::{BEGAN, Began};
use super::commands::{Commands, PLAYED};
use super::packed::Carried;
use super::read::line::Line;
use super::read::parse::{self, Reading, details_of};
use super::read::stream::each_line_of;
use crate::journal::{Act, Header, Journal, Stamp};
use crate::origin::Origin;
use crate::playback::{Playback, Recording};
use chrono::NaiveDateTime;
use std::sync::Arc;

/// A short line can ask for a thousand commands.
const MOST_ACTS: usize = 1_000_000;

impl Recording {
    /// It ends before the first command that the rules refuse. The error goes on from the name of the file.
    pub fn of_log(log: &str) -> Result<Self, &'static str> {
        let mut script = Script::default();
        each_line_of(log, |line| script.read(line.text));
        let [started] = script.starts[..] else { return Err("does not hold exactly one game") };
        let loaded = match Carried::by(log) {
            Carried::Content(loaded) => *loaded,
            Carried::Damaged => return Err("has packed content that is cut or damaged"),
            Carried::Nothing => return Err("does not carry its content"),
        };
        let seed = script.seed.ok_or("has no readable \"Began Campaign\" line")?;
        let header = Header {
            rules: loaded.content.data.edition.number(),
            seed,
            started,
            origin: Some(Origin { puzzle: None, packed: true, modified: None }),
            logs_marks: true,
            content: loaded.bundle,
        };
        let content = Arc::new(loaded.content);
        let mut playback = Playback::start(content.clone(), &header, &mut Vec::new()).without_log();
        let record = |(act, stamp)| playback.record(act, stamp, &mut Vec::new()).ok();
        let entries = script.acts.into_iter().map_while(record).collect();
        Ok(Self { journal: Journal::in_memory(header, entries), content })
    }
}

/// What the player did, and when.
#[derive(Default)]
struct Script {
    starts: Vec<Stamp>,
    seed: Option<u64>,
    now: Stamp,
    acts: Vec<(Act, Stamp)>,
}

impl Script {
    fn read(&mut self, text: &str) {
        if let Some((_, Some(time))) = parse::start(text) {
            self.starts.push(stamp(time));
        } else if let Some(began) = details_of(text, BEGAN).and_then(Began::read) {
            self.seed = Some(began.seed);
        } else if let Some(commands) = details_of(text, PLAYED).and_then(Commands::read) {
            for command in commands.each() {
                self.add(Act::Command(command));
            }
        } else if let Reading::Sure(line) = parse::read_with_commands(text, &|_| true) {
            match line {
                Line::Time(time) => self.now = stamp(time),
                Line::Suspended => self.add(Act::Suspend),
                Line::Resumed => self.add(Act::Resume),
                Line::Marked(mark) => self.add(Act::Mark(mark)),
                Line::Hinted => self.add(Act::Hint),
                _ => {}
            }
        }
    }

    fn add(&mut self, act: Act) {
        if self.acts.len() < MOST_ACTS {
            self.acts.push((act, self.now));
        }
    }
}

/// A log does not give its offset from UTC.
fn stamp(time: NaiveDateTime) -> Stamp {
    Stamp { unix: time.and_utc().timestamp(), offset: 0 }
}
