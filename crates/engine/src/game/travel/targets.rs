//! The things on a level that a player may decide to go to.

use super::paths::CheapestPaths;
use crate::base::position::Pos;
use crate::content::defs::fixture::{FixtureKind, Offer};
use crate::content::registry::Registry;
use crate::game::rules::fixtures;
use crate::game::state::State;
use std::collections::BTreeSet;

/// On a vast level only so many of the nearest cells are searched.
const MOST_CELLS: usize = 20_000;

/// Whether there is anything on a cell to fight, use or take, apart from a single coin.
pub fn is_target(pos: Pos, state: &State, data: &Registry) -> bool {
    let level = &state.level;
    state.monster_at(pos).is_some()
        || level.fixtures.contains_key(&pos)
        || state.tile(pos).is_stairs()
        || level.portal(pos, data).is_some()
        || level.is_wired(pos, data) && state.tile(pos).is_ground() && pos != state.hero.pos
        || level.stashes.iter().any(|stash| stash.pos == pos && !stash.items.is_empty())
        || level.loose.at(pos).iter().any(|it| it.item.def != data.rules.gold || it.item.count > 1)
}

/// Whether it is a fixture that the hero cannot use now. The weapon in hand can be changed, so that is no reason.
fn is_shut(pos: Pos, state: &State, data: &Registry) -> bool {
    let Some(fixture) = state.level.fixtures.get(&pos) else { return false };
    let is_unpaid = |offer: &Offer| {
        let price = fixtures::price(state, fixture.def, offer);
        price.item.is_some_and(|(item, count)| fixtures::owned(&state.hero, item, data) < count)
    };
    let def = &data[fixture.def];
    fixture.guards.is_some() || def.kind == FixtureKind::Gate || def.offers.iter().all(is_unpaid)
}

/// Those with the cheapest way first, then what is shut, and last those that only an arrow could reach.
pub fn targets(state: &State, data: &Registry) -> Vec<Pos> {
    let (level, hero) = (&state.level, state.hero.pos);
    let cells = CheapestPaths::of(state, data).take(MOST_CELLS);
    let mut seen = BTreeSet::new();
    let mut targets: Vec<Pos> =
        cells.filter(|&pos| is_target(pos, state, data) && seen.insert(pos)).collect();
    targets.sort_by_cached_key(|&pos| is_shut(pos, state, data));
    let near = level
        .monsters
        .iter()
        .map(|it| it.pos)
        .filter(|pos| (pos.distance(hero) as usize).pow(2) < MOST_CELLS / 2);
    let cut_off: Vec<Pos> = near.filter(|pos| !targets.contains(pos)).collect();
    targets.extend(cut_off);
    targets
}
