//! Runs and logs as a source of content: for `--mod`, for a log's neighbour, and for an assignment's pin.

use crate::files::names::folder_of;
use crate::files::read;
use engine::base::diagnostic::{Diagnostic, Source};
use engine::base::report::Report;
use engine::content::bundle::MANIFEST;
use engine::content::loaded::Loaded;
use records::journal::{JOURNAL_NAME, Journal, MAGIC};
use records::log::audit::holds_a_game;
use records::playback::Recording;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

/// The line that starts a log lies within so many bytes.
const HEAD: u64 = 4 << 10;

/// Whether a path names a run's folder, a journal or a log, and so no campaign, level or mod.
pub fn is_run_or_log(path: &Path) -> bool {
    if path.is_dir() {
        return path.join(JOURNAL_NAME).is_file() && !path.join(MANIFEST).exists();
    }
    if !path.is_file() {
        return false;
    }
    File::open(path).is_ok_and(begins_like_a_run_or_log)
}

pub fn begins_like_a_run_or_log(file: impl Read) -> bool {
    read::source_from("", file.take(HEAD))
        .is_ok_and(|head| head.text.starts_with(MAGIC) || holds_a_game(head.text.as_bytes()).unwrap_or(false))
}

/// A run's folder, its journal, or a log that carries its content. It may be a stranger's, so the limits apply.
pub fn read(path: &Path) -> Result<Recording, Diagnostic> {
    let file = if path.is_dir() { path.join(JOURNAL_NAME) } else { path.into() };
    recording_in(&read::source(&file)?)
}

/// The same for the text of a journal or a log.
pub fn recording_in(source: &Source) -> Result<Recording, Diagnostic> {
    let error = |message: String| Diagnostic::about_file(&source.name, &message);
    if !source.text.starts_with(MAGIC) {
        return Recording::of_log(&source.text)
            .map_err(|problem| error(format!("this log {problem}, so its {JOURNAL_NAME} is needed")));
    }
    let journal =
        Journal::parse(source.text.as_bytes()).map_err(|problem| error(format!("this file {problem}")))?;
    let loaded = Loaded::read(journal.header.content.clone(), Report::default(), &mut Vec::new());
    let loaded = loaded.map_err(|errors| {
        let first = errors.first().map(Diagnostic::headline).unwrap_or_default();
        error(format!("this run holds a dungeon that does not load: {first}"))
    })?;
    Ok(Recording { journal, content: loaded.content.into() })
}

/// The journal that belongs to a log: `ana.brittle` for `ana.txt`, or else the one with the usual name.
pub fn journal_beside(log: &Path) -> PathBuf {
    let renamed = log.with_extension("brittle");
    if renamed != log && renamed.is_file() { renamed } else { folder_of(log).join(JOURNAL_NAME) }
}
