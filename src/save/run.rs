//! The run that is being played.

use super::folder::Folder;
use super::journal::{Act, Chain, Entry, Header, Journal, LATEST_FORMAT, Mark, Stamp, format_for};
use super::playback::{Playback, Recording};
use super::summary::{Summary, first_mark};
use super::writer::RunWriter;
pub use super::writer::SavePaths;
use crate::content::bundle::Bundle;
use crate::content::campaign::Content;
use crate::files::gather::Loaded;
use crate::game::command::Command;
use crate::game::event::Event;
use crate::game::refusal::Refusal;
use crate::game::state::{Outcome, State};
use crate::log::LOG_NAME;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Debug)]
pub struct Run {
    playback: Playback,
    format: u32,
    header: Header,
    entries: Vec<Entry>,
    chain: Chain,
    journal_bytes: u64,
    writer: RunWriter,
}

impl Run {
    /// `events` receives what the start did.
    pub fn start(loaded: Loaded, seed: u64, paths: &SavePaths, events: &mut Vec<Event>) -> Self {
        let header = Header {
            rules: loaded.content.data.edition.number(),
            seed,
            started: Stamp::now(),
            content: loaded.bundle,
        };
        let playback = Playback::start(Arc::new(loaded.content), &header, events);
        Self::in_new_folder(playback, header, Vec::new(), RunWriter::for_new_run(paths))
    }

    /// `playback` has already played `entries`.
    pub(super) fn in_new_folder(
        playback: Playback,
        mut header: Header,
        entries: Vec<Entry>,
        mut writer: RunWriter,
    ) -> Self {
        header.content = header.content.with_relative_names();
        let (mut chain, format) = (Chain::default(), format_for(&header, &entries));
        let mut text = chain.header(&header, format);
        text.extend(entries.iter().map(|entry| chain.entry(entry)));
        let journal_bytes = text.len() as u64;
        writer.write(text, &playback.log);
        Self { playback, format, header, entries, chain, journal_bytes, writer }
    }

    /// `playback` has already played the journal, which `writer` holds open.
    pub(super) fn in_own_folder(playback: Playback, journal: Journal, mut writer: RunWriter) -> Self {
        writer.write(String::new(), &playback.log);
        Self {
            playback,
            format: journal.format,
            header: journal.header,
            entries: journal.entries,
            chain: journal.chain,
            journal_bytes: journal.whole_bytes,
            writer,
        }
    }

    /// An unranked run that takes up a recorded one after the first `commands` of its surviving line.
    pub fn practice(mut recording: Recording, commands: usize, paths: &SavePaths) -> Self {
        let (whole, mut playback) = (recording.play_whole(), recording.start(&mut Vec::new()));
        let acts = whole.first(commands).chain([(Act::Mark(Mark::Practice), Stamp::now())]);
        let entries = acts.flat_map(|(act, stamp)| playback.record(act, stamp, &mut Vec::new())).collect();
        Self::in_new_folder(playback, recording.journal.header, entries, RunWriter::for_new_run(paths))
    }

    pub fn state(&self) -> &State {
        &self.playback.state
    }

    pub fn content(&self) -> &Arc<Content> {
        &self.playback.content
    }

    pub fn bundle(&self) -> &Bundle {
        &self.header.content
    }

    /// Those that no undo has taken back.
    pub fn commands(&self) -> Vec<Command> {
        self.playback.commands()
    }

    /// What a redo would give again, the next first.
    pub fn undone(&self) -> Vec<Command> {
        self.playback.undone.iter().copied().collect()
    }

    pub fn allows_undo(&self) -> bool {
        self.playback.allows_undo
    }

    /// The state before the first command.
    pub fn opening(&self) -> State {
        State::new(self.content(), self.header.seed, &mut Vec::new())
    }

    pub fn summary(&self) -> Summary {
        Summary::of(&self.header, &self.entries, self.content(), self.state(), self.journal_bytes)
    }

    pub fn recording(&self) -> Recording {
        let (format, header, entries) = (self.format, self.header.clone(), self.entries.clone());
        let journal =
            Journal { format, header, entries, chain: self.chain, whole_bytes: 0, damaged_line: None };
        Recording { journal, content: self.content().clone() }
    }

    pub fn unranked_as(&self) -> Option<Mark> {
        first_mark(&self.entries)
    }

