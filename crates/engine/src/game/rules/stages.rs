//! Beginning a run, and going from one stage to the next.

use super::cells::{self, Setting};
use super::counting::Occasion;
use super::effects::fire;
use super::{Cost, Scene, aftermath, equipment, wilderness, wiring};
use crate::base::grid::Grid;
use crate::base::position::Pos;
use crate::base::rng::Rng;
use crate::content::campaign::{Content, Stage};
use crate::content::defs::effect::Trigger;
use crate::content::defs::loot::Roll;
use crate::content::level::wiring::{Cue, Wiring};
use crate::content::level::{Level, Loadout, Spawn, Tile};
use crate::content::registry::Registry;
use crate::game::actor::Actor;
use crate::game::circuit::Circuit;
use crate::game::event::Event;
use crate::game::item::roll_all;
use crate::game::level::LevelState;
use crate::game::loose::{LooseItems, Lying};
use crate::game::refusal::Refusal;
use crate::game::state::{Outcome, Phase, State, Tally, Visited};
use crate::game::strain::Strain;
use std::collections::{BTreeMap, BTreeSet};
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
            hero: Actor::hero(&content.data),
            level: LevelState::bare(Arc::new(Grid::new(0, 0, Tile::Beyond))),
            elsewhere: BTreeMap::new(),
            purchases: 0,
            trades: BTreeMap::new(),
            flags: BTreeSet::new(),
            brewed: Vec::new(),
            bonuses: Vec::new(),
            titled: false,
            tally: Tally::default(),
            strain: Strain::default(),
        };
        begin(&mut state, content, events);
        state
    }
}

fn begin(state: &mut State, content: &Content, events: &mut Vec<Event>) {
    let opening = &content.opening;
    let earlier = events.len();
    events.push(Event::Started);
    if let Some(level_above) = (0..opening.stage).rev().find_map(|stage| content.level(stage)) {
        state.depth = level_above.depth;
    }
    enter(state, content, opening.stage, events);
    // A game is taken to begin on level 1 unless the log says otherwise.
    events.pop_if(|event| *event == Event::EnteredLevel { depth: 1 });
    if let Some(pos) = opening.position
        && state.tile(pos).is_ground()
        && state.monster_at(pos).is_none()
    {
        state.hero.pos = pos;
        wiring::calibrate(state, &content.data);
    }
    let scene = &mut Scene::new(&content.data, events);
    match &opening.loadout {
        Some(loadout) => {
            apply_loadout(scene, state, loadout);
            state
                .hero
                .borrow_traits(content.level(state.stage).map_or(&[], |level| &level.traits), &content.data);
        }
        None => give_starting_items(scene, state, &content.data.hero.kit),
    }
    wiring::react(state, &content.data, events, earlier);
    // A rule must not end the run before it has begun either.
    state.hero.hp = state.hero.hp.max(1);
}

fn apply_loadout(scene: &mut Scene, state: &mut State, loadout: &Loadout) {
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
        ..Actor::hero(scene.data)
    };
    for &(stat, amount) in &loadout.gains {
        state.hero.gain(stat, amount);
    }
    scene.events.push(Event::Loadout { hp, max_hp, strength, xp, xp_level, gold });
    give_starting_items(scene, state, &loadout.items);
}

fn give_starting_items(scene: &mut Scene, state: &mut State, items: &[Roll]) {
    for whole in roll_all(items, scene.data, state.depth, &mut Rng::stream(state.seed, "loadout", &[])) {
        equipment::hand_over(scene, &mut state.hero, whole, Event::StartedWith);
    }
    // A hook of the loadout must not end the run before it has begun.
    state.hero.hp = state.hero.hp.clamp(1, state.hero.max_hp(scene.data));
    scene.drop_fallen(&state.hero, &mut state.level.loose);
}

/// A step onto the stairs at `exit`.
pub fn descend(
    state: &mut State,
    content: &Content,
    exit: Pos,
    events: &mut Vec<Event>,
) -> Result<Cost, Refusal> {
    if state.level.kills_left > 0 {
        return Err(Refusal::StairsSealed { kills_left: state.level.kills_left });
    }
    if let Some(guards) = &state.level.stairs_guards {
        return Err(Refusal::Guarded { guards_left: state.level.guards(guards).count() as u32 });
    }
    let below =
        (state.stage + 1..content.stages.len()).find_map(|stage| Some((stage, content.level(stage)?)));
    let has_way_back = below.is_some_and(|(_, level)| level.has_stairs_back);
    if !has_way_back && content.data.has_far_hooks {
        let scene = &mut Scene::new(&content.data, events);
        scene.occasion = Occasion::leaving(&state.level, &content.data);
        fire(scene, &mut state.hero, None, Trigger::Stairs);
        aftermath::settle(scene, state);
    }
    state.level.touch(state.hero.pos, &content.data);
    state.hero.pos = exit;
    if has_way_back {
        put_level_aside(state);
    } else {
        state.elsewhere.clear();
    }
    match below {
        // The wilderness between two levels is crossed only once.
        Some((stage, _)) if state.elsewhere.contains_key(&stage) => enter(state, content, stage, events),
        _ => advance(state, content, events),
    }
    Ok(Cost::Arrival)
}

