//! `brittle generate`

use super::descent;
use super::failure::{Answer, Failure, tell};
use super::warnings;
use dungeons::generator::generate;
use dungeons::launch::{Descents, Prepared};
use engine::base::diagnostic::Source;
use engine::base::text::printable;
use engine::content::bundle::PREFIX;
use engine::content::loaded::Loaded;
use engine::game::state::State;
use screens::input::script_writer::key_script;
use solver::{Budget, Request, study_from};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use store::files::names::file_name;
use store::files::write::create_file;
use store::system::{self, System};

/// For a Descent whose proof a mod has spoilt. It is counted in steps, so that any machine writes the same.
const FOR_A_NEW_PROOF: Budget = Budget::steps(20_000_000);

#[derive(clap::Args)]
pub struct Args {
    /// The same seed gives the same campaign on any machine, within one release
    #[arg(long, value_name = "N", required_unless_present = "daily")]
    seed: Option<u64>,
    /// The folder to write it to; no file there is overwritten
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Prove it under this mod; may be given several times
    #[arg(long = "mod", value_name = "DIR")]
    mods: Vec<PathBuf>,
    #[command(flatten)]
    descent: descent::Flags,
    /// With --descent, today's (by the UTC date)
    #[arg(long, requires = "descent", conflicts_with = "seed")]
    daily: bool,
}

/// A campaign's files, and the arguments that must follow its folder to play it as it was won.
struct Written {
    name: String,
    /// The manifest comes last, so that a folder with one is whole.
    files: Vec<Source>,
    arguments: String,
}

pub fn main(args: Args, out: &mut dyn Write) -> Result<Answer, Failure> {
    let seed = args.seed.unwrap_or_else(|| system::now().daily_seed());
    let written = match args.descent.descents(&args.mods)? {
        Some(descents) => of_descent(&descents, seed)?,
        None => of_first_edition(seed, &args.mods)?,
    };
    let Some(Written { name, files, arguments }) = written else {
        tell(format!("The solver won no campaign for seed {seed}; try another seed, or an easier mod."));
        return Ok(Answer::No);
    };
    write_all(&args.out, &files)?;
    writeln!(out, "Wrote \"{name}\" to {}. The solver has won it with this seed:", shown(&args.out))?;
    writeln!(out, "  brittle {} {arguments}", shown(&args.out))?;
    Ok(Answer::Yes)
}

fn shown(path: &Path) -> String {
    printable(&path.display().to_string())
}

fn of_first_edition(seed: u64, mods: &[PathBuf]) -> Result<Option<Written>, Failure> {
    let bundle = generate(seed, warnings::load(None, mods)?.bundle.data, &System);
    let mods: String = mods.iter().map(|path| format!(" --mod {}", shown(path))).collect();
    Ok(bundle.map(|bundle| Written {
        name: bundle.name,
        files: bundle.levels.into_iter().chain(bundle.manifest).collect(),
        arguments: format!("--seed {seed}{mods}"),
    }))
}

/// Its mods are among its files.
fn of_descent(descents: &Descents, seed: u64) -> Result<Option<Written>, Failure> {
    let Prepared { loaded: Loaded { bundle, content }, proof, .. } = descent::prepare(descents, seed)?;
    let start = State::new(&content, seed, &mut Vec::new());
    let request = Request::within(FOR_A_NEW_PROOF.on(&System));
    let solution = study_from(&content, &start, request, &proof.unwrap_or_default(), &|_| {});
    Ok(solution.verdict.win().map(|win| {
        let script = |(name, _): &(String, _)| Source::new(name, key_script(&content, seed, &win.commands));
        let mut files = data_files(bundle.data);
        files.extend(bundle.levels);
        files.extend(content.about.solution.as_ref().map(script));
        files.extend(bundle.manifest);
        Written { name: content.name.clone(), files, arguments: format!("--seed {seed}") }
    }))
}

/// A campaign's data files apply in name order, so each is numbered by its place.
fn data_files(mut data: Vec<Source>) -> Vec<Source> {
    data.retain(|file| !file.name.starts_with(PREFIX));
    let digits = data.len().to_string().len();
    let numbered = |(nth, Source { name, text }): (usize, Source)| {
        let name = file_name(Path::new(&name).with_extension("toml"));
        let name = name.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-');
        Source::new(format!("data/{nth:0digits$}-{name}"), text)
    };
    (1..).zip(data).map(numbered).collect()
}

/// Writes nothing if a different file is in the way of any. One that is the same already is left alone.
fn write_all(folder: &Path, files: &[Source]) -> Result<(), Failure> {
    let mut missing = Vec::new();
    for file in files {
        let path = folder.join(&file.name);
        let is_same = || store::files::read::source(&path).is_ok_and(|found| found.text == file.text);
        if path.symlink_metadata().is_err() {
            missing.push((path, file));
        } else if !is_same() {
            let message = format!("{} already exists; give --out a new or empty folder", path.display());
            return Err(Failure::Message(message));
        }
    }
    for (path, file) in missing {
        let within = path.parent().unwrap_or(folder);
        fs::create_dir_all(within).map_err(|error| Failure::file("create", within, &error))?;
        create_file(&path, file.text.as_bytes()).map_err(|error| Failure::file("write", &path, &error))?;
    }
    Ok(())
}
