//! All that `brittle check` and the page find in a campaign. It needs the screens, to play the campaign's solution.

pub mod pack;
pub mod solution;

use dungeons::check::{examine, locks, wiring};
use engine::base::report::Report;
use engine::content::bundle::Bundle;
use engine::content::campaign::Content;
use engine::content::loaded::Loaded;
use std::path::Path;
use store::files::folder::Folder;
use store::files::locate;

pub struct Checked {
    pub content: Content,
    /// It loaded without an error, whatever else was found.
    pub is_playable: bool,
}

/// `bundle` was gathered into `report` from `path`, which names `folder` unless it is a lone level.
pub fn campaign(path: &Path, folder: Option<&Folder>, bundle: &Bundle, report: &Report) -> Option<Checked> {
    let content = Content::read(bundle, report)?;
    let is_playable = !report.has_errors();
    examine(&content, bundle, report);
    // What has an error may have been meant as a key.
    if is_playable {
        let is_whole = !locate::is_part_of_campaign(path);
        locks::examine(&content, bundle, is_whole, report);
        if is_whole {
            wiring::unset_flags(&content, bundle, report);
        }
        if let Some(folder) = folder
            && (content.about.solution.is_some() || content.about.medals.is_some())
        {
            solution::check(
                path,
                folder,
                Loaded { bundle: bundle.clone(), content: content.clone() },
                report,
            );
        }
    }
    Some(Checked { content, is_playable })
}
