//! The `Began Campaign` line, which says what a log's commands were played on.

use engine::content::campaign::Content;
use engine::content::manifest::Descent;

pub const BEGAN: &str = "Began Campaign";
const NONE: &str = "none";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Began<'a> {
    pub name: &'a str,
    pub edition: u32,
    pub seed: u64,
    pub descent: Option<Descent>,
    pub digest: u32,
}

impl<'a> Began<'a> {
    pub fn of(content: &'a Content, seed: u64) -> Self {
        let (edition, descent) = (content.data.edition.number(), content.about.descent.clone());
        Self { name: &content.name, edition, seed, descent, digest: content.digest }
    }

    pub fn write(&self) -> String {
        let Self { name, edition, seed, descent, digest } = self;
        let kind = descent.as_ref().map_or(format!("class {NONE}, rank {NONE}"), |descent| {
            let Descent { class, rank, draft, tuning } = descent;
            let tuning: String = tuning.iter().map(|value| format!(" {value}")).collect();
            format!("class {class}, rank {rank}, draft {draft}, tuning{tuning}")
        });
        format!("{name} (edition {edition}, seed {seed}, {kind}, content {digest:08x})")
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
        let descent = if rank == NONE { None } else { Some(read_descent(class, rank)?) };
        Some(Self { name: name.trim_end(), edition, seed, descent, digest })
    }
}

/// `text` goes on from the rank: "3, draft 0, tuning 2 4 1 5 3".
fn read_descent(class: &str, text: &str) -> Option<Descent> {
    let (rank, rest) = text.split_once(", draft ")?;
    let (draft, tuning) = rest.split_once(", tuning")?;
    let tuning = tuning.split_whitespace().map(|value| value.parse().ok()).collect::<Option<_>>()?;
    Some(Descent { class: class.into(), rank: rank.parse().ok()?, draft: draft.parse().ok()?, tuning })
}
