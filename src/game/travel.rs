//! Routes for walking many steps with one key. They only choose moves; `step` carries them out.

use super::actor::Actor;
use super::command::{Command, Place};
use super::item::Item;
use super::loose::{Container, Stash};
use super::rules::equipment::{Intent, room_for};
use super::rules::time::{self, NORMAL_SPEED};
use super::rules::{following, transfer};
use super::state::{Phase, State};
use super::step::step;
use crate::base::grid::Flood;
use crate::base::position::Pos;
use crate::content::campaign::Content;
use crate::content::defs::effect::{Effect, Trigger};
use crate::content::defs::lexicon::{ItemId, TerrainId};
use crate::content::level::Tile;
use crate::content::registry::Registry;
use std::collections::BTreeSet;

/// Most goals are near, and a short flood is cheap on any size of map.
const SEARCH_LIMITS: [u32; 3] = [24, 160, Flood::NO_LIMIT];
/// A follower can step into the way for ever.
const MOST_DETOURS: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Cell(Pos),
    /// The ground next to a monster or a fixture.
    Beside(Pos),
    /// The nearest that lies on the ground.
    Item(ItemId),
    Stairs,
    StairsBack,
    /// Items and corpses with something that there is room for, apart from what the hero dropped.
    Spoils,
}

impl Goal {
    /// Where pointing at a cell leads. Where monsters wait to be fought, that is up to whatever stands on it.
    pub fn at(pos: Pos, state: &State, data: &Registry) -> Self {
        let is_taken = state.monster_at(pos).is_some() || state.level.fixtures.contains_key(&pos);
        if is_taken && data.edition.guards_stand_still { Self::Beside(pos) } else { Self::Cell(pos) }
    }

    /// Whether a walk ends on this cell, though the stage goes on.
    pub fn ends_at(self, pos: Pos) -> bool {
        self == Self::Cell(pos) || matches!(self, Self::Beside(thing) if thing.distance(pos) == 1)
    }

    fn cells(self, state: &State, data: &Registry, limit: u32) -> BTreeSet<Pos> {
        let hero = &state.hero;
        let fits = |item| room_for(hero, item, Intent::Swept, data) > 0;
        let in_range = |pos: &Pos| pos.distance(hero.pos) <= limit;
        match self {
            Self::Cell(pos) => [pos].into(),
            Self::Beside(pos) => {
                pos.neighbours().into_iter().filter(|&side| state.tile(side).is_ground()).collect()
            }
            Self::Item(kind) => {
                state.level.loose.all().iter().filter(|it| it.item.def == kind).map(|it| it.pos).collect()
            }
            Self::Stairs | Self::StairsBack => {
                let wanted = if self == Self::Stairs { Tile::Stairs } else { Tile::StairsBack };
                state.level.tiles.positions().filter(|&pos| state.tile(pos) == wanted).collect()
            }
            Self::Spoils => {
                let rows = [-1, 1].map(|side| Pos::new(side * i32::MAX, hero.pos.y + side * limit as i32));
                let lying = state.level.loose.between(rows[0], rows[1]).iter().filter(|it| in_range(&it.pos));
                let lying = lying.filter(|it| data.hero.picks_up && !it.dropped && fits(it.item));
                let corpses =
                    state.level.stashes.iter().filter(|it| in_range(&it.pos) && is_spoil(it, state, data));
                lying.map(|it| it.pos).chain(corpses.map(|it| it.pos)).collect()
            }
        }
    }
}

fn is_spoil(stash: &Stash, state: &State, data: &Registry) -> bool {
    let fits = |&item| room_for(&state.hero, item, Intent::Swept, data) > 0;
    let is_free = |item: &Item| !is_dear(item.def, &state.hero, data);
    stash.container != Container::Chest && stash.items.iter().any(fits) && stash.items.iter().all(is_free)
}

/// Whether an effect takes something from the hero, or would be wasted now.
fn is_costly(effect: Effect, hero: &Actor, data: &Registry) -> bool {
    match effect {
        Effect::Heal(amount) => hero.hp + amount > hero.max_hp(data),
        Effect::Buff(buff) => data[buff].weakens() || data[buff].turns.is_some(),
        Effect::Repair(_)
        | Effect::Sharpen(_)
        | Effect::Gold(_)
        | Effect::LeaveItem(..)
        | Effect::Equip(_) => false,
        _ => true,
    }
}

/// Whether taking an item is a decision, because of what it does at once.
fn is_dear(item: ItemId, hero: &Actor, data: &Registry) -> bool {
    let def = &data[item];
    let mut at_once = def.hooks.on(Trigger::Pickup).chain(def.hooks.on(Trigger::Equip));
    def.acts_on_pickup(data.edition)
        && (at_once.any(|effect| is_costly(effect, hero, data))
            || def.equips().any(|it| is_dear(it, hero, data)))
}

