//! Shooting a bow.

use super::{Cost, Scene, aftermath, blows, combat, equipment};
use crate::base::position::{Dir, Pos};
use crate::content::defs::stat::Stat;
use crate::content::registry::Registry;
use crate::game::actor::{Actor, Worn};
use crate::game::event::{Event, Means};
use crate::game::level::LevelState;
use crate::game::refusal::Refusal;
use crate::game::state::State;

/// How far the hero's bow shoots.
pub fn range(hero: &Actor, data: &Registry) -> Option<u32> {
    let bow = hero.bow(data)?;
    data[bow.item.def].weapon?.range
}

/// Where an arrow of the hero's would come down, and the monster that it would hit.
pub fn aim(state: &State, data: &Registry, dir: Dir) -> Result<(Pos, Option<usize>), Refusal> {
    let range = range(&state.hero, data).ok_or(Refusal::NoBow)?;
    flight(&state.level, state.hero.pos, dir, range)
}

/// The same from any cell.
pub fn flight(level: &LevelState, from: Pos, dir: Dir, range: u32) -> Result<(Pos, Option<usize>), Refusal> {
    let mut end = from;
    for pos in level.line(from, dir).take(range as usize) {
        match level.monster_at(pos) {
            Some(_) if end == from => return Err(Refusal::TooClose),
            Some(monster) => return Ok((pos, Some(monster))),
            None => end = pos,
        }
    }
    Ok((end, None))
}

pub fn shoot(state: &mut State, data: &Registry, dir: Dir, events: &mut Vec<Event>) -> Result<Cost, Refusal> {
    let (end, target) = aim(state, data, dir)?;
    let scene = &mut Scene::new(data, events);
    if let Some(index) = target {
        let mut monster = state.level.under_auras(index, data);
        shoot_arrow(scene, &mut state.hero, end, Some(&mut monster));
        state.level.put_back(index, monster);
    } else {
        shoot_arrow(scene, &mut state.hero, end, None);
    }
    aftermath::settle(scene, state);
    Ok(Cost::Turn)
}

/// One arrow, which comes down at `end`.
pub fn shoot_arrow(scene: &mut Scene, hero: &mut Actor, end: Pos, target: Option<&mut Actor>) {
    let data = scene.data;
    let Some(Worn { tag, item: mut bow, .. }) = hero.bow(data) else { return };
    bow.attacks = bow.attacks.saturating_sub(1);
    if let Some(held) = hero.item_mut(tag) {
        *held = bow;
    }
    scene.events.push(Event::Shot { bow, from: hero.pos, to: end });
    if let Some(monster) = target {
        let damage = blows::harm(hero, monster, hero.stat(Stat::Arrow, bow.damage, data), data);
        combat::hit(scene, hero, monster, damage, Means::Weapon(bow));
    }
    equipment::break_if_spent(scene, hero, tag);
}
