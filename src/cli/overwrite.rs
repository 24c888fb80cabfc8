//! Telling a file that holds someone's work from one that a tool may write again.

use super::failure::Failure;
use engine::base::text::decode;
use engine::content::level::looks_like_level;
use records::journal::MAGIC;
use records::log::read::parse::START;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use store::files::gather::has_extension;
use store::files::read::LARGEST_FILE;
use store::files::read::is_named_like_a_log;

/// Refuses an output file that holds someone's work.
pub fn require_replaceable(path: &Path) -> Result<(), Failure> {
    let Some(what) = loss(path) else { return Ok(()) };
    Err(Failure::Message(format!(
        "{} is {what}, which this would overwrite; name another file",
        path.display()
    )))
}

/// What would be lost by writing a key script or a cast to `path`.
fn loss(path: &Path) -> Option<&'static str> {
    // Opening a pipe would wait for its other end.
    if !path.is_file() {
        return None;
    }
    // The game of a log that is still empty may be about to write it.
    if is_named_like_a_log(path) {
        return Some("a log");
    }
    let mut head = Vec::new();
    File::open(path).ok()?.take(LARGEST_FILE).read_to_end(&mut head).ok()?;
    match decode(&head).trim_start() {
        text if text.is_empty() || text.starts_with('{') => None,
        text if text.starts_with(MAGIC) => Some("a saved run"),
        text if text.contains(START) => Some("a log"),
        _ if has_extension(path, "toml") => Some("a data file"),
        text => looks_like_level(text).then_some("a level"),
    }
}
