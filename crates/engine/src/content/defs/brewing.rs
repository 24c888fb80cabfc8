//! Recipes, and the patches of wilderness that supply them.

use super::item::{ItemDef, ItemKind};
use super::lexicon::{ItemId, Lexicon, RecipeId};
use super::look::{Hue, read_glyph, read_hue};
use super::rules::Rules;
use crate::content::toml::{Node, Site};
use std::collections::BTreeMap;

/// One for each digit key.
pub const MOST_INGREDIENTS: usize = 9;
/// What the shelf can show on the smallest screen.
pub const MOST_RECIPES: usize = 6;
const MOST_BONUSES: usize = 3;

#[derive(Clone, Debug)]
pub struct RecipeDef {
    pub id: String,
    pub potion: ItemId,
    /// Each ingredient with its count, in id order.
    pub ingredients: Vec<(ItemId, u32)>,
    pub riddle: String,
}

#[derive(Clone, Debug)]
pub struct PatchDef {
    pub name: String,
    pub hue: Hue,
    pub seconds: u32,
    pub width: u32,
    pub height: u32,
    /// The share of the ground that is blocked, in percent.
    pub obstacles: u32,
    pub obstacle: char,
    /// Each ingredient with the number that grows here, in id order.
    pub grows: Vec<(ItemId, u32)>,
    pub recipes: Vec<RecipeId>,
    /// Only the first whose recipes are all brewed is earned.
    pub bonuses: Vec<Bonus>,
}

#[derive(Clone, Debug)]
pub struct Bonus {
    pub potion: ItemId,
    pub recipes: Vec<RecipeId>,
}

/// What recipes and patches refer to.
pub struct BrewingReader<'r> {
    pub lexicon: &'r Lexicon,
    pub items: &'r [ItemDef],
    pub rules: &'r Rules,
}

