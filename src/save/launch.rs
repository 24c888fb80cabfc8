//! Choosing the dungeon and the seed of a new run.

use crate::base::diagnostic::Diagnostic;
use crate::base::report::Report;
use crate::content::campaign::Content;
use crate::content::registry::Registry;
use crate::content::{builtin, puzzles};
use crate::descent::{self, Order, Proven};
use crate::files::gather::{DescentMods, Loaded, descent_mods, errors_of, modded_data};
use crate::game::command::Command;
use crate::generator;
use chrono::{DateTime, Datelike, Utc};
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
    /// By its number.
    Puzzle(usize),
    /// `class` is an index into [`descent::classes`]. A daily one has today's date for its seed.
    Descent {
        class: usize,
        rank: u32,
        daily: bool,
    },
}

/// What a new run starts from.
pub struct Prepared {
    pub loaded: Loaded,
    pub seed: u64,
    /// The commands that won a Descent when it was made. A mod that was laid over it afterwards may spoil them.
    pub proof: Option<Vec<Command>>,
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
        self.prepare_with_proof(dungeon, seed, warnings).map(|it| (it.loaded, it.seed))
    }

    pub fn prepare_with_proof(
        &self,
        dungeon: Dungeon,
        given: Option<u64>,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Prepared, Vec<Diagnostic>> {
        let seed = given.unwrap_or_else(|| match dungeon {
            Dungeon::Given | Dungeon::Puzzle(_) => draw(PROVEN_SEEDS),
            Dungeon::Random | Dungeon::Descent { daily: false, .. } => draw(RANDOM_SEEDS),
            Dungeon::Daily | Dungeon::Descent { daily: true, .. } => daily_seed(),
        });
        let loaded = match dungeon {
            Dungeon::Given => Loaded::with_warnings(self.path.as_deref(), &self.mods, warnings)?,
            Dungeon::Random | Dungeon::Daily => self.generate(seed, warnings)?,
            Dungeon::Puzzle(number) => self.puzzle(number, warnings)?,
            Dungeon::Descent { class, rank, .. } => {
                return Descents::new(class, rank, &self.mods, warnings)?.prepare(seed, warnings);
            }
        };
        let seed = given.or(loaded.content.about.seed).unwrap_or(seed);
        Ok(Prepared { loaded, seed, proof: None })
    }

    fn puzzle(&self, number: usize, warnings: &mut Vec<Diagnostic>) -> Result<Loaded, Vec<Diagnostic>> {
        let unknown = || vec![Diagnostic::about_file("--puzzle", &format!("there is no puzzle {number}"))];
        let (mut bundle, report) =
            (puzzles::numbered(number).ok_or_else(unknown)?.bundle(), Report::default());
        bundle.data.extend(modded_data(&self.mods, &report).split_off(builtin::data().len()));
        Loaded::read(None, bundle, report, warnings)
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

/// The Descents of one class and rank, under mods that are read once.
pub struct Descents {
    class: String,
    rank: u32,
    mods: DescentMods,
}

impl Descents {
    pub fn new(
        class: usize,
        rank: u32,
        mods: &[PathBuf],
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Self, Vec<Diagnostic>> {
        let report = Report::default();
        let mods = descent_mods(mods, &report);
        let errors = errors_of(report.finish(), warnings);
        let class = descent::classes().get(class).map(|class| class.id.clone()).unwrap_or_default();
        if errors.is_empty() { Ok(Self { class, rank, mods }) } else { Err(errors) }
    }

    pub fn prepare(&self, seed: u64, warnings: &mut Vec<Diagnostic>) -> Result<Prepared, Vec<Diagnostic>> {
        let order = Order { seed, class: self.class.clone(), rank: self.rank };
        let Proven { mut bundle, win } = descent::generate(&order, &self.mods.shaping)?;
        bundle.data.extend_from_slice(&self.mods.laid_over);
        let loaded = Loaded::read(None, bundle, Report::default(), warnings)?;
        Ok(Prepared { loaded, seed, proof: Some(win) })
    }
}

pub fn daily_seed() -> u64 {
    seed_of_day(Utc::now())
}

/// The date in UTC, as in 20261231.
pub fn seed_of_day(moment: DateTime<Utc>) -> u64 {
    moment.year() as u64 * 10_000 + u64::from(moment.month() * 100 + moment.day())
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
