//! Finding the content that a log was played on: among what was given, among the puzzles, or by building a Descent again.

use super::findings::Stop;
use crate::base::diagnostic::{Diagnostic, Source};
use crate::content::campaign::Content;
use crate::content::manifest::Descent;
use crate::content::puzzles;
use crate::descent::{self, Mods, Order};
use crate::log::began::Began;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Campaign {
    pub content: Arc<Content>,
    /// Otherwise it is called after its file or folder, which may have been renamed.
    pub names_itself: bool,
}

/// All that logs may have been played on.
#[derive(Clone, Debug, Default)]
pub struct Library {
    pub campaigns: Vec<Campaign>,
    /// Each set of mods that a Descent may have had: those that shaped it, and the files laid over it.
    pub descent_mods: Vec<(Mods, Vec<Source>)>,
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
        Descent { class, rank, draft, tuning }: &Descent,
    ) -> Result<Content, Stop> {
        let classes: Vec<_> = descent::classes().iter().map(|class| class.id.as_str()).collect();
        if !classes.contains(&class.as_str()) {
            return Err(Stop::Wrong(format!("one of Descent's classes: {}", classes.join(", "))));
        } else if *rank as usize >= descent::ranks().len() {
            return Err(Stop::Wrong(format!("a rank from 0 to {}", descent::ranks().len() - 1)));
        }
        let order = Order { seed: began.seed, class: class.clone(), rank: *rank };
        let build = |mods: &Mods, laid_over: &[Source]| -> Result<Content, Vec<Diagnostic>> {
            let mut bundle = descent::rebuild(&order, *draft, tuning, mods)?;
            bundle.data.extend_from_slice(laid_over);
            Content::load(&bundle)
        };
        let mut modded = self.descent_mods.iter().filter_map(|(mods, laid_over)| build(mods, laid_over).ok());
        if let Some(content) = modded.find(|content| fits(content, began)) {
            return Ok(content);
        }
        // Either may be honest: a generated folder can be played on another seed, and a mod may be missing.
        let expected = match build(&Mods::default(), &[]) {
            Ok(content) if fits(&content, began) => return Ok(content),
            Ok(content) => format!("content {:08x}, which these values give", content.digest),
            Err(_) => "a draft and a tuning that this seed can have".into(),
        };
        Err(Stop::Unsure(format!(
            "{expected}; if the game had mods or a generated folder, pass each with --mod"
        )))
    }
}

fn fits(content: &Content, began: &Began) -> bool {
    (content.digest, content.data.edition.number()) == (began.digest, began.edition)
}
