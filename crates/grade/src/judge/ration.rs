//! What is kept of each file is small, but a zip can hold files without end. So each hand-in has a ration.
//!
//! Who is who is not known yet, and what lies right in the download may be a student or a folder around the whole class.
//! So when that has used up its ration, what is cut off is the innermost folder that has used most of it.

use super::Judged;
use crate::assignment::Assignment;
use crate::hand_ins::place::Part;
use crate::hand_ins::unpack::Unpacked;
use std::collections::BTreeMap;
use std::sync::Mutex;

/// Enough for thousands of students.
pub const MOST_BYTES_KEPT: usize = 200_000_000;
const BYTES_OF_A_PART: usize = 200;
const BYTES_OF_A_GAME: usize = 4000;
pub const USED_UP: &str = "it is one of more games and files than one hand-in may hold, so not all were read";
/// Folders that lie deeper are charged together.
const DEEPEST: usize = 8;
/// What is cut off goes on counting for one in so many parts of a ration, so that cuts cannot be had without end. It
/// may use as much again for the names of its other files.
const PARTS: usize = 8;

/// What has been kept of a file, or of all that is in a folder.
#[derive(Default)]
struct Account {
    used: usize,
    /// Once it is cut off, what has been kept of its files since.
    overdraft: Option<usize>,
    inner: BTreeMap<Part, Account>,
}

impl Account {
    /// That of the outermost account on the path which is cut off.
    fn overdraft(&mut self, path: &[Part]) -> Option<&mut usize> {
        if self.overdraft.is_some() {
            return self.overdraft.as_mut();
        }
        let (first, rest) = path.split_first()?;
        self.inner.get_mut(first)?.overdraft(rest)
    }

    fn charge(&mut self, path: &[Part], bytes: usize) {
        self.used += bytes;
        if let Some((first, rest)) = path.split_first() {
            self.inner.entry(first.clone()).or_default().charge(rest, bytes);
        }
    }

    /// Cuts off the folder within that has used a third or more, or else itself. Returns the bytes that no longer count.
    fn cut(&mut self, still_counted: usize) -> usize {
        let open = self.inner.values_mut().filter(|it| it.overdraft.is_none());
        let least = (self.used / 3).max(still_counted);
        let forgiven = match open.max_by_key(|it| it.used).filter(|it| it.used > least) {
            Some(culprit) => culprit.cut(still_counted),
            None => {
                self.overdraft = Some(0);
                self.used.saturating_sub(still_counted)
            }
        };
        self.used -= forgiven;
        forgiven
    }
}

pub struct Rations {
    each: usize,
    /// By the file or folder that lies right in what was given.
    accounts: Mutex<BTreeMap<Vec<Part>, Account>>,
}

impl Rations {
    pub fn of(each: usize) -> Self {
        Self { each, accounts: Mutex::default() }
    }

    /// Past its ration a hand-in's files are only named, and after a while not even so.
    pub fn judge(&self, file: Unpacked, assignment: &Assignment) -> Option<Judged> {
        let parts = file.place.0.clone();
        let (top, below) = parts.split_at(parts.len().min(2));
        // A file has limits of its own.
        let folders = &below[..below.len().saturating_sub(1).min(DEEPEST)];
        let lock = || self.accounts.lock().expect("nothing here can panic");
        if let Some(overdraft) = lock().get_mut(top).and_then(|account| account.overdraft(folders)) {
            let is_named = *overdraft <= self.each / PARTS;
            let judged = Judged { place: file.place, games: Err(USED_UP.into()) };
            *overdraft += bytes_kept(&judged);
            return is_named.then_some(judged);
        }
        let judged = super::file(file, assignment);
        let mut accounts = lock();
        let account = accounts.entry(top.into()).or_default();
        account.charge(folders, bytes_kept(&judged));
        if account.used > self.each && account.overdraft.is_none() {
            account.cut(self.each / PARTS);
        }
        Some(judged)
    }
}

fn bytes_kept(judged: &Judged) -> usize {
    let mut bytes: usize = judged.place.0.iter().map(|part| BYTES_OF_A_PART + part.name.len()).sum();
    for game in judged.games.iter().flatten() {
        bytes += game.timeline.bytes();
        bytes += BYTES_OF_A_GAME + game.file.len() + game.events.bytes();
    }
    bytes
}
