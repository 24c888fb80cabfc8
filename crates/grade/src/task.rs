//! What the students were asked to play.

use super::levels::Stock;
use dungeons::descent::{self, Mods, Order};
use engine::base::diagnostic::Diagnostic;
use engine::content::builtin;
use engine::content::bundle::Bundle;
use engine::content::campaign::Content;
use engine::content::loaded::Loaded;
use engine::content::manifest::Descent;
use engine::content::registry::Registry;
use records::log::audit::{Campaign, Library};
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use store::system::System;

pub enum Dungeon {
    Fixed(Box<Loaded>),
    Descent { class: String, rank: u32 },
}

/// A dungeon as it was handed out.
#[derive(Clone)]
pub struct Original {
    pub bundle: Arc<Bundle>,
    pub content: Arc<Content>,
}

impl From<Loaded> for Original {
    fn from(loaded: Loaded) -> Self {
        Self { bundle: loaded.bundle.into(), content: loaded.content.into() }
    }
}

enum Source {
    Fixed(Original),
    /// A Descent on any seed. Only a search tells a seed's draft and tuning, so those are remembered.
    AnyDescent {
        class: String,
        rank: u32,
        known: Mutex<BTreeMap<u64, Descent>>,
    },
}

pub struct Task {
    source: Source,
    pub seed: Option<u64>,
    /// For logs of edition 1.
    pub data: Registry,
    /// `None` for a dungeon of edition 2, whose logs are replayed.
    pub stock: Option<Stock>,
    pub library: Library,
}

impl Task {
    pub fn new(dungeon: Dungeon, seed: Option<u64>) -> Result<Self, Vec<Diagnostic>> {
        let source = match (dungeon, seed) {
            (Dungeon::Fixed(loaded), _) => Source::Fixed((*loaded).into()),
            (Dungeon::Descent { class, rank }, Some(seed)) => {
                let proven = descent::generate(&Order { seed, class, rank }, &Mods::default(), &System)?;
                Source::Fixed(Loaded::from_bundle(proven.bundle)?.into())
            }
            (Dungeon::Descent { class, rank }, None) => {
                Source::AnyDescent { class, rank, known: Mutex::default() }
            }
        };
        let content =
            if let Source::Fixed(original) = &source { Some(original.content.clone()) } else { None };
        let of_first_edition = content.as_ref().filter(|it| !it.data.edition.log_holds_commands);
        let stock = of_first_edition.map(|content| Stock::of(content.clone(), seed));
        let data = match of_first_edition {
            Some(content) => content.data.clone(),
            None => Content::load(&builtin::campaign())?.data,
        };
        let campaigns =
            content.into_iter().map(|content| Campaign { content, names_itself: false }).collect();
        Ok(Self { source, seed, data, stock, library: Library { campaigns, ..Library::default() } })
    }

    pub fn allows_undo(&self) -> bool {
        matches!(&self.source, Source::Fixed(original) if original.content.about.undo)
    }

    /// "The Brittle Deep, seed 7"
    pub fn in_words(&self) -> String {
        let name = match &self.source {
            Source::Fixed(Original { content, .. }) => match &content.about.descent {
                Some(Descent { class, rank, .. }) => descent_in_words(class, *rank),
                None => content.name.clone(),
            },
            Source::AnyDescent { class, rank, .. } => descent_in_words(class, *rank),
        };
        self.seed.map_or(format!("{name}, any seed"), |seed| format!("{name}, seed {seed}"))
    }

    /// What a game on `seed` must have been played on; or else why no such game will do.
    pub fn original(&self, seed: u64, claimed: Option<&Descent>) -> Result<Original, String> {
        if let Some(own) = self.seed.filter(|&own| own != seed) {
            return Err(format!("it was played on seed {seed}, and the assignment has seed {own}"));
        }
        let (class, rank, known) = match &self.source {
            Source::Fixed(original) => return Ok(original.clone()),
            Source::AnyDescent { class, rank, known } => (class, *rank, known),
        };
        if claimed.is_none_or(|it| (&it.class, it.rank) != (class, rank)) {
            return Err(format!("it is not a {}", descent_in_words(class, rank)));
        }
        let (order, mods) = (Order { seed, class: class.clone(), rank }, Mods::default());
        let bundle = match known.lock().ok().and_then(|known| known.get(&seed).cloned()) {
            Some(Descent { draft, tuning, .. }) => descent::rebuild(&order, draft, &tuning, &mods),
            None => descent::generate(&order, &mods, &System).map(|proven| proven.bundle),
        };
        let loaded =
            bundle.and_then(Loaded::from_bundle).map_err(|_| format!("seed {seed} gives no Descent"))?;
        if let (Ok(mut known), Some(descent)) = (known.lock(), &loaded.content.about.descent) {
            known.insert(seed, descent.clone());
        }
        Ok(loaded.into())
    }
}

pub fn descent_in_words(class: &str, rank: u32) -> String {
    format!("Descent of the {class} at rank {rank}")
}
