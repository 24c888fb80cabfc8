//! Writing a run to disk as it happens. A failed write is reported and tried again; it never ends the game.

use super::DiskStore;
use super::folder::Folder;
use super::log_copy::{Cleared, make_way};
use super::log_file::LogFile;
use super::sink::Sink;
use super::sync;
use crate::files::names::{is_same_file, lies_within};
use crate::system;
use engine::base::text::cause;
use records::log::LOG_NAME;
use records::store::{LogText, Places, RunName, RunWriter};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

/// A file that is opened when it is first written to.
#[derive(Debug)]
struct Output<F> {
    file: Option<F>,
    is_failing: bool,
}

impl<F> Output<F> {
    const UNOPENED: Self = Self { file: None, is_failing: false };

    /// A notice for the player, if the file has just started or stopped failing.
    fn report(&mut self, result: io::Result<()>, doing: &str, path: &Path) -> Option<String> {
        let was_failing = std::mem::replace(&mut self.is_failing, result.is_err());
        let path = path.display();
        match result {
            Err(error) if !was_failing => {
                Some(format!("Cannot {doing} {path}: {}. Play goes on.", cause(&error)))
            }
            Ok(()) if was_failing => Some(format!("Writing to {path} works again; nothing was lost.")),
            _ => None,
        }
    }
}

#[derive(Debug)]
pub struct DiskWriter {
    runs: PathBuf,
    /// `None` until it could be created.
    folder: Option<Folder>,
    copy_path: PathBuf,
    /// The copy is not in the usual place, and the folder has yet to get a note of that.
    must_note_copy: bool,
    is_new_run: bool,
    lock: Option<File>,
    journal: Output<Sink>,
    /// Journal text that has no file to go to yet.
    backlog: String,
    kept_log: Output<LogFile>,
    copy: Output<LogFile>,
    notices: Vec<String>,
}

impl DiskWriter {
    pub fn for_new_run(store: &DiskStore) -> Self {
        Self {
            runs: store.home.runs(),
            folder: None,
            copy_path: store.log.clone().unwrap_or_else(|| LOG_NAME.into()),
            must_note_copy: store.log.is_some(),
            is_new_run: true,
            lock: None,
            journal: Output::UNOPENED,
            backlog: String::new(),
            kept_log: Output::UNOPENED,
            copy: Output::UNOPENED,
            notices: Vec::new(),
        }
    }

    /// Goes on with the log of the run in `folder`, but in a new folder.
    pub fn after(store: &DiskStore, folder: &Folder) -> Self {
        let mut writer = Self { is_new_run: false, ..Self::for_new_run(store) };
        if store.log.is_none()
            && let Ok(path) = fs::read_to_string(folder.log_copy_note())
        {
            writer.copy_path = path.into();
            writer.must_note_copy = true;
        }
        writer
    }

    pub fn resuming(store: &DiskStore, folder: Folder) -> io::Result<Self> {
        let mut writer = Self::after(store, &folder);
        writer.lock = Some(folder.lock()?);
        writer.journal.file = Some(Sink::new(folder.journal()));
        writer.folder = Some(folder);
        Ok(writer)
    }

    /// Without the note a resumed run copies its log to the working directory, which loses nothing.
    fn note_copy(&mut self) {
        if self.must_note_copy
            && let Some(folder) = &self.folder
            && let Ok(path) = std::path::absolute(&self.copy_path)
        {
            let _ = fs::write(folder.log_copy_note(), path.as_os_str().as_encoded_bytes());
            self.must_note_copy = false;
        }
    }

    /// Whether the copy is this run's log. Another game in the same folder may have put its own there.
    fn has_copy(&self, log: LogText) -> bool {
        let is_replaced = self.copy_path.is_file()
            && fs::read(&self.copy_path).is_ok_and(|text| text != log.whole().as_bytes());
        self.is_logging() && self.copy_path.exists() && !is_replaced
    }

