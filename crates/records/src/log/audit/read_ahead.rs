//! A replay needs its content first, and a log carries that last. So the lines in between are held back.

use super::game::{Audit, Game};
use super::library::Library;
use crate::log::began::BEGAN;
use crate::log::packed::{BlockReader, Carried};
use crate::log::read::parse::details_of;
use crate::log::read::stream::TextLine;

/// A longer game is read on without its packed content, so that memory stays bounded.
const MOST_BYTES_HELD: usize = 32 << 20;

struct HeldLine {
    text: String,
    /// All else that is known of it.
    line: TextLine<'static>,
}

pub struct ReadAhead<'a> {
    game: Game<'a>,
    library: &'a Library,
    /// `None` until the game has named its content.
    block: Option<BlockReader>,
    /// From the `Began Campaign` line on. Once they have been passed on, no more are held.
    held: Vec<HeldLine>,
    held_bytes: usize,
}

impl<'a> ReadAhead<'a> {
    pub fn new(game: Game<'a>, library: &'a Library) -> Self {
        Self { game, library, block: None, held: Vec::new(), held_bytes: 0 }
    }

    pub fn read(&mut self, line: TextLine) {
        let mut is_holding = !self.held.is_empty();
        if let Some(block) = &mut self.block {
            if block.take(line.text) {
                return;
            }
        } else if details_of(line.text, BEGAN).is_some() {
            self.block = Some(BlockReader::default());
            is_holding = true;
        }
        if !is_holding {
            return self.game.read(line, self.library);
        }
        self.held.push(HeldLine { text: line.text.into(), line: TextLine { text: "", ..line } });
        self.held_bytes += size_of::<HeldLine>() + line.text.len();
        if self.held_bytes > MOST_BYTES_HELD {
            self.catch_up();
        }
    }

    /// The game, once it has read every line so far.
    pub fn catch_up(&mut self) -> &mut Game<'a> {
        if !self.held.is_empty() {
            self.game.carried = self.block.as_ref().map_or(Carried::Nothing, BlockReader::unpack);
        }
        for HeldLine { text, line } in std::mem::take(&mut self.held) {
            self.game.read(TextLine { text: &text, ..line }, self.library);
        }
        &mut self.game
    }

    pub fn finish(mut self) -> Audit {
        self.catch_up();
        self.game.finish()
    }
}
