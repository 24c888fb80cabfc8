//! Taking off what a terminal, a pager or a mail has put around a line.

use super::parse::START;
use encoding_rs::WINDOWS_1252;
use std::borrow::Cow;

/// `nl` and `less -N` may repeat a number, and a blank line may have lost its own.
const LARGEST_STEP: u64 = 4;
/// So much of the first line survives any wrapping that can be undone.
const FIRST_WORDS: usize = "Game Session".len();
const ENTITIES: [(&str, &str); 6] =
    [("&gt;", ">"), ("&lt;", "<"), ("&quot;", "\""), ("&#39;", "'"), ("&nbsp;", " "), ("&amp;", "&")];

#[derive(Default)]
pub struct Margins {
    /// The latest line number, if the game's first line had one.
    number: Option<u64>,
}

impl Margins {
    /// The line without its number. The rest of a wrapped line may have none, and begin with a figure of its own.
    pub fn strip<'a>(&mut self, line: &'a str) -> &'a str {
        let numbered = split_number(line);
        if (numbered.is_some() || self.number.is_some()) && line.contains(&START[..FIRST_WORDS]) {
            self.number = numbered.map(|(number, _)| number);
        }
        let (Some(last), Some((number, rest))) = (self.number, numbered) else { return line };
        let is_in_turn = (last..=last + LARGEST_STEP).contains(&number);
        let after_bar = rest.trim_start_matches(' ').strip_prefix(['\t', '│', '|']);
        let in_turn = rest.strip_prefix([' ', ':']).or(rest.is_empty().then_some(rest));
        match after_bar.or(in_turn.filter(|_| is_in_turn)) {
            Some(rest) => {
                self.number = Some(number);
                rest
            }
            None => line,
        }
    }
}

fn split_number(line: &str) -> Option<(u64, &str)> {
    let line = line.trim_start_matches(' ');
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let number: u32 = line[..line.len() - rest.len()].parse().ok()?;
    (!line.starts_with('0')).then_some((number.into(), rest))
}

/// What is left of a line that begins with the prompt of `more`, `less` or an editor; `None` for any other line.
pub fn after_prompt(line: &str) -> Option<&str> {
    if let Some(rest) = line.strip_prefix("--More--") {
        let percentage = rest.strip_prefix('(').and_then(|rest| rest.split_once("%)"));
        return Some(percentage.map_or(rest, |(_, rest)| rest));
    }
    let is_status = line.starts_with("lines ") && line.contains('-');
    (is_status || matches!(line.trim_end(), ":" | "~" | "(END)")).then_some("")
}

/// Without colours, and spelled as it was before it was escaped, prettified or read in the wrong encoding.
pub fn respelled(line: &str) -> Cow<'_, str> {
    let mut line = Cow::from(line);
    if memchr::memchr2(0x1b, b'&', line.as_bytes()).is_some() {
        line = anstream::adapter::strip_str(&line).to_string().into();
        for (entity, character) in ENTITIES {
            line = line.replace(entity, character).into();
        }
    }
    if !line.is_ascii() {
        if let (bytes, _, false) = WINDOWS_1252.encode(&line)
            && let Ok(text) = String::from_utf8(bytes.into_owned())
        {
            line = text.into();
        }
        if !line.contains("->") {
            line = line.replacen('→', "->", 1).replacen("–>", "->", 1).into();
        }
    }
    line
}
