//! The checksum that tells one campaign's content from another's.

use super::bundle::{Bundle, Playtest, is_built_in};
use crate::base::diagnostic::Source;
use crc32fast::Hasher;
use std::fmt;

const DIGITS: usize = 8;

/// Two CRC-32s, so that an edited campaign can be told from the same campaign under another release.
/// File names, line ends and blanks at the ends of lines make no difference. Logs hold it, so it must not change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Digest {
    /// Of the levels, the manifest, the campaign's data and the mods.
    pub own: u32,
    /// Of the built-in data. The short digest of a log from before 0.2.0 lacks it.
    pub built_in: Option<u32>,
}

impl Digest {
    /// `depth` is that of the first level, which a lone level takes from its file's name.
    pub(super) fn of(bundle: &Bundle, depth: u32) -> Self {
        let mut own = Hasher::new();
        let mut built_in = Hasher::new();
        for source in bundle.files() {
            add_text(if is_built_in(source) { &mut built_in } else { &mut own }, source);
        }
        own.update(&depth.to_le_bytes());
        own.update(&u32::from(bundle.alone).to_le_bytes());
        if let Some(Playtest { stage, position: [x, y], loadout }) = &bundle.playtest {
            own.update(format!("{stage} {x} {y} {}", loadout.as_deref().unwrap_or("")).as_bytes());
        }
        Self { own: own.finalize(), built_in: Some(built_in.finalize()) }
    }

    pub fn shortened(self) -> Self {
        Self { built_in: None, ..self }
    }

    pub fn is_short(self) -> bool {
        self.built_in.is_none()
    }

    pub fn read(text: &str) -> Option<Self> {
        let number = |digits| u32::from_str_radix(digits, 16).ok();
        let (own, built_in) = text.split_at_checked(DIGITS)?;
        let built_in = match built_in.len() {
            0 => None,
            DIGITS => Some(number(built_in)?),
            _ => return None,
        };
        Some(Self { own: number(own)?, built_in })
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:08x}", self.own)?;
        if let Some(built_in) = self.built_in {
            write!(f, "{built_in:08x}")?;
        }
        Ok(())
    }
}

fn add_text(hasher: &mut Hasher, source: &Source) {
    for line in source.text.trim_end().lines() {
        hasher.update(line.trim_end().as_bytes());
        hasher.update(b"\n");
    }
}
