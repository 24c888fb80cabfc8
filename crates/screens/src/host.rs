//! What the screens ask of the program that shows them.

use crate::questions::{Answer, Question};
use dungeons::launch::{self, Dungeon, Given, NothingGiven, Prepared, Seed};
use engine::base::diagnostic::{Diagnostic, Source};
use records::journal::Stamp;
use records::memory::MemoryStore;
use records::store::{Places, RECIPE_BOOK, RunStore, SETTINGS};
use solver::machine::{Machine, OneThread};
use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

pub type Reply = Box<dyn FnOnce(Answer) + Send>;

pub trait Host: Send + Sync {
    /// Where runs are kept. It also tells the date and the time.
    fn runs(&self) -> Arc<dyn RunStore>;

    fn given(&self) -> &dyn Given;

    /// For the solver and the generators.
    fn machine(&self) -> &'static dyn Machine;

    /// Has the question answered, in the background if there is one. If that fails, `reply` is dropped.
    fn ask(&self, question: Question, reply: Reply);

    /// A page cannot close itself, so it offers no way out.
    fn can_quit(&self) -> bool {
        true
    }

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

    /// For a new run.
    fn seed(&self, chosen: Option<u64>) -> Seed {
        match chosen {
            Some(seed) => Seed::Chosen(seed),
            None => Seed::Open { today: self.runs().now().daily_seed(), chance: self.chance() },
        }
    }

    /// The dungeon and the seed of a new run.
    fn prepare(
        &self,
        dungeon: Dungeon,
        seed: Option<u64>,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Prepared, Vec<Diagnostic>> {
        launch::prepare(dungeon, self.seed(seed), self.given(), self.machine(), warnings)
    }
}

pub type Work = Box<dyn FnOnce() + Send>;

/// A host that leaves no trace: for playing a campaign's `solution`, and for tests.
pub struct MemoryHost {
    pub given: Arc<dyn Given>,
    pub spawn: Box<dyn Fn(Work) + Send + Sync>,
    store: MemoryStore,
}

impl MemoryHost {
    /// Its clock stands still at `now`, its chance is always 0, and it does all work at once.
    pub fn at(now: Stamp) -> Self {
        let memory = Some("memory".to_string());
        let store = MemoryStore::new(
            BTreeMap::new(),
            Places { run: memory.clone(), kept_log: memory, log_copy: None },
        );
        store.set_now(now);
        Self { given: Arc::new(NothingGiven), spawn: Box::new(|work| work()), store }
    }
}

impl Host for MemoryHost {
    fn runs(&self) -> Arc<dyn RunStore> {
        Arc::new(self.store.clone())
    }

    fn given(&self) -> &dyn Given {
        &*self.given
    }

    fn machine(&self) -> &'static dyn Machine {
        &OneThread
    }

    fn ask(&self, question: Question, reply: Reply) {
        let given = self.given.clone();
        (self.spawn)(Box::new(move || reply(question.answer(&*given, &OneThread))));
    }

    fn chance(&self) -> u64 {
        0
    }

    fn settings_place(&self) -> String {
        SETTINGS.into()
    }

    fn read_settings(&self) -> Option<Result<Source, Diagnostic>> {
        Some(Ok(Source::new(SETTINGS, self.store.read(SETTINGS)?)))
    }

    fn write_settings(&self, text: &str, _: bool) -> io::Result<()> {
        self.store.replace(SETTINGS, text);
        Ok(())
    }

    fn read_recipe_book(&self) -> String {
        self.store.read(RECIPE_BOOK).unwrap_or_default()
    }

    fn append_to_recipe_book(&self, text: &str) -> io::Result<()> {
        self.store.append(RECIPE_BOOK, text);
        Ok(())
    }
}
