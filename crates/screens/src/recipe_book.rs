//! The recipes that the player has discovered in any run. It is knowledge only: no rule reads it.

use crate::host::Host;
use engine::content::campaign::Content;
use engine::content::defs::lexicon::RecipeId;
use engine::content::registry::Registry;
use std::collections::BTreeSet;
use std::io;

#[derive(Debug)]
pub struct RecipeBook {
    pages: BTreeSet<String>,
    ends_mid_line: bool,
}

impl RecipeBook {
    pub fn open(host: &dyn Host) -> Self {
        let text = host.read_recipe_book();
        let ends_mid_line = !text.is_empty() && !text.ends_with('\n');
        Self { pages: text.lines().map(|line| line.trim().into()).collect(), ends_mid_line }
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
    pub fn learn(&mut self, recipe: RecipeId, data: &Registry, host: &dyn Host) -> io::Result<()> {
        let page = Self::page(recipe, data);
        if !self.pages.insert(page.clone()) {
            return Ok(());
        }
        let before = if std::mem::take(&mut self.ends_mid_line) { "\n" } else { "" };
        host.append_to_recipe_book(&format!("{before}{page}\n"))
    }
}
