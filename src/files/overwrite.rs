//! Telling a file that holds someone's work from one that a tool may write again.

use super::read::LARGEST_FILE;
use crate::base::text::decode;
use crate::content::level::looks_like_level;
use std::fs::File;
use std::io::Read;
use std::path::Path;

/// What would be lost by writing a key script or a cast to `path`.
pub fn loss(path: &Path) -> Option<&'static str> {
    let mut head = Vec::new();
    // Opening a pipe would wait for its other end.
    path.is_file().then(|| File::open(path)?.take(LARGEST_FILE).read_to_end(&mut head))?.ok()?;
    match decode(&head).trim_start() {
        text if text.is_empty() || text.starts_with('{') => None,
        text if text.starts_with("brittle-run ") => Some("a saved run"),
        text if text.contains("Game Session Started @") => Some("a log"),
        _ if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml")) => Some("a data file"),
        text => looks_like_level(text).then_some("a level"),
    }
}