/// A corpse in reach that holds something for which there is room.
pub fn corpse_to_strip(state: &State, data: &Registry) -> Option<Place> {
    let is_wanted =
        |place: &Place| matches!(*place, Place::Stash(at) if is_spoil(&state.level.stashes[at], state, data));
    transfer::places_in_reach(state).into_iter().find(is_wanted)
}

/// A shortest way that costs nothing, round all monsters, to the nearest cell of `goal`. With `unseen` it also keeps out of the
/// reach of every monster that is not following yet.
pub fn route(state: &State, data: &Registry, goal: Goal, unseen: bool) -> Option<Vec<Pos>> {
    find_route(state, data, goal, unseen, false)
}

/// A walk in the wilderness.
pub struct Errand {
    pub path: Vec<Pos>,
    /// What it takes off the clock at the hero's speed.
    pub turns: u32,
    /// Whether its last step is made before the clock runs out.
    pub is_in_time: bool,
}

pub fn errand(state: &State, content: &Content, goal: Goal) -> Option<Errand> {
    let Phase::Forage { turns_left } = state.phase else { return None };
    let (path, mut ahead) = (route(state, &content.data, goal, false)?, state.clone());
    let is_in_time = path.iter().all(|&next| {
        let dir = ahead.free_step_to(next);
        dir.is_some_and(|dir| step(&mut ahead, content, Command::Move(dir), &mut Vec::new()).is_ok())
    });
    let turns = match ahead.phase {
        Phase::Forage { turns_left: after } => turns_left - after,
        _ if is_in_time => turns_left,
        _ => (path.len() as u32 * NORMAL_SPEED).div_ceil(time::speed(state, &content.data)),
    };
    Some(Errand { path, turns, is_in_time })
}

/// Whether there would be a way if the hero were willing to pay for it.
pub fn has_costly_route(state: &State, data: &Registry, goal: Goal) -> bool {
    find_route(state, data, goal, false, true).is_some()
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
    let terrain = level.terrain.iter().filter(|&(_, &terrain)| {
        !is_harmless(terrain) && data[terrain].hooks.effects().any(|effect| is_costly(effect, hero, data))
    });
    let items = level.loose.all().iter().filter(|lying| is_dear(lying.item.def, hero, data));
    covered.chain(terrain.map(|(&pos, _)| pos)).chain(items.map(|lying| lying.pos)).collect()
}

fn find_route(state: &State, data: &Registry, goal: Goal, unseen: bool, at_a_cost: bool) -> Option<Vec<Pos>> {
    let (hero, followers) = (&state.hero, following::followers(state, data));
    SEARCH_LIMITS.into_iter().find_map(|limit| {
        let mut goals = goal.cells(state, data, limit);
        let is_on_stairs = goals.remove(&hero.pos) && state.tile(hero.pos).is_stairs();
        if goals.is_empty() && !is_on_stairs {
            return None;
        }
        let mut barred = BTreeSet::new();
        if !at_a_cost {
            barred = costly_cells(state, data, limit);
        }
        for (index, monster) in state.level.monsters.iter().enumerate() {
            let reach =
                if unseen && !followers.contains(&index) { following::reach(hero, monster, data) } else { 0 };
            if monster.pos.distance(hero.pos) <= limit + reach {
                barred.extend(state.level.walks(monster.pos, reach).reached());
            }
        }
        let is_open = |pos, tile: Tile| {
            (tile.is_ground() || tile.is_stairs() && goals.contains(&pos)) && !barred.contains(&pos)
        };
        let flood = Flood::new(&state.level.tiles, hero.pos, limit, is_open);
        // Whoever has arrived on stairs takes them by stepping off and on again.
        if is_on_stairs {
            return Some(vec![*flood.reached().get(1)?, hero.pos]);
        }
        flood.path_to(*flood.reached().iter().find(|pos| goals.contains(pos))?)
    })
}

/// `path` with the detours that those who follow will force, found by walking it on a copy. It ends early where
/// another monster starts to follow. `None` if the hero would not get through.
pub fn past_followers(state: &State, content: &Content, goal: Goal, mut path: Vec<Pos>) -> Option<Vec<Pos>> {
    let (data, followers) = (&content.data, following::followers(state, &content.data));
    if followers.is_empty() {
        return Some(path);
    }
    let (mut ahead, mut walked) = (state.clone(), Vec::new());
    for _ in 0..=MOST_DETOURS {
        for &next in &path {
            let Some(dir) = ahead.free_step_to(next) else {
                break;
            };
            walked.push(next);
            if path.last() == Some(&next)
                || step(&mut ahead, content, Command::Move(dir), &mut Vec::new()).is_err()
                || following::followers(&ahead, data).iter().any(|it| !followers.contains(it))
            {
                return Some(walked);
            }
        }
        path = route(&ahead, data, goal, true).or_else(|| route(&ahead, data, goal, false))?;
    }
    None
}
