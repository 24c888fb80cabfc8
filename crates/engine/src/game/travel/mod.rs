//! Routes for walking many steps with one key. They only choose moves; `step` carries them out.

pub mod outing;
pub mod spoils;
pub mod targets;
pub mod ways;

use super::command::Command;
use super::loose::Lying;
use super::rules::following;
use super::rules::time::{self, NORMAL_SPEED};
use super::state::{Phase, State};
use super::step::step;
use crate::base::grid::Flood;
use crate::base::position::Pos;
use crate::content::campaign::Content;
use crate::content::defs::lexicon::ItemId;
use crate::content::level::Tile;
use crate::content::registry::Registry;
use spoils::{Taste, costly_cells, is_shunned};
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

impl Goal {
    /// All its cells, or at least those within `limit` steps.
    pub fn cells(self, state: &State, data: &Registry, taste: Taste, limit: u32) -> BTreeSet<Pos> {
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
                let lying = lying_within(state, limit).filter(|it| taste.wants(it, hero, data));
                let stashes = state.level.stashes.iter().filter(|it| in_range(&it.pos));
                let stashes = stashes.filter(|it| taste.wants_from(it, hero, data));
                lying.map(|it| it.pos).chain(stashes.map(|it| it.pos)).collect()
            }
        }
    }
}

fn lying_within(state: &State, limit: u32) -> impl Iterator<Item = &Lying> {
    let hero = state.hero.pos;
    let [first, last] = [-1, 1].map(|side| Pos::new(side * i32::MAX, hero.y + side * limit as i32));
    state.level.loose.between(first, last).iter().filter(move |it| it.pos.distance(hero) <= limit)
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
    let (path, mut ahead) = (route(state, &content.data, goal, Taste::Greedy, false)?, state.clone());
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

/// A shortest way that costs nothing, round all monsters, to the nearest cell of `goal`. With `unseen` it also keeps
/// out of the reach of every monster that is not following yet.
pub fn route(state: &State, data: &Registry, goal: Goal, taste: Taste, unseen: bool) -> Option<Vec<Pos>> {
    let (hero, followers) = (&state.hero, following::followers(state, data));
    SEARCH_LIMITS.into_iter().find_map(|limit| {
        let mut goals = goal.cells(state, data, taste, limit);
        let is_on_stairs = goals.remove(&hero.pos) && state.tile(hero.pos).is_stairs();
        if goals.is_empty() && !is_on_stairs {
            return None;
        }
        let mut barred = costly_cells(state, data, limit);
        let shunned =
            lying_within(state, limit).filter(|it| taste == Taste::Choosy && is_shunned(it, hero, data));
        barred.extend(shunned.map(|it| it.pos));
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
pub fn past_followers(
    state: &State,
    content: &Content,
    goal: Goal,
    taste: Taste,
    mut path: Vec<Pos>,
) -> Option<Vec<Pos>> {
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
        path = route(&ahead, data, goal, taste, true).or_else(|| route(&ahead, data, goal, taste, false))?;
    }
    None
}
