//! Playing a journal's entries through the rules again.

use super::journal::{Act, Entry, Header, Journal, Mark, Stamp, digest};
use crate::log::began::Began;
use crate::log::scribe::Scribe;
use crate::log::write::Writer;
use engine::content::campaign::Content;
use engine::game::command::Command;
use engine::game::event::Event;
use engine::game::refusal::Refusal;
use engine::game::state::State;
use engine::game::step::step;
use std::collections::VecDeque;
use std::sync::Arc;

/// An undo plays again from a checkpoint. They are so many acts apart.
const STRIDE: usize = 256;

/// A game with the log that it has produced so far. Live play, resuming and verifying all go through it.
#[derive(Clone, Debug)]
pub struct Playback {
    pub content: Arc<Content>,
    pub state: State,
    /// Its readable lines, without the packed content.
    pub log: String,
    scribe: Scribe,
    /// The surviving line, of which the log tells: every act but undos and the commands that they took back.
    line: Vec<(Act, Stamp)>,
    /// The commands that were taken back, the next first, for as long as no other has been given in their place.
    pub undone: VecDeque<Command>,
    pub allows_undo: bool,
    opening_length: usize,
    /// One after each [`STRIDE`] of the line. Only an undo makes them.
    checkpoints: Vec<Checkpoint>,
}

#[derive(Clone, Debug)]
struct Checkpoint {
    state: State,
    scribe: Scribe,
    log_length: usize,
}

impl Playback {
    pub fn start(content: Arc<Content>, header: &Header, events: &mut Vec<Event>) -> Self {
        let state = State::new(&content, header.seed, events);
        let began = Began { digest: header.logged_digest(&content), ..Began::of(&content, header.seed) };
        let log = Scribe::opening(&content.data, &began, events, header.started.local());
        Self {
            allows_undo: content.about.undo,
            opening_length: log.len(),
            content,
            state,
            log,
            scribe: Scribe::default(),
            line: Vec::new(),
            undone: VecDeque::new(),
            checkpoints: Vec::new(),
        }
    }

    /// Those of the surviving line.
    pub fn commands(&self) -> Vec<Command> {
        self.line.iter().filter_map(|(act, _)| act.command()).collect()
    }

    /// The surviving line's first `commands`, and none of its other acts.
    pub fn first(&self, commands: usize) -> impl Iterator<Item = (Act, Stamp)> {
        self.line.iter().copied().filter(|(act, _)| act.command().is_some()).take(commands)
    }

    /// Whether some commands have yet to reach the log.
    pub fn is_log_behind(&self) -> bool {
        self.scribe.holds_commands()
    }

    /// Carries out an act, and gives the journal's entry for it. `events` becomes what the act did.
    pub fn record(&mut self, act: Act, stamp: Stamp, events: &mut Vec<Event>) -> Result<Entry, Refusal> {
        self.play(act, stamp, events)?;
        if let Act::Command(command) = act {
            let is_redo = self.undone.pop_front() == Some(command);
            if !is_redo {
                self.undone.clear();
            }
        }
        Ok(Entry { stamp, act, digest: digest(&self.state) })
    }

    fn play(&mut self, act: Act, stamp: Stamp, events: &mut Vec<Event>) -> Result<(), Refusal> {
        let data = &self.content.data;
        let time = stamp.local();
        let turn = self.state.turn;
        events.clear();
        self.log += &match act {
            Act::Command(command) => {
                step(&mut self.state, &self.content, command, events)?;
                self.scribe.command(data, command, events, time)
            }
            Act::Suspend => self.scribe.flush(data) + &Writer::new(data, time).suspended(turn),
            Act::Resume => self.scribe.flush(data) + &Writer::new(data, time).resumed(turn),
            Act::Hint if data.edition.log_holds_commands && !self.state.is_over() => {
                self.scribe.flush(data) + &Writer::new(data, time).hinted(turn)
            }
            Act::Hint | Act::Mark(_) => String::new(),
            Act::Undo(commands) => return self.undo(commands).ok_or(Refusal::NotHere),
        };
        self.allows_undo |= act == Act::Mark(Mark::Practice);
        self.line.push((act, stamp));
        Ok(())
    }

    /// Pauses and hints did happen, so they stay in the line.
    fn undo(&mut self, commands: usize) -> Option<()> {
        if !self.allows_undo {
            return None;
        }
        let mut places = (0..self.line.len()).rev().filter(|&at| self.line[at].0.command().is_some());
        let cut = places.nth(commands.checked_sub(1)?)?;
        let mut other_acts = self.line.split_off(cut);
        for command in other_acts.iter().rev().filter_map(|(act, _)| act.command()) {
            if command != Command::GiveUp {
                self.undone.push_front(command);
            }
        }
        other_acts.retain(|(act, _)| act.command().is_none());

        self.checkpoints.truncate(cut / STRIDE);
        let checkpoint = self.checkpoints.last().cloned().unwrap_or_else(|| Checkpoint {
            state: State::new(&self.content, self.state.seed, &mut Vec::new()),
            scribe: Scribe::default(),
            log_length: self.opening_length,
        });
        self.state = checkpoint.state;
        self.scribe = checkpoint.scribe;
        self.log.truncate(checkpoint.log_length);

        let mut to_play = self.line.split_off(self.checkpoints.len() * STRIDE);
        to_play.append(&mut other_acts);
        for (act, stamp) in to_play {
            self.play(act, stamp, &mut Vec::new()).ok()?;
            if self.line.len().is_multiple_of(STRIDE) {
                self.checkpoints.push(Checkpoint {
                    state: self.state.clone(),
                    scribe: self.scribe.clone(),
                    log_length: self.log.len(),
                });
            }
        }
        Some(())
    }

    /// False if the entry does not lead where it led when it was recorded.
    pub fn repeat(&mut self, entry: &Entry, events: &mut Vec<Event>) -> bool {
        self.record(entry.act, entry.stamp, events) == Ok(*entry)
    }

    /// Repeats entries until one leads elsewhere, and returns how many did not.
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
    /// The error goes on from the name of the file.
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        let journal = Journal::parse(bytes).map_err(|problem| problem.to_string())?;
        let content = Content::load(&journal.header.content).map_err(|errors| {
            let first = errors.first().map(|error| error.headline()).unwrap_or_default();
            format!("holds a dungeon that does not load: {first}")
        })?;
        Ok(Self { journal, content: Arc::new(content) })
    }

    pub fn start(&self, events: &mut Vec<Event>) -> Playback {
        Playback::start(self.content.clone(), &self.journal.header, events)
    }

    /// Plays it from the start. An entry that leads elsewhere counts as damage, and is cut off with all after it.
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
