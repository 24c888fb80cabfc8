//! A place in a TOML file, and the errors that are reported there.

use super::hints;
use crate::base::diagnostic::{Severity, Source};
use crate::base::report::Report;
use crate::base::text::nearest;
use crate::content::bundle::PREFIX;

#[derive(Clone, Copy, Debug)]
pub struct Site<'a> {
    pub source: &'a Source,
    pub(super) report: &'a Report,
    pub offset: usize,
    /// The file is not valid TOML. What could be read of it still defines its names, but is not judged.
    pub muted: bool,
}

impl Site<'_> {
    pub fn place(self) -> (usize, usize) {
        self.source.locate(self.offset)
    }

    pub fn is_built_in(self) -> bool {
        self.source.name.starts_with(PREFIX)
    }

    /// Whether a message here would be kept.
    pub(super) fn can_report(self, severity: Severity) -> bool {
        !self.muted
            && self.report.has_room(severity, self.source)
            && !self.report.is_rejected(self.source, self.offset)
    }

    pub fn say(self, severity: Severity, message: &str) {
        if self.can_report(severity) {
            self.report.add(severity, self.source, || self.place(), message);
        }
    }

    pub fn error(self, message: &str) {
        self.say(Severity::Error, message);
    }

    /// Reports a value that cannot be read at all. Later errors about it would only follow from this one.
    pub fn reject(self, message: impl FnOnce() -> String) {
        if self.can_report(Severity::Error) {
            self.error(&message());
        }
        self.pass_over();
    }

    /// Says nothing of a value that cannot be read because of an error elsewhere.
    pub fn pass_over(self) {
        self.report.mark_rejected(self.source, self.offset);
    }

    /// Notes a text that was not understood, so that the uses of what it was meant to define are not reported.
    pub fn note_unread(self, text: &str) {
        self.report.note_unparsed(text);
    }

    /// What `read` returns, and whether it did without rejecting anything.
    pub fn checked<T>(self, read: impl FnOnce() -> T) -> (T, bool) {
        let before = self.report.faults();
        (read(), self.report.faults() == before)
    }

    /// Reports an unknown id, unless a file that could not be parsed may define it.
    pub fn undefined<'k>(self, what: &str, id: &str, known: impl Iterator<Item = &'k str> + Clone) {
        Self { muted: self.muted || self.report.is_in_unparsed(id), ..self }.unknown(what, id, known);
    }

    /// Reports `word` as unknown, with the nearest of `known`, or all of them if they are few.
    pub fn unknown<'k>(self, what: &str, word: &str, known: impl Iterator<Item = &'k str> + Clone) {
        self.reject(|| {
            let hint =
                if matches!(what, "key" | "stat") { hints::for_key(word, known.clone()) } else { None };
            let near =
                || nearest(word, known.clone().take(2000)).map(|near| format!("did you mean `{near}`?"));
            let cure = match hint.or_else(near) {
                Some(cure) => cure,
                None if (1..=20).contains(&known.clone().take(21).count()) => {
                    format!("use one of: {}", known.collect::<Vec<_>>().join(", "))
                }
                None => "check the spelling, or define it in a mod".into(),
            };
            let word: String = word.chars().take(64).collect();
            format!("unknown {what} `{word}`; {cure}")
        });
    }
}
