//! The names that the platforms give to what they deliver.

use super::names::{self, is_number};
use chrono::NaiveDateTime;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Platform {
    Moodle,
    Canvas,
    Blackboard,
    Brightspace,
}

/// What a name in a platform's shape says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stamp {
    pub platform: Platform,
    /// Blackboard's begins with the assignment's.
    pub name: String,
    pub id: Option<String>,
    pub is_late: bool,
}

impl Stamp {
    pub fn of(name: &str, is_folder: bool) -> Option<Self> {
        let stamp = moodle(name).or_else(|| brightspace(name)).or_else(|| blackboard(name));
        if is_folder { stamp } else { stamp.or_else(|| canvas(name)) }
    }

    fn new(platform: Platform, name: &str, id: &str) -> Self {
        Self { platform, name: name.into(), id: Some(id.into()), is_late: false }
    }
}

/// `Full Name_1001_assignsubmission_file_`, and whatever follows. The name and the number may be a group's.
fn moodle(name: &str) -> Option<Stamp> {
    let (name, id) = name.split_once("_assignsubmission_")?.0.rsplit_once('_')?;
    is_number(id).then(|| Stamp::new(Platform::Moodle, name, id))
}

/// `USERID-ASSIGNMENTID - Full Name - DATE`
fn brightspace(name: &str) -> Option<Stamp> {
    let (ids, rest) = name.split_once(" - ")?;
    let (user, assignment) = ids.split_once('-')?;
    let (name, date) = rest.split_once(" - ")?;
    let fits = is_number(user) && is_number(assignment) && date.contains(char::is_numeric);
    fits.then(|| Stamp::new(Platform::Brightspace, name, user))
}

/// `ASSIGNMENT_USER_attempt_2026-12-28-10-15-00`, and whatever follows. "attempt" is in the course's language.
fn blackboard(name: &str) -> Option<Stamp> {
    let words: Vec<_> = name.split('_').collect();
    let is_time = |word: &str| NaiveDateTime::parse_and_remainder(word, "%Y-%m-%d-%H-%M-%S").is_ok();
    let time = (3..words.len()).find(|&at| is_time(words[at]))?;
    let attempt = words[time - 1];
    if !attempt.chars().all(char::is_alphabetic) || names::is_added(attempt) && attempt != "attempt" {
        return None;
    }
    Some(Stamp {
        platform: Platform::Blackboard,
        name: words[..time - 1].join("_"),
        id: None,
        is_late: false,
    })
}

/// `name_LATE_USERID_FILEID_original.txt` or `name_USERID_text.html`; anonymous, `LATE_anon_CODE_FILEID_original.txt`.
fn canvas(name: &str) -> Option<Stamp> {
    let words: Vec<_> = name.split('_').collect();
    let is_file_at = |at: usize| match words[at.min(words.len())..] {
        ["text.html" | "link.html"] => true,
        [file, _, ..] => is_number(file),
        _ => false,
    };
    let is_late = |word: &str| word.eq_ignore_ascii_case("late");
    let start = usize::from(is_late(words[0]));
    if let ["anon", code, ..] = words[start..]
        && is_file_at(start + 2)
    {
        return Some(Stamp {
            is_late: start > 0,
            ..Stamp::new(Platform::Canvas, &format!("anon_{code}"), code)
        });
    }
    let id = (1..words.len()).find(|&at| is_number(words[at]) && is_file_at(at + 1))?;
    let is_late = id > 1 && is_late(words[id - 1]);
    let student = words[..id - usize::from(is_late)].join("_");
    let is_dated = !is_late && names::date_length(&names::tokens(&words[id..].join("_"))) > 0;
    if is_dated || student.contains(' ') || names::is_common(&student) {
        return None;
    }
    Some(Stamp { is_late, ..Stamp::new(Platform::Canvas, &student, words[id]) })
}
