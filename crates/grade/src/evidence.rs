//! The lines of one game, and the fingerprints that are kept of them.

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

/// The time between two consecutive actions, where it differs from the pause before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pause {
    /// Of the two actions and the seconds between them.
    pub hash: u32,
    /// An estimate of the information in it: a long pause is less likely to be shared by chance.
    pub bits: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Fingerprints {
    /// The hash and the number of each line without a time in it.
    pub lines: Vec<(u32, u32)>,
    /// The hash of each two consecutive actions, sorted.
    pub pairs: Vec<u32>,
    /// Sorted.
    pub pauses: Vec<Pause>,
    pub fights: usize,
    pub first_time: Option<NaiveDateTime>,
}

impl Fingerprints {
    pub fn of(told: &[Told], data: &Registry) -> Self {
        // Blows and the coins of a purchase follow from one choice, and would outweigh all the others.
        let coin = Line::Used(&data[data.rules.gold].name);
        let is_action =
            |line: Line| (line != coin && line.begins_deed()) || matches!(line, Line::Killed { .. });

        let mut prints = Self::default();
        let mut clock = None;
        let mut last_action = 0;
        let mut last_action_time: Option<NaiveDateTime> = None;
        let mut last_pause = 0;
        for told in told {
            if let Some(time) = told.time() {
                clock = Some(time);
                continue;
            }
            if told.line == Some(Line::Rule) {
                continue;
            }
            let hash = crc32fast::hash(told.text.as_bytes());
            prints.lines.push((hash, told.number as u32));
            if let Some(Line::Fight { .. }) = told.line {
                prints.fights += 1;
            }
            if !told.line.is_some_and(is_action) {
                continue;
            }
            let pair = hash_both(last_action, hash);
            prints.pairs.push(pair);
            if let (Some(now), Some(then)) = (clock, last_action_time) {
                let seconds = (now - then).num_seconds();
                if seconds > 0 && seconds != last_pause {
                    let bits = seconds.ilog2().min(5) + 1;
                    prints.pauses.push(Pause { hash: hash_both(pair, seconds as u32), bits });
                    last_pause = seconds;
                }
            }
            last_action = hash;
            last_action_time = clock;
        }
        prints.first_time = told.iter().find_map(Told::time);
        prints.pairs.sort_unstable();
        prints.pairs.dedup();
        prints.pauses.sort_unstable();
        prints.pauses.dedup();
        prints
    }

    /// Where the two games first differ, as a line of this one. `None` if one is the other, or the start of it.
    pub fn parts_from(&self, other: &Self) -> Option<u64> {
        for (&(hash, number), &(other_hash, _)) in self.lines.iter().zip(&other.lines) {
            if hash != other_hash {
                return Some(number.into());
            }
        }
        None
    }
}

fn hash_both(first: u32, second: u32) -> u32 {
    crc32fast::hash([first, second].map(u32::to_le_bytes).as_flattened())
}
