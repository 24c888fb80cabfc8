//! `brittle replay`

mod cast;
mod verify;

use super::failure::{Answer, Failure, tell};
use super::overwrite::require_replaceable;
use super::play::{on_terminal, require_terminal, with_settings};
use crate::host::SystemHost;
use clap::ValueHint;
use engine::base::text::printable;
use engine::content::limits::Load;
use records::journal::{JOURNAL_NAME, MAGIC};
use records::log::LOG_NAME;
use records::log::audit::holds_a_game;
use records::playback::{Playback, Recording};
use records::run::MOST_LOG_BYTES;
use screens::app::App;
use screens::env::Env;
use screens::navigation::Go;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use store::files::gather::folder_of;
use store::files::given::GivenPaths;
use store::files::home::Home;
use store::files::names::lies_within;
use store::files::read;
use store::files::write::replace_with;
use store::runs::folder::Folder;
use store::runs::read_recording;
use store::runs::recorded::{self, journal_beside};

/// A replay holds several states. This is twice the most that a new campaign may ask for.
const MOST_STATE_BYTES: usize = 300_000_000;

#[derive(clap::Args)]
#[command(
    after_help = "Keys: Space pauses, Left and Right step, Up and Down or 1-9 jump to a level, N and P to the\n\
    next or previous fight, + and - change the speed, H reviews the run, U leaves out what\n\
                  was undone, Esc leaves."
)]
pub struct Args {
    /// A run's folder, its run.brittle under any name, or its log [default: the latest run]
    #[arg(value_name = "RUN", value_hint = ValueHint::AnyPath)]
    run: Option<PathBuf>,
    /// Check, without a terminal, that the log beside it is exactly what this play produces
    #[arg(long)]
    verify: bool,
    /// The log to verify, if it does not lie beside the run
    #[arg(long, value_name = "FILE", requires = "verify", value_hint = ValueHint::FilePath)]
    log: Option<PathBuf>,
    /// Print the result of --verify as JSON
    #[arg(long, requires = "verify")]
    json: bool,
    /// Write the replay as an asciicast v2 file
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    cast: Option<PathBuf>,
}

pub fn main(args: Args, out: &mut dyn Write) -> Result<Answer, Failure> {
    let home = Home::find();
    let (mut path, named_log) = match args.run {
        Some(log) if is_log(&log) => (journal_beside(&log), Some(log)),
        run => (journal_of(run, &home)?, None),
    };
    let mut recording = match &named_log {
        Some(log) if !path.exists() && log.exists() => {
            path = log.clone();
            recorded::read(log).map_err(|error| vec![error])?
        }
        _ => read_recording(&path).map_err(Failure::Message)?,
    };
    if let Some(cast) = &args.cast {
        let inputs = [Some(path.clone()), named_log.clone(), args.log.clone()];
        require_replaceable(cast, &inputs.into_iter().flatten().collect::<Vec<_>>())?;
    }
    let log = play(&mut recording, &path, &home)?.log;
    let mut answer = Answer::Yes;
    if args.verify {
        let found = args.log.or(named_log).unwrap_or_else(|| beside(&path, &["txt", "log"], LOG_NAME));
        answer = verify::report(&recording, &log, &path, &found, args.json, out)?;
    } else if let Some(line) = recording.journal.damaged_line {
        tell(format_args!("warning: {}", verify::damage(&path, line)));
    }
    let env = || with_settings(Arc::new(SystemHost::new(home, GivenPaths::default(), None)), None);
    if let Some(file) = args.cast {
        write_cast(recording, env(), &file)?;
    } else if !args.verify {
        require_terminal("--verify and --cast work without one")?;
        on_terminal(&mut App::new(env(), Go::replay(recording)), None)?;
    }
    Ok(answer)
}

/// The player's own runs open whatever their size. Any other file must not take all the memory there is.
fn play(recording: &mut Recording, path: &Path, home: &Home) -> Result<Playback, Failure> {
    let runs = home.runs();
    if lies_within(path, &runs) {
        return Ok(recording.play_whole());
    }
    if Load::of(&recording.content).state_bytes() <= MOST_STATE_BYTES
        && let Some(playback) = recording.play_within(2 * MOST_LOG_BYTES)
    {
        return Ok(playback);
    }
    Err(Failure::Message(format!(
        "{} is far past the limits, and may need gigabytes; to open it all the same, put it in a folder under {}",
        path.display(),
        runs.display()
    )))
}

fn is_log(path: &Path) -> bool {
    path.ends_with(LOG_NAME)
        || read::source(path)
            .is_ok_and(|it| !it.text.starts_with(MAGIC) && holds_a_game(it.text.as_bytes()).unwrap_or(false))
}

/// The other file of a pair: the one with the same name, or else the one with the name that the game gives it.
fn beside(path: &Path, extensions: &[&str], usual: &str) -> PathBuf {
    if !path.ends_with(JOURNAL_NAME) {
        for extension in extensions {
            let namesake = path.with_extension(extension);
            if namesake != path && namesake.is_file() {
                return namesake;
            }
        }
    }
    folder_of(path).join(usual)
}

fn journal_of(run: Option<PathBuf>, home: &Home) -> Result<PathBuf, Failure> {
    let Some(path) = run else {
        let latest = Folder::all(&home.runs()).into_iter().next().map(|folder| folder.journal());
        return latest
            .ok_or_else(|| Failure::Message("there is no run to replay yet; play one, or name one".into()));
    };
    let kept = home.runs().join(&path);
    if path.is_dir() {
        Ok(Folder(path).journal())
    } else if !path.exists() && kept.is_dir() {
        Ok(Folder(kept).journal())
    } else {
        Ok(path)
    }
}

fn write_cast(recording: Recording, env: Env, file: &Path) -> Result<(), Failure> {
    let written = replace_with(file, |out| cast::write(recording, env, out));
    written.map_err(|error| Failure::file("write", file, &error))?;
    tell(format_args!("Wrote {}", printable(&file.display().to_string())));
    Ok(())
}
