//! Finding the content that a log was played on.

use crate::log::began::Began;
use crate::log::packed::Carried;
use crate::playback::Recording;
use engine::content::bundle::Bundle;
use engine::content::campaign::Content;
use engine::content::loaded::Loaded;
use engine::content::manifest::name_in;
use std::sync::Arc;

/// How most of the audit's cures end.
pub const GIVE_THE_RUN: &str = "lay its run.brittle beside it, or pass that run with --mod";

/// Content that a log may have been played on.
#[derive(Clone, Debug)]
pub struct Campaign {
    pub bundle: Arc<Bundle>,
    pub content: Arc<Content>,
    /// Otherwise it is called after its file or folder, which may have been renamed.
    pub names_itself: bool,
    /// It is from a run that was begun before 0.2.0, so it has the built-in data that such logs were played on.
    pub has_short_digest: bool,
}

impl Campaign {
    pub fn new(bundle: Bundle, content: Arc<Content>) -> Self {
        let names_itself = bundle.manifest.as_ref().and_then(name_in).is_some();
        Self { bundle: bundle.into(), content, names_itself, has_short_digest: false }
    }

    pub fn of_run(Recording { journal, content }: &Recording) -> Self {
        let has_short_digest = journal.header.has_short_digest();
        Self { has_short_digest, ..Self::new(journal.header.content.clone(), content.clone()) }
    }

    /// Whether the log names these levels and mods, whatever the built-in data.
    pub fn has_own_files_of(&self, began: &Began) -> bool {
        self.content.digest.own == began.digest.own && self.content.data.edition.number() == began.edition
    }

    /// Whether the log names all of this content, so that any line that it does not give is wrong.
    pub fn is_content_of(&self, began: &Began) -> bool {
        let has_same_data =
            if began.digest.is_short() { self.has_short_digest } else { began.digest == self.content.digest };
        self.has_own_files_of(began) && has_same_data
    }

    /// In words. The springs come first, since they are what makes a Descent tight.
    fn difference_from(&self, own: &Self) -> Option<String> {
        if let Some(played) = &self.content.about.descent
            && let Some(made) = &own.content.about.descent
            && played.tuning != made.tuning
        {
            return Some(format!(
                "its springs are tuned to {:?} sips, and not {:?}",
                played.tuning, made.tuning
            ));
        }
        self.bundle.difference_from(&own.bundle)
    }
}

impl From<Loaded> for Campaign {
    fn from(loaded: Loaded) -> Self {
        Self::new(loaded.bundle, loaded.content.into())
    }
}

/// Gives content for a game on demand, since making or reading it may be slow.
pub type Finder = Arc<dyn Fn(&Began) -> Option<Campaign> + Send + Sync>;

/// All that logs may have been played on, besides what they carry.
#[derive(Clone, Default)]
pub struct Library {
    /// What the game had to be played on. It is tried on that, whatever its digest.
    pub assigned: Option<Finder>,
    /// This release's own puzzle or Descent for the game's name and seed.
    pub this_release: Option<Finder>,
    pub campaigns: Vec<Campaign>,
    /// Asked in turn, until one has the content.
    pub others: Vec<Finder>,
}

pub struct Found {
    pub campaign: Campaign,
    /// Whether it is this release's own. `None` for an author's campaign, and where nobody asked.
    pub is_own: Option<bool>,
    /// How it differs from this release's own.
    pub difference: Option<String>,
}

impl Library {
    /// The error says what is missing, and the cure.
    pub fn find(&self, began: &Began, carried: Carried) -> Result<Found, String> {
        if let Some(campaign) = self.assigned.as_ref().and_then(|find| find(began)) {
            return Ok(Found { campaign, is_own: None, difference: None });
        }
        let own = self.this_release.as_ref().and_then(|find| find(began));
        let has_block = !matches!(carried, Carried::Nothing);
        let is_built_in = has_block || own.is_some() || began.descent.is_some();

        // A checksum can be forged, so what the log carries comes after what is known to be true.
        let mut candidates = Vec::from_iter(own.clone());
        candidates.extend_from_slice(&self.campaigns);
        if let Carried::Content(loaded) = carried {
            candidates.push(Campaign::from(*loaded));
        }
        for find in &self.others {
            if !candidates.iter().any(|it| it.is_content_of(began)) {
                candidates.extend(find(began));
            }
        }

        let exact = candidates.iter().find(|it| it.is_content_of(began));
        let but_for_data = candidates.iter().find(|it| it.has_own_files_of(began));
        let campaign = match (exact, but_for_data) {
            (Some(campaign), _) => campaign.clone(),
            (None, Some(campaign)) if began.digest.is_short() => campaign.clone(),
            _ if has_block => {
                return Err(format!(
                    "the content that it names, but what it carries is damaged or other: {GIVE_THE_RUN}"
                ));
            }
            (None, Some(_)) => {
                return Err(format!(
                    "the built-in data of the release that it was played in: {GIVE_THE_RUN}"
                ));
            }
            (None, None) if is_built_in => {
                return Err(format!(
                    "its content, which it does not carry, and which is another release's or changed: {GIVE_THE_RUN}"
                ));
            }
            (None, None) => {
                let given = if self.campaigns.is_empty() { "" } else { "; what was given has other content" };
                return Err(format!(
                    "the campaign or level that was played, and its mods, or else its run.brittle: pass each with --mod{given}"
                ));
            }
        };
        let mut is_own = None;
        if is_built_in && self.this_release.is_some() {
            is_own = Some(own.as_ref().is_some_and(|own| own.content.digest == campaign.content.digest));
        }
        let difference = own.filter(|_| is_own == Some(false)).and_then(|own| campaign.difference_from(&own));
        Ok(Found { campaign, is_own, difference })
    }
}
