//! Keeps many states in little memory, and gives them back. Most share their parts, so each part is kept once.

use super::identity::renumbered;
use engine::base::position::Pos;
use engine::game::actor::{Actor, Tag};
use engine::game::state::{State, Tally};
use indexmap::IndexSet;
use std::hash::{Hash, Hasher};

type Set<T> = IndexSet<T, foldhash::fast::FixedState>;

/// Roughly the bytes of an actor with its things, and of an entry in a set.
const ACTOR: usize = 640;
const ENTRY: usize = 64;

/// A state without its hero, its monsters, and what no rule reads.
#[derive(PartialEq, Eq)]
struct Scenery(State);

impl Hash for Scenery {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let State { stage, phase, pace, purchases, trades, flags, level, elsewhere, brewed, .. } = &self.0;
        (stage, phase, pace, purchases, trades, flags, level, elsewhere, brewed).hash(hasher);
    }
}

#[derive(Default)]
pub struct Packed {
    actors: Set<Actor>,
    sceneries: Set<Scenery>,
    /// The hero's cell, and the numbers of the scenery, the hero and the monsters.
    states: Set<(Pos, Box<[u32]>)>,
    pub bytes: usize,
}

impl Packed {
    pub fn count(&self) -> usize {
        self.states.len()
    }

    /// The number of the state, counting from 0. States that differ only in the hero's HP get the same.
    pub fn put(&mut self, mut state: State, bulk: usize) -> usize {
        let (pos, monsters) = (state.hero.pos, std::mem::take(&mut state.level.monsters));
        let hero = renumbered(&std::mem::take(&mut state.hero));
        let hero = Actor { hp: 0, last_tag: Tag((hero.worn.len() + hero.buffs.len()) as u32), ..hero };
        (state.turn, state.titled, state.tally) = (0, false, Tally::default());
        let scenery_bytes = bulk * (1 + state.elsewhere.len());
        let (scenery, is_new) = self.sceneries.insert_full(Scenery(state));
        self.bytes += usize::from(is_new) * scenery_bytes;
        let actors = [hero].into_iter().chain(monsters).map(|actor| {
            let (number, is_new) = self.actors.insert_full(actor);
            self.bytes += usize::from(is_new) * ACTOR;
            number as u32
        });
        let parts: Box<[u32]> = [scenery as u32].into_iter().chain(actors).collect();
        let size = size_of_val(&*parts) + ENTRY;
        let (number, is_new) = self.states.insert_full((pos, parts));
        self.bytes += usize::from(is_new) * size;
        number
    }

    pub fn get(&self, number: usize, hp: u32) -> State {
        let (pos, parts) = &self.states[number];
        let actor = |&number: &u32| self.actors[number as usize].clone();
        let mut state = self.sceneries[parts[0] as usize].0.clone();
        state.hero = Actor { pos: *pos, hp, ..actor(&parts[1]) };
        state.level.monsters = parts[2..].iter().map(actor).collect();
        state
    }
}
