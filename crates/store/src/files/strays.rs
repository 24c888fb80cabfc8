//! Files that lie in a campaign or a mod but are not read, though they look meant to be.

use super::folder::{Entry, Folder};
use super::names::{bare_name, file_name, has_extension, is_document, is_named_like_a_level};
use dungeons::descent::{built_in_text, is_vault};
use engine::base::diagnostic::{Severity, Source};
use engine::base::report::Report;
use engine::base::text::is_typo_for;
use engine::content::builtin;
use engine::content::bundle::{Bundle, MANIFEST};
use engine::content::level::looks_like_level;
use std::cell::Cell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

const DEEPEST: usize = 4;
/// They come along with a copy of the game's `data/`, and are never read from there.
const BUILT_IN_ONLY: [&str; 2] = ["descent", "second-edition"];
/// Every command looks for strays, so it reads no more of them than this.
const MOST_BYTES: u64 = 32 << 20;

/// How a folder's levels are chosen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Levels {
    /// Only its data is used.
    Unused,
    Listed,
    ByName,
}

pub fn report(folder: &Folder, levels: Levels, bundle: &Bundle, report: &Report) {
    // A link, or a file system that ignores case, gives a file that was read another name.
    let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.into());
    let sources = bundle.data.iter().chain(&bundle.levels).chain(&bundle.manifest);
    let read: BTreeSet<_> = sources.map(|source| real(Path::new(&source.name))).collect();
    let played = bundle.levels.iter().map(|level| bare_name(&level.name)).collect();
    let search = Search { folder, levels, played, bytes_left: Cell::new(MOST_BYTES) };
    for name in files(folder, Path::new("")) {
        let path = folder.path().join(&name);
        if read.contains(&real(&path)) {
            continue;
        }
        if let Some((severity, cure)) = search.cure_for(&name) {
            let source = Source::new(path.display().to_string(), "");
            report.add(severity, &source, || (1, 1), &format!("this file is not read; {cure}"));
        }
    }
}

/// Those at the top, in `data/`, and in copies of the game's own folders. Any other folder may be a mod or a campaign of its own.
fn files(folder: &Folder, within: &Path) -> Vec<PathBuf> {
    let depth = within.iter().count() + 1;
    let mut found = Vec::new();
    for Entry { name, is_folder } in folder.entries(within, &Report::default()) {
        let is_backup = file_name(&name).starts_with('#') || file_name(&name).ends_with('~');
        if is_backup {
            continue;
        }
        let is_of_data =
            ["data"].iter().chain(&BUILT_IN_ONLY).any(|it| name.as_os_str().eq_ignore_ascii_case(it));
        // macOS keeps some documents as folders.
        if !is_folder || is_document(&name) {
            found.push(name);
        } else if depth < DEEPEST && (depth > 1 || is_of_data) {
            found.extend(files(folder, &name));
        }
    }
    found
}

struct Search<'a> {
    folder: &'a Folder,
    levels: Levels,
    /// The bare names of the levels that were read.
    played: BTreeSet<String>,
    bytes_left: Cell<u64>,
}

