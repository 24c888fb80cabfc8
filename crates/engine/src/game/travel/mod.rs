//! Routes for walking many steps with one key. They only choose moves; `step` carries them out.

pub mod boulders;
pub mod paths;
pub mod sips;
pub mod spoils;
pub mod targets;
pub mod trip;
mod ways;

use super::command::Command;
use super::loose::Lying;
use super::rules::following;
use super::rules::time::{self, NORMAL_SPEED};
use super::state::{Phase, State};
use super::step::step;
use crate::base::grid::Flood;
use crate::base::position::{Dir, Pos};
use crate::content::campaign::Content;
use crate::content::defs::lexicon::ItemId;
use crate::content::level::Tile;
use crate::content::registry::Registry;
use spoils::{costly_cells, is_unwanted_pickup};
use std::collections::BTreeSet;

/// Most goals are near, and a short flood is cheap on any size of map.
const SEARCH_LIMITS: [u32; 3] = [24, 160, Flood::NO_LIMIT];
/// A follower can step into the way for ever.
const MOST_DETOURS: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Cell(Pos),
    /// The nearest that lies on the ground.
    Item(ItemId),
    Stairs,
    StairsBack,
    /// Items, corpses and chests with something that is wanted.
    Spoils,
}

/// What a route keeps clear of. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Avoid {
    /// Monsters, and cells that cost anything.
    Costs,
    /// Items that a step would pick up, and that gathering leaves.
    UnwantedItems,
    /// The reach of every monster that is not following yet.
    Notice,
}

impl Goal {
    /// All its cells, or at least those within `limit` steps.
    pub fn cells(self, state: &State, data: &Registry, limit: u32) -> BTreeSet<Pos> {
        let hero = &state.hero;
        let in_range = |pos: &Pos| pos.distance(hero.pos) <= limit;
        match self {
            Self::Cell(pos) => [pos].into(),
            Self::Item(kind) => {
                state.level.loose.all().iter().filter(|it| it.item.def == kind).map(|it| it.pos).collect()
            }
            Self::Stairs | Self::StairsBack => {
                let wanted = if self == Self::Stairs { Tile::Stairs } else { Tile::StairsBack };
                state.level.tiles.positions().filter(|&pos| state.tile(pos) == wanted).collect()
            }
            Self::Spoils => {
                let lying = lying_within(state, limit).filter(|it| spoils::is_wanted(it, hero, data));
                let stashes = state.level.stashes.iter().filter(|it| in_range(&it.pos));
                let stashes = stashes.filter(|it| spoils::holds_wanted(it, hero, data));
                lying.map(|it| it.pos).chain(stashes.map(|it| it.pos)).collect()
            }
        }
    }
}

fn lying_within(state: &State, limit: u32) -> impl Iterator<Item = &Lying> {
    let hero = state.hero.pos;
    let first = Pos::new(-i32::MAX, hero.y - limit as i32);
    let last = Pos::new(i32::MAX, hero.y + limit as i32);
    state.level.loose.between(first, last).iter().filter(move |it| it.pos.distance(hero) <= limit)
}

/// A walk in the wilderness.
pub struct ForageWalk {
    pub path: Vec<Pos>,
    /// What it takes off the clock at the hero's speed.
    pub turns: u32,
    /// Whether its last step is made before the clock runs out.
    pub is_in_time: bool,
}

pub fn forage_walk(state: &State, content: &Content, goal: Goal) -> Option<ForageWalk> {
    let Phase::Forage { turns_left } = state.phase else { return None };
    let path = route(state, &content.data, goal, Avoid::Costs)?;
    let mut ahead = state.clone();
    let mut is_in_time = true;
    for &next in &path {
        let dir = ahead.free_step_to(next);
        is_in_time =
            dir.is_some_and(|dir| step(&mut ahead, content, Command::Move(dir), &mut Vec::new()).is_ok());
        if !is_in_time {
            break;
        }
    }
    let turns = match ahead.phase {
        Phase::Forage { turns_left: after } => turns_left - after,
        _ if is_in_time => turns_left,
        _ => (path.len() as u32 * NORMAL_SPEED).div_ceil(time::speed(state, &content.data)),
    };
    Some(ForageWalk { path, turns, is_in_time })
}

/// A shortest way to the nearest cell of `goal`, by breadth-first search.
pub fn route(state: &State, data: &Registry, goal: Goal, avoid: Avoid) -> Option<Vec<Pos>> {
    let hero = state.hero.pos;
    let followers = following::followers(state, data);
    SEARCH_LIMITS.into_iter().find_map(|limit| {
        let mut goals = goal.cells(state, data, limit);
        let is_on_stairs = goals.remove(&hero) && state.tile(hero).is_stairs();
        if goals.is_empty() && !is_on_stairs {
            return None;
        }
        let barred = avoided_cells(state, data, avoid, &followers, limit);
        let is_open = |pos, tile: Tile| {
            (tile.is_ground() || tile.is_stairs() && goals.contains(&pos)) && !barred.contains(&pos)
        };
        let flood = Flood::new(&state.level.tiles, hero, limit, is_open);
        // Whoever has arrived on stairs takes them by stepping off and on again.
        if is_on_stairs {
            return Some(vec![*flood.reached().get(1)?, hero]);
        }
        flood.path_to(*flood.reached().iter().find(|pos| goals.contains(pos))?)
    })
}

fn avoided_cells(
    state: &State,
    data: &Registry,
    avoid: Avoid,
    followers: &[usize],
    limit: u32,
) -> BTreeSet<Pos> {
    let hero = &state.hero;
    let mut cells = costly_cells(state, data, limit);
    let against_the_way =
        Dir::ALL.into_iter().filter(|&dir| state.level.is_against_the_way(hero.pos, dir, data));
    cells.extend(against_the_way.map(|dir| hero.pos.step(dir)));
    if avoid >= Avoid::UnwantedItems {
        let unwanted = lying_within(state, limit).filter(|it| is_unwanted_pickup(it, hero, data));
        cells.extend(unwanted.map(|it| it.pos));
    }
    for (index, monster) in state.level.monsters.iter().enumerate() {
        let keeps_away = avoid == Avoid::Notice && !followers.contains(&index);
        let reach = if keeps_away { following::reach(hero, monster, data) } else { 0 };
        if monster.pos.distance(hero.pos) <= limit + reach {
            cells.extend(state.level.walks(monster.pos, reach).reached());
        }
    }
    cells
}

/// `path` with the detours that those who follow will force, found by walking it on a copy. It ends early where
/// another monster starts to follow. `None` if the hero would not get through.
pub fn past_followers(state: &State, content: &Content, goal: Goal, mut path: Vec<Pos>) -> Option<Vec<Pos>> {
    let data = &content.data;
    let followers = following::followers(state, data);
    if followers.is_empty() {
        return Some(path);
    }
    let mut ahead = state.clone();
    let mut walked = Vec::new();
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
        path = route(&ahead, data, goal, Avoid::Notice)
            .or_else(|| route(&ahead, data, goal, Avoid::UnwantedItems))?;
    }
    None
}
