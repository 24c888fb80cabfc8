//! Moving items between an actor, the floor, corpses and chests.

use super::equipment::{self, Intent, receive, room_for};
use super::{Cost, Scene, aftermath};
use crate::content::defs::item::ItemKind;
use crate::content::registry::Registry;
use crate::game::actor::{Actor, Holding, Who};
use crate::game::command::Place;
use crate::game::event::Event;
use crate::game::item::{Item, add_to, room_in, take_from};
use crate::game::loose::{Container, LooseItems};
use crate::game::refusal::Refusal;
use crate::game::state::State;

/// An actor with `picks_up` takes whatever it has room for on the cell that it has just entered.
pub fn step_on(scene: &mut Scene, actor: &mut Actor, loose: &mut LooseItems) {
    let data = scene.data;
    let Actor { pos, who, .. } = *actor;
    let picks_up = match who {
        Who::Hero => data.hero.picks_up,
        Who::Monster(kind) => data[kind].picks_up,
    };
    if !picks_up {
        return;
    }
    let mut index = 0;
    while let Some(whole) = loose.at(pos).get(index).map(|lying| lying.item) {
        if actor.hp == 0 {
            break;
        }
        let item = whole.times(room_for(actor, whole, Intent::SteppedOn, data));
        if item.count > 0 {
            loose.take(pos, index, item.count);
            scene.events.push(Event::PickedUp { who, item, pos });
            receive(scene, actor, item, Intent::SteppedOn);
        }
        if item.count < whole.count {
            index += 1;
            if who == Who::Hero {
                scene.events.push(Event::LeftLying(whole.times(whole.count - item.count)));
            }
        }
    }
    scene.drop_fallen(actor, loose);
}

/// Where the hero can take things from: the floor underfoot, then chests and corpses here or next door.
pub fn places_in_reach(state: &State) -> Vec<Place> {
    let mut places = Vec::new();
    if !state.level.loose.at(state.hero.pos).is_empty() {
        places.push(Place::Floor);
    }
    let mut stashes: Vec<usize> = (0..state.level.stashes.len()).filter(|&at| reaches(state, at)).collect();
    stashes.sort_by_key(|&at| {
        (state.level.stashes[at].items.is_empty(), state.level.stashes[at].pos != state.hero.pos)
    });
    places.extend(stashes.into_iter().map(Place::Stash));
    places
}

/// The one item underfoot, if nothing else is in reach.
pub fn lone_item(state: &State) -> Option<Item> {
    match state.level.loose.at(state.hero.pos) {
        [lying] if places_in_reach(state) == [Place::Floor] => Some(lying.item),
        _ => None,
    }
}

fn reaches(state: &State, stash: usize) -> bool {
    state.level.stashes.get(stash).is_some_and(|stash| stash.pos.distance(state.hero.pos) <= 1)
}

pub fn items_in(state: &State, place: Place) -> Result<Vec<Item>, Refusal> {
    match place {
        Place::Floor => Ok(state.level.loose.at(state.hero.pos).iter().map(|lying| lying.item).collect()),
        Place::Stash(at) if reaches(state, at) => Ok(state.level.stashes[at].items.clone()),
        Place::Stash(_) => Err(Refusal::OutOfReach),
    }
}

/// The part of a stack that the hero has room for.
pub fn takeable(state: &State, data: &Registry, whole: Item) -> Result<Item, Refusal> {
    let item = whole.times(room_for(&state.hero, whole, Intent::Chosen, data));
    if item.count == 0 { Err(Refusal::NoRoom) } else { Ok(item) }
}

pub fn take(
    state: &mut State,
    data: &Registry,
    place: Place,
    index: usize,
    events: &mut Vec<Event>,
) -> Result<Cost, Refusal> {
    let whole = *items_in(state, place)?.get(index).ok_or(Refusal::NoSuchItem)?;
    let item = takeable(state, data, whole)?;
    let scene = &mut Scene::new(data, events);
    hand_over(scene, state, place, index, item);
    tidy(scene, state);
    Ok(Cost::Free)
}

