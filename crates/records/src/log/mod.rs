//! `GameSessionHistory.txt`: writing it, reading it back, and checking that it adds up.

pub mod audit;
pub mod began;
mod commands;
pub mod packed;
pub mod read;
mod recording;
pub mod report;
pub mod scribe;
#[cfg(test)]
mod tests;
pub mod write;

pub const LOG_NAME: &str = "GameSessionHistory.txt";
/// As C's `ctime` prints it.
pub const TIME_FORMAT: &str = "%a %b %e %H:%M:%S %Y";
