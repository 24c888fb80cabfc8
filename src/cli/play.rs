//! `brittle [PATH]`: the game on a terminal.

use super::descent::{self, FLAGS};
use super::failure::{Answer, Failure, tell};
use super::puzzle;
use super::warnings::{Warnings, suits_only_descent};
use crate::base::text::printable;
use crate::files::home::Home;
use crate::files::read::cause;
use crate::save::journal::Mark;
use crate::save::launch::{Dungeon, Launch};
use crate::save::resume;
use crate::save::run::{Run, SavePaths};
use crate::ui::app::App;
use crate::ui::env::Env;
use crate::ui::navigation::Go;
use crate::ui::session::Session;
use crate::ui::settings::Settings;
use crate::ui::terminal;
use clap::ValueHint;
use std::path::PathBuf;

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
    pub fn env(&self, settings: Settings, mark: Option<Mark>) -> Env {
        let launch = Launch { path: self.path.clone(), mods: self.mods.clone() };
        Env::new(settings, SavePaths { home: Home::find(), log: self.log.clone() }, launch, mark)
    }

    fn dungeon(&self) -> Dungeon {
        self.descent.dungeon(self.daily).or(self.puzzle.dungeon()).unwrap_or(
            match (self.random, self.daily) {
                (true, _) => Dungeon::Random,
                (_, true) => Dungeon::Daily,
                _ => Dungeon::Given,
            },
        )
    }

    pub fn open(&self, env: &mut Env) -> Result<Go, Failure> {
        if !self.resume {
            let mut warnings = Warnings::default();
            let prepared = env.launch.prepare_with_proof(self.dungeon(), self.seed, &mut warnings.found);
            prepared.iter().for_each(|it| warnings.examine(self.path.as_deref(), &it.loaded));
            warnings.tell();
            // A script's notices go to stderr as well.
            if env.mark != Some(Mark::Scripted) {
                env.notices.extend(warnings.notices());
            }
            return Ok(Go::play(Session::prepared(prepared?, env)));
        }
        match resume::latest(&env.paths) {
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
    let mut env = with_settings(|settings| which.env(settings, watch.then_some(Mark::Playtest)));
    env.notices.extend(warnings.notices());
    let first = match which.dungeon() {
        _ if wants_title => Go::Title,
        dungeon if is_descent => Go::Prepare(dungeon, which.seed),
        _ => which.open(&mut env)?,
    };
    let mut app = App::new(env, first);
    on_terminal(&mut app)?;
    app.line_to_share().into_iter().for_each(|line| tell(printable(line)));
    app.run().into_iter().for_each(|run| say_goodbye(run));
    Ok(Answer::Yes)
}

pub fn require_terminal(instead: &str) -> Result<(), Failure> {
    terminal::obstacle().map_or(Ok(()), |obstacle| Err(Failure::Message(format!("{obstacle}; {instead}"))))
}

pub fn on_terminal(app: &mut App) -> Result<(), Failure> {
    terminal::play(app).map_err(|error| Failure::Message(format!("the terminal failed: {}", cause(&error))))
}

/// A settings file with errors is named, here and on the screen, and the defaults are used.
pub fn with_settings(make: impl FnOnce(Settings) -> Env) -> Env {
    let loaded = Settings::load(&Home::find().settings());
    let errors = loaded.as_ref().err().cloned().unwrap_or_default();
    let mut env = make(loaded.unwrap_or_default());
    errors.iter().for_each(tell);
    env.notices
        .extend(errors.first().map(|error| format!("Using the default settings. {}", error.headline())));
    env
}

fn say_goodbye(run: &Run) {
    match (run.is_saving(), run.state().is_over()) {
        (false, _) => tell("The run could not be saved in full."),
        (true, false) => tell("The run is saved. `brittle --continue` resumes it."),
        (true, true) => {}
    }
    if let Some(log) = run.log_copy().map(PathBuf::from).or(run.kept_log()) {
        tell(format_args!("The log is in {}", printable(&log.display().to_string())));
    }
}
