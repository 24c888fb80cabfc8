//! Gathering the files of a level, a campaign and its mods into one bundle.

use super::read::{self, cause};
use crate::base::diagnostic::{Diagnostic, Source};
use crate::base::report::Report;
use crate::content::builtin;
use crate::content::bundle::{Bundle, MANIFEST, MOST_STAGES};
use crate::content::campaign::{Content, Manifest};
use crate::content::level::looks_like_level;
use crate::content::limits::{MOST_DATA_BYTES, MOST_LEVEL_BYTES};
use crate::content::toml::Node;
use std::path::{Component, Path, PathBuf};

/// A bundle that has loaded without errors.
#[derive(Clone, Debug)]
pub struct Loaded {
    pub bundle: Bundle,
    pub content: Content,
}

impl Loaded {
    pub fn from_bundle(bundle: Bundle) -> Result<Self, Vec<Diagnostic>> {
        Ok(Self { content: Content::load(&bundle)?, bundle })
    }

    /// `path` is a level file or a campaign folder; without it, the built-in campaign.
    pub fn from_disk(path: Option<&Path>, mods: &[PathBuf]) -> Result<Self, Vec<Diagnostic>> {
        let report = Report::default();
        let bundle = gather(path, mods, &report);
        match Content::read(&bundle, &report) {
            Some(content) if !report.has_errors() => Ok(Self { bundle, content }),
            _ => Err(report.finish().into_iter().filter(Diagnostic::is_error).collect()),
        }
    }
}

/// Whatever can be read; the rest is reported.
pub fn gather(path: Option<&Path>, mods: &[PathBuf], report: &Report) -> Bundle {
    let mut bundle = match path {
        None => builtin::campaign(),
        Some(folder) if folder.is_dir() => campaign(folder, report),
        Some(file) if file.ends_with(MANIFEST) && file.is_file() => campaign(folder_of(file), report),
        Some(file) => Bundle {
            name: file.file_name().unwrap_or_default().to_string_lossy().into(),
            data: builtin::data(),
            levels: read::source(file).map_err(|error| report.push(error)).into_iter().collect(),
            alone: true,
            ..Bundle::default()
        },
    };
    // A campaign's level, played alone, still needs the campaign's monsters and items.
    if let Some(folder) =
        path.filter(|_| bundle.alone).map(folder_of).filter(|folder| folder.join(MANIFEST).is_file())
    {
        bundle.data.extend(own_data(folder, report));
    }
    add_mods(&mut bundle.data, mods, report);
    bundle
}

/// The built-in data with `mods` laid over it.
pub fn modded_data(mods: &[PathBuf], report: &Report) -> Vec<Source> {
    let mut data = builtin::data();
    add_mods(&mut data, mods, report);
    data
}

fn add_mods(data: &mut Vec<Source>, mods: &[PathBuf], report: &Report) {
    for folder in mods {
        let files = mod_files(folder, report);
        if data.iter().chain(&files).map(|file| file.text.len() as u64).sum::<u64>() > MOST_DATA_BYTES {
            return report.push(too_large(&folder.display().to_string(), "data files", MOST_DATA_BYTES));
        }
        data.extend(files);
    }
}

pub fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

/// The files with this extension, in any case, without hidden ones such as editors leave.
fn listing(folder: &Path, extension: &str, report: &Report) -> Vec<PathBuf> {
    let entries = folder.read_dir().map_err(|error| {
        let message = format!("cannot be read as a folder: {}; check the path", cause(&error));
        report.push(Diagnostic::about_file(&folder.display().to_string(), &message));
    });
    let is_wanted = |path: &PathBuf| {
        let hidden = path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(['.', '~']));
        !hidden && !path.is_dir() && has_extension(path, extension)
    };
    let mut paths: Vec<_> =
        entries.into_iter().flatten().flatten().map(|entry| entry.path()).filter(is_wanted).collect();
    paths.sort();
    paths
}

/// Reads a file of a campaign or a mod, unless a link leads it out of that folder.
fn source_within(folder: &Path, path: &Path) -> Result<Source, Diagnostic> {
    match (folder.canonicalize(), path.canonicalize()) {
        (Ok(folder), Ok(real)) if !real.starts_with(&folder) => Err(Diagnostic::about_file(
            &path.display().to_string(),
            "this is a link to somewhere outside its folder; copy the file in instead",
        )),
        _ => read::source(path),
    }
}

fn toml_files(root: &Path, folder: &Path, report: &Report) -> Vec<Source> {
    let mut files = listing(folder, "toml", report);
    files.retain(|path| !path.ends_with(MANIFEST));
    read_all(root, &files, ("data files", MOST_DATA_BYTES), report)
}

/// Reads none of them if together they are more than `most` bytes.
fn read_all(root: &Path, paths: &[PathBuf], (what, most): (&str, u64), report: &Report) -> Vec<Source> {
    // A file that is too large by itself has an error of its own.
    let sizes = paths.iter().filter_map(|path| path.metadata().ok()).map(|metadata| metadata.len());
    if sizes.filter(|&size| size <= read::LARGEST_FILE).sum::<u64>() > most {
        report.push(too_large(&root.display().to_string(), what, most));
        return Vec::new();
    }
    paths
        .iter()
        .filter_map(|path| source_within(root, path).map_err(|error| report.push(error)).ok())
        .collect()
}

