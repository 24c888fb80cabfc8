//! Running the rules of a level that have been set off.

use super::effects::{Cause, run};
use super::{Scene, aftermath, cells, movement};
use crate::content::defs::effect::Trigger;
use crate::content::level::wiring::{Action, Cue, Rule, RuleIndex, Wiring};
use crate::content::registry::Registry;
use crate::game::event::Event;
use crate::game::state::State;
use std::collections::BTreeMap;
use std::mem::take;

/// In one go. So rules that set each other off come to an end.
pub const MOST_RUNS: u32 = 8;

/// Runs them in the order written, and then those that these have set off. What has just happened is in `events`
/// from `earlier` on.
pub fn react(state: &mut State, data: &Registry, events: &mut Vec<Event>, earlier: usize) {
    note_flags(state, &events[earlier..]);
    let Some(wiring) = state.level.wiring(data) else { return };
    let mut runs: BTreeMap<RuleIndex, u32> = BTreeMap::new();
    while state.hero.hp > 0 && !state.is_over() {
        weigh(&mut Scene::new(data, events), state, wiring);
        let due = state.level.circuit.as_mut().map(|circuit| take(&mut circuit.due)).unwrap_or_default();
        if due.is_empty() {
            return;
        }
        for index in due {
            let times = runs.entry(index).or_default();
            if *times < MOST_RUNS && state.hero.hp > 0 && state.is_live(index, data) {
                *times += 1;
                let before = events.len();
                run_rule(&mut Scene::new(data, events), state, wiring, index);
                note_flags(state, &events[before..]);
            }
        }
    }
}

/// As if its trigger had come about. This is how `check` finds rules that would never end.
pub fn try_rule(state: &mut State, data: &Registry, index: RuleIndex) -> Vec<Event> {
    let mut events = Vec::new();
    calibrate(state, data);
    state.level.set_off([index]);
    react(state, data, &mut events, 0);
    events
}

/// A hook knows only its actor, so it leaves the flags to this.
fn note_flags(state: &mut State, events: &[Event]) {
    for event in events {
        match *event {
            Event::Flagged { flag, is_set: true } => _ = state.flags.insert(flag),
            Event::Flagged { flag, is_set: false } => _ = state.flags.remove(&flag),
            _ => {}
        }
    }
}

fn is_pressed(rule: &Rule, wiring: &Wiring, state: &State, data: &Registry) -> bool {
    wiring.cells(&rule.glyphs).all(|pos| state.bears_weight(pos, data))
}

/// Notes which plates bear something as the level is found, without setting anything off.
pub(super) fn calibrate(state: &mut State, data: &Registry) {
    let Some(wiring) = state.level.wiring(data) else { return };
    let is_held = |&index: &RuleIndex| {
        let rule = &wiring.rules[index];
        matches!(rule.cue, Cue::Held | Cue::Released) && is_pressed(rule, wiring, state, data)
    };
    let pressed = (0..wiring.rules.len()).filter(is_held).collect();
    if let Some(circuit) = &mut state.level.circuit {
        circuit.pressed = pressed;
    }
}

/// Makes the changes that waited for a cell, and sets off the rules of the plates whose load has changed.
fn weigh(scene: &mut Scene, state: &mut State, wiring: &Wiring) {
    while let Some(pos) = state.level.circuit.as_mut().and_then(|circuit| circuit.touched.pop_first()) {
        cells::stop_waiting(scene, state, wiring, pos);
        for index in wiring.plate_rules(pos) {
            let rule = &wiring.rules[index];
            let is_pressed = is_pressed(rule, wiring, state, scene.data);
            let Some(circuit) = &mut state.level.circuit else { return };
            let has_changed =
                if is_pressed { circuit.pressed.insert(index) } else { circuit.pressed.remove(&index) };
            if has_changed && is_pressed == (rule.cue == Cue::Held) {
                circuit.due.insert(index);
            }
        }
    }
}

fn run_rule(scene: &mut Scene, state: &mut State, wiring: &Wiring, index: RuleIndex) {
    let rule = &wiring.rules[index];
    scene.events.push(Event::RuleRan(index));
    if rule.once
        && let Some(circuit) = &mut state.level.circuit
    {
        circuit.spent.insert(index);
    }
    for action in &rule.actions {
        match action {
            _ if state.hero.hp == 0 => return,
            Action::Toggle { glyphs } => {
                for pos in wiring.cells(glyphs) {
                    cells::toggle(scene, state, wiring, pos);
                }
            }
            Action::Place { glyphs, like } => {
                for pos in wiring.cells(glyphs) {
                    cells::place(scene, state, wiring, pos, *like);
                }
            }
            &Action::Teleport(pos) => movement::teleport(scene, state, pos),
            Action::Effects(hooks) => {
                run(scene, &mut state.hero, None, hooks, Cause::of(rule.origin, Trigger::Use));
            }
        }
        aftermath::settle(scene, state);
    }
}
