//! Sensible choices among the hero's weapons. The rules take the next and drop the oldest; these commands do better.

use super::actor::{Actor, Holding, Tag, Worn};
use super::command::{Command, Place};
use super::event::Event;
use super::item::Item;
use super::refusal::Refusal;
use super::rules::{blows, equipment, shop, transfer};
use super::state::State;
use super::step::step;
use crate::content::campaign::Content;
use crate::content::registry::Registry;

/// The damage of one turn with this in hand.
fn turn_damage(hero: &Actor, wielded: Option<Tag>, data: &Registry) -> u64 {
    let armed = Actor { wielded, ..hero.clone() };
    u64::from(armed.damage(false, data)) * u64::from(blows::blows_a_turn(&armed, data))
}

fn holding(hero: &Actor, tag: Tag) -> Option<Holding> {
    hero.worn.iter().position(|worn| worn.tag == tag).map(Holding::Worn)
}

/// The fewest changes to the next weapon or the one before that put this into the hand, or empty it.
pub fn turn_to(hero: &Actor, weapon: Option<Tag>, data: &Registry) -> Vec<Command> {
    let cycle = hero.weapon_cycle(data);
    let place = |tag| cycle.iter().position(|&it| it == tag);
    let (Some(from), Some(to)) = (place(hero.wielded), place(weapon)) else { return Vec::new() };
    let onward = (to + cycle.len() - from) % cycle.len();
    if 2 * onward <= cycle.len() {
        vec![Command::NextWeapon; onward]
    } else {
        vec![Command::PreviousWeapon; cycle.len() - onward]
    }
}

/// The same in one command, where one will do.
pub fn wield(hero: &Actor, weapon: Option<Tag>, data: &Registry) -> Vec<Command> {
    if weapon != hero.wielded
        && let Some(held) = weapon.and_then(|tag| holding(hero, tag))
    {
        return vec![Command::Use(held)];
    }
    turn_to(hero, weapon, data)
}

/// What should follow a command that had these `events`: a bought weapon is wielded, and after one that is used up
/// or dropped, the strongest.
pub fn rearm(before: &Actor, after: &Actor, events: &[Event], data: &Registry) -> Vec<Command> {
    let is_bought = |event: &Event| matches!(*event, Event::Bought { item, .. } if data[item.def].is_melee());
    let is_used_up =
        |event: &Event| matches!(event, Event::WeaponBroke(_) | Event::Melted(_) | Event::Dropped(_));
    let is_gone = before.wielded.is_some_and(|tag| after.worn_by_tag(tag).is_none());
    if after.hp == 0 {
        return Vec::new();
    }
    let chosen = if events.iter().any(is_bought) {
        after.belt(data).last().map(|newest| Some(newest.tag))
    } else if is_gone && events.iter().any(is_used_up) {
        after.weapon_cycle(data).into_iter().max_by_key(|&tag| turn_damage(after, tag, data))
    } else {
        None
    };
    let Some(weapon) = chosen else { return Vec::new() };
    wield(after, weapon, data)
}

/// A command as the screen gives it: with the change of weapon that it calls for.
pub fn step_and_rearm(
    state: &mut State,
    content: &Content,
    command: Command,
    events: &mut Vec<Event>,
) -> Result<(), Refusal> {
    let (before, earlier) = (state.hero.clone(), events.len());
    step(state, content, command, events)?;
    for change in rearm(&before, &state.hero, &events[earlier..], &content.data) {
        // It is refused only when the game is over.
        _ = step(state, content, change, events);
    }
    Ok(())
}

/// Whether taking a weapon or a bow would only push out its exact like.
pub fn is_swap_for_its_like(hero: &Actor, item: Item, data: &Registry) -> bool {
    let Some(slot) = data[item.def].slot else { return false };
    data[item.def].weapon.is_some()
        && equipment::pushed_out_by(hero, item, data).is_some()
        && hero.in_slot(slot, data).all(|worn| worn.item == item)
}

/// A weapon that is about to come onto a full belt.
pub struct Swap {
    command: Command,
    pub newcomer: Item,
    /// The belt, oldest first.
    pub candidates: Vec<Worn>,
}

impl Swap {
    /// `None` unless `command` would push one of several weapons out.
    pub fn of(command: Command, state: &State, data: &Registry) -> Option<Self> {
        let hero = &state.hero;
        let newcomer = match command {
            Command::Buy(offer) => {
                let is_paid = |offer: &&shop::WeaponOffer| offer.price <= hero.gold && hero.shop_tokens > 0;
                shop::stock(state, data).get(offer).filter(is_paid)?.weapon
            }
            Command::Take(place, index) => *transfer::items_in(state, place).ok()?.get(index)?,
            _ => return None,
        };
        if !data[newcomer.def].is_melee() || equipment::pushed_out_by(hero, newcomer, data).is_none() {
            return None;
        }
        let candidates: Vec<Worn> = hero.belt(data).copied().filter(|it| it.granted_by.is_none()).collect();
        (candidates.len() > 1).then_some(Self { command, newcomer, candidates })
    }

    /// The candidate with the least damage left in it.
    pub fn poorest(&self, hero: &Actor, data: &Registry) -> usize {
        let worth = |worn: &Worn| turn_damage(hero, Some(worn.tag), data) * u64::from(worn.item.attacks);
        (0..self.candidates.len()).min_by_key(|&at| worth(&self.candidates[at])).unwrap_or(0)
    }

    /// The commands that drop this candidate, and then bring the newcomer.
    pub fn commands(&self, candidate: usize, hero: &Actor) -> Vec<Command> {
        let dropped = self.candidates.get(candidate).and_then(|worn| holding(hero, worn.tag));
        let Some(dropped) = dropped else { return vec![self.command] };
        let command = match self.command {
            // What was just dropped lies on top.
            Command::Take(Place::Floor, index) => Command::Take(Place::Floor, index + 1),
            command => command,
        };
        vec![Command::Drop(dropped), command]
    }
}
