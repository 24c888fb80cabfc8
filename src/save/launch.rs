//! Choosing the dungeon and the seed of a new run.

use crate::base::diagnostic::Diagnostic;
use crate::base::report::Report;
use crate::content::campaign::Content;
use crate::content::registry::Registry;
use crate::files::gather::{Loaded, errors_of, modded_data};
use crate::generator;
use chrono::{Datelike, Utc};
use rand::TryRng;
use std::ops::RangeInclusive;
use std::path::PathBuf;

/// The seeds on which the solver has won the built-in campaign.
pub const PROVEN_SEEDS: RangeInclusive<u64> = 1..=1000;
/// Few enough digits to pass on to a friend.
const RANDOM_SEEDS: RangeInclusive<u64> = 1..=999_999;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dungeon {
    /// The campaign or level given on the command line, or else the built-in one.
    Given,
    Random,
    Daily,
}

/// What the command line says about every run of this process.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    pub path: Option<PathBuf>,
    pub mods: Vec<PathBuf>,
}

impl Launch {
    /// The campaign or level, and the mods.
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.path.iter().chain(&self.mods)
    }

    pub fn prepare(&self, dungeon: Dungeon, seed: Option<u64>) -> Result<(Loaded, u64), Vec<Diagnostic>> {
        self.prepare_with_warnings(dungeon, seed, &mut Vec::new())
    }

    pub fn prepare_with_warnings(
        &self,
        dungeon: Dungeon,
        seed: Option<u64>,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<(Loaded, u64), Vec<Diagnostic>> {
        let today = Utc::now().date_naive();
        let (given, seed) = (
            seed,
            seed.unwrap_or_else(|| match dungeon {
                Dungeon::Given => draw(PROVEN_SEEDS),
                Dungeon::Random => draw(RANDOM_SEEDS),
                Dungeon::Daily => today.year() as u64 * 10_000 + u64::from(today.month() * 100 + today.day()),
            }),
        );
        let loaded = match dungeon {
            Dungeon::Given => Loaded::with_warnings(self.path.as_deref(), &self.mods, warnings)?,
            Dungeon::Random | Dungeon::Daily => self.generate(seed, warnings)?,
        };
        let seed = given.or(loaded.content.about.seed).unwrap_or(seed);
        Ok((loaded, seed))
    }

    fn generate(&self, seed: u64, warnings: &mut Vec<Diagnostic>) -> Result<Loaded, Vec<Diagnostic>> {
        let report = Report::default();
        let data = modded_data(&self.mods, &report);
        Registry::load(&data, &report);
        let errors = errors_of(report.finish(), warnings);
        if !errors.is_empty() {
            return Err(errors);
        }
        let message =
            "no dungeon that the solver can win was found with these mods; try another seed, or fewer mods";
        Loaded::from_bundle(
            generator::generate(seed, data).ok_or_else(|| vec![Diagnostic::about_file("--mod", message)])?,
        )
    }
}

/// The seed of commands that draw none, when none is given.
pub fn usual_seed(content: &Content) -> u64 {
    content.about.seed.unwrap_or(1)
}

fn draw(seeds: RangeInclusive<u64>) -> u64 {
    let chance =
        rand::rngs::SysRng.try_next_u64().unwrap_or_else(|_| Utc::now().timestamp_subsec_nanos().into());
    seeds.start() + chance % (seeds.end() - seeds.start() + 1)
}
