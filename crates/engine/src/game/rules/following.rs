//! Monsters that follow the hero.

use super::{Scene, transfer};
use crate::base::grid::Flood;
use crate::base::position::Pos;
use crate::content::defs::monster::FARTHEST_FOLLOW;
use crate::content::defs::stat::Stat;
use crate::content::registry::Registry;
use crate::game::actor::Actor;
use crate::game::state::State;
use std::collections::BTreeSet;

/// The most steps from the hero at which a monster follows: one more than the cells between them.
/// It is 0 for one that never moves.
pub fn reach(hero: &Actor, monster: &Actor, data: &Registry) -> u32 {
    if data.edition.guards_stand_still && data[monster.kind()].follow == 0 {
        return 0;
    }
    let provoked = if monster.provoked { data.rules.provoked_follow } else { 0 };
    hero.stat(Stat::Follow, data[monster.kind()].follow.max(provoked), data).min(FARTHEST_FOLLOW) + 1
}

/// The monsters that follow, with the distances that they walk by.
fn chase(state: &State, data: &Registry) -> Option<(Vec<usize>, Flood)> {
    let hero = &state.hero;
    // Straight-line distance rules out nearly all, so that most turns need no flood.
    let mut near: Vec<(usize, u32)> = Vec::new();
    for (index, monster) in state.level.monsters.iter().enumerate() {
        let apart = monster.pos.distance(hero.pos);
        if apart > FARTHEST_FOLLOW + 1 {
            continue;
        }
        let reach = reach(hero, monster, data);
        if apart <= reach {
            near.push((index, reach));
        }
    }
    let farthest = near.iter().map(|&(_, reach)| reach).max()?;
    let flood = state.around_hero(farthest);
    let follows = |&(index, reach): &(usize, u32)| {
        flood.distance(state.level.monsters[index].pos).is_some_and(|d| d <= reach)
    };
    Some((near.into_iter().filter(follows).map(|(index, _)| index).collect(), flood))
}

/// Whether no monster could move in the next turn, wherever the hero steps.
pub fn followers_are_far(state: &State, data: &Registry) -> bool {
    let hero = &state.hero;
    state.level.monsters.iter().all(|monster| {
        let apart = monster.pos.distance(hero.pos);
        apart > FARTHEST_FOLLOW + 2 || reach(hero, monster, data) == 0
    })
}

pub fn followers(state: &State, data: &Registry) -> Vec<usize> {
    chase(state, data).map(|(followers, _)| followers).unwrap_or_default()
}

pub fn move_monsters(scene: &mut Scene, state: &mut State) {
    let Some((followers, flood)) = chase(state, scene.data) else { return };
    let nearby =
        state.level.monsters.iter().map(|monster| monster.pos).filter(|&pos| flood.distance(pos).is_some());
    let mut taken: BTreeSet<Pos> = nearby.collect();
    for index in followers {
        let from = state.level.monsters[index].pos;
        let is_free = |next: &Pos| {
            let is_allowed = |dir| !state.level.is_against_the_way(from, dir, scene.data);
            *next != state.hero.pos && !taken.contains(next) && from.towards(*next).is_some_and(is_allowed)
        };
        let Some(next) = flood.nearer(from).find(is_free) else { continue };
        taken.remove(&from);
        taken.insert(next);
        state.level.touch(from, scene.data);
        state.level.touch(next, scene.data);
        let monster = &mut state.level.monsters[index];
        monster.pos = next;
        transfer::step_on(scene, monster, &mut state.level.loose);
        // No forecast could show a death by what it picks up, nor what that death sets off.
        monster.hp = monster.hp.max(1);
    }
}
