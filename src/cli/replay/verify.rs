//! `brittle replay --verify`

use crate::cli::failure::{Answer, Failure};
use dungeons::generator;
use dungeons::launch::{DescentCache, DescentMods};
use engine::base::text::{canonical, cause, counted, decode, printable};
use engine::content::bundle::Bundle;
use engine::content::{builtin, manifest, puzzles};
use records::journal::Mark;
use records::log::packed::BlockReader;
use records::log::read::stream::bare;
use records::playback::Recording;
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

/// This release's content of the same name and seed as the run's, if there is any.
fn namesake(Recording { journal, content }: &Recording) -> Option<Bundle> {
    let seed = journal.header.seed;
    if let Some(descent) = &content.about.descent {
        let own =
            DescentCache::new(DescentMods::default(), &System).get(seed, &descent.class, descent.rank)?;
        return Some(own.bundle.clone());
    }
    if content.is_generated {
        return generator::generate(seed, builtin::data(), &System);
    }
    if let Some(puzzle) = puzzles::named(&content.name) {
        return Some(puzzle.bundle());
    }
    let classic = builtin::campaign();
    let name = manifest::name_in(classic.manifest.as_ref()?)?;
    (name == content.name).then_some(classic)
}

/// Line ends and the encoding may have changed on the log's way here; none of its readable lines may.
/// The run has the content, so it does not matter what has become of the packed copy.
fn mismatch<'a>(expected: &'a str, found: &'a str, is_packed: bool) -> Option<Mismatch<'a>> {
    let mut expected = expected.lines();
    let mut block = BlockReader::default();
    let mut last_readable = 0;
    for (text, line) in found.lines().zip(1..) {
        if is_packed && !text.trim().is_empty() && block.take(&bare(text)) {
            continue;
        }
        let due = expected.next();
        if due.map(canonical) != Some(canonical(text)) {
            return Some(Mismatch { line, expected: due, found: Some(text) });
        }
        last_readable = line;
    }
    Some(Mismatch { line: last_readable + 1, expected: Some(expected.next()?), found: None })
}

fn read_log(log: &Path) -> Result<String, Failure> {
    let bytes = std::fs::read(log).map_err(|error| {
        Failure::Message(format!(
            "cannot read the log {}: {}; lay it beside the run, or name it with --log",
            log.display(),
            cause(&error)
        ))
    })?;
    Ok(decode(&bytes))
}

/// `expected` is the log that the recording gives.
pub fn report(
    recording: &Recording,
    expected: &str,
    run: &Path,
    log: &Path,
    as_json: bool,
    out: &mut dyn Write,
) -> Result<Answer, Failure> {
    let Recording { journal, content } = recording;
    let found = if journal.damaged_line.is_some() { expected.into() } else { read_log(log)? };
    let mismatch = mismatch(expected, &found, journal.header.origin.is_some_and(|origin| origin.packed));
    let namesake = namesake(recording);
    let difference = namesake.as_ref().and_then(|model| journal.header.content.difference_from(model));
    let mark = Mark::of(&journal.header, &journal.entries).map(|mark| mark.word());
    let name = printable(&log.display().to_string());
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
        let lines = counted(expected.lines().count(), "line");
        let play = format!("{campaign}, seed {}, {lines}", journal.header.seed);
        let mark = mark.map(|mark| format!(" It is a {mark} run.")).unwrap_or_default();
        writeln!(out, "Verified: {name} is exactly what this play produces ({play}).{mark}")?;
        if let Some(difference) = difference {
            writeln!(out, "Its content is not the built-in one: {difference}.")?;
            if namesake.is_some_and(|model| !journal.header.content.builds_on(&model)) {
                writeln!(out, "It may be edited, or from another release.")?;
            }
        } else if namesake.is_none() {
            writeln!(out, "Its content is not the built-in one.")?;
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
