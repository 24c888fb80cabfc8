//! Joining the lines of a log that a mail or a text box has wrapped.

use super::parse::{self, Reading, START, details_of};
use super::stream::bare;
use crate::log::began::{BEGAN, Began};
use crate::log::commands::{Commands, PLAYED};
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
    let piece = |(at, whole): (usize, _)| {
        let (text, width) = (bare(whole), str::chars(whole).count());
        let has_bullet = whole.trim_start_matches([' ', '\t', '>']).starts_with("- ");
        Piece { at, whole, width, begins_line: has_bullet || begins_line(&text), text }
    };
    let pieces: Vec<_> = text.split('\n').enumerate().map(piece).filter(|it| !it.text.is_empty()).collect();
    let widest = pieces.iter().filter(|it| it.begins_line).map(|it| it.width).max().unwrap_or(0);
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
        let (line, taken) = joined(group, widest);
        lines[group[0].at] = line;
        // Under a game that is unfinished, a greeting would be taken for a line of it.
        if groups.peek().is_some() {
            group[taken..].iter().for_each(|piece| lines[piece.at] = piece.text.to_string());
        }
    }
    lines.join("\n")
}

/// As many pieces as make a whole line, and their number.
fn joined(pieces: &[Piece], widest: usize) -> (String, usize) {
    let with =
        |count: usize| (pieces[..count].iter().map(|it| &*it.text).collect::<Vec<_>>().join(" "), count);
    let is_full =
        |pair: &[Piece]| pair[0].width + pair[1].text.split(' ').next().map_or(0, str::len) + SLACK > widest;
    let (first, most) = (&pieces[0], pieces.len().min(MOST_PIECES));
    if most == 1 || !first.begins_line || !is_full(&pieces[..2]) && is_whole(&first.text) {
        return with(1);
    }
    // The lines that only a replay can read have no grammar here, and go on for as long as their pieces are full.
    let full = || with(1 + pieces[..most].windows(2).take_while(|pair| is_full(pair)).count());
    (1..=most).rev().map(with).find(|(line, _)| is_whole(line)).unwrap_or_else(full)
}

fn begins_line(text: &str) -> bool {
    text.starts_with(char::is_uppercase) && (text.contains(" -> ") || text.contains(" dealt "))
        || STARTS.iter().any(|start| text.starts_with(start))
        || parse::read(text, &|_| true) != Reading::Unknown
}

fn is_whole(text: &str) -> bool {
    match (details_of(text, PLAYED), details_of(text, BEGAN), parse::start(text)) {
        (Some(commands), ..) => Commands::read(commands).is_some(),
        (_, Some(began), _) => Began::read(began).is_some(),
        (.., Some((_, time))) => time.is_some(),
        _ => matches!(parse::read_with_commands(text, &|_| true), Reading::Sure(_)),
    }
}
