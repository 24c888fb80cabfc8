//! Making way for a log without ever losing an earlier one.

use super::folder::Folder;
use super::log_file::lines_held;
use crate::files::home::name_beside;
use crate::files::names::is_same_file;
use records::log::LOG_NAME;
use records::store::LogText;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// What became of the file that was in the way.
#[derive(Debug, Default)]
pub struct Cleared {
    /// How much of the log's lines the file already holds.
    pub written: usize,
    pub moved_to: Option<PathBuf>,
}

/// Readies `path` to receive the rest of `log`. A file that holds anything else is removed if a run under
/// `runs` keeps the same text, and is otherwise moved aside.
pub fn make_way(path: &Path, log: LogText, is_new_run: bool, runs: Option<&Path>) -> io::Result<Cleared> {
    let length = match path.metadata() {
        // A device or a pipe has no contents to lose.
        Ok(metadata) if !metadata.is_file() => return Ok(Cleared::default()),
        Ok(metadata) => metadata.len(),
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Cleared::default()),
        Err(error) => return Err(error),
    };
    // A new run never takes a file over: another that began in the same second may be writing to it.
    // Nor is a file read that is too long to be this log, however its content was packed.
    let longest = log.lines.len() + 2 * log.packed.len();
    let may_continue = length == 0 || !is_new_run && length <= longest as u64;
    if may_continue && let Some(written) = lines_held(&fs::read(path)?, log) {
        return Ok(Cleared { written, moved_to: None });
    }
    if runs.is_some_and(|runs| is_copy_of_kept(path, length, runs)) {
        return fs::remove_file(path).map(|()| Cleared::default());
    }
    let aside = name_beside(path);
    fs::rename(path, &aside)?;
    Ok(Cleared { written: 0, moved_to: Some(aside) })
}

fn is_copy_of_kept(path: &Path, length: u64, runs: &Path) -> bool {
    let kept = Folder::all(runs).into_iter().map(|folder| folder.0.join(LOG_NAME));
    let mut alike = kept.filter(|kept| kept.metadata().is_ok_and(|metadata| metadata.len() == length));
    alike.any(|kept| {
        !is_same_file(&kept, path)
            && fs::read(kept).is_ok_and(|text| fs::read(path).is_ok_and(|it| it == text))
    })
}
