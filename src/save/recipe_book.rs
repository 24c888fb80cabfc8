//! The recipes that the player has discovered in any run. It is knowledge only: no rule reads it.

use super::sink::Sink;
use crate::base::text::decode;
use crate::content::campaign::Content;
use crate::content::defs::lexicon::RecipeId;
use crate::content::registry::Registry;
use std::collections::BTreeSet;
use std::io;
use std::path::PathBuf;

#[derive(Debug)]
pub struct RecipeBook {
    path: PathBuf,
    pages: BTreeSet<String>,
    ends_mid_line: bool,
}

impl RecipeBook {
    pub fn open(path: PathBuf) -> Self {
        let text = decode(&std::fs::read(&path).unwrap_or_default());
        let ends_mid_line = !text.is_empty() && !text.ends_with('\n');
        Self { path, pages: text.lines().map(|line| line.trim().into()).collect(), ends_mid_line }
    }

    /// A Descent draws its recipes from its seed, so each run has to solve its own riddles.
    pub fn covers(content: &Content) -> bool {
        content.about.descent.is_none()
    }

    /// A page names the ingredients too, so that a recipe which a mod has changed is a riddle again.
    fn page(recipe: RecipeId, data: &Registry) -> String {
        let recipe = &data[recipe];
        let parts: Vec<_> =
            recipe.ingredients.iter().map(|&(kind, count)| format!("{count} {}", data[kind].id)).collect();
        format!("{}: {}", recipe.id, parts.join(", "))
    }

    pub fn knows(&self, recipe: RecipeId, data: &Registry) -> bool {
        self.pages.contains(&Self::page(recipe, data))
    }

    /// Appends, so that two games running at once do not undo each other's discoveries.
    pub fn learn(&mut self, recipe: RecipeId, data: &Registry) -> io::Result<()> {
        let page = Self::page(recipe, data);
        if !self.pages.insert(page.clone()) {
            return Ok(());
        }
        let before = if std::mem::take(&mut self.ends_mid_line) { "\n" } else { "" };
        Sink::new(self.path.clone()).append(format!("{before}{page}\n"))
    }
}
