//! `brittle [PATH]`: the game on a terminal.

use super::descent::{self, FLAGS};
use super::failure::{Answer, Failure, tell};
use super::overwrite::require_no_input;
use super::puzzle;
use super::warnings::{Warnings, suits_only_descent};
use crate::host::SystemHost;
use crate::terminal;
use crate::watcher::Watcher;
use clap::ValueHint;
use dungeons::launch::Dungeon;
use engine::base::text::cause;
use engine::base::text::printable;
use records::journal::Mark;
use records::resume;
use records::run::Run;
use screens::app::App;
use screens::env::Env;
use screens::host::Host;
use screens::navigation::Go;
use screens::session::Session;
use screens::settings::Settings;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use store::files::given::GivenPaths;
use store::files::home::Home;

/// Which run to play. `brittle run` takes these too.
#[derive(clap::Args)]
pub struct Which {
    /// A level file, or a campaign folder or .zip [default: the built-in campaign]
    #[arg(value_hint = ValueHint::AnyPath, conflicts_with_all = FLAGS)]
    path: Option<PathBuf>,
    /// Any number from 0 to 2^64-1; the same seed and keys give the same run
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Lay a mod over the data; may be given several times
    #[arg(long = "mod", value_name = "DIR", value_hint = ValueHint::DirPath)]
    mods: Vec<PathBuf>,
    /// Write the log here instead of ./GameSessionHistory.txt
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    log: Option<PathBuf>,
    /// Resume the latest unfinished run
    #[arg(long = "continue", conflicts_with_all = ["path", "seed", "mods", "random", "daily", "puzzle"])]
    #[arg(conflicts_with_all = FLAGS)]
    resume: bool,
    /// Play a generated campaign that the solver has won
    #[arg(long, conflicts_with_all = ["path", "daily", "puzzle"], conflicts_with_all = FLAGS)]
    random: bool,
    /// Play today's generated campaign, or with --descent today's Descent (by the UTC date)
    #[arg(long, conflicts_with_all = ["path", "seed"])]
    daily: bool,
    #[command(flatten)]
    descent: descent::Flags,
    #[command(flatten)]
    puzzle: puzzle::Flag,
}

impl Which {
    fn given(&self) -> GivenPaths {
        GivenPaths { campaign: self.path.clone(), mods: self.mods.clone() }
    }

    pub fn host(&self) -> Arc<dyn Host> {
        Arc::new(SystemHost::new(Home::find(), self.given(), self.log.clone()))
    }

    /// A file in the log's place is moved aside, which must not happen to one that is being played.
    pub fn require_free_log(&self, key_script: Option<&Path>) -> Result<(), Failure> {
        let Some(log) = self.log.as_deref().filter(|log| log.is_file()) else { return Ok(()) };
        let mut inputs = self.given().files();
        inputs.push(Home::find().settings());
        inputs.extend(key_script.map(PathBuf::from));
        require_no_input(log, &inputs)
    }

    fn dungeon(&self) -> Dungeon {
        if let Some(dungeon) = self.descent.dungeon(self.daily).or(self.puzzle.dungeon()) {
            dungeon
        } else if self.random {
            Dungeon::Random
        } else if self.daily {
            Dungeon::Daily
        } else {
            Dungeon::Given
        }
    }

    pub fn open(&self, env: &mut Env) -> Result<Go, Failure> {
        if !self.resume {
            let mut warnings = Warnings::default();
            let prepared = env.host.prepare(self.dungeon(), self.seed, &mut warnings.found);
            if let Ok(prepared) = &prepared {
                warnings.examine(self.path.as_deref(), &prepared.loaded);
            }
            warnings.tell();
            // A script's notices go to stderr as well.
            if env.mark != Some(Mark::Scripted) {
                env.notices.extend(warnings.notices());
            }
            return Ok(Go::play(Session::prepared(prepared?, env)));
        }
        match resume::latest(env.host.runs()) {
            Ok(run) => Ok(Go::play(Session::resume(run, env))),
            Err(problems) if problems.is_empty() => Err(Failure::Message(
                "there is no unfinished run to continue; start one with `brittle`".into(),
            )),
            Err(problems) => {
                Err(Failure::Message(format!("no run can be continued: {}", problems.join("; "))))
            }
        }
    }
}

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    which: Which,
    /// Reload PATH and the mods whenever a file is saved
    #[arg(long, requires = "path", conflicts_with_all = ["resume", "random", "daily", "puzzle"], conflicts_with_all = FLAGS)]
    watch: bool,
}

