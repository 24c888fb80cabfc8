//! The flags that ask for a Descent, which the game, `run`, `solve` and `generate` share.

use super::warnings::Warnings;
use dungeons::launch::{self, Descents, Dungeon, Prepared, read_rank};
use engine::base::diagnostic::Diagnostic;
use indicatif::{ProgressBar, ProgressFinish};
use std::path::PathBuf;
use std::time::Duration;
use store::files::given::GivenPaths;
use store::system::System;

/// What conflicts with a Descent must name all three: clap waives a `requires` whose target is in conflict.
pub const FLAGS: [&str; 3] = ["descent", "class", "rank"];
const TICK: Duration = Duration::from_millis(100);

#[derive(clap::Args)]
pub struct Flags {
    /// A Descent: five generated levels that can only just be won
    #[arg(long)]
    descent: bool,
    /// The Descent's class: knight, smith, archer, potioneer or a mod's [default: knight]
    #[arg(long, value_name = "ID", requires = "descent")]
    class: Option<String>,
    /// The Descent's rank, unlocked or not [default: 0]
    #[arg(long, value_name = "N", requires = "descent", conflicts_with = "daily")]
    #[arg(value_parser = read_rank, allow_negative_numbers = true)]
    rank: Option<u32>,
}

impl Flags {
    /// The class and the rank, if a Descent is wanted.
    fn wanted(&self, mods: &[PathBuf]) -> Result<Option<(usize, u32)>, Vec<Diagnostic>> {
        let class = self
            .class
            .as_ref()
            .map(|id| launch::class_called(id, &GivenPaths::only_mods(mods)))
            .transpose()?;
        Ok(self.descent.then(|| (class.unwrap_or(0), self.rank.unwrap_or(0))))
    }

    pub fn dungeon(&self, daily: bool, mods: &[PathBuf]) -> Result<Option<Dungeon>, Vec<Diagnostic>> {
        Ok(self.wanted(mods)?.map(|(class, rank)| Dungeon::Descent { class, rank, daily }))
    }

    /// Reads the mods, and tells their warnings. `None` if no Descent is wanted.
    pub fn descents(&self, mods: &[PathBuf]) -> Result<Option<Descents>, Vec<Diagnostic>> {
        let mut warnings = Warnings::default();
        let descents = self.wanted(mods)?.map(|(class, rank)| {
            Descents::new(class, rank, &GivenPaths::only_mods(mods), &mut warnings.found)
        });
        warnings.tell();
        descents.transpose()
    }
}

/// Makes one, and tells its warnings.
pub fn prepare(descents: &Descents, seed: u64) -> Result<Prepared, Vec<Diagnostic>> {
    let mut warnings = Warnings::default();
    let prepared =
        with_spinner("Making the Descent", || descents.prepare(seed, &System, &mut warnings.found));
    if let Ok(prepared) = &prepared {
        warnings.examine(None, &prepared.loaded);
    }
    warnings.tell();
    prepared
}

/// The spinner is on stderr, and only if that is a terminal.
pub fn with_spinner<T>(doing: &'static str, work: impl FnOnce() -> T) -> T {
    let line = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear).with_message(doing);
    if !line.is_hidden() {
        line.enable_steady_tick(TICK);
    }
    work()
}
