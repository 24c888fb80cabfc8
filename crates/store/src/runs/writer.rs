//! Writing a run to disk as it happens. A failed write is reported and tried again; it never ends the game.

use super::DiskStore;
use super::folder::Folder;
use super::log_copy::{is_kept, is_same_file, make_way};
use super::sink::Sink;
use super::sync;
use crate::system;
use engine::base::text::cause;
use records::log::LOG_NAME;
use records::store::{Places, RunName, RunWriter};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

/// A file, and how much of its text it has been handed.
#[derive(Debug)]
struct Output {
    sink: Option<Sink>,
    handed: usize,
    failing: bool,
}

impl Output {
    const UNOPENED: Self = Self { sink: None, handed: 0, failing: false };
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
    journal: Output,
    /// Journal text that has no file to go to yet.
    backlog: String,
    kept_log: Output,
    copy: Output,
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
        writer.journal.sink = Some(Sink::new(folder.journal()));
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
    fn has_copy(&self, log: &str) -> bool {
        let is_replaced =
            || self.copy_path.is_file() && fs::read(&self.copy_path).is_ok_and(|text| text != log.as_bytes());
        self.is_logging() && self.copy_path.exists() && !is_replaced()
    }

    fn write_journal(&mut self, text: String) -> io::Result<()> {
        if let Some(sink) = &mut self.journal.sink {
            return sink.append(text);
        }
        self.backlog = if self.backlog.is_empty() { text } else { std::mem::take(&mut self.backlog) + &text };
        let folder = self.folder.clone().map_or_else(|| Folder::create(&self.runs, system::now()), Ok)?;
        self.folder = Some(folder.clone());
        self.lock = Some(folder.lock()?);
        self.journal.sink.insert(Sink::new(folder.journal())).append(std::mem::take(&mut self.backlog))
    }

    fn write_copy(&mut self, log: &str) -> io::Result<()> {
        if self.copy.sink.is_none() && is_kept(&self.copy_path, &self.runs) {
            return match self
                .kept_log
                .sink
                .as_ref()
                .is_some_and(|own| is_same_file(own.path(), &self.copy_path))
            {
                true => Ok(()),
                false => Err(io::Error::other("it belongs to another run")),
            };
        }
        write_log(&mut self.copy, &self.copy_path, log, self.is_new_run, Some(&self.runs), &mut self.notices)
    }
}

impl RunWriter for DiskWriter {
    fn name(&self) -> Option<RunName> {
        self.folder.as_ref().map(Folder::name)
    }

    fn is_saving(&self) -> bool {
        !self.journal.failing
    }

    fn is_logging(&self) -> bool {
        !self.copy.failing
    }

    /// The journal first: whatever the logs hold can then be made again from it.
    fn write(&mut self, journal_text: String, log: &str) {
        let saved = self.write_journal(journal_text).and_then(|()| sync::failure().map_or(Ok(()), Err));
        let place = self.folder.as_ref().map_or(&self.runs, |folder| &folder.0);
        self.notices.extend(news(&mut self.journal, saved, "save the run in", place));
        self.note_copy();
        if let Some(folder) = &self.folder
            && (self.kept_log.handed < log.len() || self.kept_log.failing)
        {
            let path = folder.log();
            let written = write_log(&mut self.kept_log, &path, log, false, None, &mut self.notices);
            let notice = news(&mut self.kept_log, written, "write the log", &path);
            // One notice about the run's folder is enough.
            if !self.journal.failing {
                self.notices.extend(notice);
            }
        }
        let written = self.write_copy(log);
        self.notices.extend(news(&mut self.copy, written, "write the log", &self.copy_path));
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

    /// The next write opens them afresh, and so makes way if another game has put its own log in their place.
    fn shorten_logs(&mut self, old: &str, new: &str) {
        let common = old.bytes().zip(new.bytes()).take_while(|(one, other)| one == other).count();
        for output in [&mut self.kept_log, &mut self.copy] {
            let Some(sink) = output.sink.take().filter(|sink| sink.path().is_file()) else { continue };
            if let Some(text) = fs::read(sink.path()).ok().filter(|text| old.as_bytes().starts_with(text)) {
                let file = File::options().write(true).open(sink.path());
                let _ = file.and_then(|file| file.set_len(common.min(text.len()) as u64));
            }
        }
        (self.kept_log.handed, self.is_new_run) = (0, false);
    }

    fn sync(&self) {
        if let Some(folder) = &self.folder {
            sync::request(folder.journal());
        }
    }

    fn places(&self, log: &str) -> Places {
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

fn write_log(
    output: &mut Output,
    path: &Path,
    log: &str,
    is_new_run: bool,
    runs: Option<&Path>,
    notices: &mut Vec<String>,
) -> io::Result<()> {
    let sink = match &mut output.sink {
        Some(sink) => sink,
        None => {
            let way = make_way(path, log, is_new_run, runs)?;
            notices.extend(
                way.moved_to.map(|aside| format!("An earlier log was moved to {}.", aside.display())),
            );
            output.handed = way.written;
            output.sink.insert(Sink::new(path.into()))
        }
    };
    let handed = std::mem::replace(&mut output.handed, log.len());
    sink.append(&log.as_bytes()[handed..])
}

/// Speaks only when a file starts or stops failing.
fn news(output: &mut Output, result: io::Result<()>, doing: &str, path: &Path) -> Option<String> {
    match (std::mem::replace(&mut output.failing, result.is_err()), result) {
        (false, Err(error)) => {
            Some(format!("Cannot {doing} {}: {}. Play goes on.", path.display(), cause(&error)))
        }
        (true, Ok(())) => Some(format!("Writing to {} works again; nothing was lost.", path.display())),
        _ => None,
    }
}
