//! Putting together a `run.brittle` that was wrapped, quoted or cut on its way. Its checksums vouch for the result.

use crate::journal::{Chain, MAGIC, read_entry};
use engine::base::text::with_plain_spaces;

/// A prompt or a greeting may stand above a run.
const MOST_LINES_ABOVE: usize = 20;
/// Every way to join so many pieces of an entry is tried.
const MOST_PIECES: usize = 5;

pub struct Mended {
    /// It ends with the first entry that was altered, if any was.
    pub text: String,
    pub is_cut: bool,
}

/// Where the first line of a run begins, if the text holds one: that line's index, and the margin before it.
fn beginning(text: &str) -> Option<(usize, &str)> {
    text.lines().take(MOST_LINES_ABOVE).enumerate().find_map(|(at, line)| {
        let (margin, format) = line.split_once(MAGIC)?;
        (at == 0 && margin.is_empty() || format.trim().parse::<u32>().is_ok()).then_some((at, margin))
    })
}

pub fn is_run(text: &str) -> bool {
    beginning(text).is_some()
}

/// An entry that is well formed and has the wrong checksum was altered, and is kept for the journal's parser to find.
/// The error is the number of a line that is neither that nor whole, and so was damaged.
pub fn mend<'a>(text: &'a str) -> Result<Mended, usize> {
    let (above, margin) = beginning(text).unwrap_or_default();
    let unquoted = |line: &'a str| line.strip_prefix(margin).or(line.strip_prefix(margin.trim_end()));
    let lines: Vec<&str> = text.lines().skip(above).map(|line| unquoted(line).unwrap_or(line)).collect();
    let mut groups = lines.get(1..).unwrap_or_default().chunk_by(|_, next| !begins_entry(next)).peekable();
    let mut mended = Mended { text: format!("{}\n", lines.first().unwrap_or(&"")), is_cut: false };
    let mut chain = Chain::default();
    let pieces = groups.next().unwrap_or_default();
    let Some(header) = headers(pieces).into_iter().find(|line| chain.open(line.as_bytes()).is_some()) else {
        return Ok(mended);
    };
    mended.text += &(header + "\n");

    let mut number = above + pieces.len() + 2;
    let mut follows_foreign_text = false;
    while let Some(group) = groups.next() {
        let pieces: Vec<&str> = group.iter().map(|piece| piece.trim()).filter(|it| !it.is_empty()).collect();
        let Some((used, line)) = entries(&pieces).find(|(_, line)| chain.open(line.as_bytes()).is_some())
        else {
            let is_last = groups.peek().is_none();
            let altered = entries(&pieces).find(|(used, line)| *used == pieces.len() && is_entry(line));
            match altered {
                // A number may have lost its last digits.
                Some((_, line)) if is_last && line.ends_with(|c: char| c.is_ascii_digit()) => {
                    mended.is_cut = true
                }
                Some((_, line)) if !follows_foreign_text => mended.text += &(line + "\n"),
                _ if is_last => mended.is_cut = true,
                _ => return Err(number),
            }
            break;
        };
        mended.text += &(line + "\n");
        follows_foreign_text = used < pieces.len();
        number += group.len();
    }
    Ok(mended)
}

/// A checksum, and the start of a time.
fn begins_entry(line: &str) -> bool {
    let mut words = line.split_whitespace();
    words.next().is_some_and(|sum| sum.len() == 8 && sum.bytes().all(|byte| byte.is_ascii_hexdigit()))
        && words.next().is_some_and(|time| time.bytes().all(|byte| byte.is_ascii_digit()))
}

fn is_entry(line: &str) -> bool {
    line.split_once(' ').and_then(|(_, payload)| read_entry(payload)).is_some()
}

/// What the header may have been: cut at a column, with or without the blanks at the cuts, broken between words,
/// or given the no-break spaces of a web page.
fn headers(pieces: &[&str]) -> [String; 4] {
    let first = pieces.iter().position(|piece| !piece.is_empty()).unwrap_or(0);
    let end = pieces.iter().rposition(|piece| piece.trim_end().ends_with('}')).map_or(first, |last| last + 1);
    let pieces = &pieces[first..end];
    let width = pieces.iter().map(|piece| piece.chars().count()).max().unwrap_or(0);
    // A header that is not wrapped may be megabytes wide.
    let width = if width > usize::from(u8::MAX) { 0 } else { width };
    let padded: String = pieces.iter().map(|piece| format!("{piece:width$}")).collect();
    [pieces.concat(), padded.trim_end().into(), pieces.join(" "), with_plain_spaces(pieces.concat())]
}

/// Each line that the first pieces may have been, with their number.
fn entries<'a>(pieces: &'a [&str]) -> impl Iterator<Item = (usize, String)> + 'a {
    (1..=pieces.len().min(MOST_PIECES)).flat_map(move |used| {
        (0..1 << (used - 1)).map(move |blanks| {
            let mut line = String::new();
            for (at, piece) in pieces[..used].iter().enumerate() {
                line += piece;
                if blanks >> at & 1 == 1 {
                    line.push(' ');
                }
            }
            (used, line.split_whitespace().collect::<Vec<_>>().join(" "))
        })
    })
}