impl Search<'_> {
    fn text(&self, name: &Path) -> Option<String> {
        let size = self.folder.size(name)?;
        let left = self.bytes_left.get().checked_sub(size)?;
        self.bytes_left.set(left);
        self.folder.source(name).ok().map(|source| source.text)
    }

    fn cure_for(&self, name: &Path) -> Option<(Severity, &'static str)> {
        let in_data = name.strip_prefix("data").unwrap_or(name);
        if BUILT_IN_ONLY.iter().any(|folder| in_data.starts_with(folder)) {
            return self.cure_for_built_in(name, in_data);
        }
        let lower = file_name(name).to_lowercase();
        // Notepad adds ".txt" unasked, and a word processor an extension of its own.
        let is_added = has_extension(name, "txt") || is_document(name);
        let meant = match lower.rsplit_once('.') {
            Some((meant, _)) if is_added => meant,
            _ => &lower,
        };
        let extension = meant.rsplit_once('.').map_or("", |(_, extension)| extension);
        let is_in_data = name.iter().count() > 1;
        let cure = if is_typo_for(meant, MANIFEST) {
            // A campaign that is used only for its data needs no manifest.
            if self.levels == Levels::Unused && name == Path::new(MANIFEST) {
                return None;
            }
            "name it exactly campaign.toml, beside the levels"
        } else if has_extension(name, "toml") && name.parent() == Some(Path::new("data")) {
            // It lies where it should, so an error kept it from being read.
            return None;
        } else if extension == "toml" || (is_in_data && is_typo_for(extension, "toml")) {
            "data files end in .toml and lie directly in `data/`"
        } else if is_in_data && self.is_data(name) {
            return Some((Severity::Warning, "data files are plain text, and end in .toml"));
        } else {
            return self.cure_for_level(name);
        };
        // One that cannot be read has its own error.
        if !is_document(name) && self.text(name).is_none() {
            return None;
        }
        Some((Severity::Warning, cure))
    }

    /// `in_data` is its path within a copy of the game's `data/`. An unchanged copy is no slip.
    fn cure_for_built_in(&self, name: &Path, in_data: &Path) -> Option<(Severity, &'static str)> {
        // At the top, a folder of such a name may also be a campaign of its own.
        let top = name.iter().next().map(Path::new)?;
        if !has_extension(name, "toml") || self.folder.has(top.join(MANIFEST)) {
            return None;
        }
        let path = in_data.to_string_lossy().replace('\\', "/");
        let mut second = builtin::data();
        builtin::raise(&mut second, 2);
        let original = match path.strip_prefix("descent/") {
            Some(path) => built_in_text(path),
            None => second.iter().find(|file| file.name.ends_with(&path)).map(|file| &*file.text),
        };
        let text = self.text(name)?;
        if original.is_some_and(|original| original.lines().eq(text.lines())) {
            return None;
        }
        let cure = "the game has its own copy of this folder, so put the entries that you add or change \
            in a file directly in `data/`";
        Some((Severity::Warning, cure))
    }

    /// Whether a file in `data/` is data in another format, rather than notes or a backup.
    fn is_data(&self, name: &Path) -> bool {
        let has_table = |text: String| {
            let tables = ["[monsters", "[items", "[loot", "[hero]", "[rules]", "[recipes", "[fixtures"];
            text.lines().any(|line| tables.iter().any(|table| line.starts_with(table)))
        };
        if bare_name(name).starts_with("readme") || self.folder.has(name.with_extension("toml")) {
            return false;
        }
        let is_text = name.extension().is_none() || has_extension(name, "txt");
        has_extension(name, "rtf") || (is_text && self.text(name).is_some_and(has_table))
    }

    fn cure_for_level(&self, name: &Path) -> Option<(Severity, &'static str)> {
        let extension = name.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_text = matches!(&*extension, "" | "txt" | "map" | "lvl" | "level" | "text");
        let is_missed = self.is_missed(&bare_name(name));
        if self.levels == Levels::Unused || !(is_text || is_missed) {
            return None;
        }
        let is_by_name = self.levels == Levels::ByName;
        // Where no list says which levels there are, the campaign is a floor short.
        let severity = if is_by_name && is_missed { Severity::Warning } else { Severity::Note };
        if is_document(name) {
            return Some((
                severity,
                "a level is plain text, so save it as such, with a name that ends in .txt",
            ));
        }
        let text = self.text(name)?;
        if extension == "txt" && is_vault(&text) {
            return None;
        }
        let is_at_top = name.iter().count() == 1;
        if !looks_like_level(&text) {
            let was_passed_over = extension == "txt" && is_by_name && is_at_top;
            if was_passed_over && has_paths_for_walls(&text) {
                let cure = "`#` is a path here, so draw its walls with `-` and `|`, and give it an `@`";
                return Some((Severity::Warning, cure));
            }
            if was_passed_over && is_missed {
                let cure = "it is named like the levels but does not look like a map, so `brittle check` it by itself";
                return Some((severity, cure));
            }
            return None;
        }
        let cure = if file_name(name).to_lowercase().ends_with(".txt.txt") {
            "its extension is doubled, so remove one `.txt`"
        } else if extension != "txt" {
            "a level's name ends in .txt"
        } else if !is_by_name {
            "to play it, add it to `stages` in campaign.toml"
        } else if !is_at_top {
            "levels lie beside `data/`, not in it"
        } else {
            return None;
        };
        Some((severity, cure))
    }

    /// Whether this is the name of a floor that is not played: `level2`, or `cave2` beside `cave1`.
    fn is_missed(&self, name: &str) -> bool {
        if self.played.contains(name) {
            return false;
        }
        let is_played =
            |series: String| self.played.iter().any(|played| series_of(played).as_ref() == Some(&series));
        is_named_like_a_level(name) || series_of(name).is_some_and(is_played)
    }
}

/// `cave` for `cave2`, and `None` for a name without a number.
fn series_of(name: &str) -> Option<String> {
    name.contains(char::is_numeric).then(|| name.replace(char::is_numeric, ""))
}

/// Whether it would be a level if `#` were a wall, as it is in other roguelikes.
fn has_paths_for_walls(text: &str) -> bool {
    text.contains("###") && text.contains('>') && looks_like_level(&text.replace('#', "|"))
}
