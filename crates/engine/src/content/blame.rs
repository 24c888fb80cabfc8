//! Moves errors out of the built-in data, to the line of the mod that caused them.
//!
//! The built-in data is sound by itself, so a mod's override is to blame: the one without which the error is gone.

use super::bundle::PREFIX;
use super::registry::Registry;
use crate::base::diagnostic::{Diagnostic, Source};
use crate::base::report::Report;
use crate::content::toml::Site;

/// Each suspect costs one more reading of the data; this many bytes are spent on them at most.
const BUDGET: usize = 4 << 20;

impl Registry {
    /// Reads the files in order, each overriding the fields that it names. With errors in `report` the result
    /// is good only for finding more errors; `None` means that not even the basic tables are there.
    pub fn load(files: &[Source], report: &Report) -> Option<Self> {
        let first = Report::default();
        let mut suspects = Vec::new();
        let data = Registry::read(files, &first, &mut |site: Site| {
            let file = files.iter().find(|&file| std::ptr::eq(file, site.source));
            suspects.push((file, site.offset, site.muted));
            true
        });
        report.copy_unparsed_from(&first);
        let (mut unexplained, mut found): (Vec<_>, Vec<_>) =
            first.finish().into_iter().partition(|diagnostic| diagnostic.file.starts_with(PREFIX));
        let trials = BUDGET / files.iter().map(|file| file.text.len()).sum::<usize>().max(1);
        for (skipped, &(file, offset, muted)) in suspects.iter().enumerate().take(trials) {
            if unexplained.is_empty() {
                break;
            }
            let Some(source) = file else { break };
            let remaining = errors_without(files, skipped);
            let caused: Vec<_> = unexplained.extract_if(.., |error| !remaining.contains(error)).collect();
            if !muted && let Some(error) = caused.first() {
                let blamed = blame(error, source, offset);
                // An override that is wrong in itself needs no second message.
                if !found.iter().any(|own| (&own.file, own.line) == (&blamed.file, blamed.line)) {
                    found.push(blamed);
                }
            }
        }
        if !found.iter().any(Diagnostic::is_error) {
            found.extend(unexplained);
        }
        for diagnostic in found {
            report.push(diagnostic);
        }
        data
    }
}

fn errors_without(files: &[Source], skipped: usize) -> Vec<Diagnostic> {
    let report = Report::default();
    let mut overrides = 0..;
    Registry::read(files, &report, &mut |_| overrides.next() != Some(skipped));
    report.finish()
}

fn blame(error: &Diagnostic, source: &Source, offset: usize) -> Diagnostic {
    let message = format!("this does not fit line {} of {}: {}", error.line, error.file, error.message);
    Diagnostic::new(error.severity, source, source.locate(offset), &message)
}