fn too_large(name: &str, what: &str, most: u64) -> Diagnostic {
    let message =
        format!("the {what} come to more than the limit of {} MB; leave some out", most / 1_000_000);
    Diagnostic::about_file(name, &message)
}

fn own_data(folder: &Path, report: &Report) -> Vec<Source> {
    let data = folder.join("data");
    if data.is_dir() { toml_files(folder, &data, report) } else { Vec::new() }
}

/// A mod's files in name order. They may lie in its folder or in a `data/` inside it, or it may be one file.
fn mod_files(folder: &Path, report: &Report) -> Vec<Source> {
    if folder.is_file() {
        return read::source(folder).map_err(|error| report.push(error)).into_iter().collect();
    }
    let mut files = toml_files(folder, folder, report);
    files.extend(own_data(folder, report));
    if files.is_empty() && folder.is_dir() && !report.has_errors() {
        let message = "this mod has no .toml files; name the folder that holds them";
        report.push(Diagnostic::about_file(&folder.display().to_string(), message));
    }
    files
}

/// Whether a folder holds levels, rather than being only a mod.
pub fn is_campaign(folder: &Path) -> bool {
    // A level that cannot be read is a level all the same.
    let unreadable = Report::default();
    folder.join(MANIFEST).exists() || !loose_levels(folder, &unreadable).is_empty() || unreadable.has_errors()
}

/// Whether a path names only data: a folder without levels, or a TOML file other than a manifest.
pub fn is_mod(path: &Path) -> bool {
    match path.is_dir() {
        true => !is_campaign(path),
        false => has_extension(path, "toml") && !path.ends_with(MANIFEST),
    }
}

/// The mod that a path belongs to: the files in a `data/` folder refer to each other.
pub fn whole_mod(path: &Path) -> &Path {
    if path.is_file() && folder_of(path).ends_with("data") { folder_of(path) } else { path }
}

/// Whether a folder is a campaign or a mod at all.
pub fn holds_content(folder: &Path) -> bool {
    let has_toml = |folder: &Path| !listing(folder, "toml", &Report::default()).is_empty();
    has_toml(folder) || has_toml(&folder.join("data")) || is_campaign(folder)
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

fn campaign(folder: &Path, report: &Report) -> Bundle {
    let path = folder.join(MANIFEST);
    let manifest = path
        .exists()
        .then(|| source_within(folder, &path).map_err(|error| report.push(error)).ok())
        .flatten();
    let listed = manifest.as_ref().and_then(|manifest| listed_levels(folder, manifest, report));
    let levels = listed.unwrap_or_else(|| loose_levels(folder, report));
    if levels.is_empty() && !report.has_errors() {
        let message = "the folder has no level in it; add a level1.txt, or start one with `brittle new`";
        report.push(Diagnostic::about_file(&folder.display().to_string(), message));
    }
    let name =
        folder.canonicalize().ok().and_then(|real| Some(real.file_name()?.to_string_lossy().into_owned()));
    let data = builtin::data().into_iter().chain(own_data(folder, report)).collect();
    Bundle { name: name.unwrap_or_else(|| "Campaign".into()), data, manifest, levels, ..Bundle::default() }
}

fn listed_levels(folder: &Path, manifest: &Source, report: &Report) -> Option<Vec<Source>> {
    let root = Node::parse(manifest, report);
    let level = |node: &Node| {
        // Authors on Windows write backslashes.
        let name = node.text()?.replace('\\', "/");
        let stays_inside = Path::new(&name)
            .components()
            .all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        if !stays_inside {
            node.site.error("this path leads outside the campaign's folder; move the level into it");
            return None;
        }
        let path = folder.join(&name);
        if !path.exists() {
            let present = listing(folder, "txt", report);
            let near = crate::base::text::nearest(
                &name,
                present.iter().filter_map(|path| path.file_name()?.to_str()),
            );
            let cure = near
                .map_or("create it, or remove the stage".into(), |near| format!("did you mean `{near}`?"));
            node.site.error(&format!("there is no level file `{name}`; {cure}"));
            return None;
        }
        Some(path)
    };
    let paths: Vec<_> =
        Manifest::read(&root).stages?.iter().filter_map(|stage| level(stage.level?)).collect();
    Some(read_all(folder, &paths, ("levels", MOST_LEVEL_BYTES), report))
}

/// The `*.txt` files that are levels, in natural order.
fn loose_levels(folder: &Path, report: &Report) -> Vec<Source> {
    let name = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let mut paths = listing(folder, "txt", report);
    paths.retain(|path| {
        !["readme", "gamesessionhistory", "licen"].iter().any(|other| name(path).starts_with(other))
    });
    paths.sort_by(|a, b| natord::compare(&name(a), &name(b)));
    let mut levels = read_all(folder, &paths, ("levels", MOST_LEVEL_BYTES), report);
    levels.retain(|source| {
        // A broken file that is named like a level must be reported, not passed over.
        let stem = name(Path::new(&source.name));
        let is_named =
            stem.strip_prefix("level").is_some_and(|rest| rest.chars().all(|c| !c.is_alphabetic()));
        is_named || looks_like_level(&source.text)
    });
    if levels.len() > MOST_STAGES {
        let message = "too many levels; a campaign has at most 1,000 stages";
        report.push(Diagnostic::about_file(&folder.display().to_string(), message));
        levels.clear();
    }
    levels
}

#[cfg(test)]
mod tests;
