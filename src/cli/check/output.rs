//! What `check` prints.

use engine::base::diagnostic::{Diagnostic, Severity};
use engine::base::text::{counted, printable};
use engine::content::bundle::Bundle;
use engine::content::campaign::{Content, Stage};
use serde::Serialize;
use std::io::{self, Write};

#[derive(Serialize)]
struct Finding<'a> {
    file: &'a str,
    line: usize,
    column: usize,
    severity: &'a str,
    message: &'a str,
}

/// The stages in the order of play, so that a floor too many or too few shows.
pub fn stage_list(content: &Content, bundle: &Bundle) -> String {
    let row = |stage: &Stage| match stage {
        Stage::Level(level) => {
            (format!("level {}", level.depth), &bundle.levels[level.file].name, level.name.clone())
        }
        Stage::Forage(patch) => ("forage".into(), &content.data[*patch].name, String::new()),
    };
    let rows: Vec<_> = content.stages.iter().map(row).collect();
    let kinds = rows.iter().map(|(kind, ..)| kind.len()).max().unwrap_or(0);
    let mut list = format!("{} has {}:\n", content.name, counted(rows.len(), "stage"));
    for (kind, place, name) in rows {
        list += printable(&format!("  {kind:kinds$}  {place}  {name}")).trim_end();
        list += "\n";
    }
    list
}

pub fn write_text(
    found: &[Diagnostic],
    stages: &[String],
    unchecked: usize,
    out: &mut dyn Write,
) -> io::Result<()> {
    for diagnostic in found {
        writeln!(out, "{diagnostic}\n")?;
    }
    for list in stages {
        writeln!(out, "{list}")?;
    }
    let mut totals = Vec::new();
    for severity in [Severity::Error, Severity::Warning] {
        let count = found.iter().filter(|diagnostic| diagnostic.severity == severity).count();
        if count > 0 {
            totals.push(counted(count, severity.word()));
        }
    }
    if unchecked > 0 {
        totals.push(format!("{} not checked", counted(unchecked, "path")));
    }
    writeln!(out, "{}", if totals.is_empty() { "No problems found.".into() } else { totals.join(", ") })
}

pub fn write_json(found: &[Diagnostic], out: &mut dyn Write) -> io::Result<()> {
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