pub fn main(Args { which, watch }: Args) -> Result<Answer, Failure> {
    which.require_free_log(None)?;
    let wants_title =
        which.path.is_none() && which.seed.is_none() && !which.resume && which.dungeon() == Dungeon::Given;
    let terminal = require_terminal("`brittle run --keys FILE` plays without one");
    let mut warnings = Warnings::default();
    let is_descent = matches!(which.dungeon(), Dungeon::Descent { .. });
    if terminal.is_err() || (wants_title || is_descent) && !which.mods.is_empty() {
        // Errors in the files come first: they are there with or without a terminal.
        match which.dungeon() {
            Dungeon::Descent { .. } => warnings.load_for_descent(&which.mods)?,
            puzzle @ Dungeon::Puzzle(_) => drop(warnings.prepare(puzzle, &which.mods)?),
            // The title offers a Descent too, so mods need only suit that.
            _ if wants_title && suits_only_descent(&which.mods) => warnings.load_for_descent(&which.mods)?,
            _ => drop(warnings.load(which.path.as_deref(), &which.mods)?),
        }
    }
    terminal?;
    let mut env = with_settings(which.host(), watch.then_some(Mark::Playtest));
    env.notices.extend(warnings.notices());
    let first = if wants_title {
        Go::Title
    } else if is_descent {
        Go::Prepare(which.dungeon(), which.seed)
    } else {
        which.open(&mut env)?
    };
    let mut app = App::new(env, first);
    let watcher = watch.then(|| Watcher::start(which.given().all())).transpose();
    let mut watcher =
        watcher.map_err(|error| Failure::Message(format!("cannot watch the files: {}", cause(&error))))?;
    on_terminal(&mut app, watcher.as_mut())?;
    if let Some(line) = app.line_to_share() {
        tell(printable(line));
    }
    if let Some(run) = app.run() {
        say_goodbye(run);
    }
    Ok(Answer::Yes)
}

pub fn require_terminal(instead: &str) -> Result<(), Failure> {
    match terminal::obstacle() {
        Some(obstacle) => Err(Failure::Message(format!("{obstacle}; {instead}"))),
        None => Ok(()),
    }
}

pub fn on_terminal(app: &mut App, watcher: Option<&mut Watcher>) -> Result<(), Failure> {
    terminal::play(app, watcher)
        .map_err(|error| Failure::Message(format!("the terminal failed: {}", cause(&error))))
}

/// A settings file with errors is named, here and on the screen, and the defaults are used.
pub fn with_settings(host: Arc<dyn Host>, mark: Option<Mark>) -> Env {
    let errors = match Settings::load(&*host) {
        Ok(settings) => return Env::new(settings, host, mark),
        Err(errors) => errors,
    };
    for error in &errors {
        tell(error);
    }
    let mut env = Env::new(Settings::default(), host, mark);
    if let Some(error) = errors.first() {
        env.notices.push(format!("Using the default settings. {}", error.headline()));
    }
    env
}

fn say_goodbye(run: &Run) {
    if !run.is_saving() {
        tell("The run could not be saved in full.");
    } else if !run.state().is_over() || run.summary().awaits_undo() {
        tell("The run is saved. `brittle --continue` resumes it.");
    }
    let places = run.places();
    if let Some(log) = places.log_copy.or(places.kept_log) {
        tell(format_args!("The log is in {}", printable(&log)));
    }
}
