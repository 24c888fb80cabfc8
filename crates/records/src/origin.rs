//! What a run's content was to the release that began it. A later release, with other puzzles, could not tell.

use engine::content::campaign::Content;
use engine::content::loaded::Loaded;
use engine::content::puzzles;
use serde::{Deserialize, Serialize};

/// The short digests of the puzzles before 0.2.0, in their order. Journals of format 2 have no [`Origin`].
const PUZZLES_OF_FORMAT_2: [u32; 24] = [
    0x3adc0549, 0x84ccee3b, 0x807f26c0, 0xc45821c7, 0x25388b84, 0x65b7a5c1, 0x78eafec7, 0x10ed56a4,
    0x1cb74cf4, 0x86783b95, 0xb1429cef, 0x870fd346, 0x729c44df, 0x90243923, 0x9733878c, 0x92bc0f80,
    0xd9df1c06, 0xf788de1c, 0x9cf39e97, 0x2e95a809, 0xcb9b6074, 0xbe1df61e, 0x25ea7d33, 0x919d0458,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    /// The number of the puzzle whose medal it can earn.
    pub puzzle: Option<usize>,
    /// It is a puzzle or a Descent, with or without mods, so its log carries its content.
    /// An author's campaign may be private, and is left out of a log.
    pub packed: bool,
    /// Of a Descent, whether it is other than the release makes for its seed, class and rank.
    /// An older run does not say, and stays ranked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub modified: Option<bool>,
}

impl Origin {
    pub fn of(Loaded { bundle, content }: &Loaded, seed: u64) -> Self {
        let is_puzzle = puzzles::named(&content.name).is_some_and(|it| bundle.builds_on(&it.bundle()));
        Self {
            puzzle: puzzles::played(content, seed).map(|puzzle| puzzle.number),
            packed: is_puzzle || content.about.descent.is_some(),
            // Until whoever made it vouches for it.
            modified: content.about.descent.is_some().then_some(true),
        }
    }
}

pub(crate) fn puzzle_of_format_2(content: &Content) -> Option<usize> {
    let index = PUZZLES_OF_FORMAT_2.iter().position(|&digest| digest == content.digest.own)?;
    Some(index + 1)
}
