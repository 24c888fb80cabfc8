//! Sensible choices among the hero's weapons. The rules take the next and drop the oldest; these commands do better.

use super::actor::{Actor, Holding, Tag, Worn};
use super::command::{Command, Place};
use super::event::Event;
use super::item::Item;
use super::rules::{blows, equipment, shop, transfer};
use super::state::State;
use crate::content::registry::Registry;

/// The damage of one turn with this in hand.
fn might(hero: &Actor, wielded: Option<Tag>, data: &Registry) -> u64 {
    let armed = Actor { wielded, ..hero.clone() };
    u64::from(armed.damage(false, data)) * u64::from(blows::blows_a_turn(&armed, data))
}

fn holding(hero: &Actor, tag: Tag) -> Option<Holding> {
    hero.worn.iter().position(|worn| worn.tag == tag).map(Holding::Worn)
}

/// The fewest changes to the next weapon or the one before that put this into the hand, or empty it.
pub fn turn_to(hero: &Actor, weapon: Option<Tag>, data: &Registry) -> Vec<Command> {
    let ring: Vec<_> = hero.belt(data).map(|worn| Some(worn.tag)).chain([None]).collect();
    let place = |tag| ring.iter().position(|&it| it == tag);
    let onward =
        place(weapon).zip(place(hero.wielded)).map_or(0, |(to, from)| (to + ring.len() - from) % ring.len());
    match 2 * onward <= ring.len() {
        true => vec![Command::NextWeapon; onward],
        false => vec![Command::PreviousWeapon; ring.len() - onward],
    }
}

/// The same in one command, where one will do.
pub fn wield(hero: &Actor, weapon: Option<Tag>, data: &Registry) -> Vec<Command> {
    let held = weapon.filter(|_| weapon != hero.wielded).and_then(|tag| holding(hero, tag));
    held.map_or_else(|| turn_to(hero, weapon, data), |held| vec![Command::Use(held)])
}

/// What should follow a command that had these `events`: a bought weapon is wielded, and after one that is used up
/// or dropped, the strongest.
pub fn rearm(before: &Actor, after: &Actor, events: &[Event], data: &Registry) -> Vec<Command> {
    let is_bought = |event: &Event| matches!(*event, Event::Bought { item, .. } if data[item.def].is_melee());
    let is_used_up =
        |event: &Event| matches!(event, Event::WeaponBroke(_) | Event::Melted(_) | Event::Dropped(_));
    let is_gone = before.wielded.is_some_and(|tag| after.worn_by_tag(tag).is_none());
    let belt = after.belt(data).map(|worn| Some(worn.tag));
    let chosen = match events {
        _ if after.hp == 0 => None,
        _ if events.iter().any(is_bought) => belt.last(),
        _ if is_gone && events.iter().any(is_used_up) => {
            belt.chain([None]).max_by_key(|&tag| might(after, tag, data))
        }
        _ => None,
    };
    chosen.map(|weapon| wield(after, weapon, data)).unwrap_or_default()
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
        equipment::pushed_out_by(hero, newcomer, data).filter(|_| data[newcomer.def].is_melee())?;
        let candidates: Vec<Worn> = hero.belt(data).copied().filter(|it| it.granted_by.is_none()).collect();
        (candidates.len() > 1).then_some(Self { command, newcomer, candidates })
    }

    /// The candidate with the least damage left in it.
    pub fn poorest(&self, hero: &Actor, data: &Registry) -> usize {
        let worth = |worn: &Worn| might(hero, Some(worn.tag), data) * u64::from(worn.item.attacks);
        (0..self.candidates.len()).min_by_key(|&at| worth(&self.candidates[at])).unwrap_or(0)
    }

    /// The commands that drop this candidate, and then bring the newcomer.
    pub fn commands(&self, candidate: usize, hero: &Actor) -> Vec<Command> {
        let dropped = self.candidates.get(candidate).and_then(|worn| holding(hero, worn.tag));
        let command = match (self.command, dropped) {
            // What was just dropped lies on top.
            (Command::Take(Place::Floor, index), Some(_)) => Command::Take(Place::Floor, index + 1),
            (command, _) => command,
        };
        dropped.map(Command::Drop).into_iter().chain([command]).collect()
    }
}
