//! Noticing that an author has saved a file.

use engine::content::bundle::MANIFEST;
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};
use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;
use store::files::names::{folder_of, has_extension};
use store::files::read::is_named_like_a_log;

/// An editor's save is several events, and may leave the file missing or half written in between.
const SAVE_SETTLES: Duration = Duration::from_millis(80);

pub struct Watcher {
    /// Absolute, since the working directory may be replaced too.
    paths: Vec<PathBuf>,
    working_directory: PathBuf,
    sender: Sender<Vec<PathBuf>>,
    changes: Receiver<Vec<PathBuf>>,
    watch: Watch,
}

/// The system watches a folder itself and not its name, so this holds only until a folder comes or goes.
struct Watch {
    /// The folders that are wanted, whether or not they exist, and the names that lead to them.
    places: Vec<PathBuf>,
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

impl Watch {
    /// It watches folders, because many editors save by renaming a new file over the old one.
    fn of(paths: &[PathBuf], sender: Sender<Vec<PathBuf>>) -> io::Result<Self> {
        let mut folders: Vec<_> = paths.iter().flat_map(|path| folders_for(path)).collect();
        // The last watch of a folder is the one that counts.
        folders.sort_by_key(|(_, mode)| *mode == RecursiveMode::Recursive);
        let mut places: Vec<_> = folders.iter().map(|(folder, _)| folder.clone()).collect();
        // A link may come to lead elsewhere.
        for link in paths.iter().flat_map(|path| path.ancestors()).filter(|it| it.is_symlink()) {
            places.extend(link.file_name().map(|name| real_path(folder_of(link)).join(name)));
        }
        let wanted = places.clone();
        let notice = move |event: notify::Result<notify::Event>| {
            let matters = |path: &PathBuf| {
                !is_output(path) && wanted.iter().any(|it| path.starts_with(it) || it.starts_with(path))
            };
            if let Ok(change) = event
                && !matches!(change.kind, EventKind::Access(_))
                && change.paths.iter().any(matters)
            {
                let _ = sender.send(change.paths);
            }
        };
        let mut watcher = notify::recommended_watcher(notice).map_err(io::Error::other)?;
        // Only the folders above see one come and go. That is not essential, so it may fail.
        for place in &places {
            // From the top, so that a folder which is made meanwhile is either reported or found.
            let above: Vec<_> = place.ancestors().skip(1).collect();
            for folder in above.into_iter().rev() {
                let _ = watcher.watch(folder, RecursiveMode::NonRecursive);
            }
        }
        for (folder, mode) in &folders {
            if let Err(error) = watcher.watch(folder, *mode)
                && folder.is_dir()
                && !matches!(error.kind, notify::ErrorKind::PathNotFound)
            {
                return Err(io::Error::other(error));
            }
        }
        Ok(Self { places, _watcher: watcher })
    }

    fn is_outdated_by(&self, changed: &Path) -> bool {
        changed.is_dir()
            || changed.ends_with(MANIFEST)
            || self.places.iter().any(|it| it.starts_with(changed))
    }
}

impl Watcher {
    pub fn start<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> io::Result<Self> {
        let paths = paths.map(std::path::absolute).collect::<io::Result<Vec<_>>>()?;
        let (sender, changes) = mpsc::channel();
        let watch = Watch::of(&paths, sender.clone())?;
        Ok(Self { paths, working_directory: std::env::current_dir()?, sender, changes, watch })
    }

    pub fn has_changed(&mut self, patience: Option<Duration>) -> bool {
        self.changes(patience).is_some()
    }

    /// Waits up to `patience` for a change, or without it for ever, and then until the save is complete.
    pub fn changes(&mut self, patience: Option<Duration>) -> Option<BTreeSet<PathBuf>> {
        let first = self.changes.recv_timeout(patience.unwrap_or(Duration::MAX)).ok()?;
        std::thread::sleep(SAVE_SETTLES);
        let changed: BTreeSet<_> = first.into_iter().chain(self.changes.try_iter().flatten()).collect();
        if changed.iter().any(|path| self.watch.is_outdated_by(path)) {
            // Where either fails, the next change brings another try.
            if let Ok(watch) = Watch::of(&self.paths, self.sender.clone()) {
                self.watch = watch;
            }
            let _ = std::env::set_current_dir(&self.working_directory);
        }
        Some(changed)
    }
}
