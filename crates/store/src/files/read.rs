//! Reading one text file.

use engine::base::diagnostic::{Diagnostic, Source};
use engine::base::text::{cause, decode};
use std::fs::File;
use std::io::Read;
use std::path::Path;

pub const LARGEST_FILE: u64 = 8 << 20;
pub const TOO_LARGE: &str = "the file is larger than the limit of 8 MiB; split it";

/// `GameSessionHistory.txt`, and what it is called after being moved aside or renamed.
pub fn is_named_like_a_log(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().to_lowercase().contains("gamesessionhistory"))
}

/// A level or data file. Only a regular file will do: a pipe or a device could keep the game waiting.
pub fn source(path: &Path) -> Result<Source, Diagnostic> {
    let name = path.display().to_string();
    let unreadable =
        |error| Diagnostic::about_file(&name, &format!("cannot be read: {}; check the path", cause(&error)));
    if !path.metadata().map_err(unreadable)?.is_file() {
        return Err(Diagnostic::about_file(&name, "this is not an ordinary file; name a text file"));
    }
    source_from(&name, File::open(path).map_err(unreadable)?)
}

pub fn source_from(name: &str, reader: impl Read) -> Result<Source, Diagnostic> {
    let mut bytes = Vec::new();
    let problem = match reader.take(LARGEST_FILE + 1).read_to_end(&mut bytes) {
        Err(error) => format!("cannot be read: {}; check the path", cause(&error)),
        Ok(length) if length as u64 > LARGEST_FILE => TOO_LARGE.into(),
        Ok(_) if [&b"PK\x03\x04"[..], b"{\\rtf", b"%PDF"].iter().any(|magic| bytes.starts_with(magic)) => {
            "this is a word processor's document or an archive; save it as plain text".into()
        }
        Ok(_) => return Ok(Source::new(name, decode(&bytes))),
    };
    Err(Diagnostic::about_file(name, &problem))
}
