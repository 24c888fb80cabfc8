//! A store whose files are texts in memory, laid out as they are on disk.
//!
//! Left alone it leaves no trace, as tests and the check of a solution need. A browser fills it from its own storage,
//! and copies its [`Change`]s there.

use crate::journal::{JOURNAL_NAME, Stamp};
use crate::playback::Recording;
use crate::store::{LIBRARY, LogText, Note, Places, RunName, RunStore, RunWriter};
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The runs' names, a line each, the one played last at the end. On disk the files' times tell that.
pub const ORDER: &str = "runs/order.txt";

/// From byte `at` on, a file now holds `text`. That is 0, or where an earlier change ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Change {
    pub path: String,
    pub at: usize,
    pub text: String,
    /// As [`is_cache`].
    pub is_cache: bool,
}

#[derive(Debug, Default)]
struct Shelf {
    now: Stamp,
    files: BTreeMap<String, String>,
    /// The first byte of each file that has changed since it was last copied.
    changed: BTreeMap<String, usize>,
    is_copying_in_vain: bool,
    claimed: BTreeSet<RunName>,
}

/// It keeps no logs, since they follow from the journals. A clone shares the files.
#[derive(Clone, Debug, Default)]
pub struct MemoryStore {
    shelf: Arc<Mutex<Shelf>>,
    places: Places,
}

pub fn path_in(run: &RunName, file_name: &str) -> String {
    format!("runs/{run}/{file_name}")
}

/// Whether a file is made again when it is missing. Such a one is written by merely looking at the runs.
pub fn is_cache(path: &str) -> bool {
    path.ends_with(Note::Summary.file_name())
}

impl MemoryStore {
    /// `places` is where the player is told that any run and its log are.
    pub fn new(files: BTreeMap<String, String>, places: Places) -> Self {
        Self { shelf: Arc::new(Mutex::new(Shelf { files, ..Shelf::default() })), places }
    }

    /// Its clock stands still in between.
    pub fn set_now(&self, now: Stamp) {
        self.lock().now = now;
    }

    fn lock(&self) -> MutexGuard<'_, Shelf> {
        self.shelf.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn paths(&self) -> Vec<String> {
        self.lock().files.keys().cloned().collect()
    }

    pub fn read(&self, path: &str) -> Option<String> {
        self.lock().files.get(path).cloned()
    }

    pub fn replace(&self, path: &str, text: &str) {
        let mut shelf = self.lock();
        shelf.files.insert(path.into(), text.into());
        shelf.changed.insert(path.into(), 0);
    }

    pub fn append(&self, path: &str, text: &str) {
        let shelf = &mut *self.lock();
        let file = shelf.files.entry(path.into()).or_default();
        shelf.changed.entry(path.into()).or_insert(file.len());
        *file += text;
    }

    /// All since the last ones that were [copied](Self::note_copy).
    pub fn changes(&self) -> Vec<Change> {
        let shelf = self.lock();
        let change = |(path, &at): (&String, &usize)| Change {
            path: path.clone(),
            at,
            text: shelf.files[path][at..].into(),
            is_cache: is_cache(path),
        };
        shelf.changed.iter().map(change).collect()
    }

    /// What became of the latest [`Self::changes`]. Nothing may have been written since.
    pub fn note_copy(&self, has_worked: bool) {
        let mut shelf = self.lock();
        shelf.is_copying_in_vain = !has_worked;
        if has_worked {
            shelf.changed.clear();
        }
    }

    /// Adds a run with this journal, under the first of the names that is free.
    pub fn add_run(&self, names: impl IntoIterator<Item = RunName>, journal: &str) -> RunName {
        let mut names = names.into_iter().chain(RunName::choices(self.now()));
        let name = names.find(|name| self.journal_length(name).is_none()).expect("the choices never end");
        self.replace(&path_in(&name, JOURNAL_NAME), journal);
        self.put_last(&name);
        name
    }

    fn put_last(&self, run: &RunName) {
        let others = self.runs().into_iter().rev().filter(|name| name != run);
        let order: String = others.chain([run.clone()]).map(|name| format!("{name}\n")).collect();
        self.replace(ORDER, &order);
    }

