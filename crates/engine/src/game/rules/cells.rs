//! Putting on a cell what a glyph places: as a level is laid out, and when a rule changes it.

use super::{Scene, aftermath};
use crate::base::position::Pos;
use crate::base::rng::Rng;
use crate::content::level::wiring::Wiring;
use crate::content::level::{Spawn, Tile};
use crate::content::registry::Registry;
use crate::game::actor::Actor;
use crate::game::event::{Event, Feature};
use crate::game::item::{Item, roll_all};
use crate::game::level::{Fixture, LevelState};
use crate::game::loose::{Container, Stash};
use crate::game::state::State;
use std::sync::Arc;

/// What the rolls for a level's things depend on, besides their cells.
#[derive(Clone, Copy)]
pub struct Setting {
    pub seed: u64,
    pub stage: usize,
    pub depth: u32,
}

/// Leaves the tile as it is, and returns the items that are to lie there. `post` is a monster's glyph, if anything
/// waits for it.
pub fn furnish(
    level: &mut LevelState,
    pos: Pos,
    spawn: &Spawn,
    post: Option<char>,
    Setting { seed, stage, depth }: Setting,
    data: &Registry,
) -> Vec<Item> {
    let rng = &mut Rng::stream(seed, "thing", &[stage as u64, pos.x as u64, pos.y as u64]);
    let mut roll = |rolls| roll_all(rolls, data, depth, rng);
    match spawn {
        Spawn::Item(row) => return roll(std::slice::from_ref(row)),
        &Spawn::Monster(kind) => {
            let pack = data[kind].loot.map(|loot| roll(&data[loot].drops)).unwrap_or_default();
            level.monsters.push(Actor { pack, post, ..Actor::monster(kind, pos, depth, data) });
        }
        Spawn::Chest(rows) => {
            level.stashes.push(Stash { pos, container: Container::Chest, items: roll(rows), is_store: false })
        }
        Spawn::Fixture { def, guards } => {
            let fixture = Fixture { def: *def, uses_left: data[*def].uses, guards: guards.clone() };
            Arc::make_mut(&mut level.fixtures).insert(pos, fixture);
        }
        &Spawn::Terrain(terrain) => {
            Arc::make_mut(&mut level.terrain).insert(pos, terrain);
        }
        Spawn::Tile(_) => {}
    }
    Vec::new()
}

/// A chest that the hero keeps things in is no longer the level's to take away.
fn is_own_chest(stash: &Stash, pos: Pos) -> bool {
    stash.pos == pos && stash.container == Container::Chest && !stash.is_store
}

/// Apart from any monster.
fn feature_at(level: &LevelState, pos: Pos) -> Feature {
    if let Some(fixture) = level.fixtures.get(&pos) {
        Feature::Fixture(fixture.def)
    } else if level.stashes.iter().any(|stash| is_own_chest(stash, pos)) {
        Feature::Chest
    } else if let Some(lying) = level.loose.at(pos).iter().find(|lying| !lying.dropped) {
        Feature::Item(lying.item.def)
    } else if let Some(&terrain) = level.terrain.get(&pos) {
        Feature::Terrain(terrain)
    } else if level.tile(pos).is_ground() {
        Feature::Floor
    } else {
        Feature::Wall
    }
}

/// Whether a cell has what a glyph places.
fn is_like(level: &LevelState, pos: Pos, glyph: char, spawn: &Spawn) -> bool {
    match *spawn {
        Spawn::Monster(_) => level.monster_at(pos).is_some_and(|at| level.monsters[at].post == Some(glyph)),
        Spawn::Item(_) => level.loose.at(pos).iter().any(|lying| !lying.dropped),
        Spawn::Chest(_) => level.stashes.iter().any(|stash| is_own_chest(stash, pos)),
        Spawn::Fixture { def, .. } => level.fixtures.get(&pos).is_some_and(|fixture| fixture.def == def),
        Spawn::Terrain(terrain) => level.terrain.get(&pos) == Some(&terrain),
        Spawn::Tile(tile) => level.tile(pos) == tile,
    }
}

fn take_waiting(level: &mut LevelState, pos: Pos) -> Option<char> {
    level.circuit.as_mut()?.waiting.remove(&pos)
}

