//! What the hero does with their own things: drinking, putting on, wielding and dropping.

use super::effects::{Cause, fire, run_hook};
use super::{Cost, Scene, aftermath, equipment, fixtures, following, transfer};
use crate::content::defs::effect::{Effect, Trigger};
use crate::content::defs::item::ItemKind;
use crate::content::registry::Registry;
use crate::game::actor::{Actor, Holding, Worn};
use crate::game::event::Event;
use crate::game::item::Item;
use crate::game::refusal::Refusal;
use crate::game::state::{Phase, State};

pub fn drink(state: &mut State, data: &Registry, events: &mut Vec<Event>) -> Result<Cost, Refusal> {
    let potions = state.hero.holdings().filter(|(_, item)| item.def == data.rules.quick_potion);
    let (holding, _) = potions.min_by_key(|(_, item)| item.tier).ok_or(Refusal::NoPotion)?;
    use_item(state, data, holding, events)
}

pub fn use_item(
    state: &mut State,
    data: &Registry,
    holding: Holding,
    events: &mut Vec<Event>,
) -> Result<Cost, Refusal> {
    let item = state.hero.held(holding).ok_or(Refusal::NoSuchItem)?.times(1);
    let def = &data[item.def];
    if def.is_ability {
        // Its price would be paid for nothing in the wilderness.
        if state.phase != Phase::Dungeon {
            return Err(Refusal::NotHere);
        }
        return fixtures::use_ability(&mut Scene::new(data, events), state, item.def);
    }
    match (holding, def.kind) {
        (_, ItemKind::Consumable) => consume(&mut Scene::new(data, events), state, holding, item),
        (Holding::Worn(at), _) if def.is_melee() => {
            state.hero.wielded = Some(state.hero.worn[at].tag);
            events.push(Event::Wielded(Some(item)));
            Ok(Cost::Free)
        }
        // What fell off in the wilderness would be lost with the patch.
        (Holding::Worn(_), ItemKind::Equipment) if state.phase != Phase::Dungeon => Err(Refusal::NotHere),
        (Holding::Worn(_), ItemKind::Equipment) => drop_item(state, data, holding, events),
        (_, ItemKind::Equipment) => {
            require_peace(state, data)?;
            if state.phase != Phase::Dungeon && equipment::pushed_out_by(&state.hero, item, data).is_some() {
                return Err(Refusal::NotHere);
            }
            let scene = &mut Scene::new(data, events);
            transfer::give_up(scene, &mut state.hero, holding, item);
            equipment::put_on(scene, &mut state.hero, item, None);
            scene.drop_fallen(&state.hero, &mut state.level.loose);
            Ok(Cost::Turn)
        }
        _ => Err(Refusal::NoEffect(item.def)),
    }
}

fn require_peace(state: &State, data: &Registry) -> Result<(), Refusal> {
    if following::followers(state, data).is_empty() { Ok(()) } else { Err(Refusal::Followed) }
}

/// The damage that using an item does to the monsters around.
pub fn blast_of(item: Item, data: &Registry) -> u32 {
    let blast =
        |effect: Effect| if let Effect::Blast(damage) = effect.at_tier(item.tier) { damage } else { 0 };
    data[item.def].hooks.on(Trigger::Use).map(blast).sum()
}

fn consume(scene: &mut Scene, state: &mut State, holding: Holding, item: Item) -> Result<Cost, Refusal> {
    let earlier = scene.events.len();
    run_hook(scene, &mut state.hero, item, Cause::loose(item, Trigger::Use));
    aftermath::do_harm(scene, state);
    if scene.events.len() == earlier && scene.newcomers.is_empty() {
        return Err(Refusal::NoEffect(item.def));
    }
    scene.events.insert(earlier, Event::Used(item));
    transfer::give_up(scene, &mut state.hero, holding, item);
    fire(scene, &mut state.hero, None, Trigger::Drink);
    aftermath::settle(scene, state);
    Ok(Cost::Turn)
}

pub fn drop_item(
    state: &mut State,
    data: &Registry,
    holding: Holding,
    events: &mut Vec<Event>,
) -> Result<Cost, Refusal> {
    let item = state.hero.held(holding).ok_or(Refusal::NoSuchItem)?;
    if data[item.def].is_ability {
        return Err(Refusal::Innate);
    }
    let scene = &mut Scene::new(data, events);
    let mut cost = Cost::Free;
    if let Holding::Worn(at) = holding {
        let Worn { tag, granted_by, .. } = state.hero.worn[at];
        if let Some(giver) = granted_by.and_then(|giver| state.hero.worn_by_tag(giver)) {
            return Err(Refusal::Bound(giver.item.def));
        }
        if data[item.def].kind == ItemKind::Equipment {
            require_peace(state, data)?;
            cost = Cost::Turn;
        }
        equipment::take_off(scene, &mut state.hero, tag);
    } else {
        scene.events.push(Event::Dropped(item));
        transfer::give_up(scene, &mut state.hero, holding, item);
        scene.fallen.push(item);
    }
    scene.drop_fallen(&state.hero, &mut state.level.loose);
    Ok(cost)
}

pub fn drop_weapon(state: &mut State, data: &Registry, events: &mut Vec<Event>) -> Result<Cost, Refusal> {
    let at = state.hero.worn.iter().position(|worn| Some(worn.tag) == state.hero.wielded);
    drop_item(state, data, Holding::Worn(at.ok_or(Refusal::NoWeapon)?), events)
}

/// Runs through the belt and then bare hands.
pub fn cycle(
    hero: &mut Actor,
    data: &Registry,
    forward: bool,
    events: &mut Vec<Event>,
) -> Result<Cost, Refusal> {
    let choices = hero.weapon_cycle(data);
    if choices.len() == 1 {
        return Err(Refusal::NoWeapon);
    }
    let current = choices.iter().position(|&choice| choice == hero.wielded).unwrap_or(0);
    let onward = if forward { 1 } else { choices.len() - 1 };
    hero.wielded = choices[(current + onward) % choices.len()];
    events.push(Event::Wielded(hero.weapon()));
    Ok(Cost::Free)
}
