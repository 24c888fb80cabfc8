//! Finding the content that a log was played on: among what was given, among the puzzles, or by building a Descent again.

use super::findings::Stop;
use crate::log::began::Began;
use engine::content::campaign::Content;
use engine::content::ladder::{classes, ranks};
use engine::content::manifest::Descent;
use engine::content::puzzles;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Campaign {
    pub content: Arc<Content>,
    /// Otherwise it is called after its file or folder, which may have been renamed.
    pub names_itself: bool,
}

/// Builds a Descent again from its seed and its description.
pub type Rebuild = Arc<dyn Fn(u64, &Descent) -> Option<Content> + Send + Sync>;

/// All that logs may have been played on.
#[derive(Clone, Default)]
pub struct Library {
    pub campaigns: Vec<Campaign>,
    /// One for each set of mods that a Descent may have had. The last is for none.
    pub descents: Vec<Rebuild>,
}

impl Library {
    pub fn find(&self, began: &Began) -> Result<Campaign, Stop> {
        if let Some(campaign) = self.campaigns.iter().find(|it| fits(&it.content, began)) {
            return Ok(campaign.clone());
        } else if let Some(puzzle) = puzzles::find(began.name, began.digest) {
            return Ok(Campaign { content: puzzle.content().clone(), names_itself: true });
        } else if let Some(descent) = &began.descent {
            return self
                .rebuild(began, descent)
                .map(|it| Campaign { content: it.into(), names_itself: true });
        }
        let given = if self.campaigns.is_empty() { "" } else { "; what was given has other content" };
        Err(Stop::Unsure(format!(
            "the campaign or level that was played, and its mods: pass each with --mod{given}"
        )))
    }

    fn rebuild(
        &self,
        began: &Began,
        descent @ Descent { class, rank, .. }: &Descent,
    ) -> Result<Content, Stop> {
        let classes: Vec<_> = classes().iter().map(|class| class.id.as_str()).collect();
        if !classes.contains(&class.as_str()) {
            return Err(Stop::Wrong(format!("one of Descent's classes: {}", classes.join(", "))));
        } else if *rank as usize >= ranks().len() {
            return Err(Stop::Wrong(format!("a rank from 0 to {}", ranks().len() - 1)));
        }
        // Either may be honest: a generated folder can be played on another seed, and a mod may be missing.
        let mut expected = String::new();
        for rebuild in &self.descents {
            expected = match rebuild(began.seed, descent) {
                Some(content) if fits(&content, began) => return Ok(content),
                Some(content) => format!("content {:08x}, which these values give", content.digest),
                None => "a draft and a tuning that this seed can have".into(),
            };
        }
        Err(Stop::Unsure(format!(
            "{expected}; if the game had mods or a generated folder, pass each with --mod"
        )))
    }
}

fn fits(content: &Content, began: &Began) -> bool {
    (content.digest, content.data.edition.number()) == (began.digest, began.edition)
}
