//! Collecting diagnostics, without those that only follow from earlier ones.

use super::diagnostic::{Diagnostic, Severity, Source};
use super::text::natural_order;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};

/// Gathers diagnostics, so that one pass reports everything that is wrong.
#[derive(Debug, Default)]
pub struct Report {
    found: RefCell<Vec<Diagnostic>>,
    files: RefCell<BTreeMap<String, Findings>>,
    faults: Cell<usize>,
    /// The words of texts that could not be parsed.
    unparsed_words: RefCell<BTreeSet<String>>,
}

#[derive(Debug, Default)]
struct Findings {
    by_severity: [usize; 3],
    /// Offsets of values whose fault is known.
    rejected: BTreeSet<usize>,
}

/// A file of noise would otherwise give a million messages.
const MOST_PER_FILE: usize = 200;

impl Report {
    fn about<T>(&self, source: &Source, visit: impl FnOnce(&mut Findings) -> T) -> T {
        let mut files = self.files.borrow_mut();
        match files.get_mut(&source.name) {
            Some(findings) => visit(findings),
            None => visit(files.entry(source.name.clone()).or_default()),
        }
    }

    /// False once further diagnostics of this kind are dropped, so that nobody need word them.
    pub fn has_room(&self, severity: Severity, source: &Source) -> bool {
        self.about(source, |file| file.by_severity[severity as usize] <= MOST_PER_FILE)
    }

    /// `place` gives the line and column, and is asked only if the diagnostic is kept.
    pub fn add(
        &self,
        severity: Severity,
        source: &Source,
        place: impl FnOnce() -> (usize, usize),
        message: &str,
    ) {
        let count = self.about(source, |file| {
            file.by_severity[severity as usize] += 1;
            file.by_severity[severity as usize]
        });
        if count <= MOST_PER_FILE {
            self.push(Diagnostic::new(severity, source, place(), message));
        } else if count == MOST_PER_FILE + 1 {
            let message = format!("more {}s follow; mend these first", severity.word());
            self.push(Diagnostic::new(severity, source, place(), &message));
        }
    }

    pub fn push(&self, diagnostic: Diagnostic) {
        self.found.borrow_mut().push(diagnostic);
    }

    /// Records that the value at `offset` could not be read, so that nothing more is said about it.
    pub fn mark_rejected(&self, source: &Source, offset: usize) {
        self.count_fault();
        self.about(source, |file| file.rejected.insert(offset));
    }

    pub fn is_rejected(&self, source: &Source, offset: usize) -> bool {
        self.about(source, |file| file.rejected.contains(&offset))
    }

    pub fn count_fault(&self) {
        self.faults.set(self.faults.get() + 1);
    }

    /// How many values could not be read so far. A check of values that were made up would only add noise.
    pub fn faults(&self) -> usize {
        self.faults.get()
    }

    /// Notes a text that could not be parsed. Any word in it may be a name that it was meant to define.
    pub fn note_unparsed(&self, text: &str) {
        let mut unparsed_words = self.unparsed_words.borrow_mut();
        unparsed_words.extend(words(text).map(String::from));
        // A glyph may be a mark that parts words.
        let glyphs = text.split(['"', '\'']).filter(|part| part.chars().count() == 1);
        unparsed_words.extend(glyphs.map(String::from));
    }

    pub fn is_in_unparsed(&self, name: &str) -> bool {
        let unparsed_words = self.unparsed_words.borrow();
        let has_words = words(name).next().is_some();
        unparsed_words.contains(name) || has_words && words(name).all(|word| unparsed_words.contains(word))
    }

    pub fn copy_unparsed_from(&self, other: &Report) {
        self.unparsed_words.borrow_mut().extend(other.unparsed_words.borrow().iter().cloned());
    }

    pub fn error(&self, source: &Source, place: (usize, usize), message: &str) {
        self.add(Severity::Error, source, || place, message);
    }

    pub fn has_errors(&self) -> bool {
        self.found.borrow().iter().any(Diagnostic::is_error)
    }

    /// Everything found, by file and position.
    pub fn finish(self) -> Vec<Diagnostic> {
        let mut found = self.found.into_inner();
        // A file may be read twice.
        let mut seen = BTreeSet::new();
        found.retain(|diagnostic| seen.insert(diagnostic.headline()));
        found.sort_by(|a, b| {
            natural_order(&a.file, &b.file).then((a.line, a.column).cmp(&(b.line, b.column)))
        });
        found
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || "[]{}.,=\"'".contains(c)).filter(|word| !word.is_empty())
}
