//! `data/descent/` and `levels/vaults/`, compiled in.

use engine::base::diagnostic::Source;
use engine::content::builtin;
use engine::content::bundle::PREFIX;
use include_dir::{Dir, include_dir};

static DATA: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../data/descent");
static VAULTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../levels/vaults");

/// A file by its path within `data/descent/`.
pub fn text(path: &str) -> Option<&'static str> {
    DATA.get_file(path)?.contents_utf8()
}

/// A folder's files in the order of their names, which each gets after `prefix`.
fn sources(folder: &Dir, prefix: &str) -> Vec<Source> {
    let source = |file: &include_dir::File| {
        Some(Source::new([prefix, file.path().file_name()?.to_str()?].concat(), file.contents_utf8()?))
    };
    let mut sources: Vec<Source> = folder.files().filter_map(source).collect();
    sources.sort_by(|one, other| one.name.cmp(&other.name));
    sources
}

pub fn vaults() -> Vec<Source> {
    sources(&VAULTS, &format!("{PREFIX}levels/vaults/"))
}

/// The second edition's data, then Descent's, then a class's.
pub fn data(class: &str) -> Option<Vec<Source>> {
    let mut data = builtin::data();
    builtin::raise(&mut data, 2);
    data.extend(sources(DATA.get_dir("world")?, "data/"));
    data.push(Source::new("data/8-class.toml", text(&format!("classes/{class}.toml"))?));
    Some(data)
}
