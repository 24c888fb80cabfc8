//! The run that is being played.

use super::folder::Folder;
use super::journal::{Act, Chain, Entry, Header, Journal, Mark, Stamp, digest};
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
use crate::game::state::State;
use crate::log::LOG_NAME;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Debug)]
pub struct Run {
    playback: Playback,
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
        let mut chain = Chain::default();
        let mut text = chain.header(&header);
        text.extend(entries.iter().map(|entry| chain.entry(entry)));
        let journal_bytes = text.len() as u64;
        writer.write(text, &playback.log);
        Self { playback, header, entries, chain, journal_bytes, writer }
    }

    /// `playback` has already played the journal, which `writer` holds open.
    pub(super) fn in_own_folder(playback: Playback, journal: Journal, mut writer: RunWriter) -> Self {
        writer.write(String::new(), &playback.log);
        Self {
            playback,
            header: journal.header,
            entries: journal.entries,
            chain: journal.chain,
            journal_bytes: journal.whole_bytes,
            writer,
        }
    }

    /// An unranked run that takes up this one after its first `commands`.
    pub fn practice(&self, commands: usize, paths: &SavePaths) -> Self {
        let is_command = |entry: &&Entry| matches!(entry.act, Act::Command(_));
        let entries: Vec<_> = self.entries.iter().filter(is_command).take(commands).copied().collect();
        let mut playback = Playback::start(self.content().clone(), &self.header, &mut Vec::new());
        playback.repeat_all(&entries);
        let mut run =
            Self::in_new_folder(playback, self.header.clone(), entries, RunWriter::for_new_run(paths));
        run.mark(Mark::Practice);
        run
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

    pub fn commands(&self) -> Vec<Command> {
        self.entries
            .iter()
            .filter_map(|entry| if let Act::Command(it) = entry.act { Some(it) } else { None })
            .collect()
    }

    pub fn recording(&self) -> Recording {
        let (header, entries) = (self.header.clone(), self.entries.clone());
        let journal = Journal { header, entries, chain: self.chain, whole_bytes: 0, damaged_line: None };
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
        let stamp = Stamp::now();
        self.playback.apply(act, stamp, events)?;
        let entry = Entry { stamp, act, digest: digest(self.state()) };
        let line = self.chain.entry(&entry);
        self.entries.push(entry);
        self.journal_bytes += line.len() as u64;
        self.writer.write(line, &self.playback.log);
        Ok(())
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
        let _ = Summary::of(&self.header, &self.entries, self.content(), self.state(), self.journal_bytes)
            .write(folder);
    }
}
