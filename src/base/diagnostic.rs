//! A problem at a place in a text file, worded like a compiler's.

use super::text::printable;
use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use serde::{Deserialize, Serialize};
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

/// A text file under the name that messages give it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into() }
    }

    /// The 1-based line and column of a byte.
    pub fn locate(&self, offset: usize) -> (usize, usize) {
        let offset = (0..=offset.min(self.text.len())).rfind(|&at| self.text.is_char_boundary(at));
        let before = &self.text[..offset.unwrap_or(0)];
        let line = before.rsplit('\n').next().unwrap_or("");
        (before.matches('\n').count() + 1, line.chars().count() + 1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
    Note,
}

impl Severity {
    pub fn word(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub file: String,
    pub line: usize,
    pub column: usize,
    pub severity: Severity,
    /// The cause, then after "; " the cure.
    pub message: String,
    excerpt: String,
    caret: usize,
}

/// Characters of a long line that are shown on each side of the caret.
const EXCERPT_REACH: usize = 70;
const LONGEST_MESSAGE: usize = 400;

impl Diagnostic {
    pub fn new(severity: Severity, source: &Source, (line, column): (usize, usize), message: &str) -> Self {
        let text = source.text.split('\n').nth(line.saturating_sub(1)).unwrap_or("");
        let skipped = column.saturating_sub(EXCERPT_REACH + 1);
        let excerpt: String = text.chars().skip(skipped).take(2 * EXCERPT_REACH).collect();
        let message: String = message.chars().take(LONGEST_MESSAGE).collect();
        Self {
            file: printable(&source.name),
            line,
            column,
            severity,
            message: printable(&message),
            excerpt: printable(&excerpt),
            caret: column.saturating_sub(skipped + 1),
        }
    }

    /// An error about a file as a whole, such as one that cannot be read.
    pub fn about_file(name: &str, message: &str) -> Self {
        Self::new(Severity::Error, &Source::new(name, ""), (1, 1), message)
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// `file:line:column: severity: message`
    pub fn headline(&self) -> String {
        format!("{}:{}:{}: {}: {}", self.file, self.line, self.column, self.severity.word(), self.message)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.excerpt.is_empty() {
            return f.write_str(&self.headline());
        }
        let marked = self.excerpt.char_indices().nth(self.caret);
        let end = self.excerpt.len();
        let span = marked.map_or(end..end, |(start, c)| start..start + c.len_utf8());
        let snippet = Snippet::source(&self.excerpt)
            .line_start(self.line)
            .annotation(AnnotationKind::Primary.span(span));
        let group = Level::ERROR.no_name().primary_title(self.headline()).element(snippet);
        f.write_str(&Renderer::plain().term_width(2 * EXCERPT_REACH + 20).render(&[group]))
    }
}

/// Gathers diagnostics, so that one pass reports everything that is wrong.
#[derive(Debug, Default)]
pub struct Report {
    found: RefCell<Vec<Diagnostic>>,
    files: RefCell<BTreeMap<String, Findings>>,
    faults: Cell<usize>,
}

#[derive(Debug, Default)]
struct Findings {
    by_severity: [usize; 3],
    /// Offsets of values whose fault is known.
    settled: BTreeSet<usize>,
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
    pub fn settle(&self, source: &Source, offset: usize) {
        self.count_fault();
        self.about(source, |file| file.settled.insert(offset));
    }

    pub fn is_settled(&self, source: &Source, offset: usize) -> bool {
        self.about(source, |file| file.settled.contains(&offset))
    }

    pub fn count_fault(&self) {
        self.faults.set(self.faults.get() + 1);
    }

    /// How many values could not be read so far. A check of values that were made up would only add noise.
    pub fn faults(&self) -> usize {
        self.faults.get()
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
            natord::compare(&a.file, &b.file).then((a.line, a.column).cmp(&(b.line, b.column)))
        });
        found
    }
}
