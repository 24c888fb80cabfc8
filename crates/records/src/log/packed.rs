//! The content that a log carries at its end: its bundle as JSON, compressed with zlib, in base64.
//!
//! Nothing may depend on the exact bytes, since another release's compressor may give others.

use super::read::parse::{self, Reading};
use super::read::stream::each_line_of;
use encodify::base64;
use engine::base::report::Report;
use engine::content::bundle::Bundle;
use engine::content::loaded::Loaded;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use std::io::{Read, Write};

pub(super) const HEADING: &str = "Packed content, for brittle audit:";
const END: &str = "End of packed content.";
/// They make a line of 64 characters, which a mail can quote several times without wrapping it.
const BYTES_IN_A_LINE: usize = 48;
/// Of the JSON. A Descent has less than a tenth of this.
const MOST_BYTES: usize = 1 << 20;
/// No readable line is this long without a blank, so such a line starts a block whose heading is damaged.
const SHORTEST_UNMISTAKABLE_LINE: usize = 32;

/// Empty if the content is too large to be unpacked again.
pub fn write(bundle: &Bundle) -> String {
    let json = serde_json::to_vec(bundle).expect("a bundle is plain data");
    if json.len() > MOST_BYTES { String::new() } else { block_of(&json) }
}

fn block_of(json: &[u8]) -> String {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    let compressed = encoder.write_all(json).and_then(|()| encoder.finish()).expect("memory can be written");
    let mut block = format!("{HEADING}\n");
    for bytes in compressed.chunks(BYTES_IN_A_LINE) {
        block += &base64::STANDARD_NO_PAD.encode(bytes);
        block.push('\n');
    }
    block + END + "\n"
}

/// A file without the block at its end, even one that is cut. If anything else follows the block, all is kept.
pub fn without_block(file: &[u8]) -> &[u8] {
    let Some(start) = memchr::memmem::rfind(file, HEADING.as_bytes()) else { return file };
    let rest = &file[start + HEADING.len()..];
    let data_length = memchr::memmem::rfind(rest, b"\nEnd ").map_or(rest.len(), |line_end| line_end + 1);
    let (data, end) = rest.split_at(data_length);
    let is_block = data.iter().all(|&byte| is_base64(byte) || byte == b'\n')
        && END.as_bytes().starts_with(end.trim_ascii_end());
    if is_block { &file[..start] } else { file }
}

/// What the log of one game carries.
#[derive(Clone, Default)]
pub enum Carried {
    #[default]
    Nothing,
    /// The block is cut, altered or too large, or its content does not load.
    Damaged,
    Content(Box<Loaded>),
}

impl Carried {
    pub fn by(log: &str) -> Self {
        let mut block = BlockReader::default();
        each_line_of(log, |line| {
            block.take(line.text);
        });
        block.unpack()
    }
}

/// Picks the block out of the lines of one game. In a log that went through a pipe, more lines may follow it.
#[derive(Default)]
pub struct BlockReader {
    is_inside: bool,
    /// `None` until a block has begun.
    base64: Option<String>,
}

impl BlockReader {
    /// Whether the line belongs to a block. `text` is as [`super::read::stream::bare`] leaves it.
    pub fn take(&mut self, text: &str) -> bool {
        if text == END {
            self.is_inside = false;
            return true;
        }
        if self.is_inside {
            self.is_inside = !matches!(parse::read_with_commands(text, &|_| true), Reading::Sure(_));
        } else if text == HEADING || text.len() >= SHORTEST_UNMISTAKABLE_LINE && text.bytes().all(is_base64) {
            self.is_inside = true;
            self.base64 = Some(String::new());
        }
        if self.is_inside
            && let Some(base64) = &mut self.base64
            && base64.len() < 2 * MOST_BYTES
            && text.bytes().all(|byte| is_base64(byte) || byte == b' ')
        {
            base64.extend(text.split(' '));
        }
        self.is_inside
    }

    pub fn unpack(&self) -> Carried {
        let Some(base64) = &self.base64 else { return Carried::Nothing };
        match load(base64) {
            Some(loaded) => Carried::Content(Box::new(loaded)),
            None => Carried::Damaged,
        }
    }
}

fn load(base64: &str) -> Option<Loaded> {
    let compressed = base64::LENIENT.decode(base64).ok()?;
    let mut json = Vec::new();
    ZlibDecoder::new(&compressed[..]).take(MOST_BYTES as u64).read_to_end(&mut json).ok()?;
    let bundle = serde_json::from_slice(&json).ok()?;
    Loaded::read(bundle, Report::default(), &mut Vec::new()).ok()
}

fn is_base64(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'+' || byte == b'/'
}

#[cfg(test)]
mod tests {
    use super::*;
    use engine::content::puzzles;

    fn puzzle() -> Bundle {
        puzzles::all()[0].bundle()
    }

    fn unpacked(block: &str) -> Option<Bundle> {
        match Carried::by(block) {
            Carried::Content(loaded) => Some(loaded.bundle),
            Carried::Damaged => None,
            Carried::Nothing => panic!("no block in {block}"),
        }
    }

    #[test]
    fn a_block_survives_quoting_wrapping_and_the_loss_of_its_heading() {
        let block = write(&puzzle());
        let quoted = textwrap::indent(&textwrap::fill(&block, 41), "> > ").replace('\n', "\r\n");
        for text in [&block, &quoted, &block.replace(HEADING, "Packed c"), &block.replace(END, "")] {
            assert_eq!(unpacked(text), Some(puzzle()));
        }
    }

    #[test]
    fn a_block_that_is_cut_altered_too_large_or_no_campaign_is_damaged() {
        let block = write(&puzzle());
        let mut padded = serde_json::to_vec(&puzzle()).unwrap();
        padded.splice(..0, vec![b' '; MOST_BYTES]);
        let without_levels = write(&Bundle { levels: Vec::new(), ..puzzle() });
        for text in [&block[..5000], &block.replacen('Q', "R", 9), &block_of(&padded), &without_levels] {
            assert_eq!(unpacked(text), None);
        }
    }

    #[test]
    fn content_that_could_not_be_unpacked_is_not_packed() {
        assert_eq!(write(&Bundle { name: "n".repeat(MOST_BYTES), ..puzzle() }), "");
    }

    #[test]
    fn only_a_block_is_taken_off_the_end_of_a_file() {
        let file = format!("Lines\n{}", write(&puzzle()));
        for length in [file.len(), file.len() - 5, 500, "Lines\n".len() + HEADING.len()] {
            assert_eq!(without_block(&file.as_bytes()[..length]), b"Lines\n");
        }
        let annotated = file + "Thanks\n";
        assert_eq!(without_block(annotated.as_bytes()), annotated.as_bytes());
    }
}
