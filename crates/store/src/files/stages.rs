//! Which files of a campaign's folder are its levels, and in what order.

use super::archive::RENAME;
use super::copies;
use super::folder::Folder;
use super::names::{cure_for_missing, file_name, is_named_like_a_level, stays_inside, stem};
use dungeons::descent::is_vault;
use engine::base::diagnostic::Source;
use engine::base::report::Report;
use engine::base::text::natural_order;
use engine::content::bundle::MOST_STAGES;
use engine::content::level::looks_like_level;
use engine::content::limits::MOST_LEVEL_BYTES;
use engine::content::manifest::Manifest;
use engine::content::toml::Node;
use std::path::{Path, PathBuf};

/// Comparing names is slow, so no more missing files are looked for.
const MOST_MISSING: usize = 20;

/// `None` if the manifest lists no stages.
pub fn listed(folder: &Folder, manifest: &Source, report: &Report) -> Option<Vec<Source>> {
    let root = Node::parse(manifest, report);
    let mut paths = Vec::new();
    let mut missing = 0;
    for stage in &Manifest::read(&root).stages? {
        let Some(node) = stage.level else { continue };
        let Some(name) = node.text() else { continue };
        let path = PathBuf::from(name.replace('\\', "/"));
        if !stays_inside(&path) {
            node.site.error("this path leads outside the campaign's folder; move the level into it");
        } else if let Some(found) = folder.find(name) {
            paths.push(found);
        } else {
            let cure = guess(folder, &path).unwrap_or("create it, or remove the stage".into());
            node.site.error(&format!("there is no level file `{name}`; {cure}"));
            missing += 1;
            if missing == MOST_MISSING {
                break;
            }
        }
    }
    Some(folder.sources(&paths, "levels", MOST_LEVEL_BYTES, report))
}

fn guess(folder: &Folder, missing: &Path) -> Option<String> {
    if !missing.as_os_str().is_ascii() && folder.has_code_page_names(missing.parent()?) {
        return Some(format!(
            "the files' names are in an old code page, which cannot be matched with it, so {RENAME}"
        ));
    }
    let beside = folder.entries(missing.parent()?, &Report::default());
    cure_for_missing(missing, &beside.iter().map(|entry| file_name(&entry.name)).collect::<Vec<_>>())
}

/// The `*.txt` files that are levels, in natural order.
pub fn loose(folder: &Folder, report: &Report) -> Vec<Source> {
    let mut levels = folder.sources(&texts(folder, report), "levels", MOST_LEVEL_BYTES, report);
    levels.retain(is_level);
    if levels.len() > MOST_STAGES {
        report.push(folder.error("too many levels; a campaign has at most 1,000 stages"));
        levels.clear();
    }
    copies::warn(&levels, report);
    levels
}

/// A level that cannot be read is a level all the same.
pub fn has_loose(folder: &Folder) -> bool {
    let unreadable = Report::default();
    let names = texts(folder, &unreadable);
    if unreadable.has_errors() || folder.total_size(&names) > MOST_LEVEL_BYTES {
        return true;
    }
    names.iter().any(|name| match folder.source(name) {
        Ok(source) => is_level(&source),
        Err(_) => true,
    })
}

fn texts(folder: &Folder, report: &Report) -> Vec<PathBuf> {
    let mut names = folder.files("", "txt", report);
    names.retain(|name| {
        !["readme", "gamesessionhistory", "licen"].iter().any(|it| stem(name).starts_with(it))
    });
    names.sort_by(|a, b| natural_order(&stem(a), &stem(b)));
    names
}

/// A broken file that is named like a level must be reported, not passed over.
fn is_level(source: &Source) -> bool {
    (is_named_like_a_level(&stem(&source.name)) || looks_like_level(&source.text)) && !is_vault(&source.text)
}