/// A step onto the stairs back at `exit`.
pub fn ascend(
    state: &mut State,
    content: &Content,
    exit: Pos,
    events: &mut Vec<Event>,
) -> Result<Cost, Refusal> {
    let above = (0..state.stage).rfind(|&stage| content.level(stage).is_some()).ok_or(Refusal::NoWayBack)?;
    let is_known = state.elsewhere.contains_key(&above);
    state.level.touch(state.hero.pos, &content.data);
    state.hero.pos = exit;
    put_level_aside(state);
    enter(state, content, above, events);
    // A playtest that began deeper has taken no stairs there.
    if !is_known
        && let Some(stairs) = state.level.tiles.positions().find(|&pos| state.tile(pos) == Tile::Stairs)
    {
        state.hero.pos = stairs;
    }
    Ok(Cost::Arrival)
}

/// Keeps the level as it is. A hero who comes back arrives where they stand now.
fn put_level_aside(state: &mut State) {
    let bare = LevelState::bare(state.level.tiles.shared());
    let level = Arc::new(std::mem::replace(&mut state.level, bare));
    state.elsewhere.insert(state.stage, Visited { level, exit: state.hero.pos });
}

/// On to the next stage, or from the last one to victory.
fn advance(state: &mut State, content: &Content, events: &mut Vec<Event>) {
    if state.stage + 1 < content.stages.len() {
        enter(state, content, state.stage + 1, events);
    } else {
        state.outcome = Outcome::Won;
        events.push(Event::Won);
    }
}

/// Lays out a stage as it was left, or else as the seed has it.
pub fn enter(state: &mut State, content: &Content, stage: usize, events: &mut Vec<Event>) {
    let data = &content.data;
    state.stage = stage;
    state.pace = 0;
    state.hero.strain = state.strain.on(stage);
    state.hero.borrow_traits(content.level(stage).map_or(&[], |level| &level.traits), data);
    match &content.stages[stage] {
        Stage::Level(level) => {
            state.phase = Phase::Dungeon;
            state.depth = level.depth;
            if let Some(visited) = state.elsewhere.remove(&stage) {
                state.level = Arc::unwrap_or_clone(visited.level);
                state.hero.pos = visited.exit;
            } else {
                state.level = populate(level, state.seed, stage, data);
                state.hero.pos = level.start;
                if !level.guard_lists.is_empty() {
                    aftermath::open_the_unguarded(&mut Scene::new(data, &mut Vec::new()), state);
                }
                wiring::calibrate(state, data);
            }
            if let Some(wiring) = state.level.wiring(data) {
                state.level.set_off(wiring.listeners(Cue::Arrive, Wiring::NOWHERE).iter().copied());
            }
            events.push(Event::EnteredLevel { depth: level.depth });
        }
        &Stage::Forage(patch) => {
            let grown =
                wilderness::grow(&data[patch], data, &mut Rng::stream(state.seed, "patch", &[stage as u64]));
            state.level = LevelState { loose: grown.loose, ..LevelState::bare(grown.tiles.into()) };
            state.hero.pos = grown.start;
            state.phase = Phase::Forage { turns_left: data[patch].seconds * data.rules.turns_per_second };
            events.push(Event::EnteredPatch(patch));
        }
    }
}

/// A level before the hero has set foot in it.
pub fn populate(level: &Level, seed: u64, stage: usize, data: &Registry) -> LevelState {
    let mut state = LevelState::bare(level.tiles.clone());
    state.kills_left = level.kills;
    if !level.guards.is_empty() {
        state.stairs_guards = Some(level.guards.as_str().into());
    }
    state.circuit = level.wiring.map(|wiring| Box::new(Circuit { wiring, ..Circuit::default() }));
    let wiring = state.wiring(data);
    if let Some(wiring) = wiring {
        for &pos in wiring.changed.iter().flat_map(|&glyph| wiring.cells_of(glyph)) {
            cells::note_wall(&mut state, pos);
        }
    }
    let is_awaited = |glyph: &char| {
        level.guard_lists.iter().any(|(guards, _)| guards.contains(*glyph))
            || wiring.is_some_and(|wiring| wiring.posts.contains(glyph))
    };
    let setting = Setting { seed, stage, depth: level.depth };
    let mut lying = Vec::new();
    for (pos, glyph, spawn) in level.placings() {
        let post = Some(glyph).filter(|glyph| matches!(spawn, Spawn::Monster(_)) && is_awaited(glyph));
        let items = cells::furnish(&mut state, pos, spawn, post, setting, data);
        lying.extend(items.into_iter().map(|item| Lying { pos, item, dropped: false }));
    }
    LevelState { loose: LooseItems::new(lying), ..state }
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
