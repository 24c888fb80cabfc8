//! What the screens ask of the program that shows them.

use dungeons::launch::{self, Dungeon, Given, NothingGiven, Prepared, Seed};
use engine::base::diagnostic::{Diagnostic, Source};
use records::journal::Stamp;
use records::memory::MemoryStore;
use records::store::RunStore;
use solver::machine::{Machine, OneThread};
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub type Work = Box<dyn FnOnce() + Send>;

pub trait Host: Send + Sync {
    /// Where runs are kept. It also tells the date and the time.
    fn runs(&self) -> Arc<dyn RunStore>;

    fn given(&self) -> &dyn Given;

    /// For the solver and the generators.
    fn machine(&self) -> &'static dyn Machine;

    /// Has the work done, in the background if there is one.
    fn spawn(&self, work: Work);

    /// A number that nobody can foresee, for the seed of a new run.
    fn chance(&self) -> u64;

    /// Where the settings are kept, for messages.
    fn settings_place(&self) -> String;

    /// `None` if there are none yet.
    fn read_settings(&self) -> Option<Result<Source, Diagnostic>>;

    /// With `keep_old`, those that were there are first copied aside.
    fn write_settings(&self, text: &str, keep_old: bool) -> io::Result<()>;

    fn read_recipe_book(&self) -> String;

    fn append_to_recipe_book(&self, text: &str) -> io::Result<()>;

    /// The dungeon and the seed of a new run.
    fn prepare(
        &self,
        dungeon: Dungeon,
        seed: Option<u64>,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Prepared, Vec<Diagnostic>> {
        let seed = match seed {
            Some(seed) => Seed::Chosen(seed),
            None => Seed::Open { today: self.runs().now().daily_seed(), chance: self.chance() },
        };
        launch::prepare(dungeon, seed, self.given(), self.machine(), warnings)
    }
}

/// A host that leaves no trace: for playing a campaign's `solution`, and for tests.
pub struct MemoryHost {
    pub given: Box<dyn Given>,
    pub spawn: Box<dyn Fn(Work) + Send + Sync>,
    runs: MemoryStore,
    settings: Mutex<Option<String>>,
    recipe_book: Mutex<String>,
}

impl MemoryHost {
    /// Its clock stands still at `now`, its chance is always 0, and it does all work at once.
    pub fn at(now: Stamp) -> Self {
        Self {
            given: Box::new(NothingGiven),
            spawn: Box::new(|work| work()),
            runs: MemoryStore::at(now),
            settings: Mutex::default(),
            recipe_book: Mutex::default(),
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Host for MemoryHost {
    fn runs(&self) -> Arc<dyn RunStore> {
        Arc::new(self.runs.clone())
    }

    fn given(&self) -> &dyn Given {
        &*self.given
    }

    fn machine(&self) -> &'static dyn Machine {
        &OneThread
    }

    fn spawn(&self, work: Work) {
        (self.spawn)(work);
    }

    fn chance(&self) -> u64 {
        0
    }

    fn settings_place(&self) -> String {
        "settings.toml".into()
    }

    fn read_settings(&self) -> Option<Result<Source, Diagnostic>> {
        let text = lock(&self.settings).clone()?;
        Some(Ok(Source::new(self.settings_place(), text)))
    }

    fn write_settings(&self, text: &str, _: bool) -> io::Result<()> {
        *lock(&self.settings) = Some(text.into());
        Ok(())
    }

    fn read_recipe_book(&self) -> String {
        lock(&self.recipe_book).clone()
    }

    fn append_to_recipe_book(&self, text: &str) -> io::Result<()> {
        lock(&self.recipe_book).push_str(text);
        Ok(())
    }
}
