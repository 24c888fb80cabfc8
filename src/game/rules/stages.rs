//! Beginning a run, and going from one stage to the next.

use super::equipment::{Intent, receive, room_for};
use super::{Cost, Scene, wilderness};
use crate::base::grid::Grid;
use crate::base::rng::Rng;
use crate::content::campaign::{Content, Stage};
use crate::content::level::{Level, Loadout, Spawn, Tile};
use crate::content::registry::Registry;
use crate::game::actor::Actor;
use crate::game::event::Event;
use crate::game::item::roll_all;
use crate::game::loose::{Container, LooseItems, Lying, Stash};
use crate::game::state::{Outcome, Phase, State, Tally};
use std::sync::Arc;

impl State {
    pub fn new(content: &Content, seed: u64, events: &mut Vec<Event>) -> Self {
        let mut state = Self {
            seed,
            stage: 0,
            depth: 1,
            phase: Phase::Dungeon,
            outcome: Outcome::Playing,
            turn: 0,
            pace: 0,
            terrain: Arc::new(Grid::new(0, 0, Tile::Beyond)),
            hero: Actor::hero(&content.data),
            monsters: Vec::new(),
            loose: LooseItems::default(),
            stashes: Vec::new(),
            kills_left: 0,
            purchases: 0,
            brewed: Vec::new(),
            bonuses: Vec::new(),
            titled: false,
            tally: Tally::default(),
        };
        begin(&mut state, content, events);
        state
    }
}

fn begin(state: &mut State, content: &Content, events: &mut Vec<Event>) {
    let opening = &content.opening;
    events.push(Event::Started);
    state.depth =
        (0..opening.stage).rev().find_map(|stage| content.level(stage)).map_or(1, |level| level.depth);
    enter(state, content, opening.stage, events);
    // A game is taken to begin on level 1 unless the log says otherwise.
    events.pop_if(|event| *event == Event::EnteredLevel { depth: 1 });
    if let Some(pos) =
        opening.position.filter(|&pos| state.tile(pos).is_ground() && state.monster_at(pos).is_none())
    {
        state.hero.pos = pos;
    }
    if let Some(loadout) = &opening.loadout {
        outfit(&mut Scene::new(&content.data, events), state, loadout);
    }
}

fn outfit(scene: &mut Scene, state: &mut State, loadout: &Loadout) {
    let Loadout { hp, max_hp, strength, xp, xp_level, gold, .. } = *loadout;
    let pos = state.hero.pos;
    state.hero = Actor {
        pos,
        hp,
        base_max_hp: max_hp,
        base_strength: strength,
        xp,
        xp_level,
        gold,
        ..Actor::default()
    };
    scene.events.push(Event::Loadout { hp, max_hp, strength, xp, xp_level, gold });
    for whole in
        roll_all(&loadout.items, scene.data, state.depth, &mut Rng::stream(state.seed, "loadout", &[]))
    {
        let item = whole.times(room_for(&state.hero, whole, Intent::SteppedOn, scene.data));
        if item.count > 0 {
            scene.events.push(Event::StartedWith(item));
            receive(scene, &mut state.hero, item, Intent::SteppedOn);
        }
        scene.fallen.extend((item.count < whole.count).then(|| whole.times(whole.count - item.count)));
    }
    scene.settle(&state.hero, &mut state.loose);
}

/// On to the next stage, or from the last one to victory.
pub fn advance(state: &mut State, content: &Content, events: &mut Vec<Event>) {
    if state.stage + 1 < content.stages.len() {
        enter(state, content, state.stage + 1, events);
    } else {
        state.outcome = Outcome::Won;
        events.push(Event::Won);
    }
}

/// Lays out a stage as the seed has it.
pub fn enter(state: &mut State, content: &Content, stage: usize, events: &mut Vec<Event>) {
    let data = &content.data;
    (state.stage, state.pace, state.kills_left) = (stage, 0, 0);
    (state.monsters, state.stashes) = (Vec::new(), Vec::new());
    match &content.stages[stage] {
        Stage::Level(level) => {
            populate(state, level, data);
            events.push(Event::EnteredLevel { depth: level.depth });
        }
        &Stage::Forage(patch) => {
            let grown =
                wilderness::grow(&data[patch], data, &mut Rng::stream(state.seed, "patch", &[stage as u64]));
            (state.terrain, state.hero.pos, state.loose) = (grown.terrain.into(), grown.start, grown.loose);
            state.phase = Phase::Forage { turns_left: data[patch].seconds * data.rules.turns_per_second };
            events.push(Event::EnteredPatch(patch));
        }
    }
}

fn populate(state: &mut State, level: &Level, data: &Registry) {
    (state.phase, state.depth, state.kills_left) = (Phase::Dungeon, level.depth, level.kills);
    (state.terrain, state.hero.pos) = (level.terrain.clone(), level.start);
    let mut lying = Vec::new();
    for (pos, spawn) in level.things() {
        let rng = &mut Rng::stream(state.seed, "thing", &[state.stage as u64, pos.x as u64, pos.y as u64]);
        let mut roll = |rolls| roll_all(rolls, data, level.depth, rng);
        match spawn {
            &Spawn::Monster(kind) => {
                let pack = data[kind].loot.map(|loot| roll(&data[loot].drops)).unwrap_or_default();
                state.monsters.push(Actor { pack, ..Actor::monster(kind, pos, level.depth, data) });
            }
            Spawn::Item(row) => {
                let items = roll(std::slice::from_ref(row));
                lying.extend(items.into_iter().map(|item| Lying { pos, item, dropped: false }));
            }
            Spawn::Chest(rows) => {
                state.stashes.push(Stash { pos, container: Container::Chest, items: roll(rows) })
            }
        }
    }
    state.loose = LooseItems::new(lying);
}

pub fn begin_mixing(state: &mut State, events: &mut Vec<Event>) {
    state.phase = Phase::Mixing;
    events.push(Event::MixingBegan { basket: state.hero.basket.clone() });
}

/// From foraging to mixing, or from mixing onward.
pub fn leave(state: &mut State, content: &Content, events: &mut Vec<Event>) -> Cost {
    if state.phase == Phase::Mixing {
        events.push(Event::MixingEnded { left_behind: std::mem::take(&mut state.hero.basket) });
        advance(state, content, events);
    } else {
        begin_mixing(state, events);
    }
    Cost::Free
}
