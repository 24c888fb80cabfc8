//! Writing a run to disk as it happens. A failed write is reported and tried again; it never ends the game.

use super::folder::Folder;
use super::journal::Stamp;
use super::log_copy::{is_kept, is_same_file, make_way};
use super::sink::Sink;
use super::sync;
use crate::files::home::Home;
use crate::files::read::cause;
use crate::log::LOG_NAME;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

/// Where a run is written.
#[derive(Clone, Debug)]
pub struct SavePaths {
    pub home: Home,
    /// The file given with `--log`.
    pub log: Option<PathBuf>,
}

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
pub struct RunWriter {
    runs: PathBuf,
    /// `None` until it could be created.
    pub folder: Option<Folder>,
    pub copy_path: PathBuf,
    remember_copy: bool,
    is_new_run: bool,
    /// A run without a home writes nothing, not even the copy of its log.
    is_dry: bool,
    lock: Option<File>,
    journal: Output,
    /// Journal text that has no file to go to yet.
    backlog: String,
    kept_log: Output,
    copy: Output,
    /// News for the player, oldest first.
    pub notices: Vec<String>,
}

impl RunWriter {
    pub fn for_new_run(paths: &SavePaths) -> Self {
        Self {
            runs: paths.home.runs(),
            folder: None,
            copy_path: paths.log.clone().unwrap_or_else(|| LOG_NAME.into()),
            remember_copy: paths.log.is_some(),
            is_new_run: true,
            is_dry: paths.home.is_nowhere(),
            lock: None,
            journal: Output::UNOPENED,
            backlog: String::new(),
            kept_log: Output::UNOPENED,
            copy: Output::UNOPENED,
            notices: Vec::new(),
        }
    }

    /// Goes on with the log of the run in `folder`, but in a new folder.
    pub fn after(paths: &SavePaths, folder: &Folder) -> Self {
        let mut writer = Self { is_new_run: false, ..Self::for_new_run(paths) };
        if let (None, Ok(path)) = (&paths.log, fs::read_to_string(folder.log_copy_note())) {
            (writer.copy_path, writer.remember_copy) = (path.into(), true);
        }
        writer
    }

    pub fn resuming(paths: &SavePaths, folder: Folder, lock: File) -> Self {
        let mut writer = Self::after(paths, &folder);
        (writer.lock, writer.journal.sink) = (Some(lock), Some(Sink::new(folder.journal())));
        writer.adopt(folder);
        writer
    }

    fn adopt(&mut self, folder: Folder) {
        if let (true, Ok(path)) = (self.remember_copy, std::path::absolute(&self.copy_path)) {
            // Without the note a resumed run copies its log to the working directory, which loses nothing.
            let _ = fs::write(folder.log_copy_note(), path.as_os_str().as_encoded_bytes());
        }
        self.folder = Some(folder);
    }

    pub fn is_saving(&self) -> bool {
        !self.journal.failing
    }

    pub fn is_logging(&self) -> bool {
        !self.copy.failing
    }

    /// The journal first: whatever the logs hold can then be made again from it.
    pub fn write(&mut self, journal_text: String, log: &str) {
        if self.is_dry {
            return;
        }
        let saved = self.write_journal(journal_text).and_then(|()| sync::failure().map_or(Ok(()), Err));
        let place = self.folder.as_ref().map_or(&self.runs, |folder| &folder.0);
        self.notices.extend(news(&mut self.journal, saved, "save the run in", place));
        let kept = self.folder.as_ref().filter(|_| self.kept_log.handed < log.len() || self.kept_log.failing);
        if let Some(path) = kept.map(|folder| folder.0.join(LOG_NAME)) {
            let written = write_log(&mut self.kept_log, &path, log, false, None, &mut self.notices);
            self.notices.extend(
                news(&mut self.kept_log, written, "write the log", &path).filter(|_| !self.journal.failing),
            );
        }
        let written = self.write_copy(log);
        self.notices.extend(news(&mut self.copy, written, "write the log", &self.copy_path));
    }

    /// Cuts the logs back to what `old` and `new` have in common. The next write opens them afresh, and so makes way
    /// if another game has put its own log in their place.
    pub fn shorten_logs(&mut self, old: &str, new: &str) {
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

    /// Has the journal put on the disk itself, without waiting for that.
    pub fn sync(&self) {
        self.folder.iter().for_each(|folder| sync::request(folder.journal()));
    }

    /// Whether the copy is this run's log. Another game in the same folder may have put its own there.
    pub fn has_copy(&self, log: &str) -> bool {
        let is_replaced =
            || self.copy_path.is_file() && fs::read(&self.copy_path).is_ok_and(|text| text != log.as_bytes());
        self.is_logging() && self.copy_path.exists() && !is_replaced()
    }

    fn write_journal(&mut self, text: String) -> io::Result<()> {
        if let Some(sink) = &mut self.journal.sink {
            return sink.append(text);
        }
        self.backlog = if self.backlog.is_empty() { text } else { std::mem::take(&mut self.backlog) + &text };
        let folder = self.folder.clone().map_or_else(|| Folder::create(&self.runs, Stamp::now()), Ok)?;
        self.adopt(folder.clone());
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
