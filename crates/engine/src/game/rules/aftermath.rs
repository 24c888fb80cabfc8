//! What follows from any action: effects reach the level, the dead are taken off it, and what they guarded opens.

#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

use super::counting::Occasion;
use super::effects::{Cause, hurt, past_armour, run};
use super::{LevelEffect, Newcomer, Pending, Scene, combat, equipment};
use crate::base::position::Pos;
use crate::base::rng::Rng;
use crate::content::defs::effect::{Effect, Origin, Trigger};
use crate::content::defs::item::ItemKind;
use crate::content::defs::lexicon::{MonsterId, TerrainId};
use crate::content::defs::loot::Roll;
use crate::content::level::wiring::{Cue, RuleIndex};
use crate::content::registry::Registry;
use crate::game::actor::Actor;
use crate::game::event::{Event, Means};
use crate::game::item::{Item, add_to, roll_all};
use crate::game::level::LevelState;
use crate::game::loose::{Container, Stash};
use crate::game::state::State;
use std::collections::BTreeSet;
use std::sync::Arc;

/// Steps from a spawn's cause to the farthest cell that it may take.
pub const SPAWN_REACH: u32 = 3;

/// Ends every action that can hurt, kill or drop anything.
pub fn settle(scene: &mut Scene, state: &mut State) {
    let was_sealed = !state.level.are_stairs_open();
    let mut lost_a_guard = false;
    // Nothing appears until all harm is done, so that what one death spawns the next cannot kill.
    loop {
        do_harm(scene, state);
        let dead: Vec<Actor> = state.level.monsters.extract_if(.., |monster| monster.hp == 0).collect();
        if dead.is_empty() {
            break;
        }
        for monster in dead {
            lost_a_guard |= monster.post.is_some();
            bury(scene, state, monster);
        }
    }
    scene.drop_fallen(&state.hero, &mut state.level.loose);
    let mut newcomers = std::mem::take(&mut scene.newcomers);
    // A next form may need the cell of the last, so nothing else gets there first.
    newcomers.sort_by_key(|(_, newcomer)| !matches!(newcomer, Newcomer::Form { .. }));
    if state.hero.hp == 0 {
        return;
    }
    for (pos, newcomer) in newcomers {
        make_appear(scene, state, pos, newcomer);
    }
    if lost_a_guard {
        open_the_unguarded(scene, state);
    }
    if was_sealed && state.level.are_stairs_open() {
        scene.events.push(Event::StairsOpened);
    }
}

/// Sets off the blasts and bursts that are pending. What is to appear goes on waiting.
pub fn do_harm(scene: &mut Scene, state: &mut State) {
    while !scene.pending.is_empty() {
        let mut due = std::mem::take(&mut scene.pending);
        // All the blasts of one item are one hit.
        due.dedup_by(|next, first| match (&mut first.effect, next.effect) {
            (LevelEffect::Blast(damage), LevelEffect::Blast(more))
                if (first.by, first.at) == (next.by, next.at) =>
            {
                *damage = damage.saturating_add(more);
                true
            }
            _ => false,
        });
        for Pending { effect, at, by, tier } in due {
            match effect {
                LevelEffect::Blast(damage) => {
                    let means = if let Origin::Item(item) = by {
                        Means::Blast(Item { tier, ..Item::stack(item, 1) })
                    } else {
                        Means::Splash(by)
                    };
                    splash(scene, state, at, scene.data.rules.blast_reach, damage, means);
                }
                LevelEffect::Burst { damage, reach } => {
                    // Measured from the hero, who may stand on stairs.
                    if state.around_hero(reach).distance(at).is_some() {
                        hurt(scene, &mut state.hero, by, damage);
                    }
                    splash(scene, state, at, reach, damage, Means::Splash(by));
                }
                LevelEffect::Appear(newcomer) => scene.newcomers.push((at, newcomer)),
            }
        }
    }
}

/// Hurts every monster within `reach` steps of `centre`, but not one that stands there.
pub fn splash(scene: &mut Scene, state: &mut State, centre: Pos, reach: u32, damage: u32, means: Means) {
    let area = state.level.walks(centre, reach);
    for index in 0..state.level.monsters.len() {
        let Actor { pos, hp, .. } = state.level.monsters[index];
        if state.hero.hp > 0 && hp > 0 && area.distance(pos).is_some_and(|steps| steps > 0) {
            let mut monster = state.level.under_auras(index, scene.data);
            let damage = past_armour(&monster, damage, scene.data);
            combat::hit(scene, &mut state.hero, &mut monster, damage, means);
            state.level.put_back(index, monster);
        }
    }
}

/// Leaves a corpse if there is something in it, and runs what the death sets off.
fn bury(scene: &mut Scene, state: &mut State, mut monster: Actor) {
    let data = scene.data;
    let kind = monster.kind();
    let mut items = Vec::new();
    for item in monster.belongings(data) {
        add_to(&mut items, item, usize::MAX, data);
    }
    if !items.is_empty() {
        state.level.stashes.push(Stash {
            pos: monster.pos,
            container: Container::Corpse(kind),
            items,
            is_store: false,
        });
    }
    state.level.touch(monster.pos, data);
    if let (Some(wiring), Some(post)) = (state.level.wiring(data), monster.post) {
        let is_last = |&rule: &RuleIndex| state.level.guards(&wiring.rules[rule].glyphs).next().is_none();
        let avenging: Vec<_> = wiring.listeners(Cue::Kill, post).iter().copied().filter(is_last).collect();
        state.level.set_off(avenging);
    }
    state.level.kills_left = state.level.kills_left.saturating_sub(1);
    let cause = Cause::of(Origin::Monster(kind), Trigger::Death);
    run(scene, &mut monster, Some(&mut state.hero), &data[kind].hooks, cause);
}

