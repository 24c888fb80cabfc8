//! A patch's recipes and bonuses in words, for foraging and mixing alike.

use super::details;
use super::text::{first_that_fits, padded, prefixed, width_of};
use crate::presenter::View;
use crate::recipe_book::RecipeBook;
use crate::style::{faint, plain, strong, tint};
use engine::content::defs::brewing::{Bonus, PatchDef};
use engine::content::defs::lexicon::{ItemId, RecipeId};
use engine::content::defs::look::Hue;
use engine::content::registry::Registry;
use engine::game::item::Item;
use ratatui::text::{Line, Span};

/// From this run, or from the recipe book.
pub fn is_known(recipe: RecipeId, view: View) -> bool {
    view.state.brewed.contains(&recipe)
        || (RecipeBook::covers(view.content) && view.env.book.knows(recipe, &view.content.data))
}

/// "o 7x Eggs"
pub fn portion(kind: ItemId, count: u32, data: &Registry) -> [Span<'static>; 2] {
    let def = &data[kind];
    let text = format!("{count}x {}", def.name);
    [strong(format!("{} ", def.icon), def.hue), if count > 0 { plain(text) } else { faint(text) }]
}

/// Each ingredient with its digit, the number that `count` gives and its description, in columns.
pub fn basket(patch: &PatchDef, count: impl Fn(usize, ItemId) -> u32, data: &Registry) -> Vec<Line<'static>> {
    let mut rows = Vec::new();
    for (index, &(kind, _)) in patch.grows.iter().enumerate() {
        let digit = strong(format!("{}  ", index + 1), Hue::Yellow);
        rows.push(prefixed(digit, portion(kind, count(index, kind), data)));
    }
    let widest = rows.iter().map(width_of).max().unwrap_or(0);
    for (row, &(kind, _)) in rows.iter_mut().zip(&patch.grows) {
        let description = &data[kind].description;
        if !description.is_empty() {
            let gap = " ".repeat((widest + 1 - width_of(row)).into());
            row.push_span(tint(format!("{gap}{description}"), Hue::Cyan));
        }
    }
    rows
}

pub fn powers(potion: ItemId, data: &Registry) -> String {
    details::powers(Item::stack(potion, 1), data)
}

/// A known potion with its recipe, or else its riddle.
pub fn clue(recipe: RecipeId, view: View) -> Line<'static> {
    let data = &view.content.data;
    let def = &data[recipe];
    let potion = &data[def.potion];
    if !is_known(recipe, view) {
        let count: u32 = def.ingredients.iter().map(|(_, count)| count).sum();
        let riddle =
            if def.riddle.is_empty() { format!("An unknown mix of {count}.") } else { def.riddle.clone() };
        return Line::from(vec![strong("? ", potion.hue), plain(riddle)]);
    }
    let parts: Vec<_> =
        def.ingredients.iter().map(|&(kind, count)| format!("{count}x {}", data[kind].name)).collect();
    Line::from(vec![
        strong(format!("{} {}", potion.icon, potion.name), potion.hue),
        plain(format!(" = {}", parts.join(" + "))),
    ])
}

/// One row for each recipe: its clue, or with `shows_effects` what its potion does. Where a shelf has to be
/// chosen from, a riddle has as much of its potion beside it as fits.
pub fn rows(patch: &PatchDef, shows_effects: bool, width: u16, view: View) -> Vec<Line<'static>> {
    let data = &view.content.data;
    if shows_effects {
        return patch.recipes.iter().map(|&recipe| effect_row(data[recipe].potion, width, data)).collect();
    }
    if has_exclusive_bonuses(patch) {
        for with_effects in [true, false] {
            let rows = clues_with_potions(patch, with_effects, view);
            if rows.iter().all(|row| width_of(row) <= width) {
                return rows;
            }
        }
    }
    patch.recipes.iter().map(|&recipe| clue(recipe, view)).collect()
}

fn effect_row(potion: ItemId, width: u16, data: &Registry) -> Line<'static> {
    let def = &data[potion];
    let names = [format!("{} ", padded(&def.name, 15)), format!("{} ", def.name), String::new()];
    let row = |name| strong(format!("{} {name}", def.icon), def.hue) + plain(powers(potion, data));
    first_that_fits(names.map(row), width)
}

/// The clues, with the names of the riddles' potions in a column beside them.
fn clues_with_potions(patch: &PatchDef, with_effects: bool, view: View) -> Vec<Line<'static>> {
    let data = &view.content.data;
    let unknown = patch.recipes.iter().filter(|&&recipe| !is_known(recipe, view));
    let widest = unknown.map(|&recipe| width_of(&clue(recipe, view))).max().unwrap_or(0);
    let mut rows = Vec::new();
    for &recipe in &patch.recipes {
        let mut row = clue(recipe, view);
        if !is_known(recipe, view) {
            let potion = data[recipe].potion;
            let gap = " ".repeat((widest + 1 - width_of(&row)).into());
            row.push_span(tint(format!("{gap}{}", data[potion].name), data[potion].hue));
            if with_effects {
                row.push_span(faint(format!(": {}", powers(potion, data))));
            }
        }
        rows.push(row);
    }
    rows
}

/// Whether its bonuses exclude one another.
pub fn has_exclusive_bonuses(patch: &PatchDef) -> bool {
    patch.bonuses.len() > 1
}

/// "1+2 Bear's Blood", by the places of its recipes on the shelf, and what it does or what has become of it.
pub fn exclusive_bonus(bonus: &Bonus, patch: &PatchDef, view: View) -> (Line<'static>, Span<'static>) {
    let data = &view.content.data;
    let brewed = &view.state.brewed;
    let places = (1..).zip(&patch.recipes).filter(|(_, recipe)| bonus.recipes.contains(recipe));
    let places = places.map(|(place, _)| place.to_string()).collect::<Vec<_>>().join("+");
    let earned_after = |count: usize| {
        patch.bonuses.iter().find(|bonus| bonus.recipes.iter().all(|recipe| brewed[..count].contains(recipe)))
    };
    let def = &data[bonus.potion];
    let powers = powers(bonus.potion, data);
    let heading = plain(format!("{places} ")) + strong(def.name.clone(), def.hue);
    match (1..=brewed.len()).find_map(earned_after) {
        None => (heading, plain(powers)),
        Some(earned) if std::ptr::eq(earned, bonus) => {
            (heading, tint(format!("Earned. {powers}"), Hue::Lime))
        }
        Some(_) => (faint(format!("{places} {}", def.name)).into(), faint("Ruled out.")),
    }
}
