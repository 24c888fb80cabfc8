//! Mixing ingredients into potions.

use super::effects::{Cause, run_hook};
use super::equipment::{Intent, receive};
use super::{Cost, Scene, aftermath};
use crate::content::campaign::Content;
use crate::content::defs::brewing::PatchDef;
use crate::content::defs::effect::Trigger;
use crate::content::defs::lexicon::{PatchId, RecipeId};
use crate::content::registry::Registry;
use crate::game::actor::Actor;
use crate::game::command::Mix;
use crate::game::event::Event;
use crate::game::item::{Item, count_of, take_from};
use crate::game::refusal::Refusal;
use crate::game::state::State;

/// The mix that makes one of a patch's recipes.
pub fn mix_for(recipe: RecipeId, patch: &PatchDef, data: &Registry) -> Mix {
    let mut mix = Mix::default();
    for (count, (kind, _)) in mix.iter_mut().zip(&patch.grows) {
        if let Some(&(_, amount)) = data[recipe].ingredients.iter().find(|(needed, _)| needed == kind) {
            *count = amount as u8;
        }
    }
    mix
}

/// The ingredients of a mix, if the cauldron can hold them and the basket has them.
pub fn measure(hero: &Actor, mix: Mix, patch: &PatchDef, data: &Registry) -> Result<Vec<Item>, Refusal> {
    let mut items = Vec::new();
    for (at, count) in mix.into_iter().map(u32::from).enumerate().filter(|&(_, count)| count > 0) {
        let &(kind, _) = patch.grows.get(at).ok_or(Refusal::NotInBasket)?;
        if count_of(&hero.basket, kind) < count {
            return Err(Refusal::NotInBasket);
        }
        items.push(Item::stack(kind, count));
    }
    match size(mix) {
        0 => Err(Refusal::EmptyCauldron),
        size if size > data.rules.cauldron => Err(Refusal::CauldronFull),
        _ => Ok(items),
    }
}

fn size(mix: Mix) -> u32 {
    mix.into_iter().map(u32::from).sum()
}

pub fn can_brew(hero: &Actor, recipe: RecipeId, patch: &PatchDef, data: &Registry) -> bool {
    measure(hero, mix_for(recipe, patch, data), patch, data).is_ok()
}

pub fn brew(
    state: &mut State,
    content: &Content,
    mix: Mix,
    events: &mut Vec<Event>,
) -> Result<Cost, Refusal> {
    let data = &content.data;
    let patch_id = content.patch(state.stage).ok_or(Refusal::NotHere)?;
    let patch = &data[patch_id];
    let items = measure(&state.hero, mix, patch, data)?;
    let Some(&recipe) = patch.recipes.iter().find(|&&recipe| mix_for(recipe, patch, data) == mix) else {
        events.push(fizzle(state, mix, items, patch, data));
        return Ok(Cost::Free);
    };
    let scene = &mut Scene::new(data, events);
    let discovered = !state.brewed.contains(&recipe);
    if discovered {
        state.brewed.push(recipe);
    }
    scene.events.push(Event::Brewed { recipe, discovered });
    cook(scene, &mut state.hero, recipe);
    award_bonus(scene, state, patch_id);
    award_title(scene, state, content);
    Ok(Cost::Free)
}

/// Turns a recipe's ingredients in the basket into its potion.
pub fn cook(scene: &mut Scene, hero: &mut Actor, recipe: RecipeId) {
    let recipe = &scene.data[recipe];
    for &(kind, count) in &recipe.ingredients {
        for _ in 0..count {
            if let Some(at) = hero.basket.iter().position(|item| item.def == kind) {
                take_from(&mut hero.basket, at, 1);
            }
        }
    }
    receive(scene, hero, Item::stack(recipe.potion, 1), Intent::Swept);
}

fn are_brewed(recipes: &[RecipeId], state: &State) -> bool {
    recipes.iter().all(|recipe| state.brewed.contains(recipe))
}

/// A patch gives only one: the first whose recipes are all brewed.
fn award_bonus(scene: &mut Scene, state: &mut State, patch: PatchId) {
    if state.bonuses.contains(&patch) {
        return;
    }
    let bonuses = &scene.data[patch].bonuses;
    let Some(bonus) = bonuses.iter().find(|bonus| are_brewed(&bonus.recipes, state)) else { return };
    let potion = Item::stack(bonus.potion, 1);
    state.bonuses.push(patch);
    scene.events.push(Event::BonusEarned(potion.def));
    run_hook(scene, &mut state.hero, potion, Cause::loose(potion, Trigger::Use));
    aftermath::settle(scene, state);
}

/// The title is for every recipe of the campaign.
fn award_title(scene: &mut Scene, state: &mut State, content: &Content) {
    let mut patches = (0..content.stages.len()).filter_map(|stage| content.patch(stage));
    if !state.titled && patches.all(|patch| are_brewed(&scene.data[patch].recipes, state)) {
        state.titled = true;
        scene.events.push(Event::TitleEarned);
    }
}

/// Compares a failed mix with the nearest recipe, preferring those that this run has yet to brew.
fn fizzle(state: &State, mix: Mix, items: Vec<Item>, patch: &PatchDef, data: &Registry) -> Event {
    let compare = |&recipe: &RecipeId| {
        let wanted = mix_for(recipe, patch, data);
        let right = size(std::array::from_fn(|at| mix[at].min(wanted[at])));
        (recipe, right, size(wanted) - right)
    };
    let distance = |&(recipe, right, missing): &(RecipeId, u32, u32)| {
        (state.brewed.contains(&recipe), size(mix) - right + missing)
    };
    let nearest = patch.recipes.iter().map(compare).min_by_key(distance);
    let (right, missing) = nearest.map_or((0, 0), |(_, right, missing)| (right, missing));
    Event::Fizzled {
        mix: items,
        nearest: nearest.map(|(recipe, ..)| recipe),
        right,
        missing,
        extra: size(mix) - right,
    }
}
