//! A log's lines one at a time, in constant memory, whatever its encoding, its line ends and its wrapping.

use super::wrapping::Unwrapper;
use encoding_rs::UTF_8;
use engine::base::text::{canonical, sniff, utf8_or_latin1};
use memchr::{memchr3, memmem::Finder};
use std::borrow::Cow;
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::sync::LazyLock;

const CHUNK: usize = 16 << 10;
/// In bytes. The rest of a longer line is passed over.
const LONGEST_LINE: usize = 8 << 10;

#[derive(Clone, Copy, Debug)]
pub struct TextLine<'a> {
    /// Counted from 1, as an editor shows it.
    pub number: u64,
    /// As [`bare`] leaves it, and never empty.
    pub text: &'a str,
    /// False for a last line without a line end, which may have been cut.
    pub ended: bool,
    /// It was wrapped, and has the number of its first piece.
    pub is_joined: bool,
    /// A pager's prompt stood within it or after it, so lines may be lost or repeated there.
    pub is_at_prompt: bool,
}

pub fn each_line(mut reader: impl Read, mut take: impl FnMut(TextLine) -> ControlFlow<()>) -> io::Result<()> {
    let mut chunk = Vec::with_capacity(CHUNK);
    let mut refill = |chunk: &mut Vec<u8>| {
        chunk.clear();
        reader.by_ref().take(CHUNK as u64).read_to_end(chunk)
    };
    refill(&mut chunk)?;
    let encoding = sniff(&chunk).0;
    let mut decoder = (encoding != UTF_8).then(|| encoding.new_decoder_without_bom_handling());
    let mut decoded = String::new();
    let mut splitter = Splitter::default();
    while !chunk.is_empty() {
        let mut bytes = &chunk[..];
        if let Some(decoder) = &mut decoder {
            decoded.clear();
            decoded.reserve(2 * CHUNK);
            // Never "last": half a character at the very end is a cut, and is dropped.
            let _ = decoder.decode_to_string(&chunk, &mut decoded, false);
            bytes = decoded.as_bytes();
        }
        if splitter.feed(bytes, &mut take).is_break() {
            return Ok(());
        }
        refill(&mut chunk)?;
    }
    if splitter.end_line(false, &mut take).is_continue() {
        let _ = splitter.unwrapper.flush(&mut take);
    }
    Ok(())
}

/// As [`each_line`], for a text in memory.
pub fn each_line_of(text: &str, mut take: impl FnMut(TextLine)) {
    // Reading from memory cannot fail.
    let _ = each_line(text.as_bytes(), |line| {
        take(line);
        ControlFlow::Continue(())
    });
}

#[derive(Default)]
struct Splitter {
    unwrapper: Unwrapper,
    line: Vec<u8>,
    lines_before: u64,
    /// Carriage returns just seen. With a line feed after them they are one line end; without, one each.
    returns: u64,
}

impl Splitter {
    fn feed(
        &mut self,
        mut bytes: &[u8],
        take: &mut impl FnMut(TextLine) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        while !bytes.is_empty() {
            // NULs are what a crash leaves, or UTF-16 that was appended to a plain file.
            let (text, rest) = bytes.split_at(memchr3(b'\n', b'\r', 0, bytes).unwrap_or(bytes.len()));
            let (&end, rest) = rest.split_first().unwrap_or((&0, &[]));
            bytes = rest;
            if !text.is_empty() {
                self.lines_before += std::mem::take(&mut self.returns).saturating_sub(1);
                self.line.extend_from_slice(&text[..text.len().min(LONGEST_LINE - self.line.len())]);
            }
            if end != 0 {
                if self.returns == 0 {
                    self.end_line(true, take)?;
                }
                self.returns = if end == b'\r' { self.returns + 1 } else { 0 };
            }
        }
        ControlFlow::Continue(())
    }

    fn end_line(
        &mut self,
        ended: bool,
        take: &mut impl FnMut(TextLine) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.lines_before += 1;
        let flow = self.unwrapper.feed(self.lines_before, &utf8_or_latin1(&self.line), ended, take);
        self.line.clear();
        flow
    }
}

/// A line without what mail and editors change: indent, quote marks, the bullet, runs of blanks and the encoding of accents.
pub fn bare(line: &str) -> Cow<'_, str> {
    let is_blank = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{1a}');
    let line = line.trim_start_matches(|c| is_blank(c) || c == '>').trim_end_matches(is_blank);
    let unlisted = line.strip_prefix(['-', '–', '—', '•']).filter(|rest| rest.starts_with(is_blank));
    let line = unlisted.map_or(line, |rest| rest.trim_start_matches(is_blank));
    if is_plain(line) {
        return line.into();
    }
    canonical(line).split(is_blank).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ").into()
}

/// ASCII whose only blanks are single spaces.
fn is_plain(line: &str) -> bool {
    static TWO_SPACES: LazyLock<Finder> = LazyLock::new(|| Finder::new("  "));
    let bytes = line.as_bytes();
    line.is_ascii()
        && memchr3(b'\t', 0x0b, 0x0c, bytes).or_else(|| memchr3(b'\r', b'\n', 0x1a, bytes)).is_none()
        && TWO_SPACES.find(bytes).is_none()
}
