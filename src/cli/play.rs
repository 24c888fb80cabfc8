//! `brittle [PATH]`: the game on a terminal.

use super::descent::{self, FLAGS};
use super::failure::{Answer, Failure, tell};
use super::overwrite::require_no_input;
use super::warnings::{Warnings, suits_only_descent};
use super::{library, puzzle};
use crate::host::SystemHost;
use crate::terminal;
use crate::watcher::Watcher;
use clap::ValueHint;
use dungeons::launch::Dungeon;
use engine::base::diagnostic::Diagnostic;
use engine::base::text::cause;
use engine::base::text::printable;
use records::journal::{JOURNAL_NAME, Mark};
use records::run::Run;
use records::{moving, resume};
use screens::app::App;
use screens::env::Env;
use screens::host::Host;
use screens::navigation::Go;
use screens::session::Session;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use store::files::given::GivenPaths;
use store::files::home::Home;
use store::files::locate;
use store::runs::read_recording;

/// Which run to play. `brittle run` takes these too.
#[derive(clap::Args)]
pub struct Which {
    /// A level file, or a campaign's or a pack's folder or .zip [default: the built-in campaign]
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
    /// Resume the latest unfinished run, or the run.brittle that PATH names
    #[arg(long = "continue", conflicts_with_all = ["seed", "mods", "random", "daily", "puzzle"])]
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
    fn campaign(&self) -> Option<&Path> {
        self.path.as_deref().filter(|_| !self.resume)
    }

    fn given(&self) -> GivenPaths {
        GivenPaths { campaign: self.campaign().map(PathBuf::from), mods: self.mods.clone() }
    }

    pub fn host(&self) -> Arc<dyn Host> {
        Arc::new(SystemHost::new(Home::find(), self.given(), self.log.clone()))
    }

    /// A file in the log's place is moved aside, which must not happen to one that is being played.
    pub fn require_free_log(&self, key_script: Option<&Path>) -> Result<(), Failure> {
        let Some(log) = self.log.as_deref().filter(|log| log.is_file()) else { return Ok(()) };
        let mut inputs = self.given().files();
        inputs.push(Home::find().settings());
        inputs.extend(key_script.into_iter().chain(self.path.as_deref()).map(PathBuf::from));
        require_no_input(log, &inputs)
    }

    fn dungeon(&self) -> Result<Dungeon, Vec<Diagnostic>> {
        let named = self.descent.dungeon(self.daily, &self.mods)?.or(self.puzzle.dungeon());
        Ok(match named {
            Some(dungeon) => dungeon,
            None if self.random => Dungeon::Random,
            None if self.daily => Dungeon::Daily,
            None => Dungeon::Given,
        })
    }

    pub fn open(&self, env: &mut Env) -> Result<Go, Failure> {
        if !self.resume {
            let mut warnings = Warnings::default();
            let prepared = env.host.prepare(self.dungeon()?, self.seed, &mut warnings.found);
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
        if let Some(path) = &self.path {
            return Ok(Go::play(Session::resume(take_up(path, env)?, env)));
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

/// A run from elsewhere, such as a browser. It goes on in a copy among the player's own.
fn take_up(path: &Path, env: &Env) -> Result<Run, Failure> {
    let file = if path.is_dir() { path.join(JOURNAL_NAME) } else { path.into() };
    let recording = read_recording(&file).map_err(Failure::Message)?;
    let shown = file.display();
    match moving::take_up(recording, env.host.runs()) {
        Ok(Some(run)) => Ok(run),
        Ok(None) => {
            Err(Failure::Message(format!("the run in {shown} is over; `brittle replay {shown}` shows it")))
        }
        Err(problem) => Err(Failure::Message(format!("{shown} {problem}"))),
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
    let dungeon = which.dungeon()?;
    let wants_title =
        which.path.is_none() && which.seed.is_none() && !which.resume && dungeon == Dungeon::Given;
    let terminal = require_terminal("`brittle run --keys FILE` plays without one");
    if let Some(path) = which.campaign().filter(|path| locate::pack(path).is_some()) {
        if watch || which.seed.is_some() || !which.mods.is_empty() {
            let cure = "for --watch, --seed or --mod, name one of the campaigns in it";
            return Err(Failure::Message(format!("{} is a pack; {cure}", path.display())));
        }
        let pack = Arc::new(library::open(path)?);
        terminal?;
        let host = SystemHost::new(Home::find(), GivenPaths::default(), which.log.clone());
        let mut env = with_settings(Arc::new(host), None);
        env.given_pack = Some(pack.clone());
        return play(App::new(env, Go::Puzzles(pack, None)), None);
    }
    let mut warnings = Warnings::default();
    let is_descent = matches!(dungeon, Dungeon::Descent { .. });
    if terminal.is_err() || (wants_title || is_descent) && !which.mods.is_empty() {
        // Errors in the files come first: they are there with or without a terminal.
        match dungeon {
            Dungeon::Descent { .. } => warnings.load_for_descent(&which.mods)?,
            puzzle @ Dungeon::Puzzle(_) => drop(warnings.prepare(puzzle, &which.mods)?),
            // The title offers a Descent too, so mods need only suit that.
            _ if wants_title && suits_only_descent(&which.mods) => warnings.load_for_descent(&which.mods)?,
            _ => drop(warnings.load(which.campaign(), &which.mods)?),
        }
    }
    terminal?;
    let mut env = with_settings(which.host(), watch.then_some(Mark::Playtest));
    env.notices.extend(warnings.notices());
    let first = if wants_title {
        Go::Title
    } else if is_descent {
        Go::Prepare(dungeon, which.seed)
    } else {
        which.open(&mut env)?
    };
    let watcher = watch.then(|| Watcher::start(which.given().all())).transpose();
    let watcher =
        watcher.map_err(|error| Failure::Message(format!("cannot watch the files: {}", cause(&error))))?;
    play(App::new(env, first), watcher)
}

fn play(mut app: App, mut watcher: Option<Watcher>) -> Result<Answer, Failure> {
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
    let mut errors = Vec::new();
    let env = Env::open(host, mark, &mut errors);
    for error in &errors {
        tell(error);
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
