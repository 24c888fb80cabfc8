//! Summing up each game in a log, and checking that it adds up.

mod check;
mod damage;
pub mod findings;
mod game;
mod library;
pub mod pace;
mod read_ahead;
mod remarks;
mod replay;
pub mod summary;
pub mod trace;

use super::read::parse::{self, Reading, START};
use super::read::stream::{TextLine, each_line, each_line_of};
pub use check::{MISSING_MOD, item_named};
use engine::content::registry::Registry;
use game::Game;
pub use game::{Audit, PRACTICE, SCRIPTED};
pub use library::{Campaign, Finder, Library};
use read_ahead::ReadAhead;
use std::io::{self, Read};
use std::ops::ControlFlow;

const NO_START: &str =
    "no \"Game Session Started\" line in it; a log is plain text, not a document or an archive";

/// Hands over each game as soon as it has been read, so that memory does not grow with the log.
/// A game with commands is replayed on what it carries or `library` has, and any other is checked against `data`.
/// The result says why there was no game, if there was none.
pub fn each_game(
    log: impl Read,
    data: &Registry,
    library: &Library,
    mut take: impl FnMut(Audit) -> ControlFlow<()>,
) -> io::Result<Option<&'static str>> {
    let mut current: Option<ReadAhead> = None;
    let mut is_empty = true;
    let read = each_line(log, |line| {
        is_empty = false;
        let mut start = parse::start(line.text);
        let is_cut_start = !line.ended && line.text.len() > 1 && START.starts_with(line.text);
        if start.is_none() && is_cut_start && current.as_mut().is_none_or(|it| it.catch_up().is_over()) {
            start = Some(("", None));
        }
        if let Some((before, time)) = start {
            let next = ReadAhead::new(Game::started(data, line, time), library);
            if let Some(mut earlier) = current.replace(next) {
                // A log that was cut, with the next one appended to its last line.
                if !before.is_empty() {
                    earlier.read(TextLine { text: before, ended: false, ..line });
                }
                return take(earlier.finish());
            }
        } else if current.is_some() || is_event(line.text) {
            current.get_or_insert_with(|| ReadAhead::new(Game::headless(data, line), library)).read(line);
        }
        ControlFlow::Continue(())
    });
    if let Some(last) = current {
        let _ = take(last.finish());
        return read.map(|()| None);
    }
    read?;
    Ok(Some(if is_empty { "the file is empty" } else { NO_START }))
}

/// What a log of one game says, unchecked: for a log that a replay has just written.
pub fn sum_up(log: &str, data: &Registry) -> Audit {
    let library = Library::default();
    let mut game: Option<Game> = None;
    each_line_of(log, |line| {
        if let Some(game) = &mut game {
            game.read(line, &library);
        } else if let Some((_, time)) = parse::start(line.text) {
            game = Some(Game::started(data, line, time).unchecked());
        }
    });
    game.map(Game::finish).unwrap_or_default()
}

fn is_event(text: &str) -> bool {
    matches!(parse::read(text, &|_| true), Reading::Sure(line) if !line.is_aside())
}

/// Whether any line of this text belongs to a game.
pub fn holds_a_game(text: impl Read) -> io::Result<bool> {
    let mut found = false;
    each_line(text, |line| {
        found |= parse::start(line.text).is_some() || is_event(line.text);
        if found { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    Ok(found)
}
