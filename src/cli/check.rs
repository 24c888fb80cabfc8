//! `brittle check`

use super::failure::{Answer, Failure};
use crate::base::diagnostic::{Diagnostic, Severity};
use crate::base::report::Report;
use crate::base::text::counted;
use crate::check::examine;
use crate::content::bundle::Bundle;
use crate::content::campaign::Content;
use crate::content::registry::Registry;
use crate::files::{gather, strays};
use serde::Serialize;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// A level file, a campaign folder, or a mod: a folder without levels, or a .toml file
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Apply this mod; may be given several times
    #[arg(long = "mod", value_name = "DIR")]
    mods: Vec<PathBuf>,
    /// Print the findings as a JSON list
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Finding<'a> {
    file: &'a str,
    line: usize,
    column: usize,
    severity: &'a str,
    message: &'a str,
}

pub fn main(args: Args, out: &mut dyn Write) -> Result<Answer, Failure> {
    args.paths.iter().chain(&args.mods).try_for_each(|path| require_usable(path))?;
    let all = Report::default();
    for path in &args.paths {
        check(path, &args.mods).into_iter().for_each(|found| all.push(found));
    }
    let found = all.finish();
    if args.json { write_json(&found, out) } else { write_text(&found, out) }?;
    Ok(Answer::from(!found.iter().any(Diagnostic::is_error)))
}

fn require_usable(path: &Path) -> Result<(), Failure> {
    let unreadable = |error| Failure::file("read", path, &error);
    let kind = path.metadata().map_err(unreadable)?.file_type();
    let problem = if kind.is_file() {
        return std::fs::File::open(path).map(drop).map_err(unreadable);
    } else if !kind.is_dir() {
        "is neither an ordinary file nor a folder; name a level, a campaign or a mod"
    } else if path.read_dir().map_err(unreadable).map(|_| gather::holds_content(path))? {
        return Ok(());
    } else {
        "has no level and no .toml file in it; name the folder that holds them, or start with `brittle new`"
    };
    Err(Failure::Message(format!("{} {problem}", path.display())))
}

fn check(path: &Path, mods: &[PathBuf]) -> Vec<Diagnostic> {
    let report = Report::default();
    let bundle = if gather::is_mod(path) {
        // The mod may build on the others, so it comes last.
        let mods = [mods, &[gather::whole_mod(path).into()]].concat();
        let bundle = gather::gather(None, &mods, &report);
        Registry::load(&bundle.data, &report);
        Bundle { data: bundle.data, ..Bundle::default() }
    } else {
        let bundle = gather::gather(Some(path), mods, &report);
        if let Some(content) = Content::read(&bundle, &report) {
            examine(&content, &bundle, &report);
        }
        bundle
    };
    if path.is_dir() {
        strays::report(path, &bundle, &report);
    }
    report.finish()
}

fn write_text(found: &[Diagnostic], out: &mut dyn Write) -> io::Result<()> {
    found.iter().try_for_each(|diagnostic| writeln!(out, "{diagnostic}\n"))?;
    let total = |severity: Severity| {
        let count = found.iter().filter(|diagnostic| diagnostic.severity == severity).count();
        (count > 0).then(|| counted(count, severity.word()))
    };
    let totals: Vec<_> = [Severity::Error, Severity::Warning].into_iter().filter_map(total).collect();
    writeln!(out, "{}", if totals.is_empty() { "No problems found.".into() } else { totals.join(", ") })
}

fn write_json(found: &[Diagnostic], out: &mut dyn Write) -> io::Result<()> {
    let findings = found.iter().map(|found| Finding {
        file: &found.file,
        line: found.line,
        column: found.column,
        severity: found.severity.word(),
        message: &found.message,
    });
    serde_json::to_writer_pretty(&mut *out, &findings.collect::<Vec<_>>())?;
    writeln!(out)
}
