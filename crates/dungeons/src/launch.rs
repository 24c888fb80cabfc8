//! Choosing the dungeon and the seed of a new run.

use crate::descent::{self, Order, Proven};
use crate::generator;
use engine::base::diagnostic::{Diagnostic, Source};
use engine::base::report::Report;
use engine::content::bundle::Bundle;
use engine::content::campaign::Content;
use engine::content::loaded::{Loaded, errors_of};
use engine::content::registry::Registry;
use engine::content::{builtin, puzzles};
use engine::game::command::Command;
use serde::{Deserialize, Serialize};
use solver::machine::Machine;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// The seeds on which the solver has won the built-in campaign.
pub const PROVEN_SEEDS: RangeInclusive<u64> = 1..=1000;
/// Few enough digits to pass on to a friend.
const RANDOM_SEEDS: RangeInclusive<u64> = 1..=999_999;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Dungeon {
    /// The campaign or level given on the command line, or else the built-in one.
    Given,
    Random,
    Daily,
    /// By its number.
    Puzzle(usize),
    /// `class` is an index into [`classes`]. A daily one has today's date for its seed.
    Descent {
        class: usize,
        rank: u32,
        daily: bool,
    },
}

/// The number of a puzzle, as a flag or a link gives it. The error is the cure.
pub fn read_puzzle(text: &str) -> Result<usize, String> {
    let puzzle = text.parse().ok().and_then(puzzles::numbered);
    puzzle.map(|it| it.number).ok_or_else(|| format!("write a number from 1 to {}", puzzles::all().len()))
}

/// The same for a rank of Descent.
pub fn read_rank(text: &str) -> Result<u32, String> {
    let rank = text.parse().ok().filter(|&rank: &u32| (rank as usize) < descent::ranks().len());
    rank.ok_or_else(|| format!("write a rank from 0 to {}", descent::ranks().len() - 1))
}

/// What a new run starts from.
#[derive(Serialize, Deserialize)]
pub struct Prepared {
    pub loaded: Loaded,
    pub seed: u64,
    /// The commands that won a Descent when it was made. A mod that was laid over it afterwards may spoil them.
    pub proof: Option<Vec<Command>>,
    /// It is the very Descent that this release makes for its seed, class and rank. No other is ranked.
    pub is_own_descent: bool,
}

impl Prepared {
    /// Content of which nothing more is known.
    pub fn new(loaded: Loaded, seed: u64) -> Self {
        Self { loaded, seed, proof: None, is_own_descent: false }
    }

    /// Content from files. If it calls itself a Descent, that one is made again to see whether it is.
    pub fn examined(loaded: Loaded, seed: u64, machine: &dyn Machine) -> Self {
        let proof = proof_if_own(&loaded.bundle, &loaded.content, seed, machine);
        Self { loaded, seed, is_own_descent: proof.is_some(), proof }
    }
}

/// The commands that won a Descent when it was made, if it is the one that this release makes for the seed.
pub fn proof_if_own(
    bundle: &Bundle,
    content: &Content,
    seed: u64,
    machine: &dyn Machine,
) -> Option<Vec<Command>> {
    let claim = content.about.descent.as_ref()?;
    // A Descent names the seed that it was made from, so this saves making one in vain.
    if content.about.seed != Some(seed) {
        return None;
    }
    let order = Order { seed, class: claim.class.clone(), rank: claim.rank };
    let own = descent::generate(&order, &descent::Mods::default(), machine).ok()?;
    bundle.difference_from(&own.bundle).is_none().then_some(own.win)
}

/// The seed that a new run is to have.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Seed {
    Chosen(u64),
    /// The campaign's own if it has one. Otherwise a Daily takes `today`, and any other run draws one by `chance`.
    Open {
        today: u64,
        chance: u64,
    },
}

