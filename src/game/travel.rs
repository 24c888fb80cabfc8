//! Routes for walking many steps with one key. They only choose moves; `step` carries them out.

use super::command::{Command, Place};
use super::loose::{Container, Stash};
use super::rules::equipment::{Intent, room_for};
use super::rules::{following, transfer};
use super::state::State;
use super::step::step;
use crate::base::grid::Flood;
use crate::base::position::Pos;
use crate::content::campaign::Content;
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
    Stairs,
    /// Items and corpses with something that there is room for, apart from what the hero dropped.
    Spoils,
}

impl Goal {
    fn cells(self, state: &State, data: &Registry, limit: u32) -> BTreeSet<Pos> {
        let hero = &state.hero;
        let fits = |item| room_for(hero, item, Intent::Swept, data) > 0;
        let in_range = |pos: &Pos| pos.distance(hero.pos) <= limit;
        match self {
            Self::Cell(pos) => [pos].into(),
            Self::Stairs => {
                state.terrain.positions().filter(|&pos| state.tile(pos) == Tile::Stairs).collect()
            }
            Self::Spoils => {
                let rows = [-1, 1].map(|side| Pos::new(side * i32::MAX, hero.pos.y + side * limit as i32));
                let lying = state.loose.between(rows[0], rows[1]).iter().filter(|it| in_range(&it.pos));
                let lying = lying.filter(|it| data.hero.picks_up && !it.dropped && fits(it.item));
                let corpses =
                    state.stashes.iter().filter(|it| in_range(&it.pos) && is_spoil(it, state, data));
                lying.map(|it| it.pos).chain(corpses.map(|it| it.pos)).collect()
            }
        }
    }
}

fn is_spoil(stash: &Stash, state: &State, data: &Registry) -> bool {
    let fits = |&item| room_for(&state.hero, item, Intent::Swept, data) > 0;
    stash.container != Container::Chest && stash.items.iter().any(fits)
}

/// A corpse in reach that holds something for which there is room.
pub fn corpse_to_strip(state: &State, data: &Registry) -> Option<Place> {
    let is_wanted =
        |place: &Place| matches!(*place, Place::Stash(at) if is_spoil(&state.stashes[at], state, data));
    transfer::places_in_reach(state).into_iter().find(is_wanted)
}

/// A shortest way round all monsters to the nearest cell of `goal`. With `unseen` it also keeps out of the
/// reach of every monster that is not following yet.
pub fn route(state: &State, data: &Registry, goal: Goal, unseen: bool) -> Option<Vec<Pos>> {
    let (hero, followers) = (&state.hero, following::followers(state, data));
    SEARCH_LIMITS.into_iter().find_map(|limit| {
        let mut goals = goal.cells(state, data, limit);
        goals.remove(&hero.pos);
        goals.first()?;
        let mut barred: BTreeSet<Pos> = BTreeSet::new();
        for (index, monster) in state.monsters.iter().enumerate() {
            let reach =
                if unseen && !followers.contains(&index) { following::reach(hero, monster, data) } else { 0 };
            if monster.pos.distance(hero.pos) <= limit + reach {
                barred.extend(
                    Flood::new(&state.terrain, monster.pos, reach, |_, tile| tile.is_ground()).reached(),
                );
            }
        }
        let is_open = |pos, tile: Tile| {
            (tile.is_ground() || tile == Tile::Stairs && goals.contains(&pos)) && !barred.contains(&pos)
        };
        let flood = Flood::new(&state.terrain, hero.pos, limit, is_open);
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
