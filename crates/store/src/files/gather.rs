//! Gathering the files of a level, a campaign and its mods into one bundle.

use super::folder::{Folder, too_much};
use super::names::file_name;
use super::strays::{self, Levels};
use super::{beside, editions, locate, mods, read, stages, vaults};
use dungeons::descent::{is_vault, shapes_descent};
use dungeons::launch::DescentMods;
use engine::base::diagnostic::{Diagnostic, Severity, Source};
use engine::base::report::Report;
use engine::content::builtin;
use engine::content::bundle::{Bundle, MANIFEST};
use engine::content::campaign::Content;
use engine::content::level::{self, looks_like_level};
use engine::content::limits::MOST_DATA_BYTES;
use engine::content::loaded::Loaded;
use std::path::{Path, PathBuf};

pub use super::names::{folder_of, has_extension};

const ONLY_A_VAULT: &str = "this is a vault, one room of a Descent; play it with --descent --mod";

/// `path` is a level file, or a campaign's folder or zip; without it, the built-in campaign.
pub fn load(path: Option<&Path>, mods: &[PathBuf]) -> Result<Loaded, Vec<Diagnostic>> {
    load_with_warnings(path, mods, &mut Vec::new())
}

/// `warnings` receives them even if there are errors, which they may explain.
pub fn load_with_warnings(
    path: Option<&Path>,
    mods: &[PathBuf],
    warnings: &mut Vec<Diagnostic>,
) -> Result<Loaded, Vec<Diagnostic>> {
    let report = Report::default();
    let bundle = gather(path, mods, &report);
    let content = Content::read(&bundle, &report);
    let found = findings(path, &bundle, report);
    Loaded::unless_errors(bundle, content, found, warnings)
}

/// Finishes the report on a bundle that was gathered from `path` and then read.
pub fn findings(path: Option<&Path>, bundle: &Bundle, report: Report) -> Vec<Diagnostic> {
    let mut found = report.finish();
    editions::explain(bundle, &mut found);
    if bundle.alone
        && let Some(level) = path
    {
        beside::explain(level, bundle, &mut found);
    }
    found
}

/// Whatever can be read; the rest is reported, as are files that look meant to be read.
pub fn gather(path: Option<&Path>, mods: &[PathBuf], report: &Report) -> Bundle {
    let mut gathering = Gathering::new(report);
    match path {
        None => {
            gathering.bundle = builtin::campaign();
            gathering.edition = Some(1);
        }
        Some(path) => match locate::folder(path) {
            Ok(Some(folder)) => gathering.add_campaign(folder),
            Ok(None) if locate::has_vaults(path) => {
                report.push(Diagnostic::about_file(&path.display().to_string(), ONLY_A_VAULT));
            }
            Ok(None) => gathering.add_level(path),
            Err(error) => report.push(error),
        },
    }
    for path in mods {
        gathering.add_mod(path, Levels::Unused);
    }
    let bundle = gathering.finish();
    if bundle.alone
        && let Some(level) = path
    {
        beside::warn(level, &bundle, report);
    }
    bundle
}

/// A campaign that no path names: one of a pack, or a zip that was dropped on the page.
pub fn held_campaign(folder: Folder, mods: &[PathBuf], report: &Report) -> Bundle {
    let mut gathering = Gathering::new(report);
    gathering.add_campaign(folder);
    for path in mods {
        gathering.add_mod(path, Levels::Unused);
    }
    gathering.finish()
}

/// The same for a level, beside which nothing lies.
pub fn held_level(level: Source, report: &Report) -> Bundle {
    let mut gathering = Gathering::new(report);
    if is_vault(&level.text) {
        report.push(Diagnostic::about_file(&level.name, ONLY_A_VAULT));
    } else {
        gathering.stand_alone(level.name.clone(), vec![level], None);
    }
    gathering.finish()
}