impl Seed {
    pub fn number(self, dungeon: Dungeon) -> u64 {
        let (today, chance) = match self {
            Self::Chosen(seed) => return seed,
            Self::Open { today, chance } => (today, chance),
        };
        let seeds = match dungeon {
            Dungeon::Given | Dungeon::Puzzle(_) => PROVEN_SEEDS,
            Dungeon::Random | Dungeon::Descent { daily: false, .. } => RANDOM_SEEDS,
            Dungeon::Daily | Dungeon::Descent { daily: true, .. } => return today,
        };
        seeds.start() + chance % (seeds.end() - seeds.start() + 1)
    }
}

/// The campaign and the mods that the player has named. Each call reads them afresh.
pub trait Given: Send + Sync {
    /// Without one, [`Self::campaign`] is the built-in campaign.
    fn has_campaign(&self) -> bool;

    /// With the mods laid over it. `warnings` receives them even if there are errors, which they may explain.
    fn campaign(&self, warnings: &mut Vec<Diagnostic>) -> Result<Loaded, Vec<Diagnostic>>;

    /// The built-in data, and then the mods' files.
    fn modded_data(&self, report: &Report) -> Vec<Source>;

    fn descent_mods(&self, report: &Report) -> DescentMods;
}

/// No campaign and no mod.
pub struct NothingGiven;

impl Given for NothingGiven {
    fn has_campaign(&self) -> bool {
        false
    }

    fn campaign(&self, _: &mut Vec<Diagnostic>) -> Result<Loaded, Vec<Diagnostic>> {
        Loaded::from_bundle(builtin::campaign())
    }

    fn modded_data(&self, _: &Report) -> Vec<Source> {
        builtin::data()
    }

    fn descent_mods(&self, _: &Report) -> DescentMods {
        DescentMods::default()
    }
}

/// The mods of a Descent, by when they apply.
#[derive(Clone, Debug, Default)]
pub struct DescentMods {
    /// Those with vaults, relics or the tables of a Descent, which take part in generation.
    pub shaping: descent::Mods,
    /// The files of the others. They change the finished dungeon, so it is the same one with them and without.
    pub laid_over: Vec<Source>,
}

impl DescentMods {
    fn is_empty(&self) -> bool {
        self.shaping.data.is_empty() && self.shaping.vaults.is_empty() && self.laid_over.is_empty()
    }

    /// For checking them, to which it makes no difference when they apply.
    pub fn together(&self) -> descent::Mods {
        let data = [&self.shaping.data[..], &self.laid_over].concat();
        descent::Mods { data, vaults: self.shaping.vaults.clone() }
    }
}

/// The classes of Descent, with those of the mods unless these have an error. Making a Descent reports that.
pub fn classes(given: &dyn Given) -> (Vec<descent::Class>, descent::Mods) {
    let modded = given.descent_mods(&Report::default()).shaping;
    match descent::classes(&modded) {
        Ok(classes) => (classes, modded),
        Err(_) => (descent::classes(&descent::Mods::default()).unwrap_or_default(), descent::Mods::default()),
    }
}

/// Its index among the [`classes`].
pub fn class_called(id: &str, given: &dyn Given) -> Result<usize, Vec<Diagnostic>> {
    let report = Report::default();
    let mods = given.descent_mods(&report);
    let errors = errors_of(report.finish(), &mut Vec::new());
    if !errors.is_empty() {
        return Err(errors);
    }
    let ids: Vec<_> = descent::classes(&mods.shaping)?.into_iter().map(|class| class.id).collect();
    ids.iter().position(|it| it.eq_ignore_ascii_case(id)).ok_or_else(|| {
        let message = format!("there is no class `{id}`; write one of {}", ids.join(", "));
        vec![Diagnostic::about_file("--class", &message)]
    })
}

pub fn prepare(
    dungeon: Dungeon,
    wanted: Seed,
    given: &dyn Given,
    machine: &'static dyn Machine,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Prepared, Vec<Diagnostic>> {
    let seed = wanted.number(dungeon);
    let loaded = match dungeon {
        Dungeon::Given => given.campaign(warnings)?,
        Dungeon::Random | Dungeon::Daily => generate(seed, given, machine, warnings)?,
        Dungeon::Puzzle(number) => puzzle(number, given, warnings)?,
        Dungeon::Descent { class, rank, .. } => {
            return Descents::new(class, rank, given, warnings)?.prepare(seed, machine, warnings);
        }
    };
    let seed = match wanted {
        Seed::Chosen(_) => seed,
        Seed::Open { .. } => loaded.content.about.seed.unwrap_or(seed),
    };
    Ok(Prepared::examined(loaded, seed, machine))
}

