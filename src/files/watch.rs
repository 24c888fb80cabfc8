//! Noticing that an author has saved a file.

use super::gather::{folder_of, has_extension};
use super::read::is_named_like_a_log;
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

/// An editor's save is several events, and may leave the file missing or half written in between.
const SAVE_SETTLES: Duration = Duration::from_millis(80);

pub struct Watcher {
    changes: Receiver<()>,
    _watcher: RecommendedWatcher,
}

/// What the game writes itself, which may lie among the levels.
fn is_output(path: &Path) -> bool {
    is_named_like_a_log(path) || has_extension(path, "brittle")
}

impl Watcher {
    /// It watches folders, because many editors save by renaming a new file over the old one.
    pub fn start<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> io::Result<Self> {
        let (sender, changes) = mpsc::channel();
        let notice = move |event: notify::Result<notify::Event>| {
            let matters = |event: notify::Event| {
                !matches!(event.kind, EventKind::Access(_)) && !event.paths.iter().all(|path| is_output(path))
            };
            if event.is_ok_and(matters) {
                let _ = sender.send(());
            }
        };
        let mut watcher = notify::recommended_watcher(notice).map_err(io::Error::other)?;
        for path in paths {
            let real = path.canonicalize().unwrap_or_else(|_| path.clone());
            let (folders, mode) = match path.is_dir() {
                true => (vec![path.clone()], RecursiveMode::Recursive),
                false => {
                    let beside =
                        vec![folder_of(path).into(), folder_of(&real).into(), folder_of(path).join("data")];
                    (beside, RecursiveMode::NonRecursive)
                }
            };
            for folder in folders.iter().filter(|folder| folder.is_dir()) {
                watcher.watch(folder, mode).map_err(io::Error::other)?;
            }
        }
        Ok(Self { changes, _watcher: watcher })
    }

    /// Waits up to `patience` for a change, or without it for ever, and then until the save is complete.
    pub fn has_changed(&self, patience: Option<Duration>) -> bool {
        let has_changed = self.changes.recv_timeout(patience.unwrap_or(Duration::MAX)).is_ok();
        if has_changed {
            std::thread::sleep(SAVE_SETTLES);
            self.changes.try_iter().for_each(drop);
        }
        has_changed
    }
}
