//! A problem at a place in a text file, worded like a compiler's.

use super::text::printable;
use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use serde::{Deserialize, Serialize};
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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

    pub fn is_in(&self, source: &Source) -> bool {
        self.file == printable(&source.name)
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
