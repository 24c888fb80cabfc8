//! `brittle generate`

use super::failure::{Answer, Failure, tell};
use super::warnings;
use crate::base::diagnostic::Source;
use crate::base::text::printable;
use crate::generator::generate;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// The same seed gives the same campaign on any machine
    #[arg(long, value_name = "N")]
    seed: u64,
    /// The folder to write it to; no file there is overwritten
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Prove it under this mod; may be given several times
    #[arg(long = "mod", value_name = "DIR")]
    mods: Vec<PathBuf>,
}

pub fn main(args: Args, out: &mut dyn Write) -> Result<Answer, Failure> {
    let Args { seed, out: folder, mods } = args;
    let Some(bundle) = generate(seed, warnings::load(None, &mods)?.bundle.data) else {
        tell(format!("The solver won no campaign for seed {seed}; try another seed, or an easier mod."));
        return Ok(Answer::No);
    };
    // The manifest comes last, so that a folder with one is whole.
    write_all(&folder, bundle.levels.iter().chain(&bundle.manifest))?;
    let shown = |path: &Path| printable(&path.display().to_string());
    let mods: String = mods.iter().map(|path| format!(" --mod {}", shown(path))).collect();
    writeln!(out, "Wrote \"{}\" to {}. The solver has won it with this seed:", bundle.name, shown(&folder))?;
    writeln!(out, "  brittle {} --seed {seed}{mods}", shown(&folder))?;
    Ok(Answer::Yes)
}

/// Writes nothing if a different file is in the way of any. One that is the same already is left alone.
fn write_all<'a>(folder: &Path, files: impl Iterator<Item = &'a Source>) -> Result<(), Failure> {
    let mut missing = Vec::new();
    for file in files {
        let path = folder.join(&file.name);
        let is_same = || crate::files::read::source(&path).is_ok_and(|found| found.text == file.text);
        if path.symlink_metadata().is_err() {
            missing.push((path, file));
        } else if !is_same() {
            let message = format!("{} already exists; give --out a new or empty folder", path.display());
            return Err(Failure::Message(message));
        }
    }
    fs::create_dir_all(folder).map_err(|error| Failure::file("create", folder, &error))?;
    missing.into_iter().try_for_each(|(path, file)| {
        let written = File::create_new(&path).and_then(|mut new| new.write_all(file.text.as_bytes()));
        written.map_err(|error| Failure::file("write", &path, &error))
    })
}
