//! The folder that each run keeps, and the files in it.

use engine::base::text::natural_order;
use records::journal::{JOURNAL_NAME, Stamp};
use records::log::LOG_NAME;
use records::store::{Note, RunName};
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Folder(pub PathBuf);

impl Folder {
    /// A new, empty folder under `runs`, named after the moment.
    pub fn create(runs: &Path, now: Stamp) -> io::Result<Self> {
        fs::create_dir_all(runs)?;
        for name in RunName::choices(now) {
            let path = runs.join(name.0);
            match fs::create_dir(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                created => return created.map(|()| Self(path)),
            }
        }
        Err(ErrorKind::AlreadyExists.into())
    }

    /// Every run under `runs`, the one played last first.
    pub fn all(runs: &Path) -> Vec<Self> {
        let Ok(entries) = runs.read_dir() else { return Vec::new() };
        let folders = entries.flatten().map(|entry| Self(entry.path()));
        let played = |folder: Self| Some((folder.journal().metadata().ok()?.modified().ok()?, folder));
        let mut dated: Vec<_> = folders.filter_map(played).collect();
        dated.sort_by(|a, b| {
            b.0.cmp(&a.0).then_with(|| natural_order(&b.1.name().to_string(), &a.1.name().to_string()))
        });
        dated.into_iter().map(|(_, folder)| folder).collect()
    }

    pub fn name(&self) -> RunName {
        RunName(self.0.file_name().unwrap_or_default().into())
    }

    pub fn journal(&self) -> PathBuf {
        self.0.join(JOURNAL_NAME)
    }

    pub fn log(&self) -> PathBuf {
        self.0.join(LOG_NAME)
    }

    pub fn note(&self, note: Note) -> PathBuf {
        self.0.join(note.file_name())
    }

    /// Holds the path given with `--log`. It is not in the journal, which may be sent to others.
    pub fn log_copy_note(&self) -> PathBuf {
        self.0.join("log-copy")
    }

    /// Makes the run this process's own for as long as the file stays open. `WouldBlock` means that another has it.
    /// The system lifts the lock however the process ends.
    pub fn lock(&self) -> io::Result<File> {
        // Not the journal itself, which nobody else could then read on Windows.
        let file = File::options().write(true).create(true).truncate(false).open(self.0.join("run.lock"))?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Err(ErrorKind::WouldBlock.into()),
            // A file system without locks is no reason not to play.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
        }
    }
}
