//! Shooting a bow.

use super::{Cost, Scene, combat};
use crate::base::position::{Dir, Pos};
use crate::content::defs::effect::Stat;
use crate::content::level::Tile;
use crate::content::registry::Registry;
use crate::game::actor::{Actor, Worn};
use crate::game::event::{Event, Means};
use crate::game::refusal::Refusal;
use crate::game::state::State;

/// Where an arrow would come down, and the monster that it would hit.
pub fn aim(state: &State, data: &Registry, dir: Dir) -> Result<(Pos, Option<usize>), Refusal> {
    let bow = state.hero.bow(data).ok_or(Refusal::NoBow)?;
    let mut end = state.hero.pos;
    for flown in 0..data[bow.item.def].weapon.and_then(|weapon| weapon.range).unwrap_or(0) {
        let tile = state.tile(end.step(dir));
        if !(tile.is_ground() || tile == Tile::Stairs && state.kills_left == 0) {
            break;
        }
        end = end.step(dir);
        match state.monster_at(end) {
            Some(_) if flown == 0 => return Err(Refusal::TooClose),
            Some(monster) => return Ok((end, Some(monster))),
            None => {}
        }
    }
    Ok((end, None))
}

pub fn shoot(state: &mut State, data: &Registry, dir: Dir, events: &mut Vec<Event>) -> Result<Cost, Refusal> {
    let (end, target) = aim(state, data, dir)?;
    let scene = &mut Scene::new(data, events);
    loose(scene, &mut state.hero, end, target.map(|index| &mut state.monsters[index]));
    combat::bury(scene, state);
    Ok(Cost::Turn)
}

/// One arrow, which comes down at `end`.
pub fn loose(scene: &mut Scene, hero: &mut Actor, end: Pos, target: Option<&mut Actor>) {
    let data = scene.data;
    let Some(Worn { tag, item: mut bow, .. }) = hero.bow(data) else { return };
    bow.attacks = bow.attacks.saturating_sub(1);
    hero.item_mut(tag).into_iter().for_each(|held| *held = bow);
    scene.events.push(Event::Shot { bow, from: hero.pos, to: end });
    if let Some(monster) = target {
        let damage = combat::harm(hero, monster, hero.stat(Stat::Arrow, bow.damage, data), data);
        combat::hit(scene, hero, monster, damage, Means::Weapon(bow));
    }
    combat::break_if_spent(scene, hero, tag);
}
