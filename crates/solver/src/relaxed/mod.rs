//! The relaxed game: a dungeon contracted to its decisions, for a hero who walks for nothing and has room for
//! everything. Its best score bounds the real one, and its best routes are tried in real play.
//!
//! Read `chart.rs` and `game.rs` first, then the two searches, `exact.rs` and `anneal.rs`.

mod act;
mod adopt;
mod anneal;
mod bag;
mod branches;
mod ceiling;
mod census;
mod chart;
mod charting;
mod climb;
mod costs;
mod draft;
mod errands;
mod exact;
mod floors;
mod follow;
mod frontier;
mod game;
mod health;
mod options;
mod planner;
mod position;
mod prover;
mod pruning;
mod reach;
mod route;
mod runner;
mod scoring;
mod sequels;
mod sketch;
mod survey;
#[cfg(test)]
mod tests;
mod trial;

pub use planner::Annealer;
pub use prover::BranchAndBound;
pub use sketch::Relaxation;
