//! Summing up each game in a log, and checking that it adds up.

mod check;
pub mod findings;
mod game;
mod library;
mod remarks;
mod replay;
pub mod summary;
pub mod trace;

use super::read::line::Line;
use super::read::parse::{self, Reading, START};
use super::read::stream::{TextLine, each_line};
pub use check::{MISSING_MOD, item_named};
use engine::content::registry::Registry;
pub use game::Audit;
use game::Game;
pub use library::{Campaign, Library, Rebuild};
use std::io::{self, Read};
use std::ops::ControlFlow;

/// Hands over each game as soon as it has been read, so that memory does not grow with the log.
/// A game with commands is replayed on what `library` finds for it, and any other is checked against `data`.
/// The result says why there was no game, if there was none.
pub fn each_game(
    log: impl Read,
    data: &Registry,
    library: &Library,
    mut take: impl FnMut(Audit) -> ControlFlow<()>,
) -> io::Result<Option<&'static str>> {
    let (mut game, mut lack): (Option<Game>, _) = (None, "the file is empty");
    let read = each_line(log, |line| {
        lack = "no \"Game Session Started\" line in it; a log is plain text, not a document or an archive";
        let cut_start = (!line.ended && line.text.len() > 1 && START.starts_with(line.text))
            .then_some(("", None))
            .filter(|_| game.as_ref().is_none_or(Game::is_over));
        if let Some((before, time)) = parse::start(line.text).or(cut_start) {
            if let Some(mut earlier) = game.replace(Game::started(data, line, time)) {
                // A log that was cut, with the next one appended to its last line.
                if !before.is_empty() {
                    earlier.read(TextLine { text: before, ended: false, ..line }, library);
                }
                earlier.forget_heading();
                return take(earlier.finish());
            }
        } else if game.is_some() || is_event(line.text) {
            game.get_or_insert_with(|| Game::headless(data, line)).read(line, library);
        }
        ControlFlow::Continue(())
    });
    let lack = game.is_none().then_some(lack);
    let _ = game.map(|game| take(game.finish()));
    read.map(|()| lack)
}

/// What a log of one game says, unchecked: for a log that a replay has just written.
pub fn sum_up(log: &str, data: &Registry) -> Audit {
    let (mut game, library) = (None::<Game>, Library::default());
    // Reading from memory cannot fail.
    let _ = each_line(log.as_bytes(), |line| {
        match &mut game {
            Some(game) => game.read(line, &library),
            None => {
                game = parse::start(line.text).map(|(_, time)| Game::started(data, line, time).on_trust())
            }
        }
        ControlFlow::Continue(())
    });
    game.map(Game::finish).unwrap_or_default()
}

fn is_event(text: &str) -> bool {
    matches!(parse::read(text, &|_| true), Reading::Sure(line) if !matches!(line, Line::Time(_) | Line::Rule))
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
