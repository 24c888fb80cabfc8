//! What is worth remembering from one search of a task to the next.

use crate::evaluation::Bout;

#[derive(Default)]
pub struct Memos {
    /// They hold no prices, so they serve any weights.
    pub fights: Memo<Bout>,
    /// The dodges that were not enough to get past followers.
    pub failed_dodges: Memo<usize>,
}

/// Results by the fingerprints of all that went into them.
pub struct Memo<T>(foldhash::HashMap<u64, T>);

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(Default::default())
    }
}

impl<T: Copy> Memo<T> {
    /// Then it begins afresh.
    const MOST: usize = 200_000;

    pub fn get(&self, key: u64) -> Option<T> {
        self.0.get(&key).copied()
    }

    pub fn insert(&mut self, key: u64, result: T) {
        if self.0.len() >= Self::MOST {
            self.0.clear();
        }
        self.0.insert(key, result);
    }
}
