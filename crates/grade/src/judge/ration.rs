//! What is kept of each file is small, but a zip can hold files without end. So each hand-in has a ration.

use super::Judged;
use crate::assignment::Assignment;
use crate::hand_ins::place::{Part, Place};
use crate::hand_ins::unpack::Unpacked;
use std::collections::BTreeMap;
use std::sync::Mutex;

/// Enough for thousands of students, since what looks like one hand-in may be a folder around the whole class.
pub const MOST_BYTES_KEPT: usize = 200_000_000;
const BYTES_OF_A_PART: usize = 200;
const BYTES_OF_A_GAME: usize = 4000;
const USED_UP: &str = "it is one of more games and files than one hand-in may hold";

pub struct Rations {
    each: usize,
    /// By the file or folder that lies right in what was given.
    used: Mutex<BTreeMap<Vec<Part>, usize>>,
}

impl Rations {
    pub fn of(each: usize) -> Self {
        Self { each, used: Mutex::default() }
    }

    /// Past its ration a hand-in's files are only named, and past twice that not even so.
    pub fn judge(&self, file: Unpacked, assignment: &Assignment) -> Option<Judged> {
        let used = self.charge(&file.place, 0);
        if used > 2 * self.each {
            return None;
        }
        let judged = if used > self.each {
            Judged { place: file.place, games: Err(USED_UP.into()) }
        } else {
            super::file(file, assignment)
        };
        self.charge(&judged.place, bytes_kept(&judged));
        Some(judged)
    }

    /// Returns all that the hand-in has used.
    fn charge(&self, place: &Place, bytes: usize) -> usize {
        let mut used = self.used.lock().expect("nothing here can panic");
        let total = used.entry(place.0.iter().take(2).cloned().collect()).or_default();
        *total += bytes;
        *total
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
