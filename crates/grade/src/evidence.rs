//! The lines of one game.

use chrono::NaiveDateTime;
use engine::content::registry::Registry;
use records::log::read::line::Line;
use records::log::read::parse::{self, Reading};
use records::log::read::stream::each_line;
use std::ops::ControlFlow;

/// A line of a file, with its number.
pub type Numbered = (u64, String);

/// A last line without its end is left out if it may have been cut.
pub fn lines_of(text: &str) -> Vec<Numbered> {
    let mut lines = Vec::new();
    // Reading from memory cannot fail.
    let _ = each_line(text.as_bytes(), |line| {
        if line.ended || line.text.ends_with([')', '!']) || line.text.starts_with("Game Over") {
            lines.push((line.number, line.text.into()));
        }
        ControlFlow::Continue(())
    });
    lines
}

/// A line of a game. `line` is `None` where only a replay can read it.
#[derive(Clone, Copy)]
pub struct Told<'a> {
    pub number: u64,
    pub text: &'a str,
    pub line: Option<Line<'a>>,
}

/// The game's lines after its first, as far as its `Game Over`, and without free text.
pub fn read<'a>(lines: &'a [Numbered], data: &Registry) -> Vec<Told<'a>> {
    let is_monster = |name: &str| data.lexicon.monsters.named(name).is_some();
    let mut told = Vec::with_capacity(lines.len());
    for (number, text) in lines {
        let line = match parse::read_with_commands(text, &is_monster) {
            Reading::Sure(line) | Reading::Guess(line) => Some(line),
            Reading::Unknown if text.contains(" -> ") => None,
            Reading::Unknown => continue,
        };
        told.push(Told { number: *number, text, line });
        if let Some(Line::GameOver(_)) = line {
            break;
        }
    }
    told
}

impl Told<'_> {
    pub fn time(&self) -> Option<NaiveDateTime> {
        match self.line {
            Some(Line::Time(time) | Line::GameOver(Some(time))) => Some(time),
            _ => None,
        }
    }
}
