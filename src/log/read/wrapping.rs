//! Joining the lines of a log that a mail or a text box has wrapped.

use super::parse::{self, Reading, START, details_of};
use super::stream::bare;
use crate::log::began::{BEGAN, Began};
use crate::log::commands::{Commands, PLAYED};

/// Nothing wraps a line that is shorter than this with its next word.
const NARROWEST: usize = 50;
/// The longest line of commands fills so many.
const MOST_PIECES: usize = 30;

/// Each piece that is taken up leaves a blank line, so that all lines keep their numbers. So does a signature.
pub fn unwrapped(text: &str) -> String {
    let lines: Vec<_> = text.split('\n').map(bare).collect();
    let (mut whole, mut at) = (Vec::with_capacity(lines.len()), 0);
    while let Some(first) = lines.get(at) {
        let may_be_wrapped = !first.is_empty() && begins_line(first);
        let rest =
            lines[at + 1..].iter().take_while(|it| may_be_wrapped && !it.is_empty() && !begins_line(it));
        let rest: Vec<&str> = rest.take(MOST_PIECES).map(|it| &**it).collect();
        let (line, taken) = joined(first, &rest);
        whole.push(line);
        whole.resize(whole.len() + taken, String::new());
        at += 1 + taken;
    }
    // Under a game that is unfinished, a greeting would be taken for a line of it.
    whole.iter_mut().rev().take_while(|line| line.is_empty() || !begins_line(line)).for_each(String::clear);
    whole.join("\n")
}

/// With as many of `rest` as make it a whole line, and their number.
fn joined(first: &str, rest: &[&str]) -> (String, usize) {
    let Some(next) = rest.first() else { return (first.into(), 0) };
    let with = |count: usize| ([&[first], &rest[..count]].concat().join(" "), count);
    let next_word = next.split(' ').next().unwrap_or(next);
    if is_whole(first) && first.len() + next_word.len() < NARROWEST {
        return with(0);
    }
    // The lines that only a replay can read have no grammar here, and take all.
    (0..=rest.len()).rev().map(with).find(|(line, _)| is_whole(line)).unwrap_or_else(|| with(rest.len()))
}

fn begins_line(text: &str) -> bool {
    text.contains(" ->")
        || parse::read(text, &|_| true) != Reading::Unknown
        || [START, "Dealt ", "You were killed by "].iter().any(|start| text.starts_with(start))
        || text.contains(" dealt ")
}

fn is_whole(text: &str) -> bool {
    match (details_of(text, PLAYED), details_of(text, BEGAN), parse::start(text)) {
        (Some(commands), ..) => Commands::read(commands).is_some(),
        (_, Some(began), _) => Began::read(began).is_some(),
        (.., Some((_, time))) => time.is_some(),
        _ => parse::read_with_commands(text, &|_| true) != Reading::Unknown,
    }
}
