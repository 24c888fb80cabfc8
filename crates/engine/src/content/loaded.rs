//! A campaign's texts together with what they say.

use super::bundle::Bundle;
use super::campaign::Content;
use crate::base::diagnostic::{Diagnostic, Severity};
use crate::base::report::Report;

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

/// Returns the errors, and moves the warnings to `warnings`.
pub fn errors_of(mut found: Vec<Diagnostic>, warnings: &mut Vec<Diagnostic>) -> Vec<Diagnostic> {
    warnings.extend(found.extract_if(.., |found| found.severity == Severity::Warning));
    found.retain(Diagnostic::is_error);
    found
}
