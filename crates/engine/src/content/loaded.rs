//! A campaign's texts together with what they say.

use super::bundle::Bundle;
use super::campaign::Content;
use crate::base::diagnostic::{Diagnostic, Severity};
use crate::base::report::Report;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A bundle that has loaded without errors.
#[derive(Clone, Debug)]
pub struct Loaded {
    pub bundle: Bundle,
    pub content: Content,
}

impl Loaded {
    pub fn from_bundle(bundle: Bundle) -> Result<Self, Vec<Diagnostic>> {
        Ok(Self { content: Content::load(&bundle)?, bundle })
    }

    /// `report` has what was found while `bundle` was gathered.
    pub fn read(
        bundle: Bundle,
        report: Report,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Self, Vec<Diagnostic>> {
        let content = Content::read(&bundle, &report);
        Self::unless_errors(bundle, content, report.finish(), warnings)
    }

    /// `content` was read from `bundle`, which gave the diagnostics in `found`.
    pub fn unless_errors(
        bundle: Bundle,
        content: Option<Content>,
        found: Vec<Diagnostic>,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Self, Vec<Diagnostic>> {
        let errors = errors_of(found, warnings);
        match content {
            Some(content) if errors.is_empty() => Ok(Self { bundle, content }),
            _ => Err(errors),
        }
    }
}

/// As its texts, from which the rest follows.
impl Serialize for Loaded {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.bundle.serialize(to)
    }
}

impl<'de> Deserialize<'de> for Loaded {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Self::from_bundle(Bundle::deserialize(from)?)
            .map_err(|_| D::Error::custom("the dungeon does not load"))
    }
}

/// Returns the errors, and moves the warnings to `warnings`.
pub fn errors_of(mut found: Vec<Diagnostic>, warnings: &mut Vec<Diagnostic>) -> Vec<Diagnostic> {
    warnings.extend(found.extract_if(.., |found| found.severity == Severity::Warning));
    found.retain(Diagnostic::is_error);
    found
}
