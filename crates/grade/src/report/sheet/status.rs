//! Moodle's status: a state, and after it marks such as "2 hours late" or "Extension granted until: DATE".
//!
//! In every language the only mark with a date is an extension, and the only one with a duration says how late.

use crate::roster::{Extension, Listed};
use chrono::NaiveDateTime;

const GAP: &str = " - ";
const ENGLISH_TIMES: [&str; 3] = ["%A, %d %B %Y, %I:%M %p", "%A, %B %d, %Y, %I:%M %p", "%A, %d %B %Y, %H:%M"];

pub fn state(status: &str) -> &str {
    status.split(GAP).next().unwrap_or_default()
}

fn marks(status: &str) -> impl Iterator<Item = &str> {
    status
        .split(GAP)
        .skip(1)
        .filter(|mark| mark.contains(char::is_numeric) && mark.contains(char::is_alphabetic))
}

pub fn has_marks(status: &str) -> bool {
    marks(status).next().is_some()
}

/// A year and another number, or a date and a time in short numbers, in any script.
pub fn is_date(text: &str) -> bool {
    let numbers = text.split(|c: char| !c.is_numeric()).filter(|it| !it.is_empty());
    let lengths: Vec<_> = numbers.map(|number| number.chars().count()).collect();
    lengths.len() > 4 || lengths.len() > 1 && lengths.contains(&4)
}

/// The end of the minute with which the text ends, if that is in English.
pub fn time_in(text: &str) -> Option<NaiveDateTime> {
    let date = text.rsplit(": ").next()?;
    let time = ENGLISH_TIMES.iter().find_map(|format| NaiveDateTime::parse_from_str(date, format).ok())?;
    time.checked_add_signed(chrono::TimeDelta::seconds(59))
}

/// What the status and the time of the submission say of a student.
pub fn read(status: &str, submitted: &str) -> Listed {
    let has_submitted = match submitted {
        _ if status.starts_with("No submission") => Some(false),
        _ if status.starts_with("Submitted") => Some(true),
        "" => None,
        _ => Some(is_date(submitted)),
    };
    let until = marks(status).find(|mark| is_date(mark)).map(time_in);
    let is_in_time = until.flatten().zip(time_in(submitted)).is_some_and(|(until, time)| time <= until);
    let is_marked =
        marks(status).any(|mark| !is_date(mark) && !mark.ends_with(" early")) || status.ends_with(" late");
    Listed {
        has_submitted,
        // Without a submission, the duration says how long it is overdue.
        is_late: is_marked && !is_in_time && has_submitted != Some(false),
        extension: until.map(|until| until.map_or(Extension::Granted, Extension::Until)),
        ..Listed::default()
    }
}
