//! Sending a boulder to a cell, by a breadth-first search over pushes.

use super::spoils::costly_cells;
use crate::base::grid::Flood;
use crate::base::position::{Dir, Pos};
use crate::content::level::Tile;
use crate::content::registry::Registry;
use crate::game::state::State;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// So many places of the boulder and the hero are tried, and the hero walks so far between two pushes.
const MOST_POSITIONS: usize = 2_000;
const LONGEST_WALK: u32 = 60;

/// The cells of the boulder and of the hero.
type Position = (Pos, Pos);

/// The cells that the hero steps onto, with the fewest pushes. Only this boulder moves, and between pushes the hero
/// keeps off all that has a price. What rules and monsters do meanwhile shows only when the steps are played.
pub fn pushes(state: &State, boulder: Pos, goal: Pos, data: &Registry) -> Option<Vec<Pos>> {
    pushes_with_work(state, boulder, goal, data).0
}

/// The same, and how many cells were flooded for it.
pub fn pushes_with_work(
    state: &State,
    boulder: Pos,
    goal: Pos,
    data: &Registry,
) -> (Option<Vec<Pos>>, usize) {
    let mut work = 0;
    (search(state, boulder, goal, data, &mut work), work)
}

fn search(state: &State, boulder: Pos, goal: Pos, data: &Registry, work: &mut usize) -> Option<Vec<Pos>> {
    let mut level = state.level.clone();
    if !level.has_boulder(boulder, data) {
        return None;
    }
    level.remove_fixture(boulder);
    let mut barred = costly_cells(state, data, Flood::NO_LIMIT);
    barred.extend(level.monsters.iter().map(|monster| monster.pos));
    let walks = |(boulder, hero): Position| {
        let is_open = |pos, tile: Tile| tile.is_ground() && pos != boulder && !barred.contains(&pos);
        Flood::new(&level.tiles, hero, LONGEST_WALK, is_open)
    };
    let start = (boulder, state.hero.pos);
    let mut came_from: BTreeMap<Position, Position> = BTreeMap::new();
    let mut seen = BTreeSet::from([start]);
    let mut open = VecDeque::from([start]);
    let end = loop {
        let position @ (at, _) = open.pop_front().filter(|_| seen.len() <= MOST_POSITIONS)?;
        if at == goal {
            break position;
        }
        let walks = walks(position);
        *work += walks.reached().len();
        for dir in Dir::ALL {
            let behind = at.step(dir.opposite());
            let can_push = walks.distance(behind).is_some()
                && !level.is_against_the_way(behind, dir, data)
                && level.lets_boulder_roll(at, dir, data);
            let next = (at.step(dir), at);
            if can_push && seen.insert(next) {
                came_from.insert(next, position);
                open.push_back(next);
            }
        }
    };
    let mut legs = Vec::new();
    let mut position = end;
    while let Some(&before) = came_from.get(&position) {
        let (to, from) = position;
        let mut leg = walks(before).path_to(from.step(to.towards(from)?))?;
        leg.push(from);
        legs.push(leg);
        position = before;
    }
    Some(legs.into_iter().rev().flatten().collect())
}
