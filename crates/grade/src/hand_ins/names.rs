//! Whom the name of a file or a folder stands for, if a person chose it.

use super::platforms::Platform;
use chrono::{NaiveDate, Weekday};
use engine::base::text::{canonical, printable};
use std::collections::BTreeSet;

/// A name of nothing but these words, weekdays and numbers is nobody's.
const COMMON_WORDS: &str = "gamesessionhistory game session history brittle run runs log logs attempt try my home local share \
    class section download downloads submission submissions assignment homework hw files message attachment re fwd";
/// What students put before or after their names, on one file and not on another.
const ADDED_WORDS: &str =
    "gamesessionhistory history log journal brittle run final try attempt hw homework lab assignment";
/// These tell a student's tries apart, and not people.
const TRY_WORDS: &str =
    "first second third one two three last final best old new save saved summary practice tutorial puzzle";
/// A zip's names may be of any length, and trimming one takes the square of that.
const MOST_TOKENS: usize = 32;
const GAPS: [char; 4] = [' ', '_', '-', '.'];

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Owner {
    pub name: String,
    /// The same for all files of one student, and for no others.
    pub key: String,
    /// The platform that named the whole download.
    pub platform: Option<Platform>,
    /// Its number for them.
    pub id: Option<String>,
}

impl Owner {
    pub fn called(name: &str) -> Self {
        Self { name: name.into(), key: name.to_lowercase(), platform: None, id: None }
    }

    /// `None` if the name could be on anybody's file.
    pub fn of(name: &str, is_folder: bool) -> Option<Self> {
        let stem = stem(name, is_folder);
        let name = without_additions(stem, is_folder);
        (!is_common(stem) && !is_common(name)).then(|| Self::called(name))
    }

    /// The words of the name that could be a person's, and numbers long enough to be one's.
    pub fn telling_words(&self) -> BTreeSet<String> {
        let lower = self.name.to_lowercase();
        let is_word = |word: &&str| word.chars().count() > 1 || !word.is_ascii();
        let mut words = lower.split(|c: char| !c.is_alphabetic()).filter(is_word).peekable();
        // A code, such as `s1`.
        if words.peek().is_none() {
            return BTreeSet::from([lower.clone()]);
        }
        let words = words
            .filter(|word| ![COMMON_WORDS, ADDED_WORDS, TRY_WORDS].iter().any(|list| is_among(word, list)));
        let numbers = tokens(&lower).into_iter().filter(|token| token.len() > 2 && is_number(token));
        words.chain(numbers).map(String::from).collect()
    }
}

/// Safe to print, and the same however its accents are encoded.
pub fn shown(name: &str) -> String {
    printable(&canonical(name))
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|it| it.eq_ignore_ascii_case(word))
}

/// "Sun" and "Mon" are names too.
pub fn is_weekday(word: &str) -> bool {
    word.len() > 3 && word.parse::<Weekday>().is_ok()
}

/// Such as `log` and `hw3`.
pub fn is_added(word: &str) -> bool {
    is_among(word.trim_end_matches(|c: char| c.is_ascii_digit()), ADDED_WORDS)
}

pub fn is_common(name: &str) -> bool {
    let lower = name.to_lowercase();
    if !lower.contains(char::is_alphabetic) {
        // A run's folder is named after its time. Any other number may be a student's.
        let tokens = tokens(name);
        return tokens.is_empty() || tokens.len() > 1 && date_length(&tokens) > 0;
    }
    // Gradescope exports each student as `submission_123`.
    if lower.strip_prefix("submission").is_some_and(|it| is_number(it.trim_start_matches(GAPS))) {
        return false;
    }
    if lower.starts_with("gamesessionhistory") && lower.contains("copy") {
        return true;
    }
    let mut words = lower.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    words.all(|word| is_among(word, COMMON_WORDS) || is_weekday(word))
}

pub fn tokens(name: &str) -> Vec<&str> {
    name.split(GAPS).filter(|token| !token.is_empty()).collect()
}

/// How many of the tokens at the start spell a date, and the time after it.
pub fn date_length(tokens: &[&str]) -> usize {
    let numbers: Vec<_> = tokens.iter().copied().take_while(|token| is_number(token)).collect();
    let is_year = |text: &str| text.len() == 4 && text.starts_with("20");
    let is_day = |text: &str| text.len() <= 2 && text.parse().is_ok_and(|day: u8| (1..=31).contains(&day));
    let is_date = match numbers[..] {
        [whole, ..] if whole.len() == 8 => {
            whole.starts_with("20") && NaiveDate::parse_from_str(whole, "%Y%m%d").is_ok()
        }
        [one, other, year, ..] if is_year(year) => is_day(one) && is_day(other),
        [year, month, ..] if is_year(year) => is_day(month),
        [one, other, ..] => one.len() == 2 && other.len() == 2 && is_day(one) && is_day(other),
        _ => false,
    };
    if is_date { numbers.len() } else { 0 }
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
        && number.len() <= 2
        && is_number(number)
    {
        stem = rest.trim_end();
    }
    stem
}

/// Without the dates at its ends, and a file's without the added words there too.
fn without_additions(name: &str, is_folder: bool) -> &str {
    let tokens = tokens(name);
    if tokens.len() > MOST_TOKENS {
        return name;
    }
    let added_length = |tokens: &[&str]| match tokens {
        // That is somebody's own name.
        ["Run", ..] if name.contains(' ') => 0,
        [word, nth, ..] if !is_folder && is_added(word) && nth.len() == 1 && is_number(nth) => 2,
        [word, ..] if !is_folder && is_added(word) => 1,
        // By itself it may be a student's number.
        [_] => 0,
        _ => date_length(tokens),
    };
    let skip = |mut at: usize| {
        while let length @ 1.. = added_length(&tokens[at..]) {
            at += length;
        }
        at
    };
    let start = skip(0);
    let Some(end) = (start + 1..=tokens.len()).find(|&end| skip(end) == tokens.len()) else { return name };
    let offset = |token: &str| token.as_ptr().addr() - name.as_ptr().addr();
    &name[offset(tokens[start])..offset(tokens[end - 1]) + tokens[end - 1].len()]
}
