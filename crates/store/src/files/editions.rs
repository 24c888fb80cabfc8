//! Which edition the files on disk are in.

use super::folder::Folder;
use engine::base::diagnostic::{Diagnostic, Source};
use engine::base::report::Report;
use engine::content::bundle::{Bundle, MANIFEST, edition_of};
use engine::content::campaign::Content;
use engine::content::edition::{Edition, NEEDS_SECOND, needs_second};
use engine::content::registry::Registry;
use engine::content::{builtin, manifest};
use std::collections::BTreeSet;

/// `None` if the folder has no manifest.
pub fn of_campaign(folder: &Folder) -> Option<u32> {
    if !folder.has(MANIFEST) {
        return None;
    }
    match folder.source(MANIFEST) {
        Ok(source) => Some(manifest::edition_in(&source)),
        // It has its own error, and the latest edition adds the fewest to that.
        Err(_) => Some(Edition::LATEST),
    }
}

/// For mods that are laid over nothing: the first edition, unless they use the second's keys or its built-in data.
pub fn needed_by(data: &[Source]) -> u32 {
    let errors = errors_in(data);
    let any_says = |words| errors.iter().any(|error| error.message.contains(words));
    if any_says(NEEDS_SECOND) {
        return Edition::LATEST;
    }
    // A clash with a built-in name or glyph is more likely a slip than a wish to displace it.
    if errors.is_empty() || any_says("is taken") {
        return 1;
    }
    let mut raised = data.to_vec();
    builtin::raise(&mut raised, Edition::LATEST);
    if errors_in(&raised).is_empty() { Edition::LATEST } else { 1 }
}

/// Keeps one of the errors that all come of content being written for a later edition than it asks for.
pub fn explain(bundle: &Bundle, found: &mut Vec<Diagnostic>) {
    if edition_of(&bundle.data) == Edition::LATEST || found.iter().filter(|it| it.is_error()).count() < 2 {
        return;
    }
    let places_of_errors = |bundle: &Bundle| -> BTreeSet<_> {
        let report = Report::default();
        Content::read(bundle, &report);
        report.finish().iter().filter(|it| it.is_error()).map(place).collect()
    };
    let mut raised = bundle.clone();
    builtin::raise(&mut raised.data, Edition::LATEST);
    let remaining = places_of_errors(&raised);
    let cured = &places_of_errors(bundle) - &remaining;
    // A clash with a built-in name or glyph is more likely a slip than a wish to displace it.
    let follows = |error: &Diagnostic| {
        let names_edition = error.message.contains(NEEDS_SECOND);
        let is_clash = error.message.contains("is taken") || error.message.contains("has this name");
        error.is_error() && (names_edition || !is_clash && cured.contains(&place(error)))
    };
    let following: Vec<_> = found.iter().filter(|error| follows(error)).collect();
    if following
        .iter()
        .all(|error| error.message == following[0].message && error.message.starts_with("unknown"))
    {
        return;
    }
    let mut kept =
        (*following.iter().find(|it| it.message.contains("`edition = ")).unwrap_or(&following[0])).clone();
    if !kept.message.contains("`edition = ") {
        let cause = kept.message.split("; ").next().unwrap_or("");
        kept.message = format!("{cause}; {}", needs_second("it"));
    }
    let first = found.iter().position(follows).unwrap_or(0);
    found.retain(|error| !follows(error));
    found.insert(first, kept);
}

fn place(found: &Diagnostic) -> (String, usize, usize) {
    (found.file.clone(), found.line, found.column)
}

fn errors_in(data: &[Source]) -> Vec<Diagnostic> {
    let report = Report::default();
    Registry::load(data, &report);
    report.finish().into_iter().filter(Diagnostic::is_error).collect()
}