pub fn puzzle(
    number: usize,
    given: &dyn Given,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Loaded, Vec<Diagnostic>> {
    let Some(puzzle) = puzzles::numbered(number) else {
        return Err(vec![Diagnostic::about_file("--puzzle", &format!("there is no puzzle {number}"))]);
    };
    let report = Report::default();
    let mut bundle = puzzle.bundle();
    bundle.data.extend(given.modded_data(&report).split_off(builtin::data().len()));
    Loaded::read(bundle, report, warnings)
}

fn generate(
    seed: u64,
    given: &dyn Given,
    machine: &'static dyn Machine,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Loaded, Vec<Diagnostic>> {
    let report = Report::default();
    let data = given.modded_data(&report);
    Registry::load(&data, &report);
    let errors = errors_of(report.finish(), warnings);
    if !errors.is_empty() {
        return Err(errors);
    }
    let Some(bundle) = generator::generate(seed, data, machine) else {
        let message =
            "no dungeon that the solver can win was found with these mods; try another seed, or fewer mods";
        return Err(vec![Diagnostic::about_file("--mod", message)]);
    };
    Loaded::from_bundle(bundle)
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
        given: &dyn Given,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Self, Vec<Diagnostic>> {
        let report = Report::default();
        let mods = given.descent_mods(&report);
        let errors = errors_of(report.finish(), warnings);
        if !errors.is_empty() {
            return Err(errors);
        }
        let class =
            descent::classes(&mods.shaping)?.get(class).map(|class| class.id.clone()).unwrap_or_default();
        Ok(Self { class, rank, mods })
    }

    pub fn prepare(
        &self,
        seed: u64,
        machine: &dyn Machine,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Prepared, Vec<Diagnostic>> {
        let order = Order { seed, class: self.class.clone(), rank: self.rank };
        let Proven { mut bundle, win } = descent::generate(&order, &self.mods.shaping, machine)?;
        bundle.data.extend_from_slice(&self.mods.laid_over);
        let loaded = Loaded::read(bundle, Report::default(), warnings)?;
        Ok(Prepared { loaded, seed, proof: Some(win), is_own_descent: self.mods.is_empty() })
    }
}

/// The seed of commands that draw none, when none is given.
pub fn usual_seed(content: &Content) -> u64 {
    content.about.seed.unwrap_or(1)
}

/// Makes the Descents that logs and runs name. That takes a search, so the latest ones are remembered.
pub struct DescentCache {
    mods: DescentMods,
    machine: &'static dyn Machine,
    /// By seed, class and rank. Threads that want the same one wait for the first.
    made: Mutex<BTreeMap<(u64, String, u32), Arc<Slot>>>,
}

type Slot = OnceLock<Option<Arc<Loaded>>>;

impl DescentCache {
    const CAPACITY: usize = 64;

    pub fn new(mods: DescentMods, machine: &'static dyn Machine) -> Self {
        Self { mods, machine, made: Mutex::default() }
    }

    /// `None` if there is no such class or rank, or the mods allow no dungeon.
    pub fn get(&self, seed: u64, class: &str, rank: u32) -> Option<Arc<Loaded>> {
        let key = (seed, class.to_string(), rank);
        let mut made = self.made.lock().unwrap_or_else(PoisonError::into_inner);
        if made.len() >= Self::CAPACITY && !made.contains_key(&key) {
            made.clear();
        }
        let slot = made.entry(key).or_default().clone();
        drop(made);
        let make = || {
            let descents = Descents { class: class.into(), rank, mods: self.mods.clone() };
            let prepared = descents.prepare(seed, self.machine, &mut Vec::new()).ok()?;
            Some(Arc::new(prepared.loaded))
        };
        slot.get_or_init(make).clone()
    }
}
