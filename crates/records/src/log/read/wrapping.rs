//! Joining the lines of a log that a terminal or a mail has wrapped.
//!
//! A piece that does not begin a line may go on from the one before it. Whether a blank was lost at the seam is
//! guessed from the widths, and the grammar has the last word.

use super::margins::{self, Margins};
use super::parse::{self, Reading, START, WEEKDAYS, details_of};
use super::stream::{TextLine, bare};
use crate::log::began::{BEGAN, Began};
use crate::log::commands::{Commands, PLAYED};
use crate::log::packed::HEADING;
use crate::log::write::RULE;
use std::ops::ControlFlow;

/// The longest line of commands fills so many.
const MOST_PIECES: usize = 64;
/// Every way to join so many seams is tried.
const MOST_SEAMS_TRIED: usize = 6;
/// Programs differ in how wide they take a tab to be.
const SLACK: usize = 16;
const TAB: usize = 8;
const STARTS: [&str; 6] =
    ["Game ", "Congratulations!", "Dealt ", "You were killed", "Moved to Level", "Packed content"];
/// They stand after a blank where the grammar would take them without it.
const LOOSE_WORDS: [&str; 11] = [
    "attacks",
    "damage",
    "remaining",
    "turns",
    "corpse ",
    "of ",
    "the ",
    "from ",
    "for ",
    "(Tier",
    "(strength",
];
/// Stand for a seam in a text, by the guess at it. No bare line holds either.
const GLUED: char = '\n';
const SPACED: char = '\t';

/// A line of the file that is not blank.
#[derive(Default)]
struct Piece {
    number: u64,
    text: String,
    ended: bool,
    width: Width,
    has_bullet: bool,
    has_blank_before: bool,
    has_blank_after: bool,
}

#[derive(Clone, Copy, Default)]
struct Width {
    characters: usize,
    columns: usize,
}

impl Width {
    fn of(line: &str) -> Self {
        let characters = line.chars().count();
        let mut columns = characters;
        for at in memchr::memchr_iter(b'\t', line.as_bytes()) {
            columns += TAB - 1 - (at + columns - characters) % TAB;
        }
        Self { characters, columns }
    }
}

/// Holds back one line of the log, until the next shows that it is complete.
#[derive(Default)]
pub struct Unwrapper {
    margins: Margins,
    held: Vec<Piece>,
    /// Of the pieces that begin a line.
    widest: Width,
    /// Above 0 if most pieces stopped short of the full width, as those do that are broken between words.
    ragged: i64,
    has_joined: bool,
    has_met_prompt: bool,
    /// A buffer to use again.
    spare: String,
}

impl Unwrapper {
    /// `line` is as it stands in the file.
    pub fn feed(
        &mut self,
        number: u64,
        line: &str,
        ended: bool,
        take: &mut impl FnMut(TextLine) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let line = margins::respelled(line);
        let after_prompt = margins::after_prompt(&line);
        self.has_met_prompt |= after_prompt.is_some() && !self.held.is_empty();
        let whole = after_prompt.unwrap_or(&line);
        let line = self.margins.strip(whole);
        let text = bare(line);
        if text.is_empty() || text == "-" {
            return ControlFlow::Continue(());
        }
        let mut piece = Piece {
            number,
            text: std::mem::take(&mut self.spare),
            ended,
            width: Width::of(whole),
            has_bullet: line.trim_start_matches([' ', '\t', '>']).starts_with("- "),
            has_blank_before: line.starts_with([' ', '\t']),
            has_blank_after: line.ends_with(' '),
        };
        piece.text.clear();
        // An arrow was cut in two, and its head was taken for a mail's quote mark.
        if self.held.last().is_some_and(|last| last.text.ends_with(" -")) && line.starts_with('>') {
            piece.text += "> ";
        }
        piece.text += &text;

        let begins_line = self.begins_line(&piece);
        if begins_line || self.held.len() == MOST_PIECES {
            self.flush(take)?;
        }
        if begins_line {
            self.widest.characters = self.widest.characters.max(piece.width.characters);
            self.widest.columns = self.widest.columns.max(piece.width.columns);
        } else if self.held.is_empty() {
            return take(self.line_of(&piece));
        }
        self.held.push(piece);
        ControlFlow::Continue(())
    }

    pub fn flush(&mut self, take: &mut impl FnMut(TextLine) -> ControlFlow<()>) -> ControlFlow<()> {
        let mut used = 0;
        if self.held.len() > 1
            && let (count @ 2.., text) = self.join()
        {
            used = count;
            self.has_joined = true;
            // A terminal drops a blank in its last column.
            self.ragged += if self.has_room(&self.held[0], 2) { 2 } else { -1 };
            let ended = self.held[count - 1].ended;
            take(TextLine { text: &text, ended, is_joined: true, ..self.line_of(&self.held[0]) })?;
        }
        for piece in &self.held[used..] {
            take(self.line_of(piece))?;
        }
        self.has_met_prompt = false;
        self.spare = self.held.pop().map(|piece| piece.text).unwrap_or_default();
        self.held.clear();
        ControlFlow::Continue(())
    }

