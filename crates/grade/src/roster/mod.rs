//! The students that a sheet lists, and which of them a hand-in is from.

pub mod parties;
mod spelling;

use crate::hand_ins::names::Owner;
use crate::hand_ins::platforms::Platform;
use chrono::NaiveDateTime;
use spelling::{Index, letters, same_person};
use std::collections::HashMap;

/// A shorter number could be a file's place in a series.
const SHORTEST_STUDENT_NUMBER: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extension {
    Until(NaiveDateTime),
    /// Its date could not be read. The platform's own mark of lateness allows for it.
    Granted,
}

/// What a sheet says of one student.
#[derive(Debug, Default)]
pub struct Listed {
    pub id: String,
    /// Where marking is blind, that is "Participant 11".
    pub name: String,
    /// What stands before the number in Moodle's identifier.
    pub title: String,
    pub is_anonymous: bool,
    /// Logins, mail addresses and the school's numbers.
    pub logins: Vec<String>,
    /// Each cell that may be their group's name.
    pub groups: Vec<String>,
    /// `None` if the sheet does not say.
    pub has_submitted: Option<bool>,
    pub is_late: bool,
    pub extension: Option<Extension>,
}

/// Whose a hand-in is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    Student(usize),
    /// By the sheet's spelling.
    Group(String),
}

pub struct Roster {
    /// The sheet's file.
    pub(crate) name: String,
    platform: Platform,
    pub(crate) students: Vec<Listed>,
    by_id: HashMap<String, usize>,
    by_name: Index<usize>,
    by_login: HashMap<String, Vec<usize>>,
    groups: Index<String>,
    members: HashMap<String, Vec<usize>>,
}

impl Roster {
    /// No two students have the same `id`.
    pub(crate) fn new(name: &str, platform: Platform, students: Vec<Listed>) -> Self {
        let by_id = students.iter().enumerate().map(|(at, it)| (it.id.clone(), at)).collect();
        let mut by_name = Index::default();
        let mut by_login = HashMap::<_, Vec<_>>::new();
        let mut groups = Index::default();
        let mut members = HashMap::<_, Vec<_>>::new();
        for (at, student) in students.iter().enumerate() {
            by_name.add_person(&student.name, at);
            for login in &student.logins {
                let user = login.split_once('@').map(|(user, _)| user);
                for login in [login.as_str()].into_iter().chain(user) {
                    if login.contains(char::is_alphabetic) || login.len() >= SHORTEST_STUDENT_NUMBER {
                        let rows = by_login.entry(login.to_lowercase()).or_default();
                        if rows.last() != Some(&at) {
                            rows.push(at);
                        }
                    }
                }
            }
            for group in student.groups.iter().filter(|group| !group.is_empty()) {
                let rows = members.entry(group.clone()).or_default();
                if rows.is_empty() {
                    groups.add(group, group.clone());
                }
                rows.push(at);
            }
        }
        Self { name: name.into(), platform, students, by_id, by_name, by_login, groups, members }
    }

    /// Whether that is the name of somebody on it, or of a group.
    pub(crate) fn knows(&self, owner: &Owner) -> bool {
        !self.called(owner).is_empty() || !self.groups.get(&owner.name).is_empty()
    }

    fn called(&self, owner: &Owner) -> &[usize] {
        // The key of a mail's sender is their address.
        let by_login =
            self.by_login.get(&owner.key).or_else(|| self.by_login.get(&owner.name.to_lowercase()));
        by_login.map_or_else(|| self.by_name.get(&owner.name), Vec::as_slice)
    }

    fn has_number(&self, row: usize, owner: &Owner) -> bool {
        owner.id.as_ref().is_none_or(|id| *id == self.students[row].id)
    }

    /// `is_blind` says that the download has one name for everybody. The error says why the hand-in is nobody's.
    fn claim(&self, owner: &Owner, is_blind: bool) -> Result<Claim, String> {
        // A group's number is not that of any row.
        match self.groups.get(&owner.name) {
            [] => {}
            // It may be a marker's column that was taken for the groups'.
            _ if self.by_name.get(&owner.name).iter().any(|&at| self.has_number(at, owner)) => {}
            [group] => return Ok(Claim::Group(group.clone())),
            _ => return Err("several groups have that name".into()),
        }
        let Some(id) = owner.id.as_ref().filter(|_| owner.platform == Some(self.platform)) else {
            return match self.called(owner) {
                [] => Err("nobody there has that name".into()),
                [only] => Ok(Claim::Student(*only)),
                _ => Err("several rows have that name".into()),
            };
        };
        if owner.name.strip_prefix("anon_") == Some(id) {
            return Err("the gradebook does not have Canvas's anonymous codes".into());
        }
        let Some(&at) = self.by_id.get(id) else { return Err(format!("nobody there has the number {id}")) };
        let listed = &self.students[at];
        let is_theirs = |name: &str| {
            let is_title = !listed.title.is_empty() && letters(name) == letters(&listed.title);
            is_title || same_person(name, &listed.name)
        };
        // Moodle's older layout has a folder for each member: `GROUP-MEMBER`.
        for (dash, _) in owner.name.match_indices('-') {
            let (group, member) = (&owner.name[..dash], &owner.name[dash + 1..]);
            if let Some(group) = listed.groups.iter().find(|it| letters(it) == letters(group))
                && (listed.is_anonymous || is_theirs(member))
            {
                return Ok(Claim::Group(group.clone()));
            }
        }
        if is_theirs(&owner.name) || is_blind && self.called(owner).is_empty() {
            return Ok(Claim::Student(at));
        }
        Err(format!("the number {id} is that of {} there", listed.name))
    }
}
