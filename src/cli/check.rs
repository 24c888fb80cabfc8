//! `brittle check`

mod output;

use super::failure::{Answer, Failure, tell};
use super::warnings::check_for_descent;
use super::watch;
use check::pack::Opened;
use dungeons::check::{inheritance, unused, useless};
use engine::base::diagnostic::{Diagnostic, Severity};
use engine::base::report::Report;
use engine::base::text::cause;
use engine::content::registry::Registry;
use grade::assignment::{Assignment, is_assignment};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use store::files::{gather, locate, pack};

#[derive(clap::Args)]
pub struct Args {
    /// A level file, a campaign's or a pack's folder or .zip, or a mod: one without levels, a .toml file or a vault; or an assignment
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Apply this mod; may be given several times
    #[arg(long = "mod", value_name = "DIR")]
    mods: Vec<PathBuf>,
    /// Check mods against Descent's data, as those with vaults always are
    #[arg(long)]
    descent: bool,
    /// Print the findings as a JSON list
    #[arg(long)]
    json: bool,
    /// Check again whenever a file is saved
    #[arg(long)]
    watch: bool,
}

pub fn main(args: Args, out: &mut dyn Write) -> Result<Answer, Failure> {
    if args.watch {
        watch::repeat(&args.paths, &args.mods, None, out, |out| once(&args, out))
    } else {
        once(&args, out)
    }
}

/// A path that cannot be checked at all.
struct Unusable {
    path: String,
    problem: String,
}

fn once(args: &Args, out: &mut dyn Write) -> Result<Answer, Failure> {
    let mut unusable = Vec::new();
    let paths = usable(&args.paths, &mut unusable);
    // Without one of its mods, a path would have errors that are none.
    let has_mods = usable(&args.mods, &mut unusable).len() == args.mods.len();
    let mut answer = Answer::No;
    if has_mods && !paths.is_empty() {
        let report = Report::default();
        let mut stages = Vec::new();
        for path in paths {
            for finding in findings(path, args, &mut stages) {
                report.push(finding);
            }
        }
        if args.json {
            // An empty list would say that all is well.
            for Unusable { path, problem } in &unusable {
                report.push(Diagnostic::about_file(path, problem));
            }
        }
        let found = report.finish();
        if args.json {
            output::write_json(&found, out)?;
        } else {
            output::write_text(&found, &stages, unusable.len(), out)?;
        }
        out.flush()?;
        answer = Answer::from(!found.iter().any(Diagnostic::is_error));
    }
    let Some(last) = unusable.pop() else { return Ok(answer) };
    for earlier in unusable {
        tell(Failure::Message(earlier.problem));
    }
    Err(Failure::Message(last.problem))
}

/// The paths that can be checked. The others are added to `unusable`.
fn usable<'a>(paths: &'a [PathBuf], unusable: &mut Vec<Unusable>) -> Vec<&'a Path> {
    let mut usable = Vec::new();
    for path in paths {
        match require_usable(path) {
            Ok(()) => usable.push(path.as_path()),
            Err(problem) => unusable.push(Unusable { path: path.display().to_string(), problem }),
        }
    }
    usable
}

/// Checks a path as whatever it is: an assignment, a mod for Descent, or other content.
fn findings(path: &Path, args: &Args, stages: &mut Vec<String>) -> Vec<Diagnostic> {
    if gather::has_extension(path, "toml") && is_assignment(path) {
        let mut warnings = Vec::new();
        let errors = Assignment::load(path, &mut warnings).err().unwrap_or_default();
        return [errors, warnings].concat();
    }
    if let Some(folder) = locate::pack(path) {
        let Opened { pack, found } = Opened::folder(&folder, &args.mods);
        for puzzle in pack.iter().flat_map(|pack| &pack.puzzles) {
            stages.extend(puzzle.load().map(|content| output::stage_list(content, &puzzle.bundle())));
        }
        return found;
    }
    let has_vaults = locate::has_vaults(path);
    let builds_on_vaults = || args.mods.iter().any(|path| locate::has_vaults(path));
    let is_of_descent = locate::is_mod(path) && (has_vaults || args.descent || builds_on_vaults());
    let mut found = Vec::new();
    if is_of_descent || has_vaults || locate::descent_part(path).is_some() {
        let mut mods = args.mods.clone();
        mods.push(locate::whole_mod(path).into());
        found = check_for_descent(&mods, Severity::Error).1;
    }
    if !is_of_descent {
        // The data is the campaign's, so it need not be of use to a Descent.
        found.retain(|found| found.is_error() || !found.file.ends_with(".toml"));
        found.extend(check(path, &args.mods, stages));
    }
    found
}

fn require_usable(path: &Path) -> Result<(), String> {
    let shown = path.display();
    let unreadable = |error: io::Error| {
        let cure = if path.exists() { "check its permissions".into() } else { locate::cure_for(path) };
        format!("cannot read {shown}: {}; {cure}", cause(&error))
    };
    let kind = path.metadata().map_err(unreadable)?.file_type();
    if kind.is_file() {
        std::fs::File::open(path).map_err(unreadable)?;
    } else if kind.is_dir() {
        path.read_dir().map_err(unreadable)?;
    } else {
        return Err(format!(
            "{shown} is neither an ordinary file nor a folder; name a level, a campaign or a mod"
        ));
    }
    let folder = locate::folder(path).map_err(|error| format!("{shown}: {}", error.message))?;
    let Some(folder) = folder.filter(|folder| !locate::holds_content(folder) && !pack::is_pack(folder))
    else {
        return Ok(());
    };
    // Its levels may have been saved in another format.
    let report = Report::default();
    gather::gather(Some(path), &[], &report);
    for found in report.finish().iter().filter(|found| !found.is_error()) {
        tell(found.headline());
    }
    let cure = locate::choice_within(&folder);
    let cure = cure.unwrap_or("name the folder that holds them, or start with `brittle new`".into());
    Err(format!("{shown} has no level and no .toml file in it; {cure}"))
}

/// `stages` receives the list of a campaign's.
fn check(path: &Path, mods: &[PathBuf], stages: &mut Vec<String>) -> Vec<Diagnostic> {
    let report = Report::default();
    let bundle = if locate::is_mod(path) {
        let bundle = gather::mod_alone(path, mods, &report);
        if let Some(data) = Registry::load(&bundle.data, &report) {
            useless::examine(&bundle.data, &data, Severity::Error, &report);
        }
        inheritance::examine(&bundle.data, &bundle.data, Severity::Error, &report);
        bundle
    } else {
        let bundle = gather::gather(Some(path), mods, &report);
        let folder = locate::folder(path).ok().flatten();
        if let Some(checked) = check::campaign(path, folder.as_ref(), &bundle, &report)
            && !bundle.alone
        {
            stages.push(output::stage_list(&checked.content, &bundle));
        }
        bundle
    };
    if !locate::is_part_of_campaign(path) {
        unused::warn(&bundle, &report);
    }
    gather::findings(Some(path), &bundle, report)
}