    fn line_of<'a>(&self, piece: &'a Piece) -> TextLine<'a> {
        let Piece { number, ref text, ended, .. } = *piece;
        TextLine { number, text, ended, is_joined: false, is_at_prompt: self.has_met_prompt }
    }

    fn begins_line(&self, Piece { text, has_bullet, .. }: &Piece) -> bool {
        if *has_bullet {
            return true;
        }
        let (first, last) = (self.held.first(), self.held.last());
        if WEEKDAYS.iter().any(|day| text.starts_with(day)) && text.contains(|c: char| c.is_ascii_digit()) {
            return !last.is_some_and(|last| last.text.ends_with('@') && last.text.len() <= START.len());
        }
        if text.starts_with('=') {
            let held: usize = self.held.iter().map(|piece| piece.text.len()).sum();
            return !first
                .is_some_and(|first| first.text.starts_with('=') && held + text.len() <= RULE.len());
        }
        let is_entry = text.contains(" -> ") || text.contains(" dealt ");
        STARTS.iter().any(|start| text.starts_with(start))
            || text.contains(START)
            || is_entry && text.starts_with(char::is_uppercase) && !first.is_some_and(|it| it.has_bullet)
            || is_entry && last.is_some_and(|last| is_whole(&last.text))
    }

    /// Whether so many more characters would have fitted on its line, however tabs were counted.
    fn has_room(&self, Piece { width, .. }: &Piece, more: usize) -> bool {
        width.columns + more <= self.widest.columns && width.characters + more <= self.widest.characters
    }

    /// Whether `next` may be more of the line that `last` belongs to. That is `seamed` so far.
    fn may_go_on(&self, seamed: &str, last: &Piece, next: &Piece) -> bool {
        if parse::has_foreign_mark(next.text.trim_start_matches('=')) {
            return false;
        }
        if whole_line(seamed).is_none() {
            return true;
        }
        // A blank line parts a signature from the log, and a cut piece in capitals may begin the next line.
        let is_apart = next.number > last.number + 1 && !self.has_met_prompt;
        if (is_apart || !next.ended) && next.text.starts_with(char::is_uppercase) {
            return false;
        }
        let word = next.text.split(' ').next().unwrap_or_default();
        !self.has_room(last, 1 + word.len() + if self.has_joined { SLACK } else { 0 })
    }

    /// How many of the held pieces make a line, and that line.
    fn join(&self) -> (usize, String) {
        let pieces = &self.held;
        let mut seamed = pieces[0].text.clone();
        let mut ends = vec![seamed.len()];
        for pair in pieces.windows(2) {
            let (last, next) = (&pair[0], &pair[1]);
            if !self.may_go_on(&seamed, last, next) {
                break;
            }
            seamed.push(if self.has_lost_blank(last, next) { SPACED } else { GLUED });
            seamed += &next.text;
            ends.push(seamed.len());
        }
        for (at, &end) in ends.iter().enumerate().rev() {
            if let Some(line) = whole_line(&seamed[..end]) {
                return (at + 1, line);
            }
        }
        (ends.len(), with_seams(&seamed, 0))
    }

    fn has_lost_blank(&self, last: &Piece, next: &Piece) -> bool {
        let starts_word = next.text.starts_with(char::is_uppercase) && !last.text.ends_with(['(', '-']);
        last.has_blank_after
            || next.has_blank_before
            || self.has_room(last, 1)
            || self.ragged > 0
            || starts_word
            || last.text.ends_with([',', ':', '>'])
            || LOOSE_WORDS.iter().any(|word| next.text.starts_with(word))
    }
}

fn whole_line(seamed: &str) -> Option<String> {
    if !seamed.starts_with(PLAYED) {
        return joined(seamed, is_whole);
    }
    // Each phrase is joined by itself, since a line of commands may have any number of seams.
    let (_, details) = seamed.split_once('>')?;
    let phrase = |phrase: &str| joined(phrase.trim(), |phrase| Commands::read(phrase).is_some());
    let phrases: Vec<String> = details.split(',').map(phrase).collect::<Option<_>>()?;
    Some(format!("{PLAYED} -> {}", phrases.join(", ")))
}

/// The text that `is_right` takes, with the fewest guesses overturned.
fn joined(seamed: &str, is_right: impl Fn(&str) -> bool) -> Option<String> {
    let seams = seamed.matches([GLUED, SPACED]).count();
    let mut ways = Vec::from_iter(0..if seams <= MOST_SEAMS_TRIED { 1u64 << seams } else { 1 });
    ways.sort_by_key(|overturned| overturned.count_ones());
    ways.into_iter().map(|overturned| with_seams(seamed, overturned)).find(|text| is_right(text))
}

/// `overturned` has a bit for each seam.
fn with_seams(seamed: &str, mut overturned: u64) -> String {
    let mut text = String::with_capacity(seamed.len());
    for character in seamed.chars() {
        if character != GLUED && character != SPACED {
            text.push(character);
            continue;
        }
        if (character == SPACED) != (overturned & 1 == 1) {
            text.push(' ');
        }
        overturned >>= 1;
    }
    text
}

fn is_whole(text: &str) -> bool {
    if let Some(began) = details_of(text, BEGAN) {
        Began::read(began).is_some()
    } else if let Some((_, time)) = parse::start(text) {
        time.is_some()
    } else if parse::is_only_replayed(text) {
        text.matches('(').count() == text.matches(')').count()
    } else {
        text == HEADING || matches!(parse::read_with_commands(text, &|_| true), Reading::Sure(_))
    }
}
