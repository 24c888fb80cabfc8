//! Monsters that cannot be got past alive.
//!
//! A monster only ever steps towards the hero. So where the hero's side of it has no loop to lead it round, it stays
//! between them and all that lies beyond.

use engine::base::position::Pos;
use engine::content::defs::lexicon::MonsterId;
use engine::game::level::LevelState;
use std::collections::BTreeSet;

/// A longer passage is given the benefit of the doubt.
const LONGEST_PASSAGE: usize = 500;

pub struct Blocker {
    pub kind: MonsterId,
    pub pos: Pos,
    /// The hero's side, and the monster's own cell.
    near_side: BTreeSet<Pos>,
}

impl Blocker {
    /// Whether no cell beside `pos` can be reached while it lives.
    pub fn hides(&self, pos: Pos) -> bool {
        pos.neighbours().iter().all(|cell| *cell == self.pos || !self.near_side.contains(cell))
    }
}

pub fn all(level: &LevelState, start: Pos) -> Vec<Blocker> {
    let blocker = |kind, pos| Some(Blocker { kind, pos, near_side: near_side(level, start, pos)? });
    level.monsters.iter().filter_map(|monster| blocker(monster.kind(), monster.pos)).collect()
}

/// `None` if that side has a loop, or does not touch the monster.
fn near_side(level: &LevelState, start: Pos, monster: Pos) -> Option<BTreeSet<Pos>> {
    let mut seen = BTreeSet::from([start]);
    // Each cell, with the one that it was reached from.
    let mut open = vec![(start, start)];
    while let Some((cell, from)) = open.pop() {
        for next in cell.neighbours() {
            if next == from || !level.tile(next).is_ground() {
                continue;
            }
            if !seen.insert(next) || seen.len() > LONGEST_PASSAGE {
                return None;
            }
            if next != monster {
                open.push((next, cell));
            }
        }
    }
    seen.contains(&monster).then_some(seen)
}
