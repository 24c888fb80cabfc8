//! The screens' host on a computer: files in the player's home, and threads.

use dungeons::launch::Given;
use engine::base::diagnostic::{Diagnostic, Source};
use engine::base::text::decode;
use records::store::RunStore;
use screens::host::{Host, Reply};
use screens::questions::Question;
use solver::machine::Machine;
use std::path::PathBuf;
use std::sync::Arc;
use std::{fs, io};
use store::files::given::GivenPaths;
use store::files::home::{Home, name_beside};
use store::files::names::folder_of;
use store::files::read;
use store::files::write::replace_file;
use store::runs::DiskStore;
use store::runs::sink::Sink;
use store::system::{self, System};

pub struct SystemHost {
    store: Arc<DiskStore>,
    given: GivenPaths,
}

impl SystemHost {
    /// `log` is where the copy of a run's log goes, if not to the working directory.
    pub fn new(home: Home, given: GivenPaths, log: Option<PathBuf>) -> Self {
        Self { store: Arc::new(DiskStore { home, log }), given }
    }
}

impl Host for SystemHost {
    fn runs(&self) -> Arc<dyn RunStore> {
        self.store.clone()
    }

    fn given(&self) -> &dyn Given {
        &self.given
    }

    fn machine(&self) -> &'static dyn Machine {
        &System
    }

    fn ask(&self, question: Question, reply: Reply) {
        let given = self.given.clone();
        // Without a thread the reply is dropped, and its screen says that it failed.
        let _ = std::thread::Builder::new().spawn(move || reply(question.answer(&given, &System)));
    }

    fn chance(&self) -> u64 {
        system::chance()
    }

    fn settings_place(&self) -> String {
        self.store.home.settings().display().to_string()
    }

    fn read_settings(&self) -> Option<Result<Source, Diagnostic>> {
        let path = self.store.home.settings();
        path.exists().then(|| read::source(&path))
    }

    fn write_settings(&self, text: &str, keep_old: bool) -> io::Result<()> {
        let path = self.store.home.settings();
        if keep_old && path.is_file() {
            fs::copy(&path, name_beside(&path))?;
        }
        fs::create_dir_all(folder_of(&path))?;
        replace_file(&path, text.as_bytes())
    }

    fn read_recipe_book(&self) -> String {
        decode(&fs::read(self.store.home.recipe_book()).unwrap_or_default())
    }

    fn append_to_recipe_book(&self, text: &str) -> io::Result<()> {
        Sink::new(self.store.home.recipe_book()).append(text)
    }
}
