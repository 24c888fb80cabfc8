//! Tells states apart exactly and in few bytes. A hash could collide, and a proof must not.

use engine::base::position::Pos;
use engine::game::actor::{Actor, Tag};
use engine::game::level::LevelState;
use engine::game::state::State;
use std::collections::{HashMap, HashSet};
use std::hash::{Hash, Hasher};

/// What a set or a map spends on an entry besides its bytes.
const OVERHEAD: usize = 56;

#[derive(Default)]
pub struct Seen {
    /// Most states share their parts, so each part is kept once and a state is a list of their numbers.
    parts: HashMap<Box<[u8]>, usize>,
    states: HashSet<Box<[u8]>>,
    scratch: Bytes,
    pub bytes: usize,
}

impl Seen {
    pub fn count(&self) -> usize {
        self.states.len()
    }

    /// True if no state that the rules would treat alike came before.
    pub fn insert(&mut self, state: &State) -> bool {
        // Naming every field makes a new one a compile error here. Those ignored follow from the rest, or
        // make no difference to the rules.
        let State {
            stage,
            phase,
            pace,
            purchases,
            hero,
            level,
            elsewhere,
            brewed,
            bonuses,
            seed: _,
            depth: _,
            outcome: _,
            turn: _,
            titled: _,
            tally: _,
            strain: _,
        } = state;
        let LevelState { monsters, loose, stashes, fixtures, terrain, kills_left, stairs_guards, tiles: _ } =
            level;
        let mut key = Bytes::default();
        let progress = (stage, phase, pace, kills_left, stairs_guards, purchases, brewed, bonuses);
        let things = (progress, loose, stashes, fixtures, terrain);
        (hero.pos, self.number(renumbered(hero)), self.number(things), self.number(elsewhere)).hash(&mut key);
        monsters.iter().for_each(|monster| self.number(monster).hash(&mut key));
        let size = key.0.len() + OVERHEAD;
        let is_new = self.states.insert(key.0.into());
        self.bytes += if is_new { size } else { 0 };
        is_new
    }

    fn number(&mut self, part: impl Hash) -> usize {
        self.scratch.0.clear();
        part.hash(&mut self.scratch);
        if let Some(&known) = self.parts.get(&self.scratch.0[..]) {
            return known;
        }
        self.bytes += self.scratch.0.len() + OVERHEAD;
        self.parts.insert(self.scratch.0[..].into(), self.parts.len());
        self.parts.len() - 1
    }
}

/// The hero without a place. Tags count up for ever as things are put on, but only which are equal matters.
pub fn renumbered(hero: &Actor) -> Actor {
    let tags = || hero.worn.iter().map(|worn| worn.tag).chain(hero.buffs.iter().map(|buff| buff.tag));
    let renumber =
        |tag: &mut Tag| tag.0 = tags().position(|known| known == *tag).map_or(0, |at| at as u32 + 1);
    let mut copy = Actor { last_tag: Tag(0), pos: Pos::default(), ..hero.clone() };
    let of_worn =
        copy.worn.iter_mut().flat_map(|worn| [&mut worn.tag].into_iter().chain(&mut worn.granted_by));
    let of_buffs = copy.buffs.iter_mut().flat_map(|buff| [&mut buff.tag].into_iter().chain(&mut buff.source));
    of_worn.chain(of_buffs).chain(&mut copy.wielded).for_each(renumber);
    copy
}

/// Keeps what a value would feed a hasher, with small numbers in one byte.
#[derive(Default)]
struct Bytes(Vec<u8>);

impl Hasher for Bytes {
    fn finish(&self) -> u64 {
        self.0.len() as u64
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0.extend(bytes);
    }

    fn write_u64(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.0.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.0.push(number as u8);
    }

    fn write_u32(&mut self, number: u32) {
        self.write_u64(number.into());
    }

    fn write_usize(&mut self, number: usize) {
        self.write_u64(number as u64);
    }
}
