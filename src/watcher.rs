//! Noticing that an author has saved a file.

use engine::content::bundle::MANIFEST;
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};
use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use store::files::names::{folder_of, has_extension};
use store::files::read::is_named_like_a_log;

/// An editor's save is several events, and may leave the file missing or half written in between.
const SAVE_SETTLES: Duration = Duration::from_millis(80);

pub struct Watcher {
    changes: Receiver<Vec<PathBuf>>,
    _watcher: RecommendedWatcher,
}

/// What the game writes itself, which may lie among the levels.
fn is_output(path: &Path) -> bool {
    is_named_like_a_log(path) || has_extension(path, "brittle")
}

/// A path as events give it, whether or not it exists.
pub fn real_path(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| match path.file_name() {
        Some(name) => real_path(folder_of(path)).join(name),
        None => path.into(),
    })
}

/// The folders in which a change may bear on `path`.
fn folders_for(path: &Path) -> Vec<(PathBuf, RecursiveMode)> {
    let (real, beside) = (real_path(path), real_path(folder_of(path)));
    if path.is_dir() {
        return vec![(real, RecursiveMode::Recursive)];
    }
    if path.ends_with(MANIFEST) && path.is_file() {
        return vec![(beside, RecursiveMode::Recursive)];
    }
    let folders = [real_path(&beside.join("data")), folder_of(&real).into(), beside];
    folders.map(|folder| (folder, RecursiveMode::NonRecursive)).into()
}

impl Watcher {
    /// It watches folders, because many editors save by renaming a new file over the old one.
    pub fn start<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> io::Result<Self> {
        let mut folders: Vec<_> = paths.flat_map(|path| folders_for(path)).collect();
        // The last watch of a folder is the one that counts.
        folders.sort_by_key(|(_, mode)| *mode == RecursiveMode::Recursive);
        let (sender, changes) = mpsc::channel();
        let wanted = folders.clone();
        let notice = move |event: notify::Result<notify::Event>| {
            let matters = |path: &PathBuf| {
                !is_output(path) && wanted.iter().any(|(it, _)| path.starts_with(it) || it.starts_with(path))
            };
            if let Ok(change) = event
                && !matches!(change.kind, EventKind::Access(_))
                && change.paths.iter().any(matters)
            {
                let _ = sender.send(change.paths);
            }
        };
        let mut watcher = notify::recommended_watcher(notice).map_err(io::Error::other)?;
        // Only the folder above sees one come and go. That is not essential, so it may fail.
        for above in folders.iter().filter_map(|(it, _)| it.ancestors().skip(1).find(|it| it.is_dir())) {
            let _ = watcher.watch(above, RecursiveMode::NonRecursive);
        }
        for (folder, mode) in folders.iter().filter(|(folder, _)| folder.is_dir()) {
            watcher.watch(folder, *mode).map_err(io::Error::other)?;
        }
        Ok(Self { changes, _watcher: watcher })
    }

    pub fn has_changed(&self, patience: Option<Duration>) -> bool {
        self.changes(patience).is_some()
    }

    /// Waits up to `patience` for a change, or without it for ever, and then until the save is complete.
    pub fn changes(&self, patience: Option<Duration>) -> Option<BTreeSet<PathBuf>> {
        let first = self.changes.recv_timeout(patience.unwrap_or(Duration::MAX)).ok()?;
        std::thread::sleep(SAVE_SETTLES);
        Some(first.into_iter().chain(self.changes.try_iter().flatten()).collect())
    }
}
