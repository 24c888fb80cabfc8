//! A step of the hero: onto ground, onto stairs, into a fixture or a boulder, or into a monster.

use super::effects::{Cause, hurt, run};
use super::{Cost, Scene, aftermath, blows, combat, fixtures, stages, transfer};
use crate::base::position::{Dir, Pos};
use crate::content::campaign::Content;
use crate::content::defs::effect::{Origin, Trigger};
use crate::content::defs::stat::Stat;
use crate::content::level::wiring::Cue;
use crate::content::level::{Passage, Tile};
use crate::content::registry::Registry;
use crate::game::actor::percent;
use crate::game::event::{Event, Means};
use crate::game::level::LevelState;
use crate::game::refusal::Refusal;
use crate::game::state::State;
use std::sync::Arc;

/// What a step onto a cell comes to. Whoever walks for the hero asks this, and not the tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    Fight(usize),
    Fixture,
    Boulder,
    Stairs,
    StairsBack,
    /// Ground on which something may act on the hero.
    Eventful,
    Quiet,
    Blocked,
}

pub fn entry(level: &LevelState, pos: Pos, data: &Registry) -> Entry {
    if let Some(monster) = level.monster_at(pos) {
        return Entry::Fight(monster);
    }
    let acts = || {
        level.terrain.get(&pos).is_some_and(|&it| !data[it].hooks.all().is_empty() || data[it].is_passage())
            || level.is_wired(pos, data)
            || level.loose.at(pos).iter().any(|lying| data[lying.item.def].acts_on_pickup(data.edition))
            || level.covering(pos, data).next().is_some()
    };
    match level.tile(pos).passage() {
        Passage::Ground if acts() => Entry::Eventful,
        Passage::Ground => Entry::Quiet,
        Passage::Fixture if level.has_boulder(pos, data) => Entry::Boulder,
        Passage::Fixture => Entry::Fixture,
        Passage::Stairs => Entry::Stairs,
        Passage::StairsBack => Entry::StairsBack,
        Passage::Gap | Passage::Solid => Entry::Blocked,
    }
}

/// With `at_any_cost` even a fatal fight is fought.
pub fn walk(
    state: &mut State,
    content: &Content,
    dir: Dir,
    at_any_cost: bool,
    events: &mut Vec<Event>,
) -> Result<Cost, Refusal> {
    let data = &content.data;
    let target = state.hero.pos.step(dir);
    match entry(&state.level, target, data) {
        Entry::Fight(monster) => attack(state, data, monster, at_any_cost, events),
        Entry::Fixture => fixtures::use_fixture(state, data, target, None, events),
        Entry::Blocked if !at_any_cost => Err(Refusal::Wall),
        Entry::Blocked => Err(Refusal::NoMonster),
        _ if state.level.is_against_the_way(state.hero.pos, dir, data) => Err(Refusal::OneWay),
        Entry::Boulder => push(&mut Scene::new(data, events), state, dir),
        Entry::Eventful => step_through(&mut Scene::new(data, events), state, target),
        // Where rules can harm, so can leaving a plate or coming to a level.
        _ if at_any_cost && !data.has_harmful_rules => Err(Refusal::NoMonster),
        Entry::Quiet => {
            state.level.touch(state.hero.pos, data);
            state.hero.pos = target;
            transfer::step_on(&mut Scene::new(data, events), &mut state.hero, &mut state.level.loose);
            Ok(Cost::Turn)
        }
        Entry::Stairs => stages::descend(state, content, target, events),
        Entry::StairsBack => stages::ascend(state, content, target, events),
    }
}

/// Onto a cell, and on to where its portal leads.
fn step_through(scene: &mut Scene, state: &mut State, pos: Pos) -> Result<Cost, Refusal> {
    let destination = state.level.portal(pos, scene.data);
    if destination.is_some_and(|destination| !state.level.is_free(destination)) {
        return Err(Refusal::PortalBlocked);
    }
    step_onto(scene, state, pos);
    if let Some(destination) = destination {
        teleport(scene, state, destination);
    }
    Ok(Cost::Turn)
}

/// Arriving is like a step onto the cell, but a portal there leads no further. Without free ground nothing happens.
pub(super) fn teleport(scene: &mut Scene, state: &mut State, pos: Pos) {
    if state.hero.hp > 0 && state.hero.pos != pos && state.level.is_free(pos) {
        scene.events.push(Event::Teleported(pos));
        step_onto(scene, state, pos);
    }
}

/// The boulder beside the hero rolls one cell on, and the hero steps to where it lay.
fn push(scene: &mut Scene, state: &mut State, dir: Dir) -> Result<Cost, Refusal> {
    let level = &mut state.level;
    let from = state.hero.pos.step(dir);
    let to = from.step(dir);
    if !level.lets_boulder_roll(from, dir, scene.data) {
        return Err(Refusal::BoulderStuck);
    }
    let boulder = level.fixtures[&from].clone();
    scene.events.push(Event::Pushed { boulder: boulder.def, pos: to });
    level.remove_fixture(from);
    Arc::make_mut(&mut level.fixtures).insert(to, boulder);
    level.set_tile(to, Tile::Fixture);
    level.touch(to, scene.data);
    step_onto(scene, state, from);
    Ok(Cost::Turn)
}

/// Those who cover the cell strike first, then its terrain acts, and then the hero picks up what lies there.
fn step_onto(scene: &mut Scene, state: &mut State, pos: Pos) {
    let data = scene.data;
    let State { hero, level, .. } = state;
    level.touch(hero.pos, data);
    level.touch(pos, data);
    if let Some(wiring) = level.wiring(data) {
        level.set_off(wiring.listeners_at(Cue::Enter, pos).iter().copied());
    }
    hero.pos = pos;
    for (monster, damage) in level.covering(pos, data) {
        hurt(scene, hero, monster.origin(), damage);
    }
    if let Some(&terrain) = level.terrain.get(&pos) {
        if data[terrain].once {
            Arc::make_mut(&mut level.terrain).remove(&pos);
        }
        run(scene, hero, None, &data[terrain].hooks, Cause::of(Origin::Terrain(terrain), Trigger::Enter));
    }
    if hero.hp > 0 {
        transfer::step_on(scene, hero, &mut level.loose);
    }
    aftermath::settle(scene, state);
}

/// The fight is fought on copies, which take the places of the two unless it is refused.
pub fn attack(
    state: &mut State,
    data: &Registry,
    target: usize,
    at_any_cost: bool,
    events: &mut Vec<Event>,
) -> Result<Cost, Refusal> {
    let mut hero = state.hero.clone();
    let mut monster = state.level.under_auras(target, data);
    let cleave = percent(hero.damage(false, data), hero.stat(Stat::Cleave, 0, data));
    let could_harm = blows::can_harm(&hero, &monster, data);
    let weapon = hero.weapon();
    let scene = &mut Scene::new(data, events);
    combat::fight(scene, &mut hero, &mut monster);
    if monster.hp > 0 && (hero.hp > 0 || !could_harm) {
        return Err(Refusal::NoHarm);
    }
    if hero.hp == 0 && !at_any_cost {
        return Err(Refusal::Fatal);
    }
    let pos = monster.pos;
    state.hero = hero;
    state.level.put_back(target, monster);
    if cleave > 0 {
        let by = weapon.map_or(Origin::Hero, |weapon| Origin::Item(weapon.def));
        aftermath::splash(scene, state, pos, 1, cleave, Means::Splash(by));
    }
    aftermath::settle(scene, state);
    Ok(Cost::Fight)
}