pub fn take_all(
    state: &mut State,
    data: &Registry,
    place: Place,
    events: &mut Vec<Event>,
) -> Result<Cost, Refusal> {
    let items = items_in(state, place)?;
    if items.iter().all(|&item| room_for(&state.hero, item, Intent::Swept, data) == 0) {
        return Err(if items.is_empty() { Refusal::NoSuchItem } else { Refusal::NoRoom });
    }
    let scene = &mut Scene::new(data, events);
    let mut index = 0;
    for whole in items {
        let item = whole.times(room_for(&state.hero, whole, Intent::Swept, data));
        if item.count > 0 {
            hand_over(scene, state, place, index, item);
        }
        // A stack that was taken whole is gone, and the next one has its index.
        if item.count < whole.count {
            index += 1;
        }
    }
    tidy(scene, state);
    Ok(Cost::Free)
}

fn hand_over(scene: &mut Scene, state: &mut State, place: Place, index: usize, item: Item) {
    match place {
        Place::Floor => {
            state.level.loose.take(state.hero.pos, index, item.count);
            scene.events.push(Event::PickedUp { who: Who::Hero, item, pos: state.hero.pos });
        }
        Place::Stash(at) => {
            let stash = &mut state.level.stashes[at];
            take_from(&mut stash.items, index, item.count);
            scene.events.push(Event::Looted { item, from: stash.container, pos: stash.pos });
        }
    }
    receive(scene, &mut state.hero, item, Intent::Chosen);
}

/// Ends the action, and removes the corpses that it emptied.
fn tidy(scene: &mut Scene, state: &mut State) {
    aftermath::settle(scene, state);
    state.level.stashes.retain(|stash| stash.container == Container::Chest || !stash.items.is_empty());
}

/// The part of a held stack that a chest has room for.
pub fn storable(state: &State, data: &Registry, stash: usize, holding: Holding) -> Result<Item, Refusal> {
    let items = items_in(state, Place::Stash(stash))?;
    let whole = state.hero.held(holding).ok_or(Refusal::NoSuchItem)?;
    if state.level.stashes[stash].container != Container::Chest {
        return Err(Refusal::CorpseOnlyGives);
    }
    if data[whole.def].is_ability {
        return Err(Refusal::Innate);
    }
    if matches!(holding, Holding::Worn(_)) && data[whole.def].kind != ItemKind::Weapon {
        return Err(Refusal::StillWorn);
    }
    let item = whole.times(room_in(&items, whole, data.rules.chest_places, data));
    if item.count == 0 { Err(Refusal::NoRoom) } else { Ok(item) }
}

pub fn store(
    state: &mut State,
    data: &Registry,
    stash: usize,
    holding: Holding,
    events: &mut Vec<Event>,
) -> Result<Cost, Refusal> {
    let item = storable(state, data, stash, holding)?;
    let scene = &mut Scene::new(data, events);
    scene.events.push(Event::Stored { item, pos: state.level.stashes[stash].pos });
    if let Some(item) = give_up(scene, &mut state.hero, holding, item) {
        state.level.stashes[stash].is_store = true;
        add_to(&mut state.level.stashes[stash].items, item, data.rules.chest_places, data);
    }
    scene.drop_fallen(&state.hero, &mut state.level.loose);
    Ok(Cost::Free)
}

/// Takes `item` off the actor and returns it, unless leaving its slot destroys it.
pub fn give_up(scene: &mut Scene, actor: &mut Actor, holding: Holding, item: Item) -> Option<Item> {
    match holding {
        Holding::Pack(at) => take_from(&mut actor.pack, at, item.count),
        Holding::Satchel(at) => take_from(&mut actor.satchel, at, item.count),
        Holding::Worn(at) => return equipment::unequip(scene, actor, actor.worn[at].tag),
    }
    Some(item)
}
