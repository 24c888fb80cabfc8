//! What a path on the command line names: a level, a campaign or a mod, and in which folder.

use super::archive::Archive;
use super::folder::Folder;
use super::names::{cure_for_missing, file_name, folder_of, has_extension};
use super::{pack, stages, vaults};
use engine::base::diagnostic::Diagnostic;
use engine::base::report::Report;
use engine::content::bundle::MANIFEST;
use std::path::Path;

/// A zip's top folder, the folder that unzipping adds, and one more for a zip of those.
const MOST_WRAPPERS: usize = 3;
/// A folder with more than these is no wrapper, and is not searched.
const MOST_SUBFOLDERS: usize = 16;

/// The folder that a directory, a zip or a `campaign.toml` stands for; `None` for any other file.
pub fn folder(path: &Path) -> Result<Option<Folder>, Diagnostic> {
    if path.is_dir() {
        Ok(Some(unwrapped(Folder::on_disk(path))))
    } else if path.is_file() && has_extension(path, "zip") {
        Ok(Some(unwrapped(Folder::in_zip(path, Archive::open(path)?.into()))))
    } else if path.is_file() && path.ends_with(MANIFEST) {
        Ok(Some(Folder::on_disk(folder_of(path))))
    } else {
        Ok(None)
    }
}

/// A folder that holds nothing but one campaign, pack or mod stands for that one.
pub fn unwrapped(outer: Folder) -> Folder {
    let mut folder = outer.clone();
    for _ in 0..=MOST_WRAPPERS {
        if holds_content(&folder) || pack::is_pack(&folder) {
            return folder;
        }
        let mut inner = subfolders(&folder);
        if inner.len() > 1 {
            inner.retain(holds_content);
        }
        if inner.len() != 1 {
            break;
        }
        folder = inner.remove(0);
    }
    outer
}

fn subfolders(folder: &Folder) -> Vec<Folder> {
    let mut entries = folder.entries("", &Report::default());
    // A `Data/` or a `data/monsters/` is a slip in this folder, not a mod of its own.
    entries.retain(|entry| entry.is_folder && !entry.name.as_os_str().eq_ignore_ascii_case("data"));
    if entries.len() > MOST_SUBFOLDERS {
        return Vec::new();
    }
    entries.iter().filter_map(|entry| folder.subfolder(&entry.name)).collect()
}

/// The cure for a folder that holds several campaigns or mods, and nothing of its own.
pub fn choice_within(folder: &Folder) -> Option<String> {
    let inner: Vec<_> = subfolders(folder).into_iter().filter(holds_content).collect();
    if inner.len() < 2 {
        return None;
    }
    let names: Vec<_> = inner.iter().map(|folder| format!("`{}`", file_name(folder.path()))).collect();
    let first = if folder.path().is_dir() { "" } else { "unzip it and " };
    Some(format!("{first}name one of the folders in it: {}", names.join(", ")))
}

/// Whether a folder holds levels, rather than being only a mod.
pub fn is_campaign(folder: &Folder) -> bool {
    folder.has(MANIFEST) || stages::has_loose(folder)
}

/// Whether a folder is a campaign or a mod at all.
pub fn holds_content(folder: &Folder) -> bool {
    let has_toml = |within| !folder.files(within, "toml", &Report::default()).is_empty();
    has_toml("") || has_toml("data") || is_campaign(folder) || vaults::has_any(folder)
}

/// Whether a path names only data and vaults: a folder without levels, a vault, or a TOML file other than a manifest.
pub fn is_mod(path: &Path) -> bool {
    match folder(path) {
        Ok(Some(folder)) => !is_campaign(&folder),
        _ => has_extension(path, "toml") || vaults::alone(path).is_some(),
    }
}

/// The folder of the pack that a path names.
pub fn pack(path: &Path) -> Option<Folder> {
    folder(path).ok().flatten().filter(pack::is_pack)
}

/// Whether a path names a vault, or a folder with any.
pub fn has_vaults(path: &Path) -> bool {
    match folder(path) {
        Ok(Some(folder)) => vaults::has_any(&folder),
        _ => vaults::alone(path).is_some(),
    }
}

/// The folder of a mod that only a Descent reads, so that the rest of it suits any game.
pub fn descent_part(path: &Path) -> Option<Folder> {
    let whole = folder(path).ok()??;
    whole.has_folder("for-descent").then(|| whole.subfolder(Path::new("for-descent")))?
}

/// The mod that a path belongs to: the files in a `data/` folder refer to each other.
pub fn whole_mod(path: &Path) -> &Path {
    let is_part = path.is_file() && !has_extension(path, "zip") && folder_of(path).ends_with("data");
    if is_part { folder_of(path) } else { path }
}

/// Whether a path names one level of a campaign or only its data, so that other levels may use what it defines.
pub fn is_part_of_campaign(path: &Path) -> bool {
    let path = whole_mod(path);
    match folder(path) {
        Ok(None) => !has_extension(path, "toml") && folder_of(path).join(MANIFEST).is_file(),
        _ => path.ends_with("data") && is_campaign(&Folder::on_disk(folder_of(path))),
    }
}

/// What to do about a path that does not exist.
pub fn cure_for(missing: &Path) -> String {
    if let Some(zip) = missing.ancestors().skip(1).find(|it| has_extension(it, "zip") && it.is_file()) {
        return format!("name {} itself, or unzip it", zip.display());
    }
    let beside = Folder::on_disk(folder_of(missing)).entries("", &Report::default());
    let present: Vec<_> = beside.iter().map(|entry| file_name(&entry.name)).collect();
    cure_for_missing(missing, &present).unwrap_or("check the path".into())
}
