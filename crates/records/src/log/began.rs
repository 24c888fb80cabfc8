//! The `Began Campaign` line, which says what a log's commands were played on.

use engine::content::campaign::Content;
use engine::content::digest::Digest;
use engine::content::manifest::Descent;

pub const BEGAN: &str = "Began Campaign";
const NONE: &str = "none";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Began<'a> {
    pub name: &'a str,
    pub edition: u32,
    pub seed: u64,
    pub descent: Option<Descent>,
    pub digest: Digest,
}

impl<'a> Began<'a> {
    pub fn of(content: &'a Content, seed: u64) -> Self {
        let edition = content.data.edition.number();
        let descent = content.about.descent.clone();
        Self { name: &content.name, edition, seed, descent, digest: content.digest }
    }

    pub fn write(&self) -> String {
        let Self { name, edition, seed, descent, digest } = self;
        let kind = match descent {
            Some(Descent { class, rank, draft, tuning }) => {
                let tuning: String = tuning.iter().map(|value| format!(" {value}")).collect();
                format!("class {class}, rank {rank}, draft {draft}, tuning{tuning}")
            }
            None => format!("class {NONE}, rank {NONE}"),
        };
        format!("{name} (edition {edition}, seed {seed}, {kind}, content {digest})")
    }

    /// From the right, so that the name may hold any text.
    pub fn read(text: &'a str) -> Option<Self> {
        let (rest, digest) = text.strip_suffix(')')?.rsplit_once(", content ")?;
        let (rest, rank) = rest.rsplit_once(", rank ")?;
        let (rest, class) = rest.rsplit_once(", class ")?;
        let (rest, seed) = rest.rsplit_once(", seed ")?;
        let (name, edition) = rest.rsplit_once("(edition ")?;
        Some(Self {
            name: name.trim_end(),
            edition: edition.parse().ok()?,
            seed: seed.parse().ok()?,
            descent: if rank == NONE { None } else { Some(read_descent(class, rank)?) },
            digest: Digest::read(digest)?,
        })
    }
}

/// `text` goes on from the rank: "3, draft 0, tuning 2 4 1 5 3".
fn read_descent(class: &str, text: &str) -> Option<Descent> {
    let (rank, rest) = text.split_once(", draft ")?;
    let (draft, tuning) = rest.split_once(", tuning")?;
    let tuning = tuning.split_whitespace().map(|value| value.parse().ok()).collect::<Option<_>>()?;
    Some(Descent { class: class.into(), rank: rank.parse().ok()?, draft: draft.parse().ok()?, tuning })
}
