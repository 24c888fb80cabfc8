//! Playing a journal's entries through the rules again.

use super::journal::{Act, Entry, Header, Journal, Stamp, digest};
use crate::content::campaign::Content;
use crate::files::read::cause;
use crate::game::event::Event;
use crate::game::refusal::Refusal;
use crate::game::state::State;
use crate::game::step::step;
use crate::log::scribe::Scribe;
use crate::log::write::Writer;
use std::path::Path;
use std::sync::Arc;

/// A game with the log that it has produced so far. Live play, resuming and verifying all go through it.
#[derive(Clone, Debug)]
pub struct Playback {
    pub content: Arc<Content>,
    pub state: State,
    pub log: String,
    scribe: Scribe,
}

impl Playback {
    pub fn start(content: Arc<Content>, header: &Header, events: &mut Vec<Event>) -> Self {
        let state = State::new(&content, header.seed, events);
        let log = Scribe::opening(&content, header.seed, events, header.started.local());
        Self { content, state, log, scribe: Scribe::default() }
    }

    /// Whether some commands have yet to reach the log.
    pub fn is_log_behind(&self) -> bool {
        self.scribe.holds_commands()
    }

    /// `events` becomes what the act did.
    pub fn apply(&mut self, act: Act, stamp: Stamp, events: &mut Vec<Event>) -> Result<(), Refusal> {
        let (data, time) = (&self.content.data, stamp.local());
        events.clear();
        self.log += &match act {
            Act::Command(command) => {
                step(&mut self.state, &self.content, command, events)?;
                self.scribe.command(data, command, events, time)
            }
            Act::Suspend => self.scribe.flush(data) + &Writer::new(data, time).suspended(self.state.turn),
            Act::Resume => self.scribe.flush(data) + &Writer::new(data, time).resumed(self.state.turn),
            Act::Mark(_) => String::new(),
        };
        Ok(())
    }

    /// False if the entry does not lead where it led when it was recorded.
    pub fn repeat(&mut self, entry: &Entry, events: &mut Vec<Event>) -> bool {
        self.apply(entry.act, entry.stamp, events).is_ok() && digest(&self.state) == entry.digest
    }

    /// Repeats entries until one goes astray, and returns how many did not.
    pub fn repeat_all(&mut self, entries: &[Entry]) -> usize {
        let mut events = Vec::new();
        entries.iter().take_while(|entry| self.repeat(entry, &mut events)).count()
    }
}

/// A journal with the content that it embeds.
#[derive(Clone, Debug)]
pub struct Recording {
    pub journal: Journal,
    pub content: Arc<Content>,
}

impl Recording {
    /// The error names the file and the cause.
    pub fn read(path: &Path) -> Result<Self, String> {
        let about = |problem: &dyn std::fmt::Display| format!("{} {problem}", path.display());
        let unreadable = |error| about(&format!("cannot be read: {}", cause(&error)));
        if !path.metadata().map_err(unreadable)?.is_file() {
            return Err(about(&"is not an ordinary file"));
        }
        let journal =
            Journal::parse(&std::fs::read(path).map_err(unreadable)?).map_err(|problem| about(&problem))?;
        let content = Content::load(&journal.header.content).map_err(|errors| {
            let first = errors.first().map(|error| error.headline()).unwrap_or_default();
            about(&format!("holds a dungeon that does not load: {first}"))
        })?;
        Ok(Self { journal, content: Arc::new(content) })
    }

    pub fn start(&self, events: &mut Vec<Event>) -> Playback {
        Playback::start(self.content.clone(), &self.journal.header, events)
    }

    /// Plays it from the start. An entry that goes astray counts as damage, and is cut off with all after it.
    pub fn play_whole(&mut self) -> Playback {
        let mut playback = self.start(&mut Vec::new());
        let sound = playback.repeat_all(&self.journal.entries);
        if sound == self.journal.entries.len() {
            return playback;
        }
        self.journal.entries.truncate(sound);
        self.journal.damaged_line = Some(Journal::line_of(sound));
        self.play_whole()
    }
}