/// A mod by itself, as a bundle without levels. It may build on the `others`, so it comes last.
pub fn mod_alone(path: &Path, others: &[PathBuf], report: &Report) -> Bundle {
    let mut gathering = Gathering::new(report);
    for other in others {
        gathering.add_mod(other, Levels::Unused);
    }
    // It may be meant as a campaign, and have no level only because of how they were saved.
    let whole = locate::whole_mod(path);
    gathering.add_mod(whole, Levels::ByName);
    if whole.ends_with("data") {
        gathering.edition = editions::of_campaign(&Folder::on_disk(folder_of(whole)));
    }
    gathering.finish()
}

pub fn descent_mods(paths: &[PathBuf], report: &Report) -> DescentMods {
    let mut gathering = Gathering { edition: Some(1), ..Gathering::new(report) };
    let mut found = DescentMods::default();
    for path in paths {
        let mut vaults = vaults_at(path, report);
        let before = gathering.bundle.data.len();
        let own_part = locate::descent_part(path);
        if vaults.is_empty() && own_part.is_none() || has_data(path) {
            gathering.add_mod(path, Levels::Unused);
        }
        if let Some(folder) = own_part {
            vaults.extend(vaults::in_folder(&folder, report));
            if mods::has_files(&folder) {
                gathering.add_mod_files(path, mods::of_mod(&folder, report));
            }
            gathering.searched.push((folder, Levels::Unused));
        }
        let files = &gathering.bundle.data[before..];
        let is_shaping = !vaults.is_empty() || files.iter().any(shapes_descent);
        let data = if is_shaping { &mut found.shaping.data } else { &mut found.laid_over };
        data.extend_from_slice(files);
        found.shaping.vaults.extend(vaults);
    }
    gathering.finish();
    found
}

fn vaults_at(path: &Path, report: &Report) -> Vec<Source> {
    match locate::folder(path) {
        Ok(Some(folder)) => vaults::in_folder(&folder, report),
        _ => vaults::alone(path).into_iter().collect(),
    }
}

fn has_data(path: &Path) -> bool {
    matches!(locate::folder(path), Ok(Some(folder)) if mods::has_files(&folder))
}

/// Whether a path names a mod that has vaults and nothing else.
pub fn is_only_vaults(path: &Path) -> bool {
    !has_data(path) && locate::has_vaults(path)
}

/// The data of edition-1 games that were played with these mods, campaigns and levels. The last two need have none.
pub fn played_data(paths: &[PathBuf], report: &Report) -> Vec<Source> {
    let is_level = |path: &Path| {
        !has_extension(path, "toml") && read::source(path).is_ok_and(|level| looks_like_level(&level.text))
    };
    let mut gathering = Gathering { edition: Some(1), ..Gathering::new(report) };
    for path in paths {
        match locate::folder(path) {
            Ok(Some(folder)) if !mods::has_files(&folder) && locate::is_campaign(&folder) => {
                gathering.searched.push((folder, Levels::Unused));
            }
            _ if is_only_vaults(path) => {}
            Ok(None) if is_level(path) => gathering.add_data_beside(path),
            _ => gathering.add_mod(path, Levels::Unused),
        }
    }
    gathering.finish().data
}

struct Gathering<'a> {
    bundle: Bundle,
    /// `None` while there are only mods, which have no edition of their own.
    edition: Option<u32>,
    /// Where to look for strays, once it is known what was read.
    searched: Vec<(Folder, Levels)>,
    /// The data has passed its size limit, so no more mods are read.
    is_full: bool,
    report: &'a Report,
}

impl<'a> Gathering<'a> {
    fn new(report: &'a Report) -> Self {
        let bundle = Bundle { data: builtin::data(), ..Bundle::default() };
        Self { bundle, edition: None, searched: Vec::new(), is_full: false, report }
    }

    fn finish(mut self) -> Bundle {
        let edition = self.edition.unwrap_or_else(|| editions::needed_by(&self.bundle.data));
        builtin::raise(&mut self.bundle.data, edition);
        // Files that were refused for their size are no strays.
        if !self.is_full {
            for (folder, levels) in &self.searched {
                strays::report(folder, *levels, &self.bundle, self.report);
            }
        }
        self.bundle
    }

