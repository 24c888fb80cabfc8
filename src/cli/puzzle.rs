//! The flag that asks for a puzzle, which the game, `run` and `solve` share.

use super::descent::FLAGS;
use dungeons::launch::Dungeon;
use engine::content::puzzles;

#[derive(clap::Args)]
pub struct Flag {
    /// One of the built-in puzzles, from 1
    #[arg(long, value_name = "N", value_parser = number, allow_negative_numbers = true)]
    #[arg(conflicts_with_all = ["path", "daily"], conflicts_with_all = FLAGS)]
    puzzle: Option<usize>,
}

fn number(text: &str) -> Result<usize, String> {
    let puzzle = text.parse().ok().and_then(puzzles::numbered);
    puzzle.map(|it| it.number).ok_or_else(|| format!("write a number from 1 to {}", puzzles::all().len()))
}

impl Flag {
    pub fn dungeon(&self) -> Option<Dungeon> {
        self.puzzle.map(Dungeon::Puzzle)
    }
}
