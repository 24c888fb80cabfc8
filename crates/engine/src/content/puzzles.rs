//! `levels/puzzles/`, compiled in. Each is an ordinary campaign, and is the same one when it is played from its folder.

use super::builtin;
use super::bundle::{Bundle, MANIFEST};
use super::campaign::Content;
use super::manifest::name_in;
use crate::base::diagnostic::Source;
use include_dir::{Dir, File, include_dir};
use std::sync::{Arc, LazyLock, OnceLock};

static FOLDERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../levels/puzzles");

pub const SETS: [&str; 3] = ["First lessons", "Two ideas each", "The hard ones"];
pub const IN_A_SET: usize = 8;

#[derive(Debug)]
pub struct Puzzle {
    /// From 1.
    pub number: usize,
    pub name: String,
    folder: &'static Dir<'static>,
    content: OnceLock<Arc<Content>>,
}

pub fn all() -> &'static [Puzzle] {
    static ALL: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
        let mut folders: Vec<_> = FOLDERS.dirs().collect();
        folders.sort_by_key(|folder| folder.path());
        let mut puzzles = Vec::new();
        for (folder, number) in folders.into_iter().zip(1..) {
            let name = manifest(folder).as_ref().and_then(name_in).unwrap_or_default();
            puzzles.push(Puzzle { number, name, folder, content: OnceLock::new() });
        }
        puzzles
    });
    &ALL
}

pub fn numbered(number: usize) -> Option<&'static Puzzle> {
    all().get(number.checked_sub(1)?)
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
    pub fn bundle(&self) -> Bundle {
        let mut data = builtin::data();
        builtin::raise(&mut data, 2);
        data.extend(self.folder.dirs().flat_map(|data| sources(data, "toml")));
        let manifest = manifest(self.folder);
        let levels = sources(self.folder, "txt");
        Bundle { name: self.name.clone(), data, manifest, levels, ..Bundle::default() }
    }

    pub fn content(&self) -> &Arc<Content> {
        self.content.get_or_init(|| Content::load(&self.bundle()).expect("a built-in puzzle loads").into())
    }

    pub fn seed(&self) -> u64 {
        self.content().about.seed.unwrap_or(1)
    }
}

fn source(file: &File) -> Option<Source> {
    Some(Source::new(file.path().file_name()?.to_str()?, file.contents_utf8()?))
}

fn manifest(folder: &Dir) -> Option<Source> {
    source(folder.get_file(folder.path().join(MANIFEST))?)
}

/// In the order of their names.
fn sources(folder: &Dir, extension: &str) -> Vec<Source> {
    let files = folder.files().filter(|file| file.path().extension().is_some_and(|it| it == extension));
    let mut sources: Vec<_> = files.filter_map(source).collect();
    sources.sort_by(|one, other| one.name.cmp(&other.name));
    sources
}
