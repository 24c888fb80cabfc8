//! Checking each campaign of a pack in turn, and making a [`Pack`] of what can be played.

use dungeons::check::unused;
use engine::base::diagnostic::Diagnostic;
use engine::base::report::Report;
use engine::content::bundle::Bundle;
use engine::content::limits::MOST_LEVEL_BYTES;
use engine::content::loaded::Loaded;
use engine::content::pack::{Pack, PackedCampaign};
use std::path::{Path, PathBuf};
use store::files::folder::{Folder, too_much};
use store::files::names::file_name;
use store::files::{gather, pack};

/// A pack, a campaign or a level, with all that `check` finds in it.
pub struct Opened {
    /// Some errors leave it playable.
    pub pack: Option<Pack>,
    pub found: Vec<Diagnostic>,
}

impl Opened {
    /// A folder that is no pack is taken for a campaign.
    pub fn folder(folder: &Folder, mods: &[PathBuf]) -> Self {
        let report = Report::default();
        let Some(listed) = pack::read(folder, &report) else {
            return Self::of_one(campaign(folder, mods));
        };
        let mut is_playable = !report.has_errors();
        let mut found = report.finish();
        let mut campaigns = Vec::new();
        let mut bytes = 0;
        for inner in &listed.campaigns {
            let (loaded, own_findings) = campaign(inner, mods);
            found.extend(own_findings);
            is_playable &= loaded.is_some();
            let Some(Loaded { bundle, .. }) = loaded else { continue };
            bytes += bundle.text_bytes() as u64;
            if bytes > MOST_LEVEL_BYTES {
                found.push(folder.error(&too_much("campaigns", MOST_LEVEL_BYTES)));
                return Self { pack: None, found };
            }
            campaigns.push(PackedCampaign::new(&file_name(inner.path()), bundle));
        }
        Self {
            pack: (is_playable && !campaigns.is_empty()).then(|| Pack::new(listed.cover, campaigns)),
            found,
        }
    }

    /// A lone level, which was gathered into `report`.
    pub fn level(path: &Path, bundle: Bundle, report: Report) -> Self {
        Self::of_one(checked(path, None, bundle, report))
    }

    fn of_one((loaded, found): (Option<Loaded>, Vec<Diagnostic>)) -> Self {
        Self { pack: loaded.map(|it| Pack::of_one(it.bundle, &it.content)), found }
    }
}

fn campaign(folder: &Folder, mods: &[PathBuf]) -> (Option<Loaded>, Vec<Diagnostic>) {
    let report = Report::default();
    let bundle = gather::held_campaign(folder.clone(), mods, &report);
    checked(folder.path(), Some(folder), bundle, report)
}

fn checked(
    path: &Path,
    folder: Option<&Folder>,
    bundle: Bundle,
    report: Report,
) -> (Option<Loaded>, Vec<Diagnostic>) {
    let playable = crate::campaign(path, folder, &bundle, &report).filter(|checked| checked.is_playable);
    unused::warn(&bundle, &report);
    let found = gather::findings(None, &bundle, report);
    (playable.map(|it| Loaded { bundle, content: it.content }), found)
}
