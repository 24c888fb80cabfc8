//! `--watch` for the commands that print: running again on each save.

use super::failure::{Answer, Failure, tell};
use crate::watcher::{Watcher, real_path};
use engine::base::diagnostic::{Diagnostic, Source};
use engine::base::report::Report;
use engine::base::text::cause;
use engine::content::bundle::Bundle;
use engine::content::manifest::Manifest;
use engine::content::toml::Node;
use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use store::files::gather::{descent_mods, gather, mod_alone};
use store::files::locate::{folder, is_mod};

/// Runs `command` now and after each save, until the output closes. `output` is a file that it writes.
pub fn repeat(
    paths: &[PathBuf],
    mods: &[PathBuf],
    output: Option<&Path>,
    out: &mut dyn Write,
    mut command: impl FnMut(&mut dyn Write) -> Result<Answer, Failure>,
) -> Result<Answer, Failure> {
    if paths.is_empty() && mods.is_empty() {
        return Err(Failure::Message(
            "--watch has nothing to watch; name a level, a campaign or a mod".into(),
        ));
    }
    let mut watcher = Watcher::start(paths.iter().chain(mods)).map_err(|error| {
        Failure::Message(format!("cannot watch the files: {}; run it without --watch", cause(&error)))
    })?;
    let mut inputs = Inputs::read(paths, mods);
    loop {
        match command(out) {
            Err(Failure::Output(error)) => return Err(error.into()),
            Err(failure) => {
                out.flush()?;
                tell(failure);
            }
            Ok(_) => out.flush()?,
        }
        tell("Watching for the next save; Ctrl-C stops.\n");
        loop {
            let stopped = || Failure::Message("the system stopped reporting changes; start again".into());
            let mut changed = watcher.changes(None).ok_or_else(stopped)?;
            changed.retain(|path| Some(path) != output.map(real_path).as_ref());
            if changed.is_empty() {
                continue;
            }
            let before = std::mem::replace(&mut inputs, Inputs::read(paths, mods));
            if before != inputs || inputs.has_any(&changed) {
                break;
            }
        }
    }
}

fn solution(path: &Path, bundle: &Bundle) -> Option<Source> {
    let ignored = Report::default();
    let (name, _) = Manifest::read(&Node::parse(bundle.manifest.as_ref()?, &ignored)).about.solution?;
    let folder = folder(path).ok()??;
    folder.source(folder.find(&name)?).ok()
}

/// What the command reads. An editor's swap file, or output that is piped into the folder, changes none of it.
#[derive(PartialEq)]
struct Inputs {
    gathered: Vec<(Bundle, Vec<Diagnostic>)>,
    solutions: Vec<Source>,
    vaults: Vec<Source>,
    named: Vec<PathBuf>,
}

impl Inputs {
    fn read(paths: &[PathBuf], mods: &[PathBuf]) -> Self {
        let gather_from = |path: Option<&Path>| {
            let report = Report::default();
            let bundle = match path {
                Some(path) if is_mod(path) => mod_alone(path, mods, &report),
                _ => gather(path, mods, &report),
            };
            (bundle, report.finish())
        };
        let named = paths.iter().chain(mods).filter(|path| path.is_file()).cloned().collect();
        let gathered: Vec<_> = if paths.is_empty() {
            vec![gather_from(None)]
        } else {
            paths.iter().map(|path| gather_from(Some(path))).collect()
        };
        let solutions = paths.iter().zip(&gathered).filter_map(|(path, (bundle, _))| solution(path, bundle));
        let vaults = descent_mods(&[paths, mods].concat(), &Report::default()).shaping.vaults;
        Self { solutions: solutions.collect(), vaults, gathered, named }
    }

    /// A save counts even if it changed nothing.
    fn has_any(&self, changed: &BTreeSet<PathBuf>) -> bool {
        let bundles = self.gathered.iter().map(|(bundle, _)| bundle);
        let sources =
            bundles.flat_map(|it| it.data.iter().chain(&it.levels).chain(&it.manifest)).chain(&self.vaults);
        let mut files =
            sources.map(|source| Path::new(&source.name)).chain(self.named.iter().map(PathBuf::as_path));
        files.any(|file| changed.contains(&real_path(file)))
    }
}