    fn writer(&self, name: RunName) -> Box<dyn RunWriter> {
        self.lock().claimed.insert(name.clone());
        let path = path_in(&name, JOURNAL_NAME);
        Box::new(MemoryWriter { store: self.clone(), name, path, notices: Vec::new() })
    }
}

impl RunStore for MemoryStore {
    fn now(&self) -> Stamp {
        self.lock().now
    }

    fn runs(&self) -> Vec<RunName> {
        self.read(ORDER).unwrap_or_default().lines().rev().map(|name| RunName(name.into())).collect()
    }

    fn journal_place(&self, run: &RunName) -> String {
        format!("{run}/{JOURNAL_NAME}")
    }

    fn journal_length(&self, run: &RunName) -> Option<u64> {
        Some(self.lock().files.get(&path_in(run, JOURNAL_NAME))?.len() as u64)
    }

    fn files_stamp(&self, run: &RunName) -> u32 {
        // Nobody edits a journal here: it only grows.
        self.journal_length(run).unwrap_or(0) as u32
    }

    fn files_checksum(&self, run: &RunName) -> u32 {
        crc32fast::hash(self.read(&path_in(run, JOURNAL_NAME)).unwrap_or_default().as_bytes())
    }

    fn recording(&self, run: &RunName) -> Result<Recording, String> {
        let journal = self.read(&path_in(run, JOURNAL_NAME)).unwrap_or_default();
        Recording::parse(journal.as_bytes())
            .map_err(|problem| format!("{} {problem}", self.journal_place(run)))
    }

    fn note(&self, run: &RunName, note: Note) -> Option<String> {
        self.read(&path_in(run, note.file_name()))
    }

    fn set_note(&self, run: &RunName, note: Note, text: &str) {
        self.replace(&path_in(run, note.file_name()), text);
    }

    fn restore_log(&self, _: &RunName, _: LogText) {}

    fn create(&self, _: Option<&RunName>) -> Box<dyn RunWriter> {
        self.writer(self.add_run([], ""))
    }

    fn claim(&self, run: &RunName) -> io::Result<Box<dyn RunWriter>> {
        self.journal_length(run).ok_or(io::ErrorKind::NotFound)?;
        if self.lock().claimed.contains(run) {
            return Err(io::ErrorKind::WouldBlock.into());
        }
        self.put_last(run);
        Ok(self.writer(run.clone()))
    }

    fn library(&self) -> Vec<(String, String)> {
        let shelved = |(path, text): (&String, &String)| {
            let name = path.strip_prefix(LIBRARY)?.strip_prefix('/')?;
            (!text.is_empty()).then(|| (name.to_owned(), text.clone()))
        };
        self.lock().files.iter().filter_map(shelved).collect()
    }

    /// A file here is removed by being emptied.
    fn shelve(&self, file_name: &str, text: Option<&str>) -> io::Result<()> {
        self.replace(&format!("{LIBRARY}/{file_name}"), text.unwrap_or(""));
        Ok(())
    }
}

#[derive(Debug)]
struct MemoryWriter {
    store: MemoryStore,
    name: RunName,
    /// Of the journal.
    path: String,
    notices: Vec<String>,
}

impl RunWriter for MemoryWriter {
    fn name(&self) -> Option<RunName> {
        Some(self.name.clone())
    }

    fn write(&mut self, journal_text: String, _: LogText) {
        self.store.append(&self.path, &journal_text);
    }

    fn cut_journal(&mut self, length: u64) -> io::Result<()> {
        let journal = self.store.read(&self.path).unwrap_or_default();
        self.store.replace(&self.path, journal.get(..length as usize).unwrap_or(&journal));
        Ok(())
    }

    fn shorten_logs(&mut self, _: usize) {}

    fn close_logs(&mut self) {}

    /// The whole journal is copied anew, so that the copy need not stay in a piece for each command.
    fn sync(&self) {
        self.store.lock().changed.insert(self.path.clone(), 0);
    }

    fn is_saving(&self) -> bool {
        !self.store.lock().is_copying_in_vain
    }

    fn is_logging(&self) -> bool {
        true
    }

    fn places(&self, _: LogText) -> Places {
        self.store.places.clone()
    }

    fn notices(&mut self) -> &mut Vec<String> {
        &mut self.notices
    }
}

impl Drop for MemoryWriter {
    fn drop(&mut self) {
        self.store.lock().claimed.remove(&self.name);
    }
}
