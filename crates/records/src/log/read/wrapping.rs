//! Joining the lines of a log that a mail or a text box has wrapped.

use super::parse::{self, Reading, START, details_of};
use super::stream::bare;
use crate::log::began::{BEGAN, Began};
use crate::log::commands::{Commands, PLAYED};
use crate::log::packed::BlockReader;
use std::borrow::Cow;

/// The longest line of commands fills so many.
const MOST_PIECES: usize = 30;
/// Programs differ in how wide they take a tab to be.
const SLACK: usize = 16;
const STARTS: [&str; 5] = [START, "Game Over", "Congratulations!", "Dealt ", "You were killed by "];

/// A line of the file that is not blank.
struct Piece<'a> {
    at: usize,
    whole: &'a str,
    text: Cow<'a, str>,
    width: usize,
    begins_line: bool,
}

/// With the width of the widest that begins a line.
fn pieces(text: &str) -> (Vec<Piece<'_>>, usize) {
    let mut pieces = Vec::new();
    let mut widest = 0;
    let mut block = BlockReader::default();
    for (at, whole) in text.split('\n').enumerate() {
        let text = bare(whole);
        if text.is_empty() {
            continue;
        }
        let width = whole.chars().count();
        let has_bullet = whole.trim_start_matches([' ', '\t', '>']).starts_with("- ");
        let begins_readable_line = has_bullet || begins_line(&text);
        if begins_readable_line {
            widest = widest.max(width);
        }
        // Packed content can be read in pieces of any length, so each is left as it is.
        let begins_line = block.take(&text) || begins_readable_line;
        pieces.push(Piece { at, whole, text, width, begins_line });
    }
    (pieces, widest)
}

/// For lines that were cut at one column, even in mid-word, as a terminal does. All lines keep their numbers.
pub fn uncut(text: &str) -> String {
    let (pieces, widest) = pieces(text);
    let mut lines = vec![String::new(); text.split('\n').count()];
    for group in pieces.chunk_by(|last, next| last.width == widest && !next.begins_line) {
        lines[group[0].at] = group.iter().map(|piece| piece.whole).collect();
    }
    lines.join("\n")
}

/// For lines that were broken between words. A piece that is taken up leaves a blank line, and so does a signature.
pub fn unwrapped(text: &str) -> String {
    let (pieces, widest) = pieces(text);
    let mut lines = vec![String::new(); text.split('\n').count()];
    let mut groups = pieces.chunk_by(|_, next| !next.begins_line).peekable();
    while let Some(group) = groups.next() {
        let (line, rest) = group.split_at(pieces_in_line(group, widest));
        lines[group[0].at] = joined(line);
        // Under a game that is unfinished, a greeting would be taken for a line of it.
        if groups.peek().is_some() {
            for piece in rest {
                lines[piece.at] = piece.text.to_string();
            }
        }
    }
    lines.join("\n")
}

fn joined(pieces: &[Piece]) -> String {
    pieces.iter().map(|piece| &*piece.text).collect::<Vec<_>>().join(" ")
}

/// How many of the first pieces make a whole line.
fn pieces_in_line(pieces: &[Piece], widest: usize) -> usize {
    let is_full = |pair: &[Piece]| {
        let next_word = pair[1].text.split(' ').next().unwrap_or_default();
        pair[0].width + next_word.len() + SLACK > widest
    };
    let first = &pieces[0];
    let most = pieces.len().min(MOST_PIECES);
    if most == 1 || !first.begins_line || !is_full(&pieces[..2]) && is_whole(&first.text) {
        return 1;
    }
    if let Some(count) = (1..=most).rev().find(|&count| is_whole(&joined(&pieces[..count]))) {
        return count;
    }
    // The lines that only a replay can read have no grammar here, and go on for as long as their pieces are full.
    1 + pieces[..most].windows(2).take_while(|pair| is_full(pair)).count()
}

fn begins_line(text: &str) -> bool {
    text.starts_with(char::is_uppercase) && (text.contains(" -> ") || text.contains(" dealt "))
        || STARTS.iter().any(|start| text.starts_with(start))
        || parse::read(text, &|_| true) != Reading::Unknown
}

fn is_whole(text: &str) -> bool {
    if let Some(commands) = details_of(text, PLAYED) {
        Commands::read(commands).is_some()
    } else if let Some(began) = details_of(text, BEGAN) {
        Began::read(began).is_some()
    } else if let Some((_, time)) = parse::start(text) {
        time.is_some()
    } else {
        matches!(parse::read_with_commands(text, &|_| true), Reading::Sure(_))
    }
}
