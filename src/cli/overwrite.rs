//! Telling a file that holds someone's work from one that a tool may write again.

use super::failure::Failure;
use engine::base::text::decode;
use engine::content::level::looks_like_level;
use records::journal::MAGIC;
use records::log::read::parse::START;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use store::files::gather::has_extension;
use store::files::names::is_same_file;
use store::files::read::LARGEST_FILE;
use store::files::read::is_named_like_a_log;

pub const AN_INPUT: &str = "a file that is read by this command";

/// Refuses an output file that is one of the command's `inputs`, or that holds someone's work.
pub fn require_replaceable(output: &Path, inputs: &[PathBuf]) -> Result<(), Failure> {
    require_no_input(output, inputs)?;
    match loss(output) {
        Some(what) => Err(refusal(output, what)),
        None => Ok(()),
    }
}

pub fn require_no_input(output: &Path, inputs: &[PathBuf]) -> Result<(), Failure> {
    if output.is_file() && inputs.iter().any(|input| is_same_file(input, output)) {
        return Err(refusal(output, AN_INPUT));
    }
    Ok(())
}

pub fn refusal(output: &Path, what: &str) -> Failure {
    Failure::Message(format!("{} is {what}, which this would overwrite; name another file", output.display()))
}

/// What would be lost by writing a key script, a cast or a report to `path`.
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