    /// Empty if it cannot be read, which is reported.
    fn file(&self, path: &Path) -> Vec<Source> {
        let mut error = match read::source(path) {
            Ok(source) => return vec![source],
            Err(error) => error,
        };
        if !path.exists()
            && let Some(cause) = error.message.strip_suffix("check the path")
        {
            error = Diagnostic::about_file(&error.file, &format!("{cause}{}", locate::cure_for(path)));
        }
        self.report.push(error);
        Vec::new()
    }

    fn add_level(&mut self, path: &Path) {
        let edition = editions::of_campaign(&Folder::on_disk(folder_of(path)));
        self.stand_alone(file_name(path), self.file(path), edition);
        self.add_data_beside(path);
    }

    /// `edition` is that of the campaign that the level belongs to, if any.
    fn stand_alone(&mut self, name: String, level: Vec<Source>, edition: Option<u32>) {
        let edition = edition.unwrap_or_else(|| level.first().map_or(1, level::edition_in));
        self.edition = self.edition.max(Some(edition));
        self.bundle.name = name;
        self.bundle.levels = level;
        self.bundle.alone = true;
    }

    /// A campaign's level, played alone, still needs the campaign's monsters and items.
    fn add_data_beside(&mut self, level: &Path) {
        if folder_of(level).join(MANIFEST).is_file() {
            let folder = Folder::on_disk(folder_of(level));
            self.bundle.data.extend(mods::of_campaign(&folder, self.report));
            self.searched.push((folder, Levels::Unused));
        }
    }

    fn add_campaign(&mut self, folder: Folder) {
        self.edition = editions::of_campaign(&folder).or(Some(1));
        let bundle = &mut self.bundle;
        let report = self.report;
        if folder.has(MANIFEST) {
            match folder.source(MANIFEST) {
                Ok(manifest) => bundle.manifest = Some(manifest),
                Err(error) => report.push(error),
            }
        }
        let listed = bundle.manifest.as_ref().and_then(|manifest| stages::listed(&folder, manifest, report));
        let levels = if listed.is_some() { Levels::Listed } else { Levels::ByName };
        bundle.levels = listed.unwrap_or_else(|| stages::loose(&folder, report));
        if bundle.levels.is_empty() && !report.has_errors() {
            let cure = match locate::choice_within(&folder) {
                Some(choice) => choice,
                None if vaults::has_any(&folder) => "its vaults are played with --descent --mod".into(),
                None => "add a level1.txt, or start one with `brittle new`".into(),
            };
            report.push(folder.error(&format!("the folder has no level in it; {cure}")));
        }
        bundle.name = folder.title().unwrap_or_else(|| "Campaign".into());
        bundle.data.extend(mods::of_campaign(&folder, report));
        self.searched.push((folder, levels));
    }

    /// A mod is a folder, a zip or one file.
    fn add_mod(&mut self, path: &Path, levels: Levels) {
        if self.is_full {
            return;
        }
        if is_only_vaults(path) {
            let message =
                "this mod has only vaults, which no game but a Descent uses; play it with --descent";
            let source = Source::new(path.display().to_string(), "");
            self.report.add(Severity::Warning, &source, || (1, 1), message);
            return;
        }
        let files = match locate::folder(path) {
            Ok(Some(folder)) => {
                let files = mods::of_mod(&folder, self.report);
                self.searched.push((folder, levels));
                files
            }
            Ok(None) => self.file(path),
            Err(error) => return self.report.push(error),
        };
        self.add_mod_files(path, files);
    }

    fn add_mod_files(&mut self, path: &Path, files: Vec<Source>) {
        let size: u64 = self.bundle.data.iter().chain(&files).map(|file| file.text.len() as u64).sum();
        self.is_full = size > MOST_DATA_BYTES;
        if self.is_full {
            self.report.push(Folder::on_disk(path).error(&too_much("data files", MOST_DATA_BYTES)));
        } else {
            self.bundle.data.extend(files);
        }
    }
}

#[cfg(test)]
mod tests;
