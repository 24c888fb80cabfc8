//! What `solve` finds out about one seed.

use crate::solver::Verdict;
use crate::solver::bots::{Bot, BotRun};
use std::time::Duration;

pub struct Study {
    pub seed: u64,
    pub verdict: Verdict,
    pub took: Duration,
    /// Empty for `--json`, which does not show them.
    pub bots: Vec<(Bot, BotRun)>,
}
