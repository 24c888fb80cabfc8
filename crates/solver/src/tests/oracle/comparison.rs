//! Holds the claims of any search against the plain one.

use super::dungeons::{self, Dungeon};
use super::plain::{self, Reached};
use crate::tests::seeds;
use engine::game::testing::Game;
use rayon::prelude::*;
use std::panic::{AssertUnwindSafe, catch_unwind};

const MOST_STATES: usize = 1200;
const FAILURES_SHOWN: usize = 4;

/// What a search says about a game.
#[derive(Clone, Copy, Debug)]
pub struct Claim {
    pub is_winnable: Option<bool>,
    /// Of a win that it has.
    pub score: Option<u64>,
    /// No win scores more.
    pub bound: Option<u64>,
}

impl Claim {
    fn fault(self, reached: Reached) -> Option<&'static str> {
        let best = reached.score.max(self.score);
        let wins = self.is_winnable == Some(true);
        if self.is_winnable == Some(false) && best.is_some() {
            Some("it denies a win")
        } else if self.bound.is_some() && self.bound < best {
            Some("its bound is below a score that was reached")
        } else if reached.is_all && (self.score > reached.score || wins && reached.score.is_none()) {
            Some("it claims more than is possible")
        } else {
            None
        }
    }
}

/// In percent of the dungeons.
#[derive(Debug)]
pub struct Shares {
    /// The plain search saw every state.
    pub exhausted: usize,
    pub wins: usize,
    pub proven_losses: usize,
    pub proven_optima: usize,
    /// A bound that a win was held against.
    pub tested_bounds: usize,
    /// The plain search has a verdict, and the other has none.
    pub undecided: usize,
}

/// Panics with the text of the smallest dungeons on which `search` is wrong, or panics itself.
pub fn compare(dungeons: u32, search: impl Fn(&Game) -> Claim + Sync) -> Shares {
    let one = |seed: u64| {
        let Dungeon { game, text } = dungeons::draw(seed);
        let reached = plain::search(&game.content, &game.state, MOST_STATES, u64::MAX);
        let claim = catch_unwind(AssertUnwindSafe(|| search(&game)));
        let claim = claim.map_err(|_| format!("Seed {seed}: it panics\n{text}"))?;
        match claim.fault(reached) {
            Some(fault) => Err(format!("Seed {seed}: {fault}\n{claim:?}\n{reached:?}\n{text}")),
            None => Ok((claim, reached)),
        }
    };
    let results: Vec<_> = seeds(dungeons).into_par_iter().map(one).collect();
    let mut failures: Vec<_> = results.iter().filter_map(|result| result.clone().err()).collect();
    failures.sort_by_key(String::len);
    let shown = failures[..failures.len().min(FAILURES_SHOWN)].join("\n");
    assert!(failures.is_empty(), "wrong on {} dungeons, such as:\n\n{shown}", failures.len());
    let share = |counts: fn(Claim, Reached) -> bool| {
        100 * results.iter().flatten().filter(|&&(claim, reached)| counts(claim, reached)).count()
            / results.len()
    };
    Shares {
        exhausted: share(|_, reached| reached.is_all),
        wins: share(|claim, _| claim.is_winnable == Some(true)),
        proven_losses: share(|claim, _| claim.is_winnable == Some(false)),
        proven_optima: share(|claim, _| claim.score.is_some() && claim.score == claim.bound),
        tested_bounds: share(|claim, reached| claim.bound.is_some() && reached.score.is_some()),
        undecided: share(|claim, reached| {
            claim.is_winnable.is_none() && (reached.is_all || reached.score.is_some())
        }),
    }
}
