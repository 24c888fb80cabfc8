//! What the `--mod` arguments stand for: data for logs of edition 1, and what to replay the others on.

use crate::cli::warnings::{Warnings, check_for_descent};
use dungeons::check::useless;
use dungeons::launch::{DescentCache, DescentMods};
use engine::base::diagnostic::{Diagnostic, Severity};
use engine::base::report::Report;
use engine::content::bundle::edition_of;
use engine::content::edition::NEEDS_SECOND;
use engine::content::loaded::{Loaded, errors_of};
use engine::content::puzzles;
use engine::content::registry::Registry;
use records::log::audit::{Campaign, Finder, Library};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use store::files::gather::{self, gather, played_data};
use store::files::locate::{has_vaults, is_mod};
use store::runs::recorded::{self, is_run_or_log, journal_beside};
use store::system::System;

pub struct Given {
    pub data: Registry,
    library: Library,
}

impl Given {
    pub fn load(paths: &[PathBuf]) -> Result<Self, Vec<Diagnostic>> {
        let (runs, paths): (Vec<_>, Vec<_>) = paths.iter().cloned().partition(|path| is_run_or_log(path));
        let (campaigns, mut of_first_edition): (Vec<_>, Vec<_>) =
            paths.iter().cloned().partition(|path| is_replayed_campaign(path));
        let mods: Vec<_> = paths.iter().filter(|path| is_mod(path)).cloned().collect();

        let mut loader = Loader::default();
        for path in &campaigns {
            loader.add_campaign(path, &mods)?;
        }
        loader.add_descent_mods(&paths)?;
        if first_edition(&of_first_edition, &mut Vec::new()).is_err() {
            for path in &mods {
                if loader.is_only_for_second_edition(path)? {
                    of_first_edition.retain(|other| other != path);
                }
            }
        }
        let data = first_edition(&of_first_edition, &mut loader.warnings.found);
        loader.warnings.tell();

        let mut given = Self { data: data?, library: loader.library };
        given.library.this_release = Some(this_release());
        for path in &runs {
            let recording = recorded::read(path).map_err(|error| vec![error])?;
            if recording.journal.header.rules == 1 {
                given.data = recording.content.data.clone();
            } else {
                given.library.campaigns.push(Campaign::of_run(&recording));
            }
        }
        Ok(given)
    }

    /// With the run that lies beside the log, which is read only if it is needed.
    pub fn library_for(&self, log: &Path) -> Library {
        let mut library = self.library.clone();
        if log != Path::new("-") {
            let log = log.to_path_buf();
            let read = move || Some(Campaign::of_run(&recorded::read(&journal_beside(&log)).ok()?));
            let beside = OnceLock::new();
            library.others.insert(0, Arc::new(move |_| beside.get_or_init(&read).clone()));
        }
        library
    }
}

/// Loads what games of edition 2 may have been played on.
#[derive(Default)]
struct Loader {
    library: Library,
    /// The mods that some campaign, or Descent, can be played with.
    used_mods: BTreeSet<PathBuf>,
    /// Why a campaign did not load with some of the mods.
    errors: Vec<Diagnostic>,
    warnings: Warnings,
}

impl Loader {
    /// With each choice of mods that it loads with. It is an error if there is none.
    fn add_campaign(&mut self, path: &Path, mods: &[PathBuf]) -> Result<(), Vec<Diagnostic>> {
        let mut has_loaded = false;
        let mut first_errors = None;
        for choice in choices(mods) {
            let mut warnings = Vec::new();
            match gather::load_with_warnings(Some(path), choice, &mut warnings) {
                Ok(loaded) => {
                    if !has_loaded {
                        self.warnings.found.append(&mut warnings);
                    }
                    has_loaded = true;
                    self.used_mods.extend(choice.iter().cloned());
                    self.library.campaigns.push(loaded.into());
                }
                Err(errors) => first_errors = first_errors.or(Some(errors)),
            }
        }
        if let Some(errors) = first_errors {
            self.errors = errors;
        }
        if has_loaded { Ok(()) } else { Err(self.errors.clone()) }
    }

    /// For Descents whose logs do not carry their content.
    fn add_descent_mods(&mut self, paths: &[PathBuf]) -> Result<(), Vec<Diagnostic>> {
        let mods: Vec<_> = paths.iter().filter(|path| is_mod(path) || has_vaults(path)).cloned().collect();
        for choice in choices(&mods).into_iter().filter(|choice| !choice.is_empty()) {
            let (descent_mods, found) = check_for_descent(choice, Severity::Warning);
            let errors = errors_of(found, &mut Vec::new());
            if errors.is_empty() {
                self.used_mods.extend(choice.iter().cloned());
                self.library.others.push(descents(descent_mods));
            } else if choice.len() == mods.len() && choice.iter().all(|path| has_vaults(path)) {
                return Err(errors);
            }
        }
        Ok(())
    }

    /// Logs of edition 1 do without such a mod. It is an error if none of the given campaigns loads with it either.
    fn is_only_for_second_edition(&self, path: &PathBuf) -> Result<bool, Vec<Diagnostic>> {
        let Err(errors) = first_edition(std::slice::from_ref(path), &mut Vec::new()) else {
            return Ok(false);
        };
        let needs_second = errors.iter().any(|error| error.message.contains(NEEDS_SECOND));
        let is_used = self.used_mods.contains(path);
        if needs_second && !is_used && !self.library.campaigns.is_empty() {
            return Err(self.errors.clone());
        }
        Ok(needs_second || is_used)
    }
}

fn is_replayed_campaign(path: &Path) -> bool {
    !is_mod(path) && edition_of(&gather(Some(path), &[], &Report::default()).data) > 1
}

/// The mods that a game in the pile may have had: all, one or none.
fn choices(mods: &[PathBuf]) -> Vec<&[PathBuf]> {
    let mut choices = vec![mods];
    choices.extend(mods.chunks(1));
    choices.push(&[]);
    choices.dedup();
    choices
}

fn this_release() -> Finder {
    let descents = descents(DescentMods::default());
    Arc::new(move |began| {
        if began.descent.is_some() {
            return descents(began);
        }
        let puzzle = puzzles::named(began.name)?;
        Some(Campaign::new(puzzle.bundle(), puzzle.content().clone()))
    })
}

fn descents(mods: DescentMods) -> Finder {
    let cache = DescentCache::new(mods, &System);
    Arc::new(move |began| {
        let descent = began.descent.as_ref()?;
        let loaded = cache.get(began.seed, &descent.class, descent.rank)?;
        Some(Loaded::clone(&loaded).into())
    })
}

fn first_edition(paths: &[PathBuf], warnings: &mut Vec<Diagnostic>) -> Result<Registry, Vec<Diagnostic>> {
    let report = Report::default();
    let files = played_data(paths, &report);
    let data = Registry::load(&files, &report);
    if let Some(data) = &data {
        useless::examine(&files, data, Severity::Warning, &report);
    }
    let errors = errors_of(report.finish(), warnings);
    match data {
        Some(data) if errors.is_empty() => Ok(data),
        _ => Err(errors),
    }
}
