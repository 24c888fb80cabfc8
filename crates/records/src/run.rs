//! The run that is being played.

use crate::cache;
use crate::journal::{Act, Chain, Entry, FORMAT_WITH_UNDO, Header, Journal, Mark};
use crate::playback::{Playback, Recording};
use crate::store::{LogText, Note, Places, RunName, RunStore, RunWriter};
use crate::summary::Summary;
use engine::content::bundle::Bundle;
use engine::content::campaign::Content;
use engine::content::loaded::Loaded;
use engine::game::command::Command;
use engine::game::event::Event;
use engine::game::refusal::Refusal;
use engine::game::state::{Outcome, State};
use std::ops::Range;
use std::sync::Arc;

/// A run is held in memory, so past either of these it takes no command but giving up.
const MOST_ENTRIES: usize = 2_000_000;
pub const MOST_LOG_BYTES: usize = 100_000_000;

#[derive(Debug)]
pub struct Run {
    playback: Playback,
    format: u32,
    header: Header,
    packed_content: String,
    entries: Vec<Entry>,
    chain: Chain,
    journal_bytes: u64,
    /// It was resumed after its end. The log takes no line then, so it is told once that end is undone.
    owes_resume: bool,
    store: Arc<dyn RunStore>,
    writer: Box<dyn RunWriter>,
}

impl Run {
    /// `is_own_descent` vouches that it is what this release makes for the seed. `events` receives what the start did.
    pub fn start(
        loaded: Loaded,
        seed: u64,
        is_own_descent: bool,
        store: Arc<dyn RunStore>,
        events: &mut Vec<Event>,
    ) -> Self {
        let mut header = Header::new(&loaded, seed, store.now());
        if is_own_descent && let Some(origin) = &mut header.origin {
            origin.modified = Some(false);
        }
        let playback = Playback::start(Arc::new(loaded.content), &header, events);
        Self::create(playback, header, Vec::new(), store, None)
    }

    /// `playback` has already played `entries`.
    pub(crate) fn create(
        playback: Playback,
        header: Header,
        entries: Vec<Entry>,
        store: Arc<dyn RunStore>,
        heir_of: Option<&RunName>,
    ) -> Self {
        let journal = Journal::in_memory(header, entries);
        let (text, chain) = journal.text();
        let writer = store.create(heir_of);
        let mut run = Self::of(playback, Journal { chain, ..journal }, store, writer);
        run.save(text);
        run
    }

    /// `playback` has already played the journal, which `writer` holds open.
    pub(crate) fn reopen(
        playback: Playback,
        journal: Journal,
        store: Arc<dyn RunStore>,
        writer: Box<dyn RunWriter>,
    ) -> Self {
        let mut run = Self::of(playback, journal, store, writer);
        run.save(String::new());
        run
    }

    fn of(
        playback: Playback,
        journal: Journal,
        store: Arc<dyn RunStore>,
        writer: Box<dyn RunWriter>,
    ) -> Self {
        Self {
            playback,
            format: journal.format,
            packed_content: journal.header.packed_content(),
            header: journal.header,
            entries: journal.entries,
            chain: journal.chain,
            journal_bytes: journal.whole_bytes,
            owes_resume: false,
            store,
            writer,
        }
    }