    pub fn folder(&self) -> Option<&Folder> {
        self.writer.folder.as_ref()
    }

    /// The log in the run's own folder.
    pub fn kept_log(&self) -> Option<PathBuf> {
        self.folder().map(|folder| folder.0.join(LOG_NAME))
    }

    /// The log in the working directory, or the one given with `--log`, if this run's is there.
    pub fn log_copy(&self) -> Option<&Path> {
        self.writer.has_copy(&self.playback.log).then_some(&self.writer.copy_path)
    }

    pub fn is_logging(&self) -> bool {
        self.writer.is_logging()
    }

    pub fn is_saving(&self) -> bool {
        self.writer.is_saving()
    }

    /// News about files that the player has not been told yet.
    pub fn notices(&mut self) -> &mut Vec<String> {
        &mut self.writer.notices
    }

    /// Carries out a command and writes it down before anything is shown of it. `events` becomes what it did.
    pub fn command(&mut self, command: Command, events: &mut Vec<Event>) -> Result<(), Refusal> {
        let stage = self.state().stage;
        self.record(Act::Command(command), events)?;
        if self.state().is_over() {
            self.checkpoint();
        } else if self.state().stage != stage {
            self.writer.sync();
        }
        Ok(())
    }

    /// Takes back the last `commands`. The journal gains a line, and the logs lose what did not survive.
    pub fn undo(&mut self, commands: usize, paths: &SavePaths) -> Result<(), Refusal> {
        let (was, log) = (self.state().outcome, self.playback.log.clone());
        let entry = self.playback.record(Act::Undo(commands), Stamp::now(), &mut Vec::new())?;
        // A win stays as it is, and an older format has no word for this, so those go on in a copy.
        if was == Outcome::Won || self.format < LATEST_FORMAT {
            let replaced = self.folder().filter(|_| was != Outcome::Won).map(Folder::name);
            let (header, entries) = (self.header.clone(), [&self.entries[..], &[entry]].concat());
            *self =
                Self::in_new_folder(self.playback.clone(), header, entries, RunWriter::for_new_run(paths));
            // Without the note the older run is merely offered again.
            self.folder()
                .zip(replaced)
                .iter()
                .for_each(|(heir, name)| _ = fs::write(heir.recovery_note(), name));
            return Ok(());
        }
        if was != Outcome::Playing {
            // It says that the run is over, and is made again from the journal when it is missed.
            self.folder().iter().for_each(|folder| _ = fs::remove_file(folder.summary()));
        }
        self.writer.shorten_logs(&log, &self.playback.log);
        self.write(entry);
        Ok(())
    }

    /// It counts after the end too, since an undo may follow.
    pub fn note_hint(&mut self) {
        if self.allows_undo() && self.format == LATEST_FORMAT && self.state().outcome != Outcome::Won {
            let _ = self.record(Act::Hint, &mut Vec::new());
        }
        if self.state().is_over() {
            self.checkpoint();
        }
    }

    pub fn mark(&mut self, mark: Mark) {
        if self.unranked_as().is_none() {
            self.note(Act::Mark(mark));
        }
    }

    /// The player stops for now.
    pub fn suspend(&mut self) {
        self.note(Act::Suspend);
        self.checkpoint();
    }

    pub(super) fn note(&mut self, act: Act) {
        if !self.state().is_over() {
            // Only a command can be refused.
            let _ = self.record(act, &mut Vec::new());
        }
    }

    fn record(&mut self, act: Act, events: &mut Vec<Event>) -> Result<(), Refusal> {
        self.playback.record(act, Stamp::now(), events).map(|entry| self.write(entry))
    }

    fn write(&mut self, entry: Entry) {
        let line = self.chain.entry(&entry);
        self.entries.push(entry);
        self.journal_bytes += line.len() as u64;
        self.writer.write(line, &self.playback.log);
    }

    /// Syncs the journal and writes the summary. That follows from the journal, so failing to is no loss.
    /// A run whose log lacks its latest commands is suspended, which writes them.
    pub fn checkpoint(&mut self) {
        if self.playback.is_log_behind() {
            self.note(Act::Suspend);
        }
        self.writer.write(String::new(), &self.playback.log);
        let Some(folder) = self.folder().filter(|_| self.is_saving()) else { return };
        self.writer.sync();
        let _ = self.summary().write(folder);
    }
}
