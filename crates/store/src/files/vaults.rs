//! The vaults that a mod adds to Descent.

use super::folder::{Entry, Folder, too_much};
use super::names::has_extension;
use super::read;
use dungeons::descent::is_vault;
use engine::base::diagnostic::{Severity, Source};
use engine::base::report::Report;
use engine::content::limits::MOST_DATA_BYTES;
use std::path::{Path, PathBuf};

/// Those that are searched along with the top of a mod. In a checkout, `vaults/` lies in the campaign `levels/`.
const FOLDERS: [&str; 2] = ["levels", "vaults"];
const DEEPEST: usize = 4;
/// In bytes. A vault is one room, so a larger file is a level, and is not opened.
const LARGEST: u64 = 64 << 10;

pub fn has_any(folder: &Folder) -> bool {
    texts(folder, Path::new("")).iter().any(|name| folder.source(name).is_ok_and(|it| is_vault(&it.text)))
}

/// In name order.
pub fn in_folder(folder: &Folder, report: &Report) -> Vec<Source> {
    let mut vaults = Vec::new();
    let mut bytes = 0;
    for name in texts(folder, Path::new("")) {
        let is_nested = name.iter().count() > 1;
        match folder.source(&name) {
            Ok(source) if is_vault(&source.text) => {
                bytes += source.text.len() as u64;
                vaults.push(source);
            }
            Ok(source) if is_nested && source.text.contains("#+#") => {
                let message = "this file is not read; a vault ends in a `[vault]` table with its `name`";
                report.add(Severity::Warning, &source, || (1, 1), message);
            }
            Err(error) if is_nested => report.push(error),
            _ => {}
        }
        if bytes > MOST_DATA_BYTES {
            report.push(folder.error(&too_much("vaults", MOST_DATA_BYTES)));
            return Vec::new();
        }
    }
    vaults
}

/// A file that is one vault.
pub fn alone(path: &Path) -> Option<Source> {
    if !has_extension(path, "txt") || path.metadata().ok()?.len() > LARGEST {
        return None;
    }
    read::source(path).ok().filter(|source| is_vault(&source.text))
}

fn texts(folder: &Folder, within: &Path) -> Vec<PathBuf> {
    let depth = within.iter().count() + 1;
    let is_searched = |name: &Path| depth > 1 || FOLDERS.iter().any(|it| name == Path::new(it));
    let is_small = |name: &Path| folder.size(name).is_some_and(|size| size <= LARGEST);
    let mut found = Vec::new();
    for Entry { name, is_folder } in folder.entries(within, &Report::default()) {
        if is_folder {
            if depth < DEEPEST && is_searched(&name) {
                found.extend(texts(folder, &name));
            }
        } else if has_extension(&name, "txt") && is_small(&name) {
            found.push(name);
        }
    }
    found
}
