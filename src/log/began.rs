//! The `Began Campaign` line, which says what a log's commands were played on.

use crate::content::campaign::Content;

pub const BEGAN: &str = "Began Campaign";
const NONE: &str = "none";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Began<'a> {
    pub name: &'a str,
    pub edition: u32,
    pub seed: u64,
    class: &'a str,
    rank: &'a str,
    pub digest: u32,
}

impl<'a> Began<'a> {
    pub fn of(content: &'a Content, seed: u64) -> Self {
        let edition = content.data.edition.number();
        Self { name: &content.name, edition, seed, class: NONE, rank: NONE, digest: content.digest }
    }

    pub fn write(self) -> String {
        let Self { name, edition, seed, class, rank, digest } = self;
        format!("{name} (edition {edition}, seed {seed}, class {class}, rank {rank}, content {digest:08x})")
    }

    /// From the right, so that the name may hold any text.
    pub fn read(text: &'a str) -> Option<Self> {
        let (rest, digest) = text.strip_suffix(')')?.rsplit_once(", content ")?;
        let (rest, rank) = rest.rsplit_once(", rank ")?;
        let (rest, class) = rest.rsplit_once(", class ")?;
        let (rest, seed) = rest.rsplit_once(", seed ")?;
        let (name, edition) = rest.rsplit_once("(edition ")?;
        let (edition, seed, digest) =
            (edition.parse().ok()?, seed.parse().ok()?, u32::from_str_radix(digest, 16).ok()?);
        Some(Self { name: name.trim_end(), edition, seed, class, rank, digest })
    }
}