impl BrewingReader<'_> {
    fn item(&self, word: &str, site: Site, kind: ItemKind) -> Option<ItemId> {
        let id = self.lexicon.items.resolve_word(word, site)?;
        if self.items[id.0 as usize].kind != kind {
            let kind = format!("{kind:?}").to_lowercase();
            site.reject(|| format!("`{word}` is no {kind}; name an item with kind = \"{kind}\""));
        }
        Some(id)
    }

    fn potion(&self, node: &Node) -> Option<ItemId> {
        let potion = self.item(node.text()?, node.site, ItemKind::Consumable)?;
        if self.items[potion.0 as usize].is_ability {
            node.site.error("an ability cannot be brewed; name an item with kind = \"consumable\"");
        }
        Some(potion)
    }

    fn counts(&self, table: Option<&Node>, most: u32) -> Vec<(ItemId, u32)> {
        let count = |(id, node): (&str, &Node)| {
            Some((self.item(id, node.key_site, ItemKind::Ingredient)?, node.number(1..=most)))
        };
        let Some(table) = table else { return Vec::new() };
        let mut counts: Vec<_> = table.entries().filter_map(count).collect();
        counts.sort();
        if counts.windows(2).any(|pair| pair[0].0 == pair[1].0) {
            table.site.error("an ingredient is named twice; keep one of them");
        }
        counts
    }

    /// `mixes` holds the id of each recipe read so far, by its ingredients.
    pub fn recipe(
        &self,
        id: &str,
        node: &Node,
        mixes: &mut BTreeMap<Vec<(ItemId, u32)>, String>,
    ) -> RecipeDef {
        let mut fields = node.fields();
        let potion = fields.need("potion").and_then(|node| self.potion(node)).unwrap_or_default();
        let table = fields.need("ingredients");
        let ingredients = table.and_then(|table| self.ingredients(table));
        if let (Some(table), Some(ingredients)) = (table, &ingredients)
            && let Some(twin) = mixes.insert(ingredients.clone(), id.into())
        {
            table.site.error(&format!("`{id}` and `{twin}` have the same ingredients; change one of them"));
        }
        let ingredients = ingredients.unwrap_or_default();
        RecipeDef { id: id.into(), potion, ingredients, riddle: fields.prose("riddle") }
    }

    /// `None` after an error.
    fn ingredients(&self, table: &Node) -> Option<Vec<(ItemId, u32)>> {
        let room = self.rules.cauldron;
        let (ingredients, is_valid) = table.site.checked(|| self.counts(Some(table), room));
        if !is_valid {
            return None;
        }
        if !(1..=room).contains(&ingredients.iter().map(|(_, count)| count).sum()) {
            table.site.error(&format!("the cauldron takes from 1 to {room} ingredients; change the counts"));
            return None;
        }
        Some(ingredients)
    }

    pub fn patch(&self, node: &Node, recipes: &[RecipeDef]) -> PatchDef {
        let (patch, is_valid) = node.site.checked(|| self.read_patch(node));
        if is_valid {
            self.check_supply(&patch, recipes, node);
        }
        patch
    }

    fn read_patch(&self, node: &Node) -> PatchDef {
        let mut fields = node.fields();
        let grows = fields.need("grows");
        let listed = fields.need("recipes").map_or(&[][..], Node::list);
        let mut patch = PatchDef {
            name: fields.name(),
            hue: read_hue(&mut fields).unwrap_or(Hue::Green),
            seconds: fields.number("seconds", 1..=600),
            width: fields.number("width", 10..=200),
            height: fields.number("height", 5..=200),
            obstacles: fields.optional("obstacles", 0..=35).unwrap_or(0),
            obstacle: fields.get("obstacle").and_then(read_glyph).unwrap_or('#'),
            grows: self.counts(grows, 200),
            recipes: listed.iter().filter_map(|node| self.lexicon.recipes.resolve(node)).collect(),
            bonuses: Vec::new(),
        };
        let bonuses = self.lexicon.edition.get(&mut fields, "bonuses").map_or(&[][..], Node::list);
        if let Some(excess) = bonuses.get(MOST_BONUSES) {
            excess.site.error(&format!("too many bonuses; a patch has at most {MOST_BONUSES}"));
        }
        patch.bonuses = bonuses.iter().filter_map(|node| self.bonus(node, &patch.recipes)).collect();
        if let Some(potion) = fields.get("bonus").and_then(|node| self.potion(node)) {
            patch.bonuses.push(Bonus { potion, recipes: patch.recipes.clone() });
        }
        if patch.grows.len() > MOST_INGREDIENTS || patch.recipes.len() > MOST_RECIPES {
            let limits = format!("{MOST_INGREDIENTS} ingredients and {MOST_RECIPES} recipes");
            node.key_site.error(&format!("the patch is too rich; keep it to {limits}"));
            patch.recipes.truncate(MOST_RECIPES);
        }
        if (1..patch.recipes.len()).any(|at| patch.recipes[..at].contains(&patch.recipes[at])) {
            node.key_site.error("a recipe is listed twice; keep one of them");
        }
        patch
    }

    fn bonus(&self, node: &Node, shelf: &[RecipeId]) -> Option<Bonus> {
        let mut fields = node.fields();
        let recipe = |node: &Node| {
            let recipe = self.lexicon.recipes.resolve(node)?;
            if !shelf.contains(&recipe) {
                node.site.error("this recipe is not one of the patch's; add it to the patch's `recipes`");
            }
            Some(recipe)
        };
        let recipes = fields.need("recipes").map_or(&[][..], Node::list).iter().filter_map(recipe).collect();
        Some(Bonus { potion: self.potion(fields.need("potion")?)?, recipes })
    }

    fn check_supply(&self, patch: &PatchDef, recipes: &[RecipeDef], node: &Node) {
        let site = |key| node.peek(key).map_or(node.key_site, |field| field.site);
        let needs = patch.needs(recipes);
        for &(item, needed) in &needs {
            let grown = patch.grows.iter().find(|(kind, _)| *kind == item).map_or(0, |&(_, count)| count);
            if grown < needed {
                let id = &self.items[item.0 as usize].id;
                site("grows").error(&format!(
                    "the patch cannot supply its recipes, which need {needed} `{id}` where {grown} grow; raise it in `grows`"
                ));
            }
        }
        let total = |counts: &[(ItemId, u32)]| counts.iter().map(|(_, count)| count).sum::<u32>();
        let needed = total(&needs);
        let steps = patch.seconds * self.rules.turns_per_second;
        if needed > steps {
            site("seconds").error(&format!(
                "the patch cannot supply its recipes: {steps} steps cannot gather {needed} ingredients; give more `seconds`"
            ));
        }
        if total(&patch.grows) * 3 > (patch.width - 2) * (patch.height - 2) {
            site("grows").error("more grows here than a third of the ground can hold; enlarge the patch");
        }
    }
}

impl PatchDef {
    /// What it takes to brew each of the patch's recipes once.
    pub fn needs(&self, recipes: &[RecipeDef]) -> Vec<(ItemId, u32)> {
        let mut needs = BTreeMap::new();
        for &(item, count) in self.recipes.iter().flat_map(|id| &recipes[id.0 as usize].ingredients) {
            *needs.entry(item).or_default() += count;
        }
        needs.into_iter().collect()
    }
}
