//! Writing a file so that it is there whole or not at all, whatever fails.

use super::names::folder_of;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace_with(path, |out| out.write_all(bytes))
}

/// The old file stays until `write` has succeeded. The new one has its mode, and symbolic links lead to it.
pub fn replace_with(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let old = path.metadata().ok();
    // A pipe or a device has no contents to lose.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fill(&File::create(path)?, write);
    }
    let path = behind_links(path);
    let draft = draft_beside(&path)?;
    if let Some(old) = old {
        // Renaming would get past a file's being read-only.
        File::options().write(true).open(&path)?;
        draft.as_file().set_permissions(old.permissions())?;
    }
    fill(draft.as_file(), write)?;
    draft.persist(path)?;
    Ok(())
}

/// Fails if there is a file of that name.
pub fn create_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let draft = draft_beside(path)?;
    draft.as_file().write_all(bytes)?;
    draft.persist_noclobber(path)?;
    Ok(())
}

fn fill(file: &File, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::new(file);
    write(&mut out)?;
    out.flush()
}

/// It is hidden, so that nothing takes it for a level, and has the mode of any new file.
fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().prefix(".brittle-").make_in(folder_of(path), |draft| File::create_new(draft))
}

/// Unlike `canonicalize`, it follows a link to a file that does not exist yet.
fn behind_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = path.read_link() else { break };
        path = folder_of(&path).join(target);
    }
    path
}
