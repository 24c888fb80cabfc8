//! The commands of a `Played` line, in words that a person can skim: "right x3, up, use pack:0".

use engine::game::command::Command;
use engine::game::command_words;

pub const PLAYED: &str = "Played";
/// Only a log with commands has this line.
pub const HINTED: &str = "Took Hint";
/// A line ends at either limit. Both are part of the format.
const MOST_PHRASES: usize = 60;
const MOST_COMMANDS: u32 = 1000;
/// Most commands are steps, so the direction alone stands for one.
const STEP: &str = "move ";

/// Each command, with how often it came in a row.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Commands(Vec<(Command, u32)>);

impl Commands {
    pub fn push(&mut self, command: Command) {
        match self.0.last_mut() {
            Some((last, count)) if *last == command => *count += 1,
            _ => self.0.push((command, 1)),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.0.len() >= MOST_PHRASES || self.0.iter().map(|&(_, count)| count).sum::<u32>() >= MOST_COMMANDS
    }

    pub fn each(&self) -> impl Iterator<Item = Command> {
        self.0.iter().flat_map(|&(command, count)| (0..count).map(move |_| command))
    }

    pub fn write(&self) -> String {
        let phrase = |&(command, count): &(Command, u32)| {
            let words = command_words::write(command);
            let words = words.strip_prefix(STEP).unwrap_or(&words);
            if count == 1 { words.into() } else { format!("{words} x{count}") }
        };
        self.0.iter().map(phrase).collect::<Vec<String>>().join(", ")
    }

    pub fn read(text: &str) -> Option<Self> {
        let phrase = |phrase: &str| {
            let (words, count) = phrase.rsplit_once(" x").unwrap_or((phrase, "1"));
            let command =
                command_words::read(words).or_else(|| command_words::read(&[STEP, words].concat()))?;
            Some((command, count.parse().ok().filter(|count| (1..=MOST_COMMANDS).contains(count))?))
        };
        text.split(", ").map(phrase).collect::<Option<_>>().map(Self)
    }
}
