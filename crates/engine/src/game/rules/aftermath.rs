//! What follows from any deed: effects reach the level, the dead are taken off it, and what they guarded opens.

use super::effects::{Cause, hurt, past_armour, run};
use super::{Pending, Scene, combat};
use crate::base::position::Pos;
use crate::base::rng::Rng;
use crate::content::defs::effect::{Effect, Origin, Trigger};
use crate::content::defs::lexicon::MonsterId;
use crate::content::defs::loot::Roll;
use crate::game::actor::Actor;
use crate::game::event::{Event, Means};
use crate::game::item::{Item, add_to, roll_all};
use crate::game::loose::{Container, Stash};
use crate::game::state::State;
use std::collections::BTreeSet;
use std::sync::Arc;

/// Steps from a spawn's cause to the farthest cell that it may take.
pub const SPAWN_REACH: u32 = 3;

/// Ends every deed that can hurt, kill or drop anything.
pub fn settle(scene: &mut Scene, state: &mut State) {
    let (was_sealed, mut lost_a_guard) = (!state.level.are_stairs_open(), false);
    // Nothing appears until all harm is done, so that what one death spawns the next cannot kill.
    let mut arrivals = Vec::new();
    loop {
        arrivals.extend(do_harm(scene, state));
        let dead: Vec<Actor> = state.level.monsters.extract_if(.., |monster| monster.hp == 0).collect();
        if dead.is_empty() {
            break;
        }
        lost_a_guard |= dead.iter().any(|monster| monster.post.is_some());
        dead.into_iter().for_each(|monster| bury(scene, state, monster));
    }
    scene.drop_fallen(&state.hero, &mut state.level.loose);
    if state.hero.hp > 0 {
        arrivals.into_iter().for_each(|pending| make_appear(scene, state, pending));
        if lost_a_guard {
            open_the_unguarded(scene, state);
        }
        scene.events.extend((was_sealed && state.level.are_stairs_open()).then_some(Event::StairsOpened));
    }
}

/// Sets off the blasts and bursts that are pending, and returns the other effects.
pub fn do_harm(scene: &mut Scene, state: &mut State) -> Vec<Pending> {
    let mut others = Vec::new();
    while !scene.pending.is_empty() {
        let mut due = std::mem::take(&mut scene.pending);
        // All the blasts of one item are one hit.
        due.dedup_by(|next, first| match (&mut first.effect, next.effect) {
            (Effect::Blast(damage), Effect::Blast(more)) if first.by == next.by => {
                *damage = damage.saturating_add(more);
                true
            }
            _ => false,
        });
        for pending @ Pending { at, by, tier, .. } in due {
            match (pending.effect, by) {
                (Effect::Blast(damage), Origin::Item(item)) => {
                    let means = Means::Blast(Item { tier, ..Item::stack(item, 1) });
                    splash(scene, state, (at, scene.data.rules.blast_reach), damage, means);
                }
                (Effect::Blast(damage), _) => {
                    splash(scene, state, (at, scene.data.rules.blast_reach), damage, Means::Splash(by))
                }
                (Effect::Burst { damage, reach }, _) => {
                    // Measured from the hero, who may stand on stairs.
                    if state.around_hero(reach).distance(at).is_some() {
                        hurt(scene, &mut state.hero, by, damage);
                    }
                    splash(scene, state, (at, reach), damage, Means::Splash(by));
                }
                _ => others.push(pending),
            }
        }
    }
    others
}

/// Hurts every monster within `reach` steps of `centre`, but not one that stands there.
pub fn splash(scene: &mut Scene, state: &mut State, (centre, reach): (Pos, u32), damage: u32, means: Means) {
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
    let (data, kind, mut items) = (scene.data, monster.kind(), Vec::new());
    monster.belongings(data).into_iter().for_each(|item| add_to(&mut items, item, usize::MAX, data));
    if !items.is_empty() {
        state.level.stashes.push(Stash {
            pos: monster.pos,
            container: Container::Corpse(kind),
            items,
            is_store: false,
        });
    }
    state.level.kills_left = state.level.kills_left.saturating_sub(1);
    run(
        scene,
        &mut monster,
        Some(&mut state.hero),
        &data[kind].hooks,
        Cause::of(Origin::Monster(kind), Trigger::Death),
    );
}

fn make_appear(scene: &mut Scene, state: &mut State, Pending { effect, at: pos, .. }: Pending) {
    let data = scene.data;
    match effect {
        Effect::Spawn(kind, count) => spawn(scene, state, kind, count, pos),
        Effect::LeaveItem(item, count) => {
            let roll = Roll::of_at_most(item, count, &data.items);
            let rng = &mut Rng::stream(state.seed, "left", &[state.stage as u64, item.0.into()]);
            for item in roll_all(&[roll], data, state.depth, rng) {
                scene.events.push(Event::LeftItem { item, pos });
                state.level.loose.place(pos, item);
            }
        }
        // Terrain that blocks could shut the hero in, or lie under their feet.
        Effect::LeaveTerrain(terrain) if state.tile(pos).is_ground() && !data[terrain].blocks => {
            Arc::make_mut(&mut state.level.terrain).insert(pos, terrain);
            scene.events.push(Event::LeftTerrain { terrain, pos });
        }
        _ => {}
    }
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
    for (pos, fixture) in open.map(|(&pos, fixture)| (pos, fixture.def)).collect::<Vec<_>>() {
        level.remove_fixture(pos);
        scene.events.push(Event::FixtureOpened { fixture, pos });
    }
}
