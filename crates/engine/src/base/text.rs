//! Text as people save it, and as it is safe to show.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use std::borrow::Cow;
use std::cmp::Ordering;
use unicode_normalization::UnicodeNormalization;

/// The encoding that a file's first bytes reveal, and the length of its byte-order mark.
pub fn sniff(head: &[u8]) -> (&'static Encoding, usize) {
    Encoding::for_bom(head).unwrap_or_else(|| {
        // UTF-16 without a mark: ASCII leaves every other byte zero.
        let head = &head[..head.len().min(256)];
        let mostly_zero = |first: usize| {
            let zeros = head.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
            zeros * 4 > head.len()
        };
        match (mostly_zero(0), mostly_zero(1)) {
            (false, true) => (UTF_16LE, 0),
            (true, false) => (UTF_16BE, 0),
            _ => (UTF_8, 0),
        }
    })
}

/// UTF-8 where it is valid; any other byte is read as Windows' Latin-1.
pub fn utf8_or_latin1(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.push_str(&WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0);
    }
    text.into()
}

/// A whole file as text with `\n` line ends, however it was saved.
pub fn decode(bytes: &[u8]) -> String {
    let (encoding, mark) = sniff(bytes);
    let text = if encoding == UTF_8 {
        utf8_or_latin1(&bytes[mark..])
    } else {
        encoding.decode_without_bom_handling(&bytes[mark..]).0
    };
    // DOS editors end a file with Ctrl-Z, and a file converted twice has CR CR LF.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
}

/// With an ordinary space for each no-break one.
pub fn with_plain_spaces(text: String) -> String {
    if text.is_ascii() { text } else { text.replace(['\u{a0}', '\u{2007}', '\u{202f}'], " ") }
}

/// The characters of a text, with each letter and its accents as one where Unicode has one for them.
pub fn composed(text: &str) -> impl Iterator<Item = char> {
    text.nfc()
}

/// The one spelling of all those that look alike: composed accents, and plain spaces. Names are compared in it.
pub fn canonical(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { with_plain_spaces(composed(text).collect()).into() }
}

/// The order in which people number things: `level2`, `Level03`, `level10`.
pub fn natural_order(one: &str, other: &str) -> Ordering {
    natord::compare(&sort_key(one), &sort_key(other)).then_with(|| one.cmp(other))
}

/// In lower case and with ASCII digits. Leading zeros go, since natord reads them as the start of a fraction.
fn sort_key(name: &str) -> String {
    let mut key = String::new();
    let mut letters = name.nfkc().flat_map(char::to_lowercase).peekable();
    while let Some(letter) = letters.next() {
        let is_within_number = key.ends_with(|c: char| c.is_ascii_digit());
        let is_padding =
            letter == '0' && !is_within_number && letters.peek().is_some_and(char::is_ascii_digit);
        if !is_padding {
            key.push(letter);
        }
    }
    key
}

/// Whether a character could move the cursor, break a line, or reorder the text around it.
pub fn is_unsafe(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The same number of characters, with every unsafe one replaced.
pub fn printable(text: &str) -> String {
    let shown = |c| match c {
        '\t' => ' ',
        c if is_unsafe(c) => char::REPLACEMENT_CHARACTER,
        c => c,
    };
    text.chars().map(shown).collect()
}

/// The known word that `word` is most likely a typo for.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.chars().take(64).flat_map(char::to_lowercase).collect();
    let likeness = |candidate: &str| strsim::jaro_winkler(&word, &candidate.to_lowercase());
    let scored = known.into_iter().map(|candidate| (likeness(candidate), candidate));
    scored.filter(|&(score, _)| score > 0.75).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, best)| best)
}

/// Whether two words differ by no more than their case and a typing error, or two in a long word.
pub fn is_typo_for(word: &str, meant: &str) -> bool {
    strsim::osa_distance(&word.to_lowercase(), &meant.to_lowercase()) <= 1 + meant.len() / 8
}

/// A name without an article of its own, for a sentence that gives it one: "Abbot" for "The Abbot".
pub fn noun(name: &str) -> &str {
    match name.split_once(' ') {
        Some(("The" | "the" | "A" | "a" | "An" | "an", rest)) => rest,
        _ => name,
    }
}

/// "1 attack", "3 attacks".
pub fn counted(count: impl std::fmt::Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// An I/O error without the "(os error 2)".
pub fn cause(error: &impl std::error::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or(&text).to_lowercase()
}

/// With its first letter as a capital.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_reads_the_same() {
        let clean = "; café\n|@ >|\n";
        let utf16 = |bytes: fn(u16) -> [u8; 2], text: &str| text.encode_utf16().flat_map(bytes).collect();
        let saved: [Vec<u8>; 7] = [
            clean.replace('\n', "\r\n").into(),
            clean.replace('\n', "\r").into(),
            format!("\u{feff}{clean}").into(),
            clean.replace(' ', "\u{a0}").into(),
            b"; caf\xe9\n|@\xa0>|\n".to_vec(),
            utf16(u16::to_le_bytes, &format!("\u{feff}{clean}")),
            utf16(u16::to_be_bytes, clean),
        ];
        for bytes in saved {
            assert_eq!(with_plain_spaces(decode(&bytes)), clean);
        }
    }

    #[test]
    fn numbers_are_in_order_however_they_are_padded() {
        let sorted = ["level0", "level1", "Level02", "level\u{ff13}", "level08", "level010", "level100"];
        let mut names = sorted;
        names.reverse();
        names.sort_by(|one, other| natural_order(one, other));
        assert_eq!(names, sorted);
    }

    #[test]
    fn escapes_and_overrides_are_not_printable() {
        assert_eq!(printable("a\x1b[2J\u{202e}b\n"), "a\u{fffd}[2J\u{fffd}b\u{fffd}");
    }
}
