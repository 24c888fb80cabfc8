//! One student's row: their files, the game that counts, and what the grader must look at.

use super::criteria::Points;
use super::flag::{Flag, Kind};
use super::game::{Check, Game};
use super::hand_ins::names::Owner;
use super::judge::Judged;
use serde::Serialize;
use std::cmp::Reverse;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Verified,
    Consistent,
    Flagged,
    Unreadable,
}

impl Status {
    pub const ALL: [Self; 4] = [Self::Verified, Self::Consistent, Self::Flagged, Self::Unreadable];

    pub fn word(self) -> &'static str {
        match self {
            Self::Verified => "verified",
            Self::Consistent => "consistent",
            Self::Flagged => "flagged",
            Self::Unreadable => "unreadable",
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Unusable {
    pub file: String,
    pub reason: String,
}

/// All its text is safe to print.
#[derive(Debug)]
pub struct Student {
    pub name: String,
    /// The platform's number for them.
    pub id: Option<String>,
    pub files: Vec<String>,
    pub unusable: Vec<Unusable>,
    /// Once concluded, only the one that counts.
    pub(crate) games: Vec<Game>,
    /// How many they handed in.
    pub game_count: usize,
    pub flags: Vec<Flag>,
    /// What accuses nobody.
    pub notes: Vec<String>,
    /// The grader has looked at the flags, and lets the points stand.
    pub is_accepted: bool,
}

impl Student {
    pub(crate) fn of(owner: Owner, files: Vec<Judged>) -> Self {
        let mut student = Self {
            name: owner.name,
            id: owner.id,
            files: Vec::new(),
            unusable: Vec::new(),
            games: Vec::new(),
            flags: Vec::new(),
            notes: Vec::new(),
            is_accepted: false,
            game_count: 0,
        };
        let folder = files.first().map(|file| file.place.to_string()).unwrap_or_default();
        for Judged { place, games } in files.into_iter().filter(|file| !file.place.is_folder()) {
            let file = place.to_string();
            let late = || Flag::new(Kind::Late, &file, "Canvas has marked the hand-in as late".into());
            match games {
                Ok(games) => {
                    for mut game in games {
                        if place.is_marked_late() {
                            game.flags.push(late());
                        }
                        student.games.push(game);
                    }
                }
                Err(reason) => student.unusable.push(Unusable { file: file.clone(), reason }),
            }
            student.files.push(file);
        }
        if student.files.is_empty() {
            student.unusable.push(Unusable { file: folder, reason: "the folder is empty".into() });
        }
        student.notes = super::pairing::sift(&mut student.games);
        student
    }

    /// Picks the game that counts. Another game is held against the student only if it is forged, copied, or claims more.
    pub(crate) fn conclude(&mut self) {
        let worth = |game: &Game| (game.is_sound(), game.points, Reverse(game.flags.len()), game.is_journal);
        self.games.sort_by_key(|game| Reverse(worth(game)));
        let Some((counted, others)) = self.games.split_first() else { return };
        self.flags = counted.flags.clone();
        self.notes.splice(..0, counted.notes.clone());
        for game in others {
            let is_held =
                game.has(Kind::Inconsistent) || game.has(Kind::Copy) || game.points > counted.points;
            // What could not be checked accuses nobody.
            if is_held && !matches!(game.check, Check::Impossible(_)) {
                self.flags.extend_from_slice(&game.flags);
            }
            let kinds: String = game.flags.iter().map(|flag| format!(", {}", flag.kind.word())).collect();
            let Game { file, line, .. } = game;
            self.notes.push(format!(
                "not counted: {file}, line {line} ({}, {} points{kinds})",
                game.in_words(),
                game.points
            ));
        }
        for Game { file, check, .. } in &self.games {
            if let Check::Impossible(reason) = check {
                self.unusable.push(Unusable { file: file.clone(), reason: reason.clone() });
            }
        }
        self.flags.sort_by_key(|flag| flag.kind);
        self.game_count = self.games.len();
        self.games.truncate(1);
    }

    pub(crate) fn game(&self) -> Option<&Game> {
        self.games.first()
    }

    pub fn status(&self) -> Status {
        match self.game().map(|game| &game.check) {
            Some(_) if !self.flags.is_empty() => Status::Flagged,
            Some(Check::Replayed) => Status::Verified,
            Some(Check::HeldAgainstLevels) => Status::Consistent,
            Some(Check::Impossible(_)) | None => Status::Unreadable,
        }
    }

    pub(crate) fn points(&self) -> Points {
        self.game().map_or(Points(0), |game| game.points)
    }

    /// Whether their grade waits for the grader.
    pub fn is_held(&self) -> bool {
        matches!(self.status(), Status::Flagged | Status::Unreadable) && !self.is_accepted
    }

    pub(crate) fn grade(&self) -> Option<Points> {
        if self.is_held() { None } else { Some(self.points()) }
    }

    /// By their name in any case, or by the platform's number.
    pub fn is_called(&self, word: &str) -> bool {
        self.id.as_deref() == Some(word) || self.name.to_lowercase() == word.to_lowercase()
    }
}
