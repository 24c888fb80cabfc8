//! `levels/puzzles/`, compiled in. It is an ordinary pack, and each puzzle is the same one when played from its folder.

use super::bundle::{Bundle, MANIFEST};
use super::campaign::Content;
use super::manifest::name_in;
use super::pack::{Cover, PACK_MANIFEST, Pack, PackedCampaign, Puzzle};
use super::toml::Node;
use crate::base::diagnostic::Source;
use crate::base::report::Report;
use include_dir::{Dir, File, include_dir};
use std::sync::{Arc, LazyLock};

static FOLDERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../levels/puzzles");

pub fn pack() -> &'static Arc<Pack> {
    static PACK: LazyLock<Arc<Pack>> = LazyLock::new(|| {
        let manifest =
            FOLDERS.get_file(PACK_MANIFEST).and_then(source).expect("the built-in pack has a manifest");
        let (cover, _) = Cover::read(&Node::parse(&manifest, &Report::default()), "");
        let mut folders: Vec<_> = FOLDERS.dirs().collect();
        folders.sort_by_key(|folder| folder.path());
        Arc::new(Pack::built_in(cover, folders.into_iter().map(campaign).collect()))
    });
    &PACK
}

pub fn all() -> &'static [Puzzle] {
    &pack().puzzles
}

pub fn numbered(number: usize) -> Option<&'static Puzzle> {
    pack().numbered(number)
}

pub fn named(name: &str) -> Option<&'static Puzzle> {
    all().iter().find(|puzzle| puzzle.name == name)
}

/// The puzzle of this release that a game is of. With a mod, an edit or another seed it is of none.
pub fn played(content: &Content, seed: u64) -> Option<&'static Puzzle> {
    content.about.medals_for(seed)?;
    named(&content.name).filter(|puzzle| puzzle.content().digest == content.digest)
}

impl Puzzle {
    /// Only for a built-in one, which is known to load.
    pub fn content(&self) -> &Arc<Content> {
        self.load().expect("a built-in puzzle loads")
    }

    pub fn seed(&self) -> u64 {
        self.content().about.seed.unwrap_or(1)
    }
}

fn source(file: &File) -> Option<Source> {
    Some(Source::new(file.path().file_name()?.to_str()?, file.contents_utf8()?))
}

fn campaign(folder: &Dir) -> PackedCampaign {
    let data = folder.dirs().flat_map(|data| sources(data, "toml")).collect();
    let manifest = folder.get_file(folder.path().join(MANIFEST)).and_then(source);
    let name = manifest.as_ref().and_then(name_in).unwrap_or_default();
    let own = Bundle { name, data, manifest, levels: sources(folder, "txt"), ..Bundle::default() };
    PackedCampaign { folder: folder.path().to_string_lossy().into(), edition: 2, own }
}

/// In the order of their names.
fn sources(folder: &Dir, extension: &str) -> Vec<Source> {
    let files = folder.files().filter(|file| file.path().extension().is_some_and(|it| it == extension));
    let mut sources: Vec<_> = files.filter_map(source).collect();
    sources.sort_by(|one, other| one.name.cmp(&other.name));
    sources
}
