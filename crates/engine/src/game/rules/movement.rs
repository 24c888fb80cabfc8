//! A step of the hero: onto ground, onto stairs, into a fixture, or into a monster.

use super::effects::{Cause, hurt, run};
use super::{Cost, Scene, aftermath, blows, combat, fixtures, stages, transfer};
use crate::base::position::{Dir, Pos};
use crate::content::campaign::Content;
use crate::content::defs::effect::{Origin, Trigger};
use crate::content::defs::stat::Stat;
use crate::content::level::Passage;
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
        level.terrain.get(&pos).is_some_and(|&terrain| !data[terrain].hooks.all().is_empty())
            || level.loose.at(pos).iter().any(|lying| data[lying.item.def].acts_on_pickup(data.edition))
            || level.covering(pos, data).next().is_some()
    };
    match level.tile(pos).passage() {
        Passage::Ground if acts() => Entry::Eventful,
        Passage::Ground => Entry::Quiet,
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
        Entry::Eventful => Ok(step_onto(&mut Scene::new(data, events), state, target)),
        _ if at_any_cost => Err(Refusal::NoMonster),
        Entry::Quiet => {
            state.hero.pos = target;
            transfer::step_on(&mut Scene::new(data, events), &mut state.hero, &mut state.level.loose);
            Ok(Cost::Turn)
        }
        Entry::Stairs => stages::descend(state, content, target, events),
        Entry::StairsBack => stages::ascend(state, content, target, events),
        Entry::Blocked => Err(Refusal::Wall),
    }
}

/// Those who cover the cell strike first, then its terrain acts, and then the hero picks up what lies there.
fn step_onto(scene: &mut Scene, state: &mut State, pos: Pos) -> Cost {
    let data = scene.data;
    let State { hero, level, .. } = state;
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
    Cost::Turn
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