/// Takes away what the map placed on a cell, or if that is not there, puts it back.
pub fn toggle(scene: &mut Scene, state: &mut State, wiring: &Wiring, pos: Pos) {
    let Some(glyph) = wiring.glyph_at(pos) else { return };
    let spawn = wiring.spawn(glyph);
    let level = &mut state.level;
    // What was only waiting to come back stays away.
    if take_waiting(level, pos) == Some(glyph) {
        return;
    }
    if !is_like(level, pos, glyph, spawn) {
        return place(scene, state, wiring, pos, glyph);
    }
    let mut from = feature_at(level, pos);
    match *spawn {
        Spawn::Monster(kind) => {
            level.monsters.retain(|monster| monster.pos != pos);
            from = Feature::Monster(kind);
        }
        // A boulder that has been pushed onto it stays.
        Spawn::Terrain(terrain) if level.has_boulder(pos, scene.data) => {
            Arc::make_mut(&mut level.terrain).remove(&pos);
            from = Feature::Terrain(terrain);
        }
        Spawn::Item(_) => level.loose.clear_placed(pos),
        Spawn::Chest(_) => level.stashes.retain(|stash| !is_own_chest(stash, pos)),
        Spawn::Fixture { .. } | Spawn::Terrain(_) | Spawn::Tile(_) => clear(level, pos, Tile::Floor),
    }
    announce(scene, state, pos, from, Feature::Floor);
}

/// Gives a cell what a glyph places, in place of all that the level had put there.
pub fn place(scene: &mut Scene, state: &mut State, wiring: &Wiring, pos: Pos, glyph: char) {
    let data = scene.data;
    let spawn = wiring.spawn(glyph);
    let tile = spawn.tile(data);
    take_waiting(&mut state.level, pos);
    let is_there = is_like(&state.level, pos, glyph, spawn);
    let is_boulder_in_the_way = state.level.has_boulder(pos, data) && !is_there;
    let would_bury = match spawn {
        Spawn::Monster(_) | Spawn::Terrain(_) if is_there => return,
        Spawn::Tile(_) if tile.is_ground() => false,
        Spawn::Item(_) | Spawn::Chest(_) | Spawn::Terrain(_) if tile.is_ground() => {
            state.level.has_boulder(pos, data)
        }
        _ => is_boulder_in_the_way || state.hero.pos == pos || state.monster_at(pos).is_some(),
    };
    if would_bury {
        if let Some(circuit) = &mut state.level.circuit {
            circuit.waiting.insert(pos, glyph);
        }
        return;
    }
    let setting = Setting { seed: state.seed, stage: state.stage, depth: state.depth };
    let level = &mut state.level;
    let from = feature_at(level, pos);
    clear(level, pos, tile);
    for item in furnish(level, pos, spawn, wiring.posts.contains(&glyph).then_some(glyph), setting, data) {
        level.loose.place(pos, item);
    }
    let to = if let Spawn::Monster(kind) = *spawn { Feature::Monster(kind) } else { feature_at(level, pos) };
    announce(scene, state, pos, from, to);
}

/// Makes the change that waits for a cell, if that is free now.
pub fn stop_waiting(scene: &mut Scene, state: &mut State, wiring: &Wiring, pos: Pos) {
    if let Some(glyph) = take_waiting(&mut state.level, pos) {
        place(scene, state, wiring, pos, glyph);
    }
}

/// Leaves a bare tile, and what anybody has dropped there.
fn clear(level: &mut LevelState, pos: Pos, tile: Tile) {
    if level.fixtures.contains_key(&pos) {
        Arc::make_mut(&mut level.fixtures).remove(&pos);
    }
    if level.terrain.contains_key(&pos) {
        Arc::make_mut(&mut level.terrain).remove(&pos);
    }
    level.loose.clear_placed(pos);
    level.stashes.retain(|stash| !is_own_chest(stash, pos));
    level.set_tile(pos, tile);
    note_wall(level, pos);
}

/// For a cell that rules change.
pub fn note_wall(level: &mut LevelState, pos: Pos) {
    let tile = level.tile(pos);
    let Some(circuit) = &mut level.circuit else { return };
    if tile.may_open() {
        circuit.walls.remove(&pos);
    } else {
        circuit.walls.insert(pos, tile);
    }
}

fn announce(scene: &mut Scene, state: &mut State, pos: Pos, from: Feature, to: Feature) {
    if from != to {
        scene.events.push(Event::Changed { pos, from, to });
    }
    state.level.touch(pos, scene.data);
    let has_guards = state.level.fixtures.get(&pos).is_some_and(|fixture| fixture.guards.is_some());
    if has_guards || matches!(from, Feature::Monster(_)) {
        let was_sealed = !state.level.are_stairs_open();
        aftermath::open_the_unguarded(scene, state);
        if was_sealed && state.level.are_stairs_open() {
            scene.events.push(Event::StairsOpened);
        }
    }
}
