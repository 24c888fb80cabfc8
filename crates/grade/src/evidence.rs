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
        if let Some(Line::Time(time) | Line::GameOver(Some(time))) = self.line { Some(time) } else { None }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Fingerprints {
    /// Each line without a time in it, and its number.
    pub lines: Vec<(u32, u32)>,
    /// Each two deeds in a row, sorted.
    pub pairs: Vec<u32>,
    /// The same with the seconds between the two, where those break the pace; and how many bits they tell. Sorted.
    pub beats: Vec<(u32, u32)>,
    pub fights: usize,
    pub first_time: Option<NaiveDateTime>,
}

impl Fingerprints {
    pub fn of(told: &[Told], data: &Registry) -> Self {
        let (mut prints, coin) = (Self::default(), Line::Used(&data[data.rules.gold].name));
        let (mut clock, mut last_deed, mut last_time, mut last_gap) = (None, 0, None, 0);
        for told in told {
            clock = told.time().or(clock);
            if told.time().is_some() || told.line == Some(Line::Rule) {
                continue;
            }
            let hash = crc32fast::hash(told.text.as_bytes());
            prints.lines.push((hash, told.number as u32));
            prints.fights += usize::from(matches!(told.line, Some(Line::Fight { .. })));
            // Blows and the coins of a purchase follow from one choice, and would outweigh all the others.
            if told
                .line
                .is_some_and(|line| line != coin && line.begins_deed() || matches!(line, Line::Killed { .. }))
            {
                let pair = mixed(last_deed, hash);
                let gap = clock
                    .zip(last_time)
                    .map_or(0, |(now, then): (NaiveDateTime, NaiveDateTime)| (now - then).num_seconds());
                if gap > 0 && std::mem::replace(&mut last_gap, gap) != gap {
                    prints.beats.push((mixed(pair, gap as u32), gap.ilog2().min(5) + 1));
                }
                prints.pairs.push(pair);
                (last_deed, last_time) = (hash, clock);
            }
        }
        prints.first_time = told.iter().find_map(Told::time);
        prints.pairs.sort_unstable();
        prints.pairs.dedup();
        prints.beats.sort_unstable();
        prints.beats.dedup();
        prints
    }

    /// Where the two games part, as a line of this one. `None` if one is the other, or the start of it.
    pub fn parts_from(&self, other: &Self) -> Option<u64> {
        self.lines.iter().zip(&other.lines).find(|(own, its)| own.0 != its.0).map(|(own, _)| own.1.into())
    }
}

fn mixed(first: u32, second: u32) -> u32 {
    crc32fast::hash([first, second].map(u32::to_le_bytes).as_flattened())
}
