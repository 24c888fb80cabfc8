//! A problem at a place in a text file, worded like a compiler's.

use super::text::printable;
use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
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
pub struct Report(RefCell<Vec<Diagnostic>>);

/// A file of noise would otherwise give a million messages.
const MOST_PER_FILE: usize = 200;

impl Report {
    /// `place` gives the line and column, and is asked only if the diagnostic is kept.
    pub fn add(
        &self,
        severity: Severity,
        source: &Source,
        place: impl FnOnce() -> (usize, usize),
        message: &str,
    ) {
        let mut found = self.0.borrow_mut();
        let name = printable(&source.name);
        let alike = found.iter().rev().take_while(|earlier| earlier.file == name);
        match alike.filter(|earlier| earlier.severity == severity).count() {
            ..MOST_PER_FILE => found.push(Diagnostic::new(severity, source, place(), message)),
            MOST_PER_FILE => {
                let message = format!("more {}s follow; mend these first", severity.word());
                found.push(Diagnostic::new(severity, source, place(), &message));
            }
            _ => {}
        }
    }

    pub fn push(&self, diagnostic: Diagnostic) {
        self.0.borrow_mut().push(diagnostic);
    }

    pub fn error(&self, source: &Source, place: (usize, usize), message: &str) {
        self.add(Severity::Error, source, || place, message);
    }

    pub fn has_errors(&self) -> bool {
        self.0.borrow().iter().any(Diagnostic::is_error)
    }

    /// Everything found, by file and position.
    pub fn finish(self) -> Vec<Diagnostic> {
        let mut found = self.0.into_inner();
        found.sort_by(|a, b| {
            natord::compare(&a.file, &b.file).then((a.line, a.column).cmp(&(b.line, b.column)))
        });
        found.dedup();
        found
    }
}