fn make_appear(scene: &mut Scene, state: &mut State, pos: Pos, newcomer: Newcomer) {
    let data = scene.data;
    match newcomer {
        Newcomer::Monsters(kind, count) => spawn(scene, state, kind, count, pos),
        Newcomer::Form { kind, on, post } => {
            let pos = place_of_form(&state.level, state.hero.pos, pos, on);
            if state.level.is_free(pos) {
                state.level.monsters.push(Actor { post, ..Actor::monster(kind, pos, state.depth, data) });
                state.level.touch(pos, data);
                scene.events.push(Event::Spawned { monster: kind, pos });
            }
        }
        Newcomer::Items(item, count) | Newcomer::Gift(item, count) => {
            let roll = Roll::of_at_most(item, count, &data.items);
            let rng = &mut Rng::stream(state.seed, "left", &[state.stage as u64, item.0.into()]);
            // A boon might do harm, for which it is too late.
            let is_handed_over = matches!(newcomer, Newcomer::Gift(..)) && data[item].kind != ItemKind::Boon;
            for item in roll_all(&[roll], data, state.depth, rng) {
                if !is_handed_over {
                    scene.events.push(Event::LeftItem { item, pos });
                    state.level.loose.place(pos, item);
                } else if let Some(rest) = equipment::hand_over(scene, &mut state.hero, item, Event::Received)
                {
                    scene.events.push(Event::LeftLying(rest));
                }
            }
            scene.drop_fallen(&state.hero, &mut state.level.loose);
        }
        Newcomer::Terrain(terrain) => {
            // Terrain that blocks could shut the hero in, or lie under their feet. A way through stays one.
            let is_passage = state.level.terrain.get(&pos).is_some_and(|&old| data[old].is_passage());
            if state.tile(pos).is_ground() && !data[terrain].blocks && !is_passage {
                Arc::make_mut(&mut state.level.terrain).insert(pos, terrain);
                scene.events.push(Event::LeftTerrain { terrain, pos });
            }
        }
    }
}

/// The nearest other cell of that terrain on which nothing stands, or else where the last form fell.
fn place_of_form(level: &LevelState, hero: Pos, fell: Pos, on: Option<TerrainId>) -> Pos {
    let cells = level.terrain.iter().filter(|&(_, &terrain)| Some(terrain) == on).map(|(&pos, _)| pos);
    let free = cells.filter(|&pos| pos != fell && pos != hero && level.is_free(pos));
    free.min_by_key(|pos| pos.distance(fell)).unwrap_or(fell)
}

/// What a monster would become if it died now, and where.
pub fn next_form(monster: &Actor, state: &State, data: &Registry) -> Option<Actor> {
    let (kind, on) = data[monster.kind()].next_form()?;
    let pos = place_of_form(&state.level, state.hero.pos, monster.pos, on);
    Some(Actor { post: monster.post, ..Actor::monster(kind, pos, state.depth, data) })
}

/// The damage and the reach of each burst that a monster's death sets off.
pub fn last_bursts<'a>(monster: &'a Actor, data: &'a Registry) -> impl Iterator<Item = (u32, u32)> {
    data[monster.kind()].hooks.at(Trigger::Death).filter_map(|hook| {
        let effect = hook.effect.times(Occasion::default().times(hook, monster, None, data))?;
        if let Effect::Burst { damage, reach } = effect { Some((damage, reach)) } else { None }
    })
}

/// On the nearest free cells, as far as there are any. They carry no loot.
fn spawn(scene: &mut Scene, state: &mut State, kind: MonsterId, count: u32, near: Pos) {
    let area = state.level.walks(near, SPAWN_REACH);
    let is_free = |pos: &Pos| {
        state.tile(*pos).is_ground() && *pos != state.hero.pos && state.monster_at(*pos).is_none()
    };
    let cells: Vec<Pos> = area.reached().iter().copied().filter(is_free).take(count as usize).collect();
    for pos in cells {
        state.level.monsters.push(Actor::monster(kind, pos, state.depth, scene.data));
        state.level.touch(pos, scene.data);
        scene.events.push(Event::Spawned { monster: kind, pos });
    }
}

/// Removes the fixtures, and unseals the stairs, whose guards are all dead.
pub fn open_the_unguarded(scene: &mut Scene, state: &mut State) {
    let level = &mut state.level;
    let posts: BTreeSet<char> = level.monsters.iter().filter_map(|monster| monster.post).collect();
    let are_gone = |guards: &Arc<str>| !guards.chars().any(|glyph| posts.contains(&glyph));
    level.stairs_guards.take_if(|guards| are_gone(guards));
    let open = level.fixtures.iter().filter(|(_, fixture)| fixture.guards.as_ref().is_some_and(are_gone));
    let open: Vec<_> = open.map(|(&pos, fixture)| (pos, fixture.def)).collect();
    for (pos, fixture) in open {
        level.remove_fixture(pos);
        level.touch(pos, scene.data);
        scene.events.push(Event::FixtureOpened { fixture, pos });
    }
}
