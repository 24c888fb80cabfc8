//! The data files of a mod or a campaign.

use super::folder::Folder;
use super::{locate, overrides};
use engine::base::diagnostic::Source;
use engine::base::report::Report;
use engine::content::bundle::MANIFEST;
use engine::content::limits::MOST_DATA_BYTES;
use engine::content::manifest::is_descent;

/// The files in a campaign's `data/`.
pub fn of_campaign(folder: &Folder, report: &Report) -> Vec<Source> {
    let files = toml_files(folder, "data", report);
    // A Descent's class and rank are layers over its other files.
    if !folder.source(MANIFEST).is_ok_and(|manifest| is_descent(&manifest)) {
        overrides::warn(&files, report);
    }
    files
}

/// A mod's files in name order. They may lie in its folder or in a `data/` inside it.
pub fn of_mod(folder: &Folder, report: &Report) -> Vec<Source> {
    let files = [toml_files(folder, "", report), toml_files(folder, "data", report)].concat();
    if files.is_empty() && !report.has_errors() {
        let cure = locate::choice_within(folder).unwrap_or("name the folder that holds them".into());
        report.push(folder.error(&format!("this mod has no .toml files; {cure}")));
    }
    overrides::warn(&files, report);
    files
}

/// Whether [`of_mod`] would find any.
pub fn has_files(folder: &Folder) -> bool {
    let has_any = |within| {
        folder.files(within, "toml", &Report::default()).iter().any(|name| !name.ends_with(MANIFEST))
    };
    has_any("") || has_any("data")
}

fn toml_files(folder: &Folder, within: &str, report: &Report) -> Vec<Source> {
    if !within.is_empty() && !folder.has_folder(within) {
        return Vec::new();
    }
    let mut names = folder.files(within, "toml", report);
    names.retain(|name| !name.ends_with(MANIFEST));
    folder.sources(&names, "data files", MOST_DATA_BYTES, report)
}
