//! One student's row: their files, the game that counts, and what the grader must look at.

use super::criteria::Points;
use super::flag::{Flag, Kind};
use super::game::{Check, Game};
use super::hand_ins::names::{Owner, shown};
use super::judge::Judged;
use super::judge::ration::USED_UP;
use super::roster::{Extension, Roster};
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
#[derive(Clone, Debug)]
pub struct Student {
    pub name: String,
    /// The platform's number for them.
    pub id: Option<String>,
    pub group: Option<String>,
    /// Their place on the roster.
    pub(crate) row: Option<usize>,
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
            group: None,
            row: None,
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
            match games {
                Ok(games) => student.games.extend(games),
                Err(reason) if reason == USED_UP && student.is_cut_off() => continue,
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

    /// As `conclude`, with what their row of the roster says of lateness.
    pub(crate) fn conclude_on(&mut self, roster: &Roster, row: usize) {
        self.row = Some(row);
        let listed = &roster.students[row];
        for game in &mut self.games {
            let is_in_time = match listed.extension {
                Some(Extension::Until(until)) => game.end.is_some_and(|end| end <= until),
                Some(Extension::Granted) => true,
                None => false,
            };
            if is_in_time {
                game.flags.retain(|flag| flag.kind != Kind::Late);
            }
        }
        self.conclude();
        let sheet = shown(&roster.name);
        self.notes.extend(listed.extension.map(|extension| match extension {
            Extension::Until(until) => format!("{sheet} grants an extension until {until}"),
            Extension::Granted => {
                format!("{sheet} grants an extension, so only Moodle's own mark can make them late")
            }
        }));
        if listed.is_late {
            self.flags.push(Flag::new(Kind::Late, &sheet, "Moodle has marked the hand-in as late".into()));
            self.flags.sort_by_key(|flag| flag.kind);
        }
    }

    /// Whether some of their files were not read, so that their best game may be missing.
    pub(crate) fn is_cut_off(&self) -> bool {
        self.unusable.iter().rev().any(|it| it.reason == USED_UP)
    }

    pub(crate) fn game(&self) -> Option<&Game> {
        self.games.first()
    }

    pub fn status(&self) -> Status {
        match self.game().map(|game| &game.check) {
            _ if self.is_cut_off() => Status::Unreadable,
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

    /// Lets the points stand if nothing holds them but flags of these kinds.
    pub(crate) fn accept_flags(&mut self, kinds: &[Kind]) {
        let is_checked = self.game().is_some_and(|game| !matches!(game.check, Check::Impossible(_)));
        if self.status() == Status::Flagged && is_checked {
            self.is_accepted |= self.flags.iter().all(|flag| kinds.contains(&flag.kind));
        }
    }
}
