//! The packs that the player has added. Each is one file with all its texts, so it outlives what it was copied from.

use crate::store::{LIBRARY, RunStore};
use engine::base::text::natural_order;
use engine::content::pack::{Cover, Pack, PackedCampaign};
use serde::{Deserialize, Serialize};
use std::io;

const FORMAT: u32 = 1;
pub const EXTENSION: &str = ".json";

#[derive(Serialize, Deserialize)]
struct Stored {
    format: u32,
    #[serde(flatten)]
    cover: Cover,
    campaigns: Vec<PackedCampaign>,
}

/// Every version of a pack has the same.
fn file_name(cover: &Cover) -> String {
    let letters = cover.name.chars().filter(char::is_ascii_alphanumeric).take(24);
    let checksum = crc32fast::hash(format!("{}\n{}", cover.name, cover.author).as_bytes());
    format!("{}-{checksum:08x}{EXTENSION}", String::from_iter(letters).to_lowercase())
}

/// The error is the end of a sentence about the file.
pub fn parse(text: &str) -> Result<Pack, &'static str> {
    #[derive(Deserialize)]
    struct Version {
        format: u32,
    }
    if serde_json::from_str(text).is_ok_and(|Version { format }| format > FORMAT) {
        return Err("is from a newer release; upgrade Brittle");
    }
    match serde_json::from_str(text) {
        Ok(Stored { cover, campaigns, .. }) if !campaigns.is_empty() => Ok(Pack::new(cover, campaigns)),
        _ => Err("is damaged; add the pack again, or delete the file"),
    }
}

/// In the order of their names, and a message for each file that cannot be read.
pub fn packs(store: &dyn RunStore) -> (Vec<Pack>, Vec<String>) {
    let (mut packs, mut problems) = (Vec::new(), Vec::new());
    for (name, text) in store.library().into_iter().filter(|(name, _)| name.ends_with(EXTENSION)) {
        match parse(&text) {
            Ok(pack) => packs.push(pack),
            Err(problem) => problems.push(format!("{LIBRARY}/{name} {problem}.")),
        }
    }
    packs.sort_by(|a, b| natural_order(&a.cover.name.to_lowercase(), &b.cover.name.to_lowercase()));
    (packs, problems)
}

pub fn has(store: &dyn RunStore, pack: &Pack) -> bool {
    store.library().iter().any(|(name, _)| *name == file_name(&pack.cover))
}

/// It takes the place of any other version of itself.
pub fn add(store: &dyn RunStore, pack: &Pack) -> io::Result<()> {
    let campaigns = pack.puzzles.iter().map(|puzzle| puzzle.files.clone()).collect();
    let text = serde_json::to_string(&Stored { format: FORMAT, cover: pack.cover.clone(), campaigns })?;
    store.shelve(&file_name(&pack.cover), Some(&text))
}

/// Its runs stay, so its medals are there again if it comes back.
pub fn remove(store: &dyn RunStore, pack: &Pack) -> io::Result<()> {
    for (name, text) in store.library() {
        if parse(&text).is_ok_and(|shelved| shelved.is_version_of(pack)) {
            store.shelve(&name, None)?;
        }
    }
    Ok(())
}
