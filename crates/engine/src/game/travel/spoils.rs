//! What a walk picks up unasked, what it leaves alone, and the cells that it keeps off.

use crate::base::position::Pos;
use crate::content::defs::effect::{Effect, Trigger};
use crate::content::defs::item::Kind;
use crate::content::defs::lexicon::{ItemId, TerrainId};
use crate::content::defs::stat::Stat;
use crate::content::registry::Registry;
use crate::game::actor::Actor;
use crate::game::command::{Command, Place};
use crate::game::item::Item;
use crate::game::loose::{Container, Lying, Stash};
use crate::game::rules::equipment::{Intent, pushed_out_by, room_for};
use crate::game::rules::transfer;
use crate::game::state::State;
use std::collections::BTreeSet;

/// Why gathering leaves an item where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Qualm {
    /// It would be put on, and makes something worse.
    Drawback,
    /// It acts as it is taken, so the moment matters.
    ActsAtOnce,
    NoRoom,
    WeakerThanFists,
    PutAway,
}

/// Whether an effect takes something from the hero, or would be wasted on one who lacks only `wounds` HP.
fn is_costly(effect: Effect, wounds: u32, data: &Registry) -> bool {
    match effect {
        Effect::Heal(amount) => amount > wounds,
        Effect::Buff(buff) => data[buff].weakens() || data[buff].turns.is_some(),
        _ => !effect.only_gives(),
    }
}

fn wounds(hero: &Actor, data: &Registry) -> u32 {
    hero.max_hp(data).saturating_sub(hero.hp)
}

/// Whether what an item does as it is taken or put on has a price.
fn has_a_catch(item: ItemId, hero: &Actor, data: &Registry) -> bool {
    let def = &data[item];
    let mut wounds = wounds(hero, data);
    def.hooks.on(Trigger::Pickup).chain(def.hooks.on(Trigger::Equip)).any(|effect| {
        if let Effect::Buff(buff) = effect {
            let more = data[buff].add.iter().filter(|(stat, _)| *stat == Stat::MaxHp).map(|&(_, by)| by);
            wounds = wounds.saturating_add_signed(more.sum::<i64>() as i32);
        }
        is_costly(effect, wounds, data)
    }) || def.equips().any(|it| has_a_catch(it, hero, data))
}

/// Whether the rules count taking an item as a decision.
fn is_dear(item: ItemId, hero: &Actor, data: &Registry) -> bool {
    data[item].acts_on_pickup(data.edition) && has_a_catch(item, hero, data)
}

fn qualm(item: Item, intent: Intent, hero: &Actor, data: &Registry) -> Option<Qualm> {
    let def = &data[item.def];
    let is_put_on = intent == Intent::SteppedOn && pushed_out_by(hero, item, data).is_none();
    let is_feeble = || data.rules.armed_strength == 0 && item.damage <= hero.strength(data);
    match def.kind {
        _ if def.is_melee() && def.traits.is_empty() && is_feeble() => Some(Qualm::WeakerThanFists),
        _ if room_for(hero, item, intent, data) == 0 => Some(Qualm::NoRoom),
        Kind::Boon if has_a_catch(item.def, hero, data) => Some(Qualm::ActsAtOnce),
        Kind::Equipment if is_put_on && has_a_catch(item.def, hero, data) => Some(Qualm::Drawback),
        _ => None,
    }
}

pub fn qualm_about(lying: &Lying, hero: &Actor, data: &Registry) -> Option<Qualm> {
    lying.dropped.then_some(Qualm::PutAway).or_else(|| qualm(lying.item, Intent::SteppedOn, hero, data))
}

/// Each item of a chest or a corpse, with what speaks against taking it.
pub fn qualms_in(
    stash: &Stash,
    hero: &Actor,
    data: &Registry,
) -> impl Iterator<Item = (Item, Option<Qualm>)> {
    let put_away = stash.is_store.then_some(Qualm::PutAway);
    stash.items.iter().map(move |&item| (item, put_away.or_else(|| qualm(item, Intent::Swept, hero, data))))
}

/// Whether a step onto it would pick up what the hero is better without.
pub fn is_shunned(lying: &Lying, hero: &Actor, data: &Registry) -> bool {
    data.hero.picks_up
        && qualm_about(lying, hero, data).is_some()
        && room_for(hero, lying.item, Intent::SteppedOn, data) > 0
}

/// How gathering tells what to take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Taste {
    /// Whatever there is room for, but no chest: that is what the first edition's scripts rely on.
    Greedy,
    /// Only what raises no [`Qualm`].
    Choosy,
}

impl Taste {
    pub fn wants(self, lying: &Lying, hero: &Actor, data: &Registry) -> bool {
        data.hero.picks_up
            && match self {
                Self::Greedy => !lying.dropped && room_for(hero, lying.item, Intent::Swept, data) > 0,
                Self::Choosy => qualm_about(lying, hero, data).is_none(),
            }
    }

    pub fn wants_from(self, stash: &Stash, hero: &Actor, data: &Registry) -> bool {
        let fits = |&item: &Item| room_for(hero, item, Intent::Swept, data) > 0;
        match self {
            Self::Greedy => stash.container != Container::Chest && stash.items.iter().any(fits),
            Self::Choosy => qualms_in(stash, hero, data).any(|(_, qualm)| qualm.is_none()),
        }
    }

    /// What takes something that is wanted out of a chest or a corpse in reach.
    pub fn next_to_take(self, state: &State, data: &Registry) -> Option<Command> {
        transfer::places_in_reach(state).into_iter().find_map(|place| {
            let Place::Stash(at) = place else { return None };
            let stash = Some(&state.level.stashes[at]).filter(|it| self.wants_from(it, &state.hero, data))?;
            match self {
                Self::Greedy => Some(Command::TakeAll(place)),
                Self::Choosy => qualms_in(stash, &state.hero, data)
                    .position(|(_, qualm)| qualm.is_none())
                    .map(|index| Command::Take(place, index)),
            }
        })
    }
}

/// The cells within `limit` steps that no walk enters unasked: those that hurt or take anything, or waste a boon.
pub fn costly_cells(state: &State, data: &Registry, limit: u32) -> BTreeSet<Pos> {
    let (level, hero) = (&state.level, &state.hero);
    let covered =
        level.covering_near(hero.pos, limit, data).flat_map(|(monster, _)| level.covered_by(monster, data));
    let is_harmless = |terrain: TerrainId| {
        !data[terrain].once
            && data[terrain].hooks.effects().all(|it| matches!(it, Effect::Heal(_) | Effect::HealFully))
    };
    let wounds = wounds(hero, data);
    let terrain = level.terrain.iter().filter(|&(_, &terrain)| {
        !is_harmless(terrain) && data[terrain].hooks.effects().any(|effect| is_costly(effect, wounds, data))
    });
    let items = level.loose.all().iter().filter(|lying| is_dear(lying.item.def, hero, data));
    covered.chain(terrain.map(|(&pos, _)| pos)).chain(items.map(|lying| lying.pos)).collect()
}
