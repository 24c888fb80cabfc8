//! Judging the games of one file against the assignment.

mod common;
mod fit;
mod journal;
mod log;
pub mod ration;

use super::assignment::Assignment;
use super::game::Game;
use super::hand_ins::place::Place;
use super::hand_ins::unpack::{Contents, Unpacked};
use records::mending::is_run;

pub struct Judged {
    pub place: Place,
    /// Or why the file cannot be used. Only a folder has neither.
    pub games: Result<Vec<Game>, String>,
}

impl Judged {
    pub fn holds_a_game(&self) -> bool {
        self.games.as_ref().is_ok_and(|games| !games.is_empty())
    }
}

pub fn file(Unpacked { place, contents }: Unpacked, assignment: &Assignment) -> Judged {
    let games = match contents {
        Contents::Folder => Ok(Vec::new()),
        Contents::Unusable(reason) => Err(reason),
        Contents::Text(text) if is_run(&text) => {
            journal::judge(&text, &place.to_string(), assignment).map(|game| vec![game])
        }
        Contents::Text(text) => log::judge(&text, &place.to_string(), assignment),
    };
    Judged { place, games }
}
