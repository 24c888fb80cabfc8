//! The screens' host in a browser: files in memory, and a worker for each question.

use dungeons::launch::{DescentMods, Given, NothingGiven};
use engine::base::diagnostic::{Diagnostic, Source};
use engine::base::report::Report;
use engine::base::rng::Rng;
use engine::content::loaded::Loaded;
use records::memory::MemoryStore;
use records::store::{Places, RECIPE_BOOK, RunStore, SETTINGS};
use screens::host::{Host, Reply};
use screens::questions::Question;
use solver::machine::{Machine, OneThread};
use std::collections::BTreeMap;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard};

const PLACE: &str = "this browser";

pub struct BrowserHost {
    pub store: MemoryStore,
    changing: Mutex<Changing>,
}

struct Changing {
    chance: Rng,
    campaign: Option<Loaded>,
    questions_asked: u32,
    /// Those that the page has yet to hear of.
    questions: Vec<(u32, String)>,
    replies: BTreeMap<u32, Reply>,
}

/// What a worker does with a question.
pub fn answer(question: &str) -> Option<String> {
    let question: Question = serde_json::from_str(question).ok()?;
    // Only a Descent is prepared in the background, and the page has no mods.
    serde_json::to_string(&question.answer(&NothingGiven, &OneThread)).ok()
}

impl BrowserHost {
    pub fn new(files: BTreeMap<String, String>, chance: u64) -> Self {
        let log = format!("{PLACE}, and a button above the game downloads it");
        let places = Places { run: Some(PLACE.into()), kept_log: None, log_copy: Some(log) };
        let changing = Changing {
            chance: Rng::stream(chance, "seeds", &[]),
            campaign: None,
            questions_asked: 0,
            questions: Vec::new(),
            replies: BTreeMap::new(),
        };
        Self { store: MemoryStore::new(files, places), changing: Mutex::new(changing) }
    }

    fn lock(&self) -> MutexGuard<'_, Changing> {
        self.changing.lock().expect("a panic ends the worker")
    }

    pub fn set_campaign(&self, campaign: Loaded) {
        self.lock().campaign = Some(campaign);
    }

    pub fn take_questions(&self) -> Vec<(u32, String)> {
        std::mem::take(&mut self.lock().questions)
    }

    pub fn deliver(&self, id: u32, answer: Option<&str>) {
        let reply = self.lock().replies.remove(&id);
        if let Some(reply) = reply
            && let Some(Ok(answer)) = answer.map(serde_json::from_str)
        {
            reply(answer);
        }
    }
}

impl Host for BrowserHost {
    fn runs(&self) -> Arc<dyn RunStore> {
        Arc::new(self.store.clone())
    }

    fn given(&self) -> &dyn Given {
        self
    }

    fn machine(&self) -> &'static dyn Machine {
        &OneThread
    }

    fn ask(&self, question: Question, reply: Reply) {
        let Ok(text) = serde_json::to_string(&question) else { return };
        let mut changing = self.lock();
        changing.questions_asked += 1;
        let id = changing.questions_asked;
        changing.questions.push((id, text));
        changing.replies.insert(id, reply);
    }

    fn can_quit(&self) -> bool {
        false
    }

    fn chance(&self) -> u64 {
        self.lock().chance.below(u32::MAX as usize) as u64
    }

    fn settings_place(&self) -> String {
        PLACE.into()
    }

    fn read_settings(&self) -> Option<Result<Source, Diagnostic>> {
        Some(Ok(Source::new(SETTINGS, self.store.read(SETTINGS)?)))
    }

    fn write_settings(&self, text: &str, keep_old: bool) -> io::Result<()> {
        let mut names = (1..).map(|nth| format!("settings.{nth}.toml"));
        if keep_old
            && let Some(old) = self.store.read(SETTINGS)
            && let Some(free) = names.find(|name| self.store.read(name).is_none())
        {
            self.store.replace(&free, &old);
        }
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

impl Given for BrowserHost {
    fn has_campaign(&self) -> bool {
        self.lock().campaign.is_some()
    }

    fn campaign(&self, warnings: &mut Vec<Diagnostic>) -> Result<Loaded, Vec<Diagnostic>> {
        match &self.lock().campaign {
            Some(campaign) => Ok(campaign.clone()),
            None => NothingGiven.campaign(warnings),
        }
    }

    fn modded_data(&self, report: &Report) -> Vec<Source> {
        NothingGiven.modded_data(report)
    }

    fn descent_mods(&self, report: &Report) -> DescentMods {
        NothingGiven.descent_mods(report)
    }
}
