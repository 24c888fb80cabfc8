//! What the students were asked to play.

use super::levels::Stock;
use dungeons::descent::{self, Mods, Order};
use dungeons::launch::{DescentCache, DescentMods};
use engine::base::diagnostic::Diagnostic;
use engine::content::builtin;
use engine::content::bundle::Bundle;
use engine::content::campaign::Content;
use engine::content::loaded::Loaded;
use engine::content::manifest::Descent;
use engine::content::registry::Registry;
use records::log::audit::{Campaign, Library};
use records::log::began::Began;
use records::playback::Recording;
use std::sync::Arc;
use store::system::System;

pub enum Dungeon {
    /// The classic campaign, or an author's.
    Campaign(Box<Loaded>),
    Puzzle(Box<Loaded>),
    Descent {
        class: String,
        rank: u32,
    },
    /// All the content of a run, the built-in data too.
    Pinned(Box<Recording>),
}

/// A dungeon as it was handed out.
#[derive(Clone)]
pub struct Original {
    pub bundle: Arc<Bundle>,
    pub campaign: Campaign,
}

impl Original {
    fn new(bundle: Bundle, content: Arc<Content>) -> Self {
        let bundle = Arc::new(bundle);
        // A folder may have been renamed, and a student's copy with it.
        Self {
            bundle: bundle.clone(),
            campaign: Campaign { bundle, content, names_itself: false, has_short_digest: false },
        }
    }
}

impl From<Loaded> for Original {
    fn from(loaded: Loaded) -> Self {
        Self::new(loaded.bundle, loaded.content.into())
    }
}

enum Source {
    Fixed(Original),
    DescentOnAnySeed { class: String, rank: u32, cache: DescentCache },
}

impl Source {
    fn content(&self) -> Option<&Arc<Content>> {
        match self {
            Self::Fixed(original) => Some(&original.campaign.content),
            Self::DescentOnAnySeed { .. } => None,
        }
    }

    fn class_and_rank(&self) -> Option<(&str, u32)> {
        match self {
            Self::Fixed(original) => original.campaign.content.about.descent.as_ref().map(class_and_rank),
            Self::DescentOnAnySeed { class, rank, .. } => Some((class, *rank)),
        }
    }

    /// What a game on `seed` must have been played on; or else why no such game will do.
    fn original(&self, seed: u64, claimed: Option<&Descent>) -> Result<Original, String> {
        if let Some((class, rank)) = self.class_and_rank()
            && claimed.map(class_and_rank) != Some((class, rank))
        {
            return Err(format!("it is not a {}", descent_in_words(class, rank)));
        }
        match self {
            Self::Fixed(original) => Ok(original.clone()),
            Self::DescentOnAnySeed { class, rank, cache } => match cache.get(seed, class, *rank) {
                Some(loaded) => Ok(Loaded::clone(&loaded).into()),
                None => Err(format!("seed {seed} gives no Descent")),
            },
        }
    }
}

pub struct Task {
    source: Arc<Source>,
    pub seed: Option<u64>,
    /// It is a puzzle or a Descent, so any of its files may differ between releases.
    pub is_built_in: bool,
    pub is_pinned: bool,
    /// For logs of edition 1.
    pub data: Registry,
    /// `None` for a dungeon of edition 2, whose logs are replayed.
    pub stock: Option<Stock>,
    pub library: Library,
}

impl Task {
    pub fn new(dungeon: Dungeon, seed: Option<u64>) -> Result<Self, Vec<Diagnostic>> {
        let is_pinned = matches!(dungeon, Dungeon::Pinned(_));
        let is_built_in = match &dungeon {
            Dungeon::Campaign(_) => false,
            Dungeon::Puzzle(_) | Dungeon::Descent { .. } => true,
            Dungeon::Pinned(run) => run.journal.header.is_built_in(&run.content),
        };
        let source = Arc::new(source_of(dungeon, seed)?);
        let (data, stock) = match source.content() {
            Some(content) if !content.data.edition.log_holds_commands => {
                (content.data.clone(), Some(Stock::of(content.clone(), seed)))
            }
            _ => (Content::load(&builtin::campaign())?.data, None),
        };
        let library = library_of(source.clone(), seed);
        Ok(Self { source, seed, is_built_in, is_pinned, data, stock, library })
    }

    /// The size of its dungeon's files, if it has a fixed one.
    pub fn text_bytes(&self) -> usize {
        match &*self.source {
            Source::Fixed(original) => original.bundle.text_bytes(),
            Source::DescentOnAnySeed { .. } => 0,
        }
    }

    pub fn allows_undo(&self) -> bool {
        self.source.content().is_some_and(|content| content.about.undo)
    }

    /// "The Brittle Deep, seed 7"
    pub fn in_words(&self) -> String {
        let name = match self.source.class_and_rank() {
            Some((class, rank)) => descent_in_words(class, rank),
            None => self.source.content().map(|content| content.name.clone()).unwrap_or_default(),
        };
        match self.seed {
            Some(seed) => format!("{name}, seed {seed}"),
            None => format!("{name}, any seed"),
        }
    }

    /// What a game on `seed` must have been played on; or else why no such game will do.
    pub fn original(&self, seed: u64, claimed: Option<&Descent>) -> Result<Original, String> {
        match self.seed {
            Some(own) if own != seed => {
                Err(format!("it was played on seed {seed}, and the assignment has seed {own}"))
            }
            _ => self.source.original(seed, claimed),
        }
    }
}

fn source_of(dungeon: Dungeon, seed: Option<u64>) -> Result<Source, Vec<Diagnostic>> {
    let original = match dungeon {
        Dungeon::Campaign(loaded) | Dungeon::Puzzle(loaded) => Original::from(*loaded),
        Dungeon::Pinned(run) => {
            let has_short_digest = run.journal.header.has_short_digest();
            let mut original = Original::new(run.journal.header.content, run.content);
            original.campaign.has_short_digest = has_short_digest;
            original
        }
        Dungeon::Descent { class, rank } => {
            let Some(seed) = seed else {
                let cache = DescentCache::new(DescentMods::default(), &System);
                return Ok(Source::DescentOnAnySeed { class, rank, cache });
            };
            let proven = descent::generate(&Order { seed, class, rank }, &Mods::default(), &System)?;
            Loaded::from_bundle(proven.bundle)?.into()
        }
    };
    Ok(Source::Fixed(original))
}

/// A log that may be of the assignment is replayed on the assignment's content, and any other on what it carries.
fn library_of(source: Arc<Source>, seed: Option<u64>) -> Library {
    let assigned = move |began: &Began| {
        let campaign = source.original(began.seed, began.descent.as_ref()).ok()?.campaign;
        let is_namesake = campaign.content.name == began.name && seed.is_none_or(|seed| seed == began.seed);
        let is_same_edition = campaign.content.data.edition.number() == began.edition;
        (campaign.has_own_files_of(began) || is_namesake && is_same_edition).then_some(campaign)
    };
    Library { assigned: Some(Arc::new(assigned)), ..Library::default() }
}

fn class_and_rank(descent: &Descent) -> (&str, u32) {
    (&descent.class, descent.rank)
}

pub fn descent_in_words(class: &str, rank: u32) -> String {
    format!("Descent of the {class} at rank {rank}")
}
