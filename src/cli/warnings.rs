//! The warnings that every command gives about what it loaded.

use super::failure::tell;
use crate::base::diagnostic::Diagnostic;
use crate::base::report::Report;
use crate::base::text::counted;
use crate::check::{unused, useless, walls};
use crate::files::gather::Loaded;
use crate::files::locate::is_part_of_campaign;
use std::path::{Path, PathBuf};

const MOST_TOLD: usize = 20;
/// The game has room for only a few messages.
const MOST_SHOWN: usize = 1;

/// Loads a campaign, and tells its warnings on stderr.
pub fn load(path: Option<&Path>, mods: &[PathBuf]) -> Result<Loaded, Vec<Diagnostic>> {
    Warnings::default().load(path, mods)
}

#[derive(Default)]
pub struct Warnings {
    pub found: Vec<Diagnostic>,
}

impl Warnings {
    pub fn load(&mut self, path: Option<&Path>, mods: &[PathBuf]) -> Result<Loaded, Vec<Diagnostic>> {
        let loaded = Loaded::with_warnings(path, mods, &mut self.found);
        loaded.iter().for_each(|loaded| self.examine(path, loaded));
        self.tell();
        loaded
    }

    /// Adds what loading does not find. Advice on a level's layout is left to `check`.
    pub fn examine(&mut self, path: Option<&Path>, Loaded { bundle, content }: &Loaded) {
        let report = Report::default();
        self.found.drain(..).for_each(|found| report.push(found));
        useless::warn(&bundle.data, &report);
        walls::warn(content, bundle, &report);
        if !path.is_some_and(is_part_of_campaign) {
            unused::warn(bundle, &report);
        }
        self.found = report.finish();
    }

    pub fn tell(&self) {
        self.lines(MOST_TOLD).for_each(tell);
    }

    /// For the game's screen.
    pub fn notices(&self) -> impl Iterator<Item = String> {
        self.lines(MOST_SHOWN)
    }

    fn lines(&self, most: usize) -> impl Iterator<Item = String> {
        let rest = self.found.len().saturating_sub(most);
        let more = (rest > 0).then(|| format!("`brittle check` lists {}.", counted(rest, "more warning")));
        self.found.iter().take(most).map(Diagnostic::headline).chain(more)
    }
}
