//! After the hero come the monsters, and then the timers.

use super::{Cost, Scene, effects, following, stages, wiring};
use crate::content::defs::stat::Stat;
use crate::content::registry::Registry;
use crate::game::event::Event;
use crate::game::state::{Phase, State};

/// Speed is in percent.
pub const NORMAL_SPEED: u32 = 100;
const LEAST_SPEED: u32 = 10;

pub fn speed(state: &State, data: &Registry) -> u32 {
    state.hero.stat(Stat::Speed, NORMAL_SPEED, data).max(LEAST_SPEED)
}

pub fn pass(state: &mut State, data: &Registry, cost: Cost, events: &mut Vec<Event>) {
    if cost == Cost::Free {
        return;
    }
    state.turn += 1;
    if cost == Cost::Arrival || state.is_over() {
        return;
    }
    let scene = &mut Scene::new(data, events);
    let speed = speed(state, data);
    // Time left over from a higher speed must not give the world a double move.
    state.pace = state.pace.min(speed - 1) + NORMAL_SPEED;
    while state.pace >= speed {
        state.pace -= speed;
        let earlier = scene.events.len();
        following::move_monsters(scene, state);
        if cost != Cost::Fight {
            effects::age_buffs(scene, &mut state.hero, 1);
        }
        // A monster's step may have pressed a plate.
        wiring::react(state, data, scene.events, earlier);
        if state.hero.hp == 0 {
            return;
        }
        match &mut state.phase {
            Phase::Forage { turns_left: ..=1 } => stages::begin_mixing(state, scene.events),
            Phase::Forage { turns_left } => *turns_left -= 1,
            Phase::Dungeon | Phase::Mixing => {}
        }
    }
}
