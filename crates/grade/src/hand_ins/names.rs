//! Whom the name of a file or a folder stands for.

use chrono::NaiveDate;
use engine::base::text::{canonical, printable};

/// A name of nothing but these words, and numbers, is nobody's.
const COMMON_WORDS: &str = "gamesessionhistory game session history brittle run runs log logs attempt try my home local share \
    class section download downloads submission submissions assignment homework hw files message attachment re fwd";
/// What students add to their names, on one file of a pair and not on the other.
const FILE_WORDS: [&str; 5] = [LOG_WORD, RUN_WORD, "log", "journal", "brittle"];
/// The names that the game itself gives to the two files.
const LOG_WORD: &str = "gamesessionhistory";
const RUN_WORD: &str = "run";
const GROUP_WORDS: [&str; 8] = ["section", "sec", "group", "class", "lab", "tutorial", "late", "submissions"];

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Owner {
    pub name: String,
    /// The platform's number for them.
    pub id: Option<String>,
    /// The name without words that only tell one of their files from another.
    pub bare_name: String,
}

impl Owner {
    pub fn called(name: &str) -> Self {
        Self { name: name.into(), id: None, bare_name: name.into() }
    }

    fn numbered(name: &str, id: &str) -> Self {
        Self { id: Some(id.into()), ..Self::called(name) }
    }

    /// The same for all files of one student.
    pub fn key(&self) -> (String, Option<String>) {
        (self.bare_name.to_lowercase(), self.id.clone())
    }
}

/// Safe to print, and the same however its accents are encoded.
pub fn shown(name: &str) -> String {
    printable(&canonical(name))
}

/// Whether a folder is named like a part of a class.
pub fn is_group(name: &str) -> bool {
    name.to_lowercase().split(|c: char| !c.is_alphabetic()).any(|word| GROUP_WORDS.contains(&word))
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `Full Name_1001_assignsubmission_file_`, and whatever follows.
pub fn of_moodle(name: &str) -> Option<Owner> {
    let (name, id) = name.split_once("_assignsubmission_")?.0.rsplit_once('_')?;
    is_number(id).then(|| Owner::numbered(name, id))
}

/// `name_LATE_USERID_FILEID_original.txt`, or `name_USERID_text.html`; and whether it is late.
fn of_canvas(name: &str) -> Option<(Owner, bool)> {
    let words: Vec<_> = name.split('_').collect();
    let is_month = |year: &str, month: &str| year.len() == 4 && year.starts_with("20") && month.len() == 2;
    let is_id = |at: &usize| match words[*at..] {
        [id, file, _, ..] if is_number(id) && is_number(file) => !is_month(id, file),
        [id, "text.html" | "link.html"] => is_number(id),
        _ => false,
    };
    let at = (1..words.len()).find(is_id)?;
    let is_late = at > 1 && words[at - 1].eq_ignore_ascii_case("late");
    let name_end = if is_late { at - 1 } else { at };
    let name = words[..name_end].join("_");
    if name.is_empty() || is_common(&name) {
        return None;
    }
    Some((Owner::numbered(&name, words[at]), is_late))
}

pub fn is_marked_late(name: &str) -> bool {
    of_canvas(name).is_some_and(|(_, is_late)| is_late)
}

/// Whether a name could be on anybody's file.
fn is_common(name: &str) -> bool {
    let lower = name.to_lowercase();
    if !lower.contains(char::is_alphabetic) {
        // A run's folder is named after its time. Any other number may be a student's.
        return NaiveDate::parse_and_remainder(name, "%Y-%m-%d").is_ok();
    }
    // Gradescope exports each student as `submission_123`.
    if lower.strip_prefix("submission").is_some_and(|it| is_number(it.trim_start_matches(['_', ' ', '-']))) {
        return false;
    }
    if lower.starts_with(LOG_WORD) && lower.contains("copy") {
        return true;
    }
    let mut words = lower.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    words.all(|word| COMMON_WORDS.split(' ').any(|common| common == word))
}

fn is_extension(text: &str) -> bool {
    text == "brittle" || (text.len() <= 4 && text.chars().all(|c| c.is_ascii_alphanumeric()))
}

/// A file's name without its extensions, and without the "(1)" of a second download.
pub fn stem(name: &str, is_folder: bool) -> &str {
    let mut stem = name;
    if !is_folder
        && let Some((rest, extension)) = name.rsplit_once('.')
        && is_extension(extension)
    {
        stem = rest;
    }
    stem = stem.trim_end_matches(".txt").trim_end_matches(".brittle");
    if let Some((rest, number)) = stem.strip_suffix(')').and_then(|it| it.rsplit_once('('))
        && number.len() == 1
        && is_number(number)
    {
        stem = rest.trim_end();
    }
    stem
}

/// Drops the last word of a name and the first, each if it is one of `words`.
fn without<'a>(mut name: &'a str, words: &[&str]) -> &'a str {
    // That is somebody's own name.
    if name.ends_with(" Run") {
        return name;
    }
    let is_gap = |c: char| " _-.".contains(c);
    let is_added = |word: &str| words.iter().any(|it| it.eq_ignore_ascii_case(word));
    if let Some((rest, last)) = name.rsplit_once(is_gap)
        && is_added(last)
    {
        name = rest;
    }
    if let Some((first, rest)) = name.split_once(is_gap)
        && is_added(first)
    {
        name = rest;
    }
    name.trim_matches(is_gap)
}

pub fn owner(name: &str, is_folder: bool) -> Option<Owner> {
    if let Some(owner) = of_moodle(name) {
        return Some(owner);
    }
    if let Some((owner, _)) = of_canvas(name) {
        return Some(owner);
    }
    let stem = stem(name, is_folder);
    if is_common(stem) {
        return None;
    }
    if is_folder {
        return Some(Owner::called(stem));
    }
    let games_words: &[&str] = if name.ends_with(".brittle") { &[LOG_WORD, RUN_WORD] } else { &[LOG_WORD] };
    Some(Owner {
        name: without(stem, games_words).into(),
        id: None,
        bare_name: without(stem, &FILE_WORDS).into(),
    })
}