    fn write_journal(&mut self, text: String) -> io::Result<()> {
        if let Some(sink) = &mut self.journal.file {
            return sink.append(text);
        }
        // A journal's first lines may be very large, so they are not copied.
        if self.backlog.is_empty() {
            self.backlog = text;
        } else {
            self.backlog += &text;
        }
        let folder = match &self.folder {
            Some(folder) => folder,
            None => self.folder.insert(Folder::create(&self.runs, system::now())?),
        };
        self.lock = Some(folder.lock()?);
        self.journal.file.insert(Sink::new(folder.journal())).append(std::mem::take(&mut self.backlog))
    }

    fn write_kept_log(&mut self, path: &Path, log: LogText) -> io::Result<()> {
        if let Some(file) = &mut self.kept_log.file {
            return file.write(log);
        }
        let file = self.open_log(path, make_way(path, log, false, None)?)?;
        self.kept_log.file.insert(file).write(log)
    }

    fn write_copy(&mut self, log: LogText) -> io::Result<()> {
        if let Some(file) = &mut self.copy.file {
            return file.write(log);
        }
        let path = self.copy_path.clone();
        // In a run's own folder nothing may be moved or replaced.
        if lies_within(&path, &self.runs) {
            let is_own = self.folder.as_ref().is_some_and(|folder| is_same_file(&folder.log(), &path));
            return if is_own { Ok(()) } else { Err(io::Error::other("it belongs to another run")) };
        }
        let file = self.open_log(&path, make_way(&path, log, self.is_new_run, Some(&self.runs))?)?;
        self.copy.file.insert(file).write(log)
    }

    fn open_log(&mut self, path: &Path, cleared: Cleared) -> io::Result<LogFile> {
        if let Some(aside) = cleared.moved_to {
            self.notices.push(format!("An earlier log was moved to {}.", aside.display()));
        }
        LogFile::open(path, cleared.written)
    }
}

impl RunWriter for DiskWriter {
    fn name(&self) -> Option<RunName> {
        self.folder.as_ref().map(Folder::name)
    }

    fn is_saving(&self) -> bool {
        !self.journal.is_failing
    }

    fn is_logging(&self) -> bool {
        !self.copy.is_failing
    }

    /// The journal first: whatever the logs hold can then be made again from it.
    fn write(&mut self, journal_text: String, log: LogText) {
        let saved = self.write_journal(journal_text).and_then(|()| sync::take_failure());
        let place = self.folder.as_ref().map_or(&self.runs, |folder| &folder.0);
        self.notices.extend(self.journal.report(saved, "save the run in", place));
        self.note_copy();
        if let Some(path) = self.folder.as_ref().map(Folder::log) {
            let written = self.write_kept_log(&path, log);
            let notice = self.kept_log.report(written, "write the log", &path);
            // One notice about the run's folder is enough.
            if self.is_saving() {
                self.notices.extend(notice);
            }
        }
        let written = self.write_copy(log);
        self.notices.extend(self.copy.report(written, "write the log", &self.copy_path));
    }

    fn cut_journal(&mut self, length: u64) -> io::Result<()> {
        let Some(folder) = &self.folder else { return Ok(()) };
        // Windows cannot shorten a file that was opened for appending.
        let file = File::options().write(true).open(folder.journal())?;
        if file.metadata()?.len() > length {
            file.set_len(length)?;
        }
        Ok(())
    }

    fn shorten_logs(&mut self, length: usize) {
        for log in [&mut self.kept_log.file, &mut self.copy.file].into_iter().flatten() {
            log.shorten(length);
        }
    }

    fn close_logs(&mut self) {
        if let Some(LogFile::Stream(stream)) = &mut self.copy.file
            && let Err(error) = stream.write_packed_content()
        {
            self.notices.extend(self.copy.report(Err(error), "write the log", &self.copy_path));
        }
    }

    fn sync(&self) {
        if let Some(folder) = &self.folder {
            sync::request(folder.journal());
        }
    }

    fn places(&self, log: LogText) -> Places {
        let shown = |path: &Path| path.display().to_string();
        Places {
            run: self.folder.as_ref().map(|folder| shown(&folder.0)),
            kept_log: self.folder.as_ref().map(|folder| shown(&folder.log())),
            log_copy: self.has_copy(log).then(|| shown(&self.copy_path)),
        }
    }

    fn notices(&mut self) -> &mut Vec<String> {
        &mut self.notices
    }
}
