//! A step of the hero: onto ground, down the stairs, or into a monster.

use super::{Cost, Scene, combat, stages, transfer};
use crate::base::position::Dir;
use crate::content::campaign::Content;
use crate::content::level::Tile;
use crate::content::registry::Registry;
use crate::game::event::Event;
use crate::game::forecast::Forecast;
use crate::game::refusal::Refusal;
use crate::game::state::{Outcome, State};

pub fn walk(
    state: &mut State,
    content: &Content,
    dir: Dir,
    events: &mut Vec<Event>,
) -> Result<Cost, Refusal> {
    let (data, target) = (&content.data, state.hero.pos.step(dir));
    if let Some(monster) = state.monster_at(target) {
        if Forecast::of(&state.hero, &state.monsters[monster], data).is_fatal() {
            return Err(Refusal::Fatal);
        }
        return attack(state, data, dir, events);
    }
    match state.tile(target) {
        Tile::Stairs if state.kills_left > 0 => Err(Refusal::StairsSealed { kills_left: state.kills_left }),
        Tile::Stairs => {
            state.hero.pos = target;
            stages::advance(state, content, events);
            Ok(Cost::Arrival)
        }
        tile if tile.is_ground() => {
            state.hero.pos = target;
            transfer::step_on(&mut Scene::new(data, events), &mut state.hero, &mut state.loose);
            Ok(Cost::Turn)
        }
        _ => Err(Refusal::Wall),
    }
}

pub fn attack(
    state: &mut State,
    data: &Registry,
    dir: Dir,
    events: &mut Vec<Event>,
) -> Result<Cost, Refusal> {
    let target = state.monster_at(state.hero.pos.step(dir)).ok_or(Refusal::NoMonster)?;
    let scene = &mut Scene::new(data, events);
    combat::fight(scene, &mut state.hero, &mut state.monsters[target]);
    if state.hero.hp == 0 {
        state.outcome = Outcome::Died(state.monsters[target].kind());
    }
    combat::bury(scene, state);
    Ok(Cost::Fight)
}
