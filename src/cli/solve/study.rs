//! What `solve` finds out about one seed.

use crate::solver::Solution;
use crate::solver::bots::{Bot, BotRun};
use std::time::Duration;

pub struct Study {
    pub seed: u64,
    pub solution: Solution,
    pub took: Duration,
    pub bots: Vec<(Bot, BotRun)>,
}
