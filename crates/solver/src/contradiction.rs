//! A win that a proof has ruled out. The win was played through the rules, so the proof is wrong.

use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contradiction {
    /// Of the win.
    pub score: u64,
    /// What no win was to exceed; `None` if there was to be no win at all.
    pub bound: Option<u64>,
}

impl Contradiction {
    /// For where there is little room.
    pub const IN_SHORT: &str =
        "A fault in Brittle: its searches contradict each other, so nothing here is proven.";

    /// Every contradiction passes through here on its way out of the solver, so that no test can overlook one.
    pub(crate) fn reported(self) -> Self {
        if cfg!(any(test, feature = "testing")) {
            panic!("{self}");
        }
        self
    }
}

impl fmt::Display for Contradiction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "A fault in Brittle: one search won with a score of {}, and another ruled out ",
            self.score
        )?;
        match self.bound {
            Some(bound) => write!(f, "any score above {bound}.")?,
            None => write!(f, "any win.")?,
        }
        write!(f, " No proof is claimed. Please report this, with the dungeon and the seed.")
    }
}
