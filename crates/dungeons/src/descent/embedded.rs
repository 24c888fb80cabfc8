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

/// The files of a folder and of those in it, in the order of their names, which each gets after `prefix`.
fn sources(folder: &Dir, prefix: &str) -> Vec<Source> {
    let source = |file: &include_dir::File| {
        Some(Source::new([prefix, file.path().file_name()?.to_str()?].concat(), file.contents_utf8()?))
    };
    let files = folder.files().chain(folder.dirs().flat_map(Dir::files));
    let mut sources: Vec<Source> = files.filter_map(source).collect();
    sources.sort_by(|one, other| one.name.cmp(&other.name));
    sources
}

fn data_in(folder: &str, prefix: &str) -> Vec<Source> {
    DATA.get_dir(folder).map(|folder| sources(folder, prefix)).unwrap_or_default()
}

pub fn vaults() -> Vec<Source> {
    sources(&VAULTS, &format!("{PREFIX}levels/vaults/"))
}

/// The second edition's data, and then Descent's.
pub fn world() -> Vec<Source> {
    let mut data = builtin::data();
    builtin::raise(&mut data, 2);
    data.extend(data_in("world", "data/"));
    data
}

/// Those that only the making of a Descent reads. No run carries them.
pub fn tables() -> Vec<Source> {
    data_in("tables", "data/descent/tables/")
}
