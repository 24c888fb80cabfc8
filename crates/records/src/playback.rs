//! Playing a journal's entries through the rules again.

use super::journal::{Act, Entry, Header, Journal, Mark, Stamp, digest};
use crate::checkpoints::Checkpoints;
use crate::log::began::Began;
use crate::log::scribe::Scribe;
use crate::log::write::Writer;
use crate::slips::Slip;
use engine::content::campaign::Content;
use engine::content::limits::Load;
use engine::game::command::Command;
use engine::game::decisions::decisions;
use engine::game::event::Event;
use engine::game::refusal::Refusal;
use engine::game::state::State;
use engine::game::step::step;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

/// A game with the log that it has produced so far. Live play, resuming and verifying all go through it.
#[derive(Clone, Debug)]
pub struct Playback {
    pub content: Arc<Content>,
    pub state: State,
    /// Its readable lines, without the packed content.
    pub log: String,
    /// How much of the log the latest undo left as it was.
    pub log_kept: usize,
    /// Once the log is longer than this, it gains nothing more.
    most_log_bytes: usize,
    scribe: Scribe,
    /// The surviving line, of which the log tells: the commands that no undo has taken back.
    line: Vec<Given>,
    /// Those of the surviving line, each with the index of its step back.
    slips: Vec<(usize, Slip)>,
    /// Pauses, hints and marks. They did happen, so an undo leaves them.
    asides: Vec<(Act, Stamp)>,
    /// The commands that were taken back, the next first, for as long as no other has been given in their place.
    pub undone: VecDeque<Command>,
    pub allows_undo: bool,
    logs_marks: bool,
    opening_length: usize,
    /// By the number of commands before them. Only a run with undo has any.
    checkpoints: Checkpoints<Checkpoint>,
    /// How many commands and asides it has played, counting each time.
    pub work: usize,
}

