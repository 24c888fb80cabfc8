//! The warnings that every command gives about what it loaded.

use super::failure::tell;
use dungeons::check::{slips, unused};
use dungeons::descent::check_mods;
use dungeons::launch::DescentMods;
use dungeons::launch::{self, Dungeon, Prepared, Seed};
use engine::base::diagnostic::{Diagnostic, Severity};
use engine::base::report::Report;
use engine::base::text::counted;
use engine::content::loaded::Loaded;
use engine::content::loaded::errors_of;
use std::path::{Path, PathBuf};
use store::files::gather::{self, descent_mods};
use store::files::given::GivenPaths;
use store::files::locate::{has_vaults, is_part_of_campaign};
use store::system::{self, System};

const MOST_TOLD: usize = 20;
/// The game has room for only a few messages.
const MOST_SHOWN: usize = 1;

/// Loads a campaign, and tells its warnings on stderr.
pub fn load(path: Option<&Path>, mods: &[PathBuf]) -> Result<Loaded, Vec<Diagnostic>> {
    Warnings::default().load(path, mods)
}

/// Reads mods for a Descent and finds all that is wrong with them, without making one.
/// What loads, but surely not as it was meant, gets the severity `mistake`.
pub fn check_for_descent(paths: &[PathBuf], mistake: Severity) -> (DescentMods, Vec<Diagnostic>) {
    let report = Report::default();
    let mods = descent_mods(paths, &report);
    for found in check_mods(&mods.together(), mistake) {
        report.push(found);
    }
    (mods, report.finish())
}

/// Whether mods have vaults, or else load on a Descent and not on the built-in campaign.
pub fn suits_only_descent(mods: &[PathBuf]) -> bool {
    mods.iter().any(|path| has_vaults(path))
        || gather::load(None, mods).is_err()
            && !check_for_descent(mods, Severity::Warning).1.iter().any(Diagnostic::is_error)
}

#[derive(Default)]
pub struct Warnings {
    pub found: Vec<Diagnostic>,
}

impl Warnings {
    pub fn load(&mut self, path: Option<&Path>, mods: &[PathBuf]) -> Result<Loaded, Vec<Diagnostic>> {
        let loaded = gather::load_with_warnings(path, mods, &mut self.found);
        if let Ok(loaded) = &loaded {
            self.examine(path, loaded);
        }
        self.tell();
        loaded
    }

    /// For a dungeon that has no path.
    pub fn prepare(&mut self, dungeon: Dungeon, mods: &[PathBuf]) -> Result<Prepared, Vec<Diagnostic>> {
        let seed = Seed::Open { today: system::now().daily_seed(), chance: system::chance() };
        let prepared = launch::prepare(dungeon, seed, &GivenPaths::only_mods(mods), &System, &mut self.found);
        if let Ok(prepared) = &prepared {
            self.examine(None, &prepared.loaded);
        }
        self.tell();
        prepared
    }

    pub fn load_for_descent(&mut self, mods: &[PathBuf]) -> Result<(), Vec<Diagnostic>> {
        let errors = errors_of(check_for_descent(mods, Severity::Warning).1, &mut self.found);
        self.tell();
        if errors.is_empty() { Ok(()) } else { Err(errors) }
    }

    /// Adds what loading does not find. Advice on a level's layout is left to `check`.
    pub fn examine(&mut self, path: Option<&Path>, Loaded { bundle, content }: &Loaded) {
        let report = Report::default();
        for found in self.found.drain(..) {
            report.push(found);
        }
        slips(content, bundle, Severity::Warning, &report);
        if !path.is_some_and(is_part_of_campaign) {
            unused::warn(bundle, &report);
        }
        self.found = report.finish();
    }

    pub fn tell(&self) {
        for line in self.lines(MOST_TOLD) {
            tell(line);
        }
    }

    /// For the game's screen.
    pub fn notices(&self) -> Vec<String> {
        self.lines(MOST_SHOWN)
    }

    fn lines(&self, most: usize) -> Vec<String> {
        let mut lines: Vec<_> = self.found.iter().take(most).map(Diagnostic::headline).collect();
        let rest = self.found.len() - lines.len();
        if rest > 0 {
            lines.push(format!("`brittle check` lists {}.", counted(rest, "more warning")));
        }
        lines
    }
}
