//! `brittle check`

mod output;

use super::failure::{Answer, Failure, tell};
use super::warnings::check_for_descent;
use super::{solution, watch};
use dungeons::check::{examine, locks, unused, useless};
use engine::base::diagnostic::Diagnostic;
use engine::base::report::Report;
use engine::base::text::cause;
use engine::content::campaign::Content;
use engine::content::loaded::Loaded;
use engine::content::registry::Registry;
use grade::assignment::{Assignment, is_assignment};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use store::files::gather;
use store::files::locate;

#[derive(clap::Args)]
pub struct Args {
    /// A level file, a campaign folder or .zip, or a mod: one without levels, a .toml file or a vault; or an assignment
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
    match args.watch {
        true => watch::repeat(&args.paths, &args.mods, None, out, |out| once(&args, out)),
        false => once(&args, out),
    }
}

fn once(args: &Args, out: &mut dyn Write) -> Result<Answer, Failure> {
    let mut unusable = Vec::new();
    let mut is_usable = |path: &&PathBuf| {
        let problem = require_usable(path).err();
        problem.map(|problem| unusable.push((path.display().to_string(), problem))).is_none()
    };
    let paths: Vec<_> = args.paths.iter().filter(&mut is_usable).collect();
    // Without one of its mods, a path would have errors that are none.
    let has_mods = args.mods.iter().filter(&mut is_usable).count() == args.mods.len();
    let mut answer = Answer::No;
    if has_mods && !paths.is_empty() {
        let (all, mut stages) = (Report::default(), Vec::new());
        for path in paths {
            if gather::has_extension(path, "toml") && is_assignment(path) {
                let mut warnings = Vec::new();
                let errors = Assignment::load(path, &mut warnings).err().unwrap_or_default();
                errors.into_iter().chain(warnings).for_each(|found| all.push(found));
                continue;
            }
            let (is_mod, has_vaults) = (locate::is_mod(path), locate::has_vaults(path));
            let builds_on_vaults = || args.mods.iter().any(|path| locate::has_vaults(path));
            let is_of_descent = is_mod && (has_vaults || args.descent || builds_on_vaults());
            if is_of_descent || has_vaults {
                let mods = [&args.mods[..], &[locate::whole_mod(path).into()]].concat();
                check_for_descent(&mods).1.into_iter().for_each(|found| all.push(found));
            }
            if !is_of_descent {
                check(path, &args.mods, &mut stages).into_iter().for_each(|found| all.push(found));
            }
        }
        // An empty list would say that all is well.
        for (path, problem) in unusable.iter().filter(|_| args.json) {
            all.push(Diagnostic::about_file(path, problem));
        }
        let found = all.finish();
        match args.json {
            true => output::write_json(&found, out)?,
            false => output::write_text(&found, &stages, unusable.len(), out)?,
        }
        out.flush()?;
        answer = Answer::from(!found.iter().any(Diagnostic::is_error));
    }
    let mut failures: Vec<_> = unusable.into_iter().map(|(_, problem)| Failure::Message(problem)).collect();
    let last = failures.pop();
    failures.iter().for_each(tell);
    last.map_or(Ok(answer), Err)
}

fn require_usable(path: &Path) -> Result<(), String> {
    let shown = path.display();
    let unreadable = |error: io::Error| {
        let cure = if path.exists() { "check its permissions".into() } else { locate::cure_for(path) };
        format!("cannot read {shown}: {}; {cure}", cause(&error))
    };
    match path.metadata().map_err(unreadable)?.file_type() {
        kind if kind.is_file() => drop(std::fs::File::open(path).map_err(unreadable)?),
        kind if kind.is_dir() => drop(path.read_dir().map_err(unreadable)?),
        _ => {
            return Err(format!(
                "{shown} is neither an ordinary file nor a folder; name a level, a campaign or a mod"
            ));
        }
    }
    let folder = locate::folder(path).map_err(|error| format!("{shown}: {}", error.message))?;
    let Some(folder) = folder.filter(|folder| !locate::holds_content(folder)) else { return Ok(()) };
    // Its levels may have been saved in another format.
    let report = Report::default();
    gather::gather(Some(path), &[], &report);
    report.finish().iter().filter(|found| !found.is_error()).for_each(|found| tell(found.headline()));
    let cure = locate::choice_within(&folder);
    let cure = cure.unwrap_or("name the folder that holds them, or start with `brittle new`".into());
    Err(format!("{shown} has no level and no .toml file in it; {cure}"))
}

/// `stages` receives the list of a campaign's.
fn check(path: &Path, mods: &[PathBuf], stages: &mut Vec<String>) -> Vec<Diagnostic> {
    let report = Report::default();
    let bundle = if locate::is_mod(path) {
        let bundle = gather::mod_alone(path, mods, &report);
        Registry::load(&bundle.data, &report);
        useless::warn(&bundle.data, &report);
        bundle
    } else {
        let bundle = gather::gather(Some(path), mods, &report);
        if let Some(content) = Content::read(&bundle, &report) {
            let is_playable = !report.has_errors();
            examine(&content, &bundle, &report);
            stages.extend((!bundle.alone).then(|| output::stage_list(&content, &bundle)));
            // What has an error may have been meant as a key, and so may another level's things.
            if is_playable && !locate::is_part_of_campaign(path) {
                locks::examine(&content, &bundle, &report);
            }
            if is_playable && content.about.solution.is_some() {
                solution::check(path, Loaded { bundle: bundle.clone(), content }, &report);
            }
        }
        bundle
    };
    if !locate::is_part_of_campaign(path) {
        unused::warn(&bundle, &report);
    }
    gather::findings(Some(path), &bundle, report)
}
