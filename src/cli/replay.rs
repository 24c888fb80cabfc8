//! `brittle replay`

use super::failure::{Answer, Failure, tell};
use super::overwrite::require_replaceable;
use super::play::{on_terminal, require_terminal, with_settings};
use crate::base::text::{counted, decode, printable};
use crate::files::gather::folder_of;
use crate::files::home::Home;
use crate::files::read::cause;
use crate::log::LOG_NAME;
use crate::save::folder::Folder;
use crate::save::launch::Launch;
use crate::save::playback::Recording;
use crate::save::run::SavePaths;
use crate::save::summary::first_mark;
use crate::ui::app::App;
use crate::ui::cast;
use crate::ui::env::Env;
use crate::ui::navigation::Go;
use clap::ValueHint;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(
    after_help = "Keys: Space pauses, Left and Right step, Up and Down or 1-9 jump to a level, N and P to the\n\
    next or previous fight, + and - change the speed, H reviews the run, U leaves out what\n\
                  was undone, Esc leaves."
)]
pub struct Args {
    /// A run's folder or its run.brittle [default: the latest run]
    #[arg(value_name = "RUN", value_hint = ValueHint::AnyPath)]
    run: Option<PathBuf>,
    /// Check, without a terminal, that the log beside it is exactly what this play produces
    #[arg(long)]
    verify: bool,
    /// Write the replay as an asciicast v2 file
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    cast: Option<PathBuf>,
}

pub fn main(args: Args, out: &mut dyn Write) -> Result<Answer, Failure> {
    let home = Home::find();
    let path = journal_of(args.run, &home)?;
    let mut recording = Recording::read(&path).map_err(Failure::Message)?;
    let log = recording.play_whole().log;
    let damage = recording.journal.damaged_line.map(|line| {
        printable(&format!("{}:{line}: the run is damaged or altered from this line on", path.display()))
    });
    let mut answer = Answer::Yes;
    match (&damage, args.verify) {
        (Some(damage), true) => answer = writeln!(out, "{damage}").map(|()| Answer::No)?,
        (Some(damage), false) => tell(format_args!("warning: {damage}")),
        (None, true) => answer = verify(&recording, &log, &folder_of(&path).join(LOG_NAME), out)?,
        (None, false) => {}
    }
    let env = || {
        with_settings(|settings| Env::new(settings, SavePaths { home, log: None }, Launch::default(), None))
    };
    match (args.cast, args.verify) {
        (Some(file), _) => write_cast(recording, env(), &file)?,
        (None, true) => {}
        (None, false) => {
            require_terminal("--verify and --cast work without one")?;
            on_terminal(&mut App::new(env(), Go::replay(recording)))?;
        }
    }
    Ok(answer)
}

fn journal_of(run: Option<PathBuf>, home: &Home) -> Result<PathBuf, Failure> {
    let Some(path) = run else {
        let latest = Folder::all(&home.runs()).into_iter().next().map(|folder| folder.journal());
        return latest
            .ok_or_else(|| Failure::Message("there is no run to replay yet; play one, or name one".into()));
    };
    Ok(match path {
        _ if path.is_dir() => Folder(path).journal(),
        _ if path.ends_with(LOG_NAME) => Folder(folder_of(&path).into()).journal(),
        _ if !path.exists() && home.runs().join(&path).is_dir() => Folder(home.runs().join(path)).journal(),
        _ => path,
    })
}

fn write_cast(recording: Recording, env: Env, file: &Path) -> Result<(), Failure> {
    require_replaceable(file)?;
    let written = File::create(file)
        .map(BufWriter::new)
        .and_then(|mut out| cast::write(recording, env, &mut out).and_then(|()| out.flush()));
    written.map_err(|error| Failure::file("write", file, &error))?;
    tell(format_args!("Wrote {}", printable(&file.display().to_string())));
    Ok(())
}

/// Line ends and the encoding may have changed on the log's way here; nothing else may.
fn verify(recording: &Recording, expected: &str, log: &Path, out: &mut dyn Write) -> Result<Answer, Failure> {
    let found = std::fs::read(log).map(|bytes| decode(&bytes)).map_err(|error| {
        Failure::Message(format!(
            "cannot read the log {}: {}; it must lie beside the run",
            log.display(),
            cause(&error)
        ))
    })?;
    let name = printable(&log.display().to_string());
    let padded = |text| str::lines(text).map(Some).chain(std::iter::repeat(None));
    let mut pairs = padded(expected).zip(padded(&found)).take_while(|pair| *pair != (None, None)).zip(1..);
    let Some(((expected, found), line)) = pairs.find(|((expected, found), _)| expected != found) else {
        let (entries, seed) = (&recording.journal.entries, recording.journal.header.seed);
        let mark =
            first_mark(entries).map(|mark| format!(" It is a {} run.", mark.word())).unwrap_or_default();
        let play =
            format!("{}, seed {seed}, {}", recording.content.name, counted(expected.lines().count(), "line"));
        writeln!(out, "Verified: {name} is exactly what this play produces ({play}).{mark}")?;
        return Ok(Answer::Yes);
    };
    let shown = |text: Option<&str>| match text {
        None => "(the end of the log)".into(),
        Some("") => "(a blank line)".into(),
        Some(text) => printable(&text.replace('\t', "\\t").chars().take(200).collect::<String>()),
    };
    writeln!(out, "{name}:{line}: line {line} is not what this play produces")?;
    writeln!(out, "  expected: {}\n     found: {}", shown(expected), shown(found))?;
    Ok(Answer::No)
}
