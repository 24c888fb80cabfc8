//! A patch's recipes and bonuses in words, for foraging and mixing alike.

use super::details;
use super::text::{first_that_fits, padded, width_of};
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
        || RecipeBook::covers(view.content) && view.env.book.knows(recipe, &view.content.data)
}

/// "o 7x Eggs"
pub fn portion(kind: ItemId, count: u32, data: &Registry) -> [Span<'static>; 2] {
    let (def, text) = (&data[kind], format!("{count}x {}", data[kind].name));
    [strong(format!("{} ", def.icon), def.hue), if count > 0 { plain(text) } else { faint(text) }]
}

/// Each ingredient with its digit, the number that `count` gives and its description, in columns.
pub fn basket(patch: &PatchDef, count: impl Fn(usize, ItemId) -> u32, data: &Registry) -> Vec<Line<'static>> {
    let row = |(index, &(kind, _)): (usize, &(ItemId, u32))| {
        let digit = strong(format!("{}  ", index + 1), Hue::Yellow);
        [digit].into_iter().chain(portion(kind, count(index, kind), data)).collect::<Line>()
    };
    let rows: Vec<_> = patch.grows.iter().enumerate().map(row).collect();
    let widest = rows.iter().map(width_of).max().unwrap_or(0);
    let describe = |(row, &(kind, _)): (Line<'static>, &(ItemId, u32))| match data[kind].description.as_str()
    {
        "" => row,
        text => {
            let gap = " ".repeat((widest + 1 - width_of(&row)).into());
            row + tint(format!("{gap}{text}"), Hue::Cyan)
        }
    };
    rows.into_iter().zip(&patch.grows).map(describe).collect()
}

pub fn powers(potion: ItemId, data: &Registry) -> String {
    details::powers(Item::stack(potion, 1), data)
}

/// A known potion with its recipe, or else its riddle.
pub fn clue(recipe: RecipeId, view: View) -> Line<'static> {
    let (data, def) = (&view.content.data, &view.content.data[recipe]);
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
    let unknown = patch.recipes.iter().filter(|&&recipe| !is_known(recipe, view));
    let widest = unknown.map(|&recipe| width_of(&clue(recipe, view))).max().unwrap_or(0);
    let row = |recipe: RecipeId, (has_name, has_effect): (bool, bool)| {
        let (id, mut line) = (data[recipe].potion, clue(recipe, view));
        let (name, hue) = (&data[id].name, data[id].hue);
        if shows_effects {
            let names = [format!("{} ", padded(name, 15)), format!("{name} "), String::new()];
            let named = |name| strong(format!("{} {name}", data[id].icon), hue) + plain(powers(id, data));
            return first_that_fits(names.map(named), width);
        } else if has_name && has_rivals(patch) && !is_known(recipe, view) {
            let gap = " ".repeat((widest + 1 - width_of(&line)).into());
            line.push_span(tint(format!("{gap}{name}"), hue));
            line.extend(has_effect.then(|| faint(format!(": {}", powers(id, data)))));
        }
        line
    };
    let all = |wording| patch.recipes.iter().map(|&recipe| row(recipe, wording)).collect::<Vec<_>>();
    let mut fuller = [(true, true), (true, false)].into_iter().map(all);
    fuller.find(|rows| rows.iter().all(|row| width_of(row) <= width)).unwrap_or_else(|| all((false, false)))
}

/// Whether its bonuses exclude one another.
pub fn has_rivals(patch: &PatchDef) -> bool {
    patch.bonuses.len() > 1
}

/// "1+2 Bear's Blood", by the places of its recipes on the shelf, and what it does or what has become of it.
pub fn rival(bonus: &Bonus, patch: &PatchDef, view: View) -> (Line<'static>, Span<'static>) {
    let (data, brewed) = (&view.content.data, &view.state.brewed);
    let places = (1..).zip(&patch.recipes).filter(|(_, recipe)| bonus.recipes.contains(recipe));
    let places = places.map(|(place, _)| place.to_string()).collect::<Vec<_>>().join("+");
    let is_whole_after = |count: usize| {
        patch.bonuses.iter().find(|bonus| bonus.recipes.iter().all(|recipe| brewed[..count].contains(recipe)))
    };
    let (def, powers) = (&data[bonus.potion], powers(bonus.potion, data));
    let heading = plain(format!("{places} ")) + strong(def.name.clone(), def.hue);
    match (1..=brewed.len()).find_map(is_whole_after) {
        None => (heading, plain(powers)),
        Some(earned) if std::ptr::eq(earned, bonus) => {
            (heading, tint(format!("Earned. {powers}"), Hue::Lime))
        }
        Some(_) => (faint(format!("{places} {}", def.name)).into(), faint("Ruled out.")),
    }
}