    /// An unranked run that takes up a recorded one after the first `commands` of its surviving line.
    pub fn practice(mut recording: Recording, commands: usize, store: Arc<dyn RunStore>) -> Self {
        let mut acts: Vec<_> = recording.play_whole().first(commands).collect();
        acts.push((Act::Mark(Mark::Practice), store.now()));
        if is_scripted(&recording.journal.entries) {
            acts.push((Act::Mark(Mark::Scripted), store.now()));
        }
        recording.journal.header.logs_marks = true;
        let mut playback = recording.start(&mut Vec::new());
        let record = |(act, stamp)| playback.record(act, stamp, &mut Vec::new()).ok();
        let entries = acts.into_iter().filter_map(record).collect();
        let mut header = recording.journal.header;
        header.content = header.content.with_relative_names();
        Self::create(playback, header, entries, store, None)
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

    pub fn command_count(&self) -> usize {
        self.playback.command_count()
    }

    pub fn commands_from(&self, first: usize) -> Vec<Command> {
        self.playback.commands_from(first)
    }

    /// The commands of the decision that an undo would take back.
    pub fn last_decision(&mut self) -> Option<Range<usize>> {
        self.playback.last_decision()
    }

    /// What a redo would give again.
    pub fn next_redo(&mut self) -> Vec<Command> {
        self.playback.next_redo()
    }

    /// As [`Playback::work`].
    pub fn work(&self) -> usize {
        self.playback.work
    }

    pub fn allows_undo(&self) -> bool {
        self.playback.allows_undo
    }

    /// The state before the first command.
    pub fn opening(&self) -> State {
        self.playback.opening()
    }

    pub fn summary(&self) -> Summary {
        Summary::of(&self.header, &self.entries, self.content(), self.state(), self.journal_bytes)
    }

    pub fn recording(&self) -> Recording {
        let journal = Journal::in_memory(self.header.clone(), self.entries.clone());
        Recording { journal, content: self.content().clone() }
    }

    pub fn unranked_as(&self) -> Option<Mark> {
        Mark::of(&self.header, &self.entries)
    }

    /// As [`Header::is_modified`].
    pub fn is_modified(&self) -> Option<bool> {
        self.header.is_modified()
    }

    /// `None` while the store has been unable to create it.
    pub fn name(&self) -> Option<RunName> {
        self.writer.name()
    }

    pub fn places(&self) -> Places {
        self.writer.places(LogText { lines: &self.playback.log, packed: &self.packed_content })
    }

    pub fn is_logging(&self) -> bool {
        self.writer.is_logging()
    }

    pub fn is_saving(&self) -> bool {
        self.writer.is_saving()
    }

    /// News about files that the player has not been told yet.
    pub fn notices(&mut self) -> &mut Vec<String> {
        self.writer.notices()
    }

    /// Carries out a command and writes it down before anything is shown of it. `events` becomes what it did.
    pub fn command(&mut self, command: Command, events: &mut Vec<Event>) -> Result<(), Refusal> {
        let is_full = self.entries.len() >= MOST_ENTRIES || self.playback.log.len() >= MOST_LOG_BYTES;
        if is_full && command != Command::GiveUp {
            return Err(Refusal::RunTooLong);
        }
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
    pub fn undo(&mut self, commands: usize) -> Result<(), Refusal> {
        let was = self.state().outcome;
        let entry = self.playback.record(Act::Undo(commands), self.store.now(), &mut Vec::new())?;
        // A win stays as it is, and an older format has no word for this, so those go on in a copy.
        if was == Outcome::Won || self.format < FORMAT_WITH_UNDO {
            let older = self.name();
            let entries = [&self.entries[..], &[entry]].concat();
            *self =
                Self::create(self.playback.clone(), self.header.clone(), entries, self.store.clone(), None);
            if was != Outcome::Won
                && let Some(older) = older
            {
                self.take_over_from(&older);
            }
            return Ok(());
        }
        self.writer.shorten_logs(self.playback.log_kept);
        self.write(entry);
        if std::mem::take(&mut self.owes_resume) {
            self.note(Act::Resume);
        }
        Ok(())
    }

    /// It counts after the end too, since an undo may follow.
    pub fn note_hint(&mut self) {
        if self.allows_undo() && self.format >= FORMAT_WITH_UNDO && self.state().outcome != Outcome::Won {
            let _ = self.record(Act::Hint, &mut Vec::new());
        }
        if self.state().is_over() {
            self.checkpoint();
        }
    }

    /// It counts after the end too, since an undo may follow.
    pub fn mark(&mut self, mark: Mark) {
        let is_news = match self.unranked_as() {
            None => true,
            // A grader has to see that a script played, whatever else is so.
            Some(_) if mark == Mark::Scripted => !is_scripted(&self.entries),
            Some(known) => (known.is_earned() || known == Mark::Modified) && !mark.is_earned(),
        };
        if is_news {
            let _ = self.record(Act::Mark(mark), &mut Vec::new());
        }
    }

    pub(crate) fn note_resuming(&mut self) {
        self.owes_resume = self.state().is_over();
        self.note(Act::Resume);
    }

    /// The player stops for now.
    pub fn suspend(&mut self) {
        self.note(Act::Suspend);
        self.checkpoint();
    }

    fn note(&mut self, act: Act) {
        if !self.state().is_over() {
            // Only a command can be refused.
            let _ = self.record(act, &mut Vec::new());
        }
    }

    fn record(&mut self, act: Act, events: &mut Vec<Event>) -> Result<(), Refusal> {
        let entry = self.playback.record(act, self.store.now(), events)?;
        self.write(entry);
        Ok(())
    }

    fn write(&mut self, entry: Entry) {
        let line = self.chain.entry(&entry);
        self.entries.push(entry);
        self.save(line);
    }

    /// Adds to the journal, and brings the logs up to date.
    fn save(&mut self, journal_text: String) {
        self.journal_bytes += journal_text.len() as u64;
        self.writer.write(journal_text, LogText { lines: &self.playback.log, packed: &self.packed_content });
    }

    /// Syncs the journal and writes the summary. That follows from the journal, so failing to is no loss.
    /// A run whose log lacks its latest commands is suspended, which writes them.
    pub fn checkpoint(&mut self) {
        if self.playback.is_log_behind() {
            self.note(Act::Suspend);
        }
        self.save(String::new());
        self.writer.close_logs();
        if self.is_saving()
            && let Some(name) = self.name()
        {
            self.writer.sync();
            cache::keep_summary(&*self.store, &name, self.summary());
        }
    }

    /// Takes the older run out of the lists. If this fails, that one is merely offered again.
    pub(crate) fn take_over_from(&self, older: &RunName) {
        if let Some(name) = self.name() {
            self.store.set_note(&name, Note::RecoveredFrom, &older.to_string());
        }
    }
}

fn is_scripted(entries: &[Entry]) -> bool {
    entries.iter().any(|entry| entry.act == Act::Mark(Mark::Scripted))
}
