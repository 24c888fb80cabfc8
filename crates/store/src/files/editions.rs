//! Which edition the files on disk are in.

use super::folder::Folder;
use engine::base::diagnostic::{Diagnostic, Source};
use engine::base::report::Report;
use engine::content::bundle::MANIFEST;
use engine::content::edition::{Edition, NEEDS_SECOND};
use engine::content::registry::Registry;
use engine::content::{builtin, manifest};

/// `None` if the folder has no manifest.
pub fn of_campaign(folder: &Folder) -> Option<u32> {
    if !folder.has(MANIFEST) {
        return None;
    }
    match folder.source(MANIFEST) {
        Ok(source) => Some(manifest::edition_in(&source)),
        Err(_) => Some(1),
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

fn errors_in(data: &[Source]) -> Vec<Diagnostic> {
    let report = Report::default();
    Registry::load(data, &report);
    report.finish().into_iter().filter(Diagnostic::is_error).collect()
}
