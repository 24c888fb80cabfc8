//! A store that keeps runs only while the program lasts: for play that must leave no trace, and for tests.

use crate::journal::Stamp;
use crate::log::LOG_NAME;
use crate::playback::Recording;
use crate::store::{LogText, Note, Places, RunName, RunStore, RunWriter};
use std::collections::BTreeMap;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

#[derive(Debug, Default)]
struct Stored {
    journal: String,
    notes: BTreeMap<Note, String>,
    is_claimed: bool,
}

/// The run that was claimed last is the last in the list.
type Runs = Vec<(RunName, Stored)>;

/// It keeps no logs, since they follow from the journals. A clone shares the runs.
#[derive(Clone, Debug, Default)]
pub struct MemoryStore {
    /// Its clock stands still.
    now: Stamp,
    runs: Arc<Mutex<Runs>>,
}

impl MemoryStore {
    pub fn at(now: Stamp) -> Self {
        Self { now, ..Self::default() }
    }

    fn lock(&self) -> MutexGuard<'_, Runs> {
        self.runs.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn with<T>(&self, run: &RunName, work: impl FnOnce(&mut Stored) -> T) -> Option<T> {
        self.lock().iter_mut().find(|(name, _)| name == run).map(|(_, stored)| work(stored))
    }

    fn writer(&self, name: RunName) -> Box<dyn RunWriter> {
        Box::new(MemoryWriter { store: self.clone(), name, notices: Vec::new() })
    }
}

impl RunStore for MemoryStore {
    fn now(&self) -> Stamp {
        self.now
    }

    fn runs(&self) -> Vec<RunName> {
        self.lock().iter().rev().map(|(name, _)| name.clone()).collect()
    }

    fn journal_place(&self, run: &RunName) -> String {
        run.to_string()
    }

    fn journal_length(&self, run: &RunName) -> Option<u64> {
        self.with(run, |stored| stored.journal.len() as u64)
    }

    fn files_stamp(&self, run: &RunName) -> u32 {
        self.files_checksum(run)
    }

    fn files_checksum(&self, run: &RunName) -> u32 {
        self.with(run, |stored| crc32fast::hash(stored.journal.as_bytes())).unwrap_or(0)
    }

    fn recording(&self, run: &RunName) -> Result<Recording, String> {
        let journal = self.with(run, |stored| stored.journal.clone()).unwrap_or_default();
        Recording::parse(journal.as_bytes()).map_err(|problem| format!("{run} {problem}"))
    }

    fn note(&self, run: &RunName, note: Note) -> Option<String> {
        self.with(run, |stored| stored.notes.get(&note).cloned())?
    }

    fn set_note(&self, run: &RunName, note: Note, text: &str) {
        self.with(run, |stored| stored.notes.insert(note, text.into()));
    }

    fn restore_log(&self, _: &RunName, _: LogText) {}

    fn create(&self, _: Option<&RunName>) -> Box<dyn RunWriter> {
        let mut runs = self.lock();
        let name = RunName(format!("run-{}", runs.len() + 1).into());
        runs.push((name.clone(), Stored { is_claimed: true, ..Stored::default() }));
        self.writer(name)
    }

    fn claim(&self, run: &RunName) -> io::Result<Box<dyn RunWriter>> {
        let mut runs = self.lock();
        let index = runs.iter().position(|(name, _)| name == run).ok_or(io::ErrorKind::NotFound)?;
        if runs[index].1.is_claimed {
            return Err(io::ErrorKind::WouldBlock.into());
        }
        runs[index].1.is_claimed = true;
        runs[index..].rotate_left(1);
        Ok(self.writer(run.clone()))
    }
}

#[derive(Debug)]
struct MemoryWriter {
    store: MemoryStore,
    name: RunName,
    notices: Vec<String>,
}

impl RunWriter for MemoryWriter {
    fn name(&self) -> Option<RunName> {
        Some(self.name.clone())
    }

    fn write(&mut self, journal_text: String, _: LogText) {
        self.store.with(&self.name, |stored| stored.journal += &journal_text);
    }

    fn cut_journal(&mut self, length: u64) -> io::Result<()> {
        self.store.with(&self.name, |stored| stored.journal.truncate(length as usize));
        Ok(())
    }

    fn shorten_logs(&mut self, _: usize) {}

    fn close_logs(&mut self) {}

    fn sync(&self) {}

    fn is_saving(&self) -> bool {
        true
    }

    fn is_logging(&self) -> bool {
        true
    }

    fn places(&self, _: LogText) -> Places {
        let kept_log = format!("{}/{LOG_NAME}", self.name);
        Places { run: Some(self.name.to_string()), kept_log: Some(kept_log), log_copy: None }
    }

    fn notices(&mut self) -> &mut Vec<String> {
        &mut self.notices
    }
}

impl Drop for MemoryWriter {
    fn drop(&mut self) {
        self.store.with(&self.name, |stored| stored.is_claimed = false);
    }
}
