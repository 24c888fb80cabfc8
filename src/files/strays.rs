//! Files that lie in a campaign or a mod but are not read, though they look meant to be.

use super::read;
use crate::base::diagnostic::{Diagnostic, Severity, Source};
use crate::base::report::Report;
use crate::base::text::is_slip_for;
use crate::content::bundle::{Bundle, MANIFEST};
use crate::content::level::looks_like_level;
use std::collections::BTreeSet;
use std::path::Path;
use walkdir::{DirEntry, WalkDir};

const DEEPEST: usize = 4;

pub fn report(folder: &Path, bundle: &Bundle, report: &Report) {
    let sources = bundle.data.iter().chain(&bundle.levels).chain(&bundle.manifest);
    let read: BTreeSet<_> =
        sources.filter_map(|source| Path::new(&source.name).canonicalize().ok()).collect();
    // Any other folder may be a mod or a campaign of its own.
    let is_searched = |entry: &DirEntry| {
        let name = lowercase_name(entry);
        let is_foreign = entry.depth() == 1 && entry.file_type().is_dir() && name != "data";
        entry.depth() == 0 || !is_foreign && !name.starts_with(['.', '~', '#'])
    };
    for entry in WalkDir::new(folder).max_depth(DEEPEST).into_iter().filter_entry(is_searched).flatten() {
        let is_unread = entry.path().canonicalize().is_ok_and(|real| real.is_file() && !read.contains(&real));
        if let Some((severity, cure)) = is_unread.then(|| cure_for(&entry, bundle)).flatten() {
            let source = Source::new(entry.path().display().to_string(), "");
            report.push(Diagnostic::new(
                severity,
                &source,
                (1, 1),
                &format!("this file is not read; {cure}"),
            ));
        }
    }
}

fn lowercase_name(entry: &DirEntry) -> String {
    entry.file_name().to_string_lossy().to_lowercase()
}

fn cure_for(entry: &DirEntry, bundle: &Bundle) -> Option<(Severity, &'static str)> {
    let name = lowercase_name(entry);
    // Notepad adds ".txt" unasked.
    let meant = name.strip_suffix(".txt").unwrap_or(&name);
    // One that cannot be read has its own error.
    let text = || read::source(entry.path()).ok().map(|source| source.text);
    if is_slip_for(meant, MANIFEST) {
        return text().map(|_| (Severity::Warning, "name it exactly campaign.toml, beside the levels"));
    } else if meant.ends_with(".toml") {
        return text().map(|_| (Severity::Warning, "data files end in .toml and lie directly in `data/`"));
    }
    let cure = match name.rsplit_once('.').map(|(_, extension)| extension) {
        Some("txt") if bundle.manifest.is_some() => "to play it, add it to `stages` in campaign.toml",
        None | Some("map" | "lvl" | "level" | "text") if !name.ends_with('~') => {
            "a level's name ends in .txt"
        }
        _ => return None,
    };
    text().filter(|text| looks_like_level(text)).map(|_| (Severity::Note, cure))
}