#[derive(Clone, Copy, Debug)]
struct Given {
    command: Command,
    stamp: Stamp,
    asides_before: usize,
    /// It gave no event.
    is_quiet: bool,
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
            logs_marks: header.logs_marks,
            opening_length: log.len(),
            checkpoints: Checkpoints::at_most(Load::of(&content).states_to_keep()),
            content,
            state,
            log,
            log_kept: 0,
            most_log_bytes: usize::MAX,
            scribe: Scribe::default(),
            line: Vec::new(),
            slips: Vec::new(),
            asides: Vec::new(),
            undone: VecDeque::new(),
            work: 0,
        }
    }

    /// For when only the states are wanted.
    pub fn without_log(self) -> Self {
        Self { most_log_bytes: 0, ..self }
    }

    /// Those of the surviving line.
    pub fn commands(&self) -> Vec<Command> {
        self.commands_from(0)
    }

    pub fn commands_from(&self, first: usize) -> Vec<Command> {
        self.line[first..].iter().map(|given| given.command).collect()
    }

    pub fn slips(&self) -> impl Iterator<Item = Slip> {
        self.slips.iter().map(|&(_, slip)| slip)
    }

    pub fn command_count(&self) -> usize {
        self.line.len()
    }

    /// The surviving line's first `commands`, and none of its other acts.
    pub fn first(&self, commands: usize) -> impl Iterator<Item = (Act, Stamp)> {
        self.line.iter().take(commands).map(|given| (Act::Command(given.command), given.stamp))
    }

    /// Whether some commands have yet to reach the log.
    pub fn is_log_behind(&self) -> bool {
        self.scribe.holds_commands()
    }

    /// The state before the first command.
    pub fn opening(&self) -> State {
        State::new(&self.content, self.state.seed, &mut Vec::new())
    }

    /// Which commands make up the last decision of the surviving line. It looks no farther back than it must.
    pub fn last_decision(&mut self) -> Option<Range<usize>> {
        for (from, checkpoint) in self.checkpoints.latest_first() {
            let commands = self.commands_from(*from);
            self.work += commands.len();
            let mut found = decisions(&self.content, &checkpoint.state, &commands);
            let Some(last) = found.pop() else { continue };
            // With neither a decision nor a step before it, it may be the end of a walk that began earlier.
            let is_step = |command: &Command| matches!(command, Command::Move(_) | Command::Wait);
            if !found.is_empty() || commands[..last.start].iter().any(is_step) {
                return Some(from + last.start..from + last.end);
            }
        }
        self.work += self.line.len();
        decisions(&self.content, &self.opening(), &self.commands()).pop()
    }

    /// The undone commands as far as the latest undo came from: up to the second decision among them.
    pub fn next_redo(&mut self) -> Vec<Command> {
        let mut length = 2;
        loop {
            let mut commands: Vec<_> = self.undone.iter().take(length).copied().collect();
            self.work += commands.len();
            if let Some(second) = decisions(&self.content, &self.state, &commands).get(1) {
                commands.truncate(second.start);
            }
            if commands.len() < length {
                return commands;
            }
            length *= 2;
        }
    }

    /// Carries out an act, and gives the journal's entry for it. `events` becomes what the act did.
    pub fn record(&mut self, act: Act, stamp: Stamp, events: &mut Vec<Event>) -> Result<Entry, Refusal> {
        events.clear();
        match act {
            Act::Command(command) => {
                self.give(
                    Given { command, stamp, asides_before: self.asides.len(), is_quiet: false },
                    events,
                )?;
                let is_redo = self.undone.pop_front() == Some(command);
                if !is_redo {
                    self.undone.clear();
                }
            }
            Act::Undo(commands) => self.undo(commands)?,
            Act::Suspend | Act::Resume | Act::Hint | Act::Mark(_) => {
                self.allows_undo |= act == Act::Mark(Mark::Practice);
                self.asides.push((act, stamp));
                self.log_asides(self.asides.len() - 1..self.asides.len());
            }
        }
        Ok(Entry { stamp, act, digest: digest(&self.state) })
    }

    fn is_logging(&self) -> bool {
        self.log.len() <= self.most_log_bytes
    }

    fn give(&mut self, given: Given, events: &mut Vec<Event>) -> Result<(), Refusal> {
        let quiet = self.line.last().filter(|last| last.is_quiet);
        let slip =
            quiet.and_then(|last| Slip::of(last.command, given.command, &self.state, &self.content.data));
        step(&mut self.state, &self.content, given.command, events)?;
        self.slips.extend(slip.map(|slip| (self.line.len(), slip)));
        self.work += 1;
        if self.is_logging() {
            self.log += &self.scribe.command(&self.content.data, given.command, events, given.stamp.local());
        }
        self.line.push(Given { is_quiet: events.is_empty(), ..given });
        if self.allows_undo {
            self.checkpoints.offer(self.line.len(), || Checkpoint {
                state: self.state.clone(),
                scribe: self.scribe.clone(),
                log_length: self.log.len(),
            });
        }
        Ok(())
    }

    fn log_asides(&mut self, which: Range<usize>) {
        if !self.is_logging() {
            return;
        }
        let data = &self.content.data;
        let turn = self.state.turn;
        for &(act, stamp) in &self.asides[which] {
            self.work += 1;
            let writer = Writer::new(data, stamp.local());
            let text = match act {
                Act::Suspend => writer.suspended(turn),
                Act::Resume => writer.resumed(turn),
                Act::Hint if data.edition.log_holds_commands && !self.state.is_over() => writer.hinted(turn),
                Act::Mark(mark)
                    if self.logs_marks && Mark::LOGGED.contains(&mark) && !self.state.is_over() =>
                {
                    writer.marked(mark)
                }
                _ => continue,
            };
            self.log += &self.scribe.flush(data);
            self.log += &text;
        }
    }

    fn undo(&mut self, commands: usize) -> Result<(), Refusal> {
        if !self.allows_undo || !(1..=self.line.len()).contains(&commands) {
            return Err(Refusal::NotHere);
        }
        for given in self.line.drain(self.line.len() - commands..).rev() {
            if given.command != Command::GiveUp {
                self.undone.push_front(given.command);
            }
        }
        self.checkpoints.truncate(self.line.len());
        self.play_line_again();
        Ok(())
    }

    /// From the latest checkpoint.
    fn play_line_again(&mut self) {
        let (from, checkpoint) = self.checkpoints.latest_first().next().cloned().unwrap_or_else(|| {
            (
                0,
                Checkpoint {
                    state: self.opening(),
                    scribe: Scribe::default(),
                    log_length: self.opening_length,
                },
            )
        });
        self.state = checkpoint.state;
        self.scribe = checkpoint.scribe;
        self.log.truncate(checkpoint.log_length);
        self.log_kept = checkpoint.log_length;

        let to_play = self.line.split_off(from);
        self.slips.truncate(self.slips.partition_point(|&(at, _)| at < from));
        let mut asides_logged = self.line.last().map_or(0, |given| given.asides_before);
        for given in to_play {
            self.log_asides(asides_logged..given.asides_before);
            asides_logged = given.asides_before;
            self.give(given, &mut Vec::new()).expect("the same commands give the same game");
        }
        self.log_asides(asides_logged..self.asides.len());
    }

    /// Repeats entries until one leads elsewhere than it did when it was recorded, and returns how many did not.
    fn repeat_all(&mut self, entries: &[Entry]) -> usize {
        // Each undo would write the log's end anew, so it is written once, when the surviving line is known.
        let has_undos = entries.iter().any(|entry| matches!(entry.act, Act::Undo(_)));
        let most_log_bytes = self.most_log_bytes;
        if has_undos {
            self.most_log_bytes = 0;
        }
        let mut events = Vec::new();
        let is_sound = |entry: &&Entry| self.record(entry.act, entry.stamp, &mut events) == Ok(**entry);
        let sound = entries.iter().take_while(is_sound).count();
        if has_undos {
            self.most_log_bytes = most_log_bytes;
            self.checkpoints.truncate(0);
            self.play_line_again();
        }
        sound
    }
}

/// A journal with the content that it embeds.
#[derive(Clone, Debug)]
pub struct Recording {
    pub journal: Journal,
    pub content: Arc<Content>,
}

/// As its journal's text.
impl Serialize for Recording {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&self.journal.text().0)
    }
}

impl<'de> Deserialize<'de> for Recording {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Self::parse(String::deserialize(from)?.as_bytes()).map_err(D::Error::custom)
    }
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
        self.play_with_log_of(usize::MAX)
    }

    /// The same for a stranger's run, of which a few commands may ask for gigabytes. `None` if its log is longer.
    pub fn play_within(&mut self, most_log_bytes: usize) -> Option<Playback> {
        Some(self.play_with_log_of(most_log_bytes)).filter(Playback::is_logging)
    }

    fn play_with_log_of(&mut self, most_log_bytes: usize) -> Playback {
        loop {
            let mut playback = Playback { most_log_bytes, ..self.start(&mut Vec::new()) };
            let sound = playback.repeat_all(&self.journal.entries);
            if sound == self.journal.entries.len() {
                return playback;
            }
            self.journal.entries.truncate(sound);
            self.journal.damaged_line = Some(Journal::line_of(sound));
        }
    }
}
