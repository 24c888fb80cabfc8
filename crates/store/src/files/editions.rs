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
    folder.has(MANIFEST).then(|| folder.source(MANIFEST).map_or(1, |source| manifest::edition_in(&source)))
}

/// For mods that are laid over nothing: the first edition, unless they use the second's keys or its built-in data.
pub fn needed_by(data: &[Source]) -> u32 {
    let errors = errors_in(data);
    let any_says = |words| errors.iter().any(|error| error.message.contains(words));
    let is_mended = || {
        let mut raised = data.to_vec();
        builtin::raise(&mut raised, Edition::LATEST);
        errors_in(&raised).is_empty()
    };
    // A clash with a built-in name or glyph is more likely a slip than a wish to displace it.
    let is_needed = any_says(NEEDS_SECOND) || !errors.is_empty() && !any_says("is taken") && is_mended();
    if is_needed { Edition::LATEST } else { 1 }
}

fn errors_in(data: &[Source]) -> Vec<Diagnostic> {
    let report = Report::default();
    Registry::load(data, &report);
    report.finish().into_iter().filter(Diagnostic::is_error).collect()
}
