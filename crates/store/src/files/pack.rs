//! Which folders are packs, and which campaigns those hold.

use super::folder::Folder;
use super::locate::{holds_content, is_campaign};
use super::names::{cure_for_missing, file_name, stays_inside};
use engine::base::diagnostic::Severity;
use engine::base::report::Report;
use engine::base::text::natural_order;
use engine::content::bundle::MANIFEST;
use engine::content::pack::{Cover, MOST_CAMPAIGNS, PACK_MANIFEST};
use engine::content::toml::Node;
use std::path::Path;

/// A folder with more subfolders than these is not searched.
const MOST_SUBFOLDERS: usize = 1000;

pub struct PackFolder {
    pub cover: Cover,
    /// In the order of play.
    pub campaigns: Vec<Folder>,
}

/// In the natural order of their names.
fn campaigns_in(folder: &Folder) -> Vec<Folder> {
    let mut entries = folder.entries("", &Report::default());
    entries.retain(|entry| entry.is_folder);
    if entries.len() > MOST_SUBFOLDERS {
        return Vec::new();
    }
    entries.sort_by(|a, b| {
        natural_order(&file_name(&a.name).to_lowercase(), &file_name(&b.name).to_lowercase())
    });
    entries.iter().filter_map(|entry| folder.subfolder(&entry.name)).filter(is_campaign).collect()
}

pub fn is_pack(folder: &Folder) -> bool {
    if folder.has(MANIFEST) {
        return false;
    }
    if !folder.has(PACK_MANIFEST) {
        return !holds_content(folder) && campaigns_in(folder).len() > 1;
    }
    // A mod's data file may have that name too.
    let lists_campaigns = |source| Node::parse(&source, &Report::default()).peek("campaigns").is_some();
    !campaigns_in(folder).is_empty() || folder.source(PACK_MANIFEST).is_ok_and(lists_campaigns)
}

/// `None` unless the folder is a pack. One without campaigns has an error in `report`.
pub fn read(folder: &Folder, report: &Report) -> Option<PackFolder> {
    if !is_pack(folder) {
        return None;
    }
    let title = folder.title().unwrap_or_else(|| "Pack".into());
    let cover = Cover { name: title.clone(), ..Cover::default() };
    let mut pack = PackFolder { cover, campaigns: campaigns_in(folder) };
    match folder.source(PACK_MANIFEST) {
        Ok(source) => {
            let root = Node::parse(&source, report);
            let (cover, list) = Cover::read(&root, &title);
            pack.cover = cover;
            if let Some(list) = list {
                pack.campaigns = listed(folder, list, &pack.campaigns);
            }
        }
        Err(error) if folder.has(PACK_MANIFEST) => report.push(error),
        Err(_) => {}
    }
    if pack.campaigns.len() > MOST_CAMPAIGNS {
        report.push(folder.error("too many campaigns; a pack has at most 200, so split it"));
        pack.campaigns.clear();
    }
    Some(pack)
}

/// `present` are the campaigns that lie directly in the folder.
fn listed(folder: &Folder, list: &Node, present: &[Folder]) -> Vec<Folder> {
    let names: Vec<String> = present.iter().map(|campaign| file_name(campaign.path())).collect();
    let mut campaigns: Vec<Folder> = Vec::new();
    let is_among =
        |campaigns: &[Folder], it: &Folder| campaigns.iter().any(|known| known.path() == it.path());
    for node in list.list().iter().take(MOST_CAMPAIGNS + 1) {
        let Some(name) = node.text() else { continue };
        if !stays_inside(Path::new(&name.replace('\\', "/"))) {
            node.site.error("this path leads outside the pack's folder; move the campaign into it");
            continue;
        }
        match folder
            .find(name)
            .filter(|path| folder.has_folder(path))
            .and_then(|path| folder.subfolder(&path))
        {
            Some(campaign) if is_among(&campaigns, &campaign) => {
                node.site.error("this is listed twice; remove it")
            }
            Some(campaign) => campaigns.push(campaign),
            None => {
                let cure =
                    cure_for_missing(Path::new(name), &names).unwrap_or("create it, or remove this".into());
                node.site.error(&format!("there is no folder `{name}`; {cure}"));
            }
        }
    }
    if list.is_list() && list.list().is_empty() {
        list.site.error("this lists no campaign; name their folders, or remove `campaigns` to take them all");
    } else if campaigns.len() == list.list().len() {
        for (_, name) in present.iter().zip(&names).filter(|(campaign, _)| !is_among(&campaigns, campaign)) {
            list.site.say(
                Severity::Warning,
                &format!("the campaign `{name}` is not listed, so it is left out; add it"),
            );
        }
    }
    campaigns
}
