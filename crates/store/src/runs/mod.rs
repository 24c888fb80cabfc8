//! Runs on disk: a folder for each, and a copy of its log where the player can find it.

pub mod folder;
mod log_copy;
mod log_file;
pub mod recorded;
pub mod sink;
pub mod sync;
#[cfg(test)]
mod tests;
mod writer;

use crate::files::home::Home;
use crate::files::write::replace_file;
use crate::system;
use engine::base::text::{cause, decode};
use folder::Folder;
use log_copy::make_way;
use records::journal::Stamp;
use records::playback::Recording;
use records::store::{LogText, Note, RunName, RunStore, RunWriter};
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::{fs, io};
use writer::DiskWriter;

#[derive(Clone, Debug)]
pub struct DiskStore {
    pub home: Home,
    /// The file given with `--log`.
    pub log: Option<PathBuf>,
}

impl DiskStore {
    pub fn folder(&self, run: &RunName) -> Folder {
        Folder(self.home.runs().join(&run.0))
    }
}

/// A journal, wherever it lies. The error names the file and the cause.
pub fn read_recording(path: &Path) -> Result<Recording, String> {
    let unreadable = |error| format!("{} cannot be read: {}", path.display(), cause(&error));
    if !path.metadata().map_err(unreadable)?.is_file() {
        return Err(format!("{} is not an ordinary file", path.display()));
    }
    Recording::parse(&fs::read(path).map_err(unreadable)?)
        .map_err(|problem| format!("{} {problem}", path.display()))
}

impl RunStore for DiskStore {
    fn library(&self) -> Vec<(String, String)> {
        let files =
            self.home.library().read_dir().into_iter().flatten().flatten().filter(|it| it.path().is_file());
        let text = |path| decode(&fs::read(path).unwrap_or_default());
        files.map(|file| (file.file_name().to_string_lossy().into(), text(file.path()))).collect()
    }

    fn shelve(&self, file_name: &str, text: Option<&str>) -> io::Result<()> {
        let path = self.home.library().join(file_name);
        let Some(text) = text else { return fs::remove_file(path) };
        fs::create_dir_all(self.home.library())?;
        replace_file(&path, text.as_bytes())
    }

    fn now(&self) -> Stamp {
        system::now()
    }

    fn runs(&self) -> Vec<RunName> {
        Folder::all(&self.home.runs()).iter().map(Folder::name).collect()
    }

    fn journal_place(&self, run: &RunName) -> String {
        self.folder(run).journal().display().to_string()
    }

    fn journal_length(&self, run: &RunName) -> Option<u64> {
        Some(self.folder(run).journal().metadata().ok()?.len())
    }

    fn files_stamp(&self, run: &RunName) -> u32 {
        let folder = self.folder(run);
        let mut hasher = crc32fast::Hasher::new();
        for metadata in [folder.journal(), folder.log()].iter().flat_map(fs::metadata) {
            (metadata.len(), metadata.modified().ok()).hash(&mut hasher);
        }
        hasher.finalize()
    }

    fn files_checksum(&self, run: &RunName) -> u32 {
        let folder = self.folder(run);
        let mut hasher = crc32fast::Hasher::new();
        // A pipe or a device could keep it waiting.
        for bytes in [folder.journal(), folder.log()].iter().filter(|it| it.is_file()).flat_map(fs::read) {
            hasher.update(&bytes);
        }
        hasher.finalize()
    }

    fn recording(&self, run: &RunName) -> Result<Recording, String> {
        read_recording(&self.folder(run).journal())
    }

    fn note(&self, run: &RunName, note: Note) -> Option<String> {
        fs::read_to_string(self.folder(run).note(note)).ok()
    }

    fn set_note(&self, run: &RunName, note: Note, text: &str) {
        let _ = replace_file(&self.folder(run).note(note), text.as_bytes());
    }

    fn restore_log(&self, run: &RunName, log: LogText) {
        let folder = self.folder(run);
        let path = folder.log();
        let whole = log.whole();
        if path.is_file() && fs::read(&path).is_ok_and(|kept| kept == whole.as_bytes()) {
            return;
        }
        // It follows from the journal, so failing to is no loss.
        if let Ok(_lock) = folder.lock()
            && make_way(&path, log, false, None).is_ok()
        {
            let _ = replace_file(&path, whole.as_bytes());
        }
    }

    fn create(&self, heir_of: Option<&RunName>) -> Box<dyn RunWriter> {
        Box::new(match heir_of {
            Some(older) => DiskWriter::after(self, &self.folder(older)),
            None => DiskWriter::for_new_run(self),
        })
    }

    fn claim(&self, run: &RunName) -> io::Result<Box<dyn RunWriter>> {
        Ok(Box::new(DiskWriter::resuming(self, self.folder(run))?))
    }
}
