//! `brittle replay --verify`

use crate::cli::failure::{Answer, Failure};
use dungeons::descent::{self, Mods, Order};
use dungeons::generator;
use engine::base::text::cause;
use engine::base::text::{counted, decode, printable};
use engine::content::bundle::Bundle;
use engine::content::{builtin, manifest, puzzles};
use records::playback::Recording;
use records::summary::first_mark;
use serde_json::json;
use std::io::Write;
use std::path::Path;
use store::system::System;

/// A line of the log that the play does not produce. `None` is the end of the text.
struct Mismatch<'a> {
    line: usize,
    expected: Option<&'a str>,
    found: Option<&'a str>,
}

pub fn damage(run: &Path, line: usize) -> String {
    printable(&format!("{}:{line}: the run is damaged or altered from this line on", run.display()))
}

/// The built-in content that a run goes by the name of, if any.
fn namesake(Recording { journal, content }: &Recording) -> Option<Bundle> {
    let seed = journal.header.seed;
    if let Some(manifest::Descent { class, rank, .. }) = content.about.descent.clone() {
        return Some(descent::generate(&Order { seed, class, rank }, &Mods::default(), &System).ok()?.bundle);
    } else if content.is_generated {
        return generator::generate(seed, builtin::data(), &System);
    }
    let puzzle = puzzles::all().iter().find(|puzzle| puzzle.name == content.name);
    let has_its_name =
        |it: &Bundle| it.manifest.as_ref().and_then(manifest::name_in).as_ref() == Some(&content.name);
    puzzle.map(|puzzle| puzzle.bundle()).or(Some(builtin::campaign()).filter(has_its_name))
}

/// Line ends and the encoding may have changed on the log's way here; nothing else may.
fn mismatch<'a>(expected: &'a str, found: &'a str) -> Option<Mismatch<'a>> {
    let padded = |text| str::lines(text).map(Some).chain(std::iter::repeat(None));
    let pairs = padded(expected).zip(padded(found)).take_while(|pair| *pair != (None, None)).zip(1..);
    pairs
        .map(|((expected, found), line)| Mismatch { line, expected, found })
        .find(|it| it.expected != it.found)
}

pub fn report(
    recording: &Recording,
    expected: &str,
    (run, log): (&Path, &Path),
    as_json: bool,
    out: &mut dyn Write,
) -> Result<Answer, Failure> {
    let Recording { journal, content } = recording;
    let unreadable = |error| {
        Failure::Message(format!(
            "cannot read the log {}: {}; lay it beside the run, or name it with --log",
            log.display(),
            cause(&error)
        ))
    };
    let found = match journal.damaged_line {
        Some(_) => expected.into(),
        None => decode(&std::fs::read(log).map_err(unreadable)?),
    };
    let (mismatch, namesake) = (mismatch(expected, &found), namesake(recording));
    let difference = namesake.as_ref().and_then(|model| journal.header.content.difference_from(model));
    let (mark, name) =
        (first_mark(&journal.entries).map(|mark| mark.word()), printable(&log.display().to_string()));
    let is_verified = journal.damaged_line.is_none() && mismatch.is_none();
    if as_json {
        let problem =
            mismatch.map(|it| json!({ "line": it.line, "expected": it.expected, "found": it.found }));
        let result = json!({
            "verified": is_verified, "run": run.display().to_string(), "log": log.display().to_string(),
            "campaign": content.name, "built_in": namesake.is_some() && difference.is_none(), "difference": difference,
            "edition": content.data.edition.number(), "seed": journal.header.seed.to_string(), "mark": mark,
            "lines": expected.lines().count(), "damaged_line": journal.damaged_line, "problem": problem,
        });
        writeln!(out, "{result:#}")?;
    } else if let Some(line) = journal.damaged_line {
        writeln!(out, "{}", damage(run, line))?;
    } else if let Some(Mismatch { line, expected, found }) = mismatch {
        writeln!(out, "{name}:{line}: line {line} is not what this play produces")?;
        writeln!(out, "  expected: {}\n     found: {}", shown(expected), shown(found))?;
    } else {
        let campaign = if difference.is_some() { "changed content" } else { &content.name };
        let play = format!(
            "{campaign}, seed {}, {}",
            journal.header.seed,
            counted(expected.lines().count(), "line")
        );
        let mark = mark.map(|mark| format!(" It is a {mark} run.")).unwrap_or_default();
        writeln!(out, "Verified: {name} is exactly what this play produces ({play}).{mark}")?;
        match (namesake, difference) {
            (None, _) => writeln!(out, "Its content is not the built-in one.")?,
            (_, Some(difference)) => writeln!(out, "Its content is not the built-in one: {difference}.")?,
            _ => {}
        }
    }
    Ok(is_verified.into())
}

fn shown(text: Option<&str>) -> String {
    match text {
        None => "(the end of the log)".into(),
        Some("") => "(a blank line)".into(),
        Some(text) => printable(&text.replace('\t', "\\t").chars().take(200).collect::<String>()),
    }
}
