//! Getting past monsters that follow: a best-first search over single steps, which comes upon lures by itself.

use super::{Goal, MEMORY, Paths, Play};
use crate::fingerprint::fingerprint;
use engine::base::position::Pos;
use engine::game::rules::time;
use engine::game::state::State;
use std::collections::BTreeMap;
use std::rc::Rc;

/// Monsters farther from the hero than this do not tell two positions apart.
const NEAR: u32 = 8;
/// Up to this many cells, it matters how far behind a follower is.
const KEEN: i32 = 3;

/// How the hero deals with followers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stealth {
    /// Whether paths go round the cells from which a monster would begin to follow.
    pub keeps_out_of_sight: bool,
    /// How many steps that lead no nearer are tried to get past one. With 0 a follower is a wall.
    pub dodges: usize,
    /// Whether a potion of speed is drunk before trying without.
    pub hastens_first: bool,
    /// How far the hero goes to pick things up while followed.
    pub raid_steps: u32,
}

impl Stealth {
    /// What anybody would try.
    pub const PLAIN: Self =
        Self { keeps_out_of_sight: false, dodges: 40, hastens_first: false, raid_steps: 0 };
}

/// Where the hero is, how near to a free step, and how the monsters nearby stand.
fn position_key(state: &State) -> u64 {
    let hero = state.hero.pos;
    let mut key = fingerprint((hero, state.pace, state.hero.buffs.len()));
    for monster in state.level.monsters.iter().filter(|monster| monster.pos.distance(hero) <= NEAR) {
        let offset = Pos::new(monster.pos.x - hero.x, monster.pos.y - hero.y);
        key = key.wrapping_add(fingerprint((offset.x.clamp(-KEEN, KEEN), offset.y.clamp(-KEEN, KEEN))));
    }
    key
}

impl Play<'_> {
    /// Reaches a goal that followers bar the way to, if need be with a potion of speed.
    pub fn slip_past(&mut self, goal: Goal) -> bool {
        let Some(target) = goal.pos(&self.state) else { return false };
        if self.stealth.dodges == 0 || self.is_too_bulky() {
            return false;
        }
        let places: Vec<Pos> = self.state.level.monsters.iter().map(|monster| monster.pos).collect();
        let key = fingerprint((self.state.stage, target, position_key(&self.state), places, self.boosts()));
        if self
            .search
            .memos
            .borrow()
            .failed_dodges
            .get(key)
            .is_some_and(|dodges| self.stealth.dodges <= 2 * dodges)
        {
            return false;
        }
        let tiles = &self.state.level.tiles;
        let distances =
            Paths::new(tiles, &[target], |_, tile| tile.is_ground(), &[], |_| false, &self.search.meter);
        let mut starts = [Some(self.clone()), self.hastened()];
        if self.stealth.hastens_first {
            starts.reverse();
        }
        for start in starts.into_iter().flatten() {
            if let Some(arrived) = start.dodged(goal, &distances) {
                *self = arrived;
                return true;
            }
        }
        self.search.memos.borrow_mut().failed_dodges.insert(key, self.stealth.dodges);
        false
    }

    /// The line at the end of a path that a follower bars, if anybody would get there.
    pub fn slipped_along(&self, path: &[Pos]) -> Option<Self> {
        let goal = Goal::On(*path.last()?);
        let mut play = self.clone();
        play.stealth = Stealth::PLAIN;
        play.slip_past(goal).then_some(Self { stealth: self.stealth, ..play })
    }

    /// The line after a potion that makes the hero faster.
    fn hastened(&self) -> Option<Self> {
        let speed = |play: &Self| time::speed(&play.state, self.data());
        let mut potions = self.boosts().into_iter();
        potions.find_map(|potion| self.tried(|play| play.use_item(potion) && speed(play) > speed(self)))
    }

    /// Always tries the step that is nearest to the goal, and of those the oldest.
    fn dodged(self, goal: Goal, distances: &Paths) -> Option<Self> {
        let most_open = (MEMORY / self.bulk()).max(1);
        let mut dodges_left = self.stealth.dodges;
        let mut seen = foldhash::HashSet::from_iter([position_key(&self.state)]);
        let mut open = BTreeMap::new();
        let mut nearest = u64::MAX;
        let mut play = Rc::new(self);
        while !goal.is_reached(&play.state) {
            for next in play.state.hero.pos.neighbours() {
                if let Some(distance) = distances.cost(next)
                    && play.state.tile(next).is_ground()
                    && play.state.monster_at(next).is_none()
                {
                    open.insert((distance, seen.len(), next), play.clone());
                }
            }
            while open.len() > most_open {
                open.pop_last();
            }
            play = loop {
                let ((distance, _, next), from) = open.pop_first()?;
                if distance >= nearest {
                    dodges_left = dodges_left.checked_sub(1)?;
                }
                nearest = nearest.min(distance);
                if let Some(moved) = from.tried(|play| play.step_to(next))
                    && seen.insert(position_key(&moved.state))
                {
                    break Rc::new(moved);
                }
            };
        }
        Some(Rc::unwrap_or_clone(play))
    }
}
