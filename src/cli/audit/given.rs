//! What the `--mod` arguments stand for: data for logs of edition 1, and what to replay the others on.

use crate::cli::warnings::{Warnings, check_for_descent};
use dungeons::check::useless;
use dungeons::launch::DescentMods;
use engine::base::diagnostic::Diagnostic;
use engine::base::report::Report;
use engine::base::text::printable;
use engine::content::bundle::edition_of;
use engine::content::edition::NEEDS_SECOND;
use engine::content::loaded::Loaded;
use engine::content::loaded::errors_of;
use engine::content::registry::Registry;
use records::log::audit::{Campaign, Library, Rebuild};
use std::collections::BTreeSet;
use std::path::PathBuf;
use store::files::gather::{self, gather, played_data};
use store::files::locate::{has_vaults, is_mod};

pub struct Given {
    pub data: Registry,
    pub library: Library,
}

impl Given {
    pub fn load(paths: &[PathBuf]) -> Result<Self, Vec<Diagnostic>> {
        let is_replayed = |path: &PathBuf| {
            !is_mod(path) && edition_of(&gather(Some(path), &[], &Report::default()).data) > 1
        };
        let (replayed, mut rest): (Vec<_>, Vec<_>) = paths.iter().cloned().partition(is_replayed);
        let mods: Vec<_> = rest.iter().filter(|path| is_mod(path)).cloned().collect();
        let (mut campaigns, mut laid_over, mut warnings) = (Vec::new(), BTreeSet::new(), Warnings::default());
        let mut errors = Vec::new();
        for path in &replayed {
            let (before, mut own_errors) = (campaigns.len(), None);
            for choice in choices(&mods) {
                let mut found = Vec::new();
                match gather::load_with_warnings(Some(path), choice, &mut found) {
                    Ok(Loaded { bundle, content }) => {
                        warnings.found.extend(found.into_iter().filter(|_| campaigns.len() == before));
                        laid_over.extend(choice);
                        campaigns.push(Campaign {
                            names_itself: content.name != printable(&bundle.name),
                            content: content.into(),
                        });
                    }
                    Err(found) => _ = own_errors.get_or_insert(found),
                }
            }
            errors = own_errors.unwrap_or(errors);
            if campaigns.len() == before {
                return Err(errors);
            }
        }
        let mut of_descent = Vec::new();
        let candidates: Vec<_> =
            paths.iter().filter(|path| is_mod(path) || has_vaults(path)).cloned().collect();
        for choice in choices(&candidates).into_iter().filter(|choice| !choice.is_empty()) {
            match for_descent(choice) {
                Ok(mods) => {
                    laid_over.extend(choice);
                    of_descent.push(mods);
                }
                Err(errors) if choice.len() == candidates.len() && choice.iter().all(|it| has_vaults(it)) => {
                    return Err(errors);
                }
                Err(_) => {}
            }
        }
        // A mod that only the second edition can load is none of the first edition's business.
        if first_edition(&rest, &mut Vec::new()).is_err() {
            for path in &mods {
                let Err(alone) = first_edition(std::slice::from_ref(path), &mut Vec::new()) else { continue };
                let needs_second = alone.iter().any(|error| error.message.contains(NEEDS_SECOND));
                if needs_second && !replayed.is_empty() && !laid_over.contains(path) {
                    return Err(errors);
                } else if needs_second || laid_over.contains(path) {
                    rest.retain(|other| other != path);
                }
            }
        }
        let data = first_edition(&rest, &mut warnings.found);
        warnings.tell();
        of_descent.push(DescentMods::default());
        let rebuild = |mods: DescentMods| -> Rebuild {
            std::sync::Arc::new(move |seed, made| mods.rebuild(seed, made))
        };
        Ok(Self {
            data: data?,
            library: Library { campaigns, descents: of_descent.into_iter().map(rebuild).collect() },
        })
    }
}

/// The mods that a game in the pile may have had: all, one or none.
fn choices(mods: &[PathBuf]) -> Vec<&[PathBuf]> {
    let mut choices: Vec<_> = [mods].into_iter().chain(mods.chunks(1)).chain([&mods[..0]]).collect();
    choices.dedup();
    choices
}

/// The mods as a Descent takes them, if it can.
fn for_descent(paths: &[PathBuf]) -> Result<DescentMods, Vec<Diagnostic>> {
    let (mods, found) = check_for_descent(paths);
    let errors = errors_of(found, &mut Vec::new());
    if errors.is_empty() { Ok(mods) } else { Err(errors) }
}

fn first_edition(paths: &[PathBuf], warnings: &mut Vec<Diagnostic>) -> Result<Registry, Vec<Diagnostic>> {
    let report = Report::default();
    let files = played_data(paths, &report);
    let data = Registry::load(&files, &report);
    useless::warn(&files, &report);
    let errors = errors_of(report.finish(), warnings);
    data.filter(|_| errors.is_empty()).ok_or(errors)
}
