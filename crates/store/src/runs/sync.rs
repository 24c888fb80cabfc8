//! Putting journals on the disk itself. That can take tens of milliseconds, so a thread of its own does it.

use std::collections::BTreeSet;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;

static WORKER: Mutex<Option<(Sender<PathBuf>, JoinHandle<()>)>> = Mutex::new(None);
static FAILURE: Mutex<Option<io::Error>> = Mutex::new(None);

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn request(journal: PathBuf) {
    let mut worker = locked(&WORKER);
    if worker.is_none() {
        let (sender, requests) = mpsc::channel();
        *worker =
            std::thread::Builder::new().spawn(move || work(&requests)).ok().map(|thread| (sender, thread));
    }
    if let Some((sender, _)) = &*worker {
        let _ = sender.send(journal);
    }
}

fn work(requests: &Receiver<PathBuf>) {
    while let Ok(first) = requests.recv() {
        let mut journals: BTreeSet<PathBuf> = requests.try_iter().collect();
        journals.insert(first);
        let failures = journals.iter().filter_map(|journal| sync(journal).err());
        // A run that was deleted meanwhile has nothing to lose.
        for error in failures.filter(|error| error.kind() != io::ErrorKind::NotFound) {
            *locked(&FAILURE) = Some(error);
        }
    }
}

fn sync(journal: &Path) -> io::Result<()> {
    File::options().write(true).open(journal)?.sync_data()?;
    // The names of a new journal and of its folder have to last too, where the system lets a folder be synced.
    for folder in journal.ancestors().skip(1).take(2) {
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
    }
    Ok(())
}

/// An error if a sync has failed since this was last asked.
pub fn take_failure() -> io::Result<()> {
    match locked(&FAILURE).take() {
        Some(error) => Err(error),
        None => Ok(()),
    }
}

/// Waits for all that was requested, before the process ends.
pub fn finish() {
    if let Some((sender, thread)) = locked(&WORKER).take() {
        drop(sender);
        let _ = thread.join();
    }
}
