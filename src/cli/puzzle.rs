//! The flag that asks for a puzzle, which the game, `run` and `solve` share.

use super::descent::FLAGS;
use dungeons::launch::{Dungeon, read_puzzle};

#[derive(clap::Args)]
pub struct Flag {
    /// One of the built-in puzzles, from 1
    #[arg(long, value_name = "N", value_parser = read_puzzle, allow_negative_numbers = true)]
    #[arg(conflicts_with_all = ["path", "daily"], conflicts_with_all = FLAGS)]
    puzzle: Option<usize>,
}

impl Flag {
    pub fn dungeon(&self) -> Option<Dungeon> {
        self.puzzle.map(Dungeon::Puzzle)
    }
}
