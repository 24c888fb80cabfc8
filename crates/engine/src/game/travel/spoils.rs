//! What a walk picks up unasked, what it leaves alone, and the cells that it keeps off.

use crate::base::position::Pos;
use crate::content::defs::effect::{Effect, Trigger};
use crate::content::defs::item::ItemKind;
use crate::content::defs::lexicon::{ItemId, TerrainId};
use crate::content::defs::stat::Stat;
use crate::content::registry::Registry;
use crate::game::actor::Actor;
use crate::game::command::{Command, Place};
use crate::game::item::Item;
use crate::game::loose::{Lying, Stash};
use crate::game::rules::equipment::{Intent, pushed_out_by, room_for};
use crate::game::rules::transfer;
use crate::game::state::State;
use std::collections::BTreeSet;

/// Why gathering leaves an item where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LeaveReason {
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
fn has_drawback(item: ItemId, hero: &Actor, data: &Registry) -> bool {
    let def = &data[item];
    let mut wounds = wounds(hero, data);
    def.hooks.on(Trigger::Pickup).chain(def.hooks.on(Trigger::Equip)).any(|effect| {
        if let Effect::Buff(buff) = effect {
            let more = data[buff].add.iter().filter(|(stat, _)| *stat == Stat::MaxHp).map(|&(_, by)| by);
            wounds = wounds.saturating_add_signed(more.sum::<i64>() as i32);
        }
        is_costly(effect, wounds, data)
    }) || def.equips().any(|it| has_drawback(it, hero, data))
}

/// Whether the rules count taking an item as a decision.
fn is_costly_pickup(item: ItemId, hero: &Actor, data: &Registry) -> bool {
    data[item].acts_on_pickup(data.edition) && has_drawback(item, hero, data)
}

fn objection(item: Item, intent: Intent, hero: &Actor, data: &Registry) -> Option<LeaveReason> {
    let def = &data[item.def];
    let is_put_on = intent == Intent::SteppedOn && pushed_out_by(hero, item, data).is_none();
    let is_feeble = || data.rules.armed_strength == 0 && item.damage <= hero.strength(data);
    match def.kind {
        _ if def.is_melee() && def.traits.is_empty() && is_feeble() => Some(LeaveReason::WeakerThanFists),
        _ if room_for(hero, item, intent, data) == 0 => Some(LeaveReason::NoRoom),
        ItemKind::Boon if has_drawback(item.def, hero, data) => Some(LeaveReason::ActsAtOnce),
        ItemKind::Equipment if is_put_on && has_drawback(item.def, hero, data) => Some(LeaveReason::Drawback),
        _ => None,
    }
}

pub fn reason_to_leave(lying: &Lying, hero: &Actor, data: &Registry) -> Option<LeaveReason> {
    if lying.dropped {
        return Some(LeaveReason::PutAway);
    }
    objection(lying.item, Intent::SteppedOn, hero, data)
}

/// Each item of a chest or a corpse, with what speaks against taking it.
pub fn reasons_to_leave(
    stash: &Stash,
    hero: &Actor,
    data: &Registry,
) -> impl Iterator<Item = (Item, Option<LeaveReason>)> {
    stash.items.iter().map(move |&item| {
        if stash.is_store {
            (item, Some(LeaveReason::PutAway))
        } else {
            (item, objection(item, Intent::Swept, hero, data))
        }
    })
}

/// Whether a step onto it would pick up what the hero is better without.
pub fn is_unwanted_pickup(lying: &Lying, hero: &Actor, data: &Registry) -> bool {
    data.hero.picks_up
        && reason_to_leave(lying, hero, data).is_some()
        && room_for(hero, lying.item, Intent::SteppedOn, data) > 0
}

/// Whether gathering walks to it.
pub fn is_wanted(lying: &Lying, hero: &Actor, data: &Registry) -> bool {
    data.hero.picks_up && reason_to_leave(lying, hero, data).is_none()
}

pub fn holds_wanted(stash: &Stash, hero: &Actor, data: &Registry) -> bool {
    first_wanted(stash, hero, data).is_some()
}

fn first_wanted(stash: &Stash, hero: &Actor, data: &Registry) -> Option<usize> {
    reasons_to_leave(stash, hero, data).position(|(_, reason)| reason.is_none())
}

/// The command that takes something wanted out of a chest or a corpse in reach.
pub fn next_to_take(state: &State, data: &Registry) -> Option<Command> {
    transfer::places_in_reach(state).into_iter().find_map(|place| {
        let Place::Stash(at) = place else { return None };
        let index = first_wanted(&state.level.stashes[at], &state.hero, data)?;
        Some(Command::Take(place, index))
    })
}

/// The cells within `limit` steps that no walk enters unasked: those that hurt or take anything, waste a boon, may
/// set off a rule, or may have no way back.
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
        data[terrain].is_passage()
            || !is_harmless(terrain)
                && data[terrain].hooks.effects().any(|effect| is_costly(effect, wounds, data))
    });
    let items = level.loose.all().iter().filter(|lying| is_costly_pickup(lying.item.def, hero, data));
    let mut cells = state.live_cells(data);
    cells.extend(covered.chain(terrain.map(|(&pos, _)| pos)).chain(items.map(|lying| lying.pos)));
    cells
}
