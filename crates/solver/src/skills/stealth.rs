//! Getting past monsters: keeping out of their sight, slipping by, and luring them out of the way.

use crate::play::{MEMORY, Play};
use engine::base::grid::Grid;
use engine::base::position::Pos;
use engine::game::actor::Actor;
use engine::game::rules::following;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};
use std::rc::Rc;

/// A step in a monster's sight counts as this many more.
const SEEN: u8 = 5;
/// How much dearer than the best way a cell may lie and still be tried, before `dodges` adds to it.
const DETOUR: u32 = 12;
/// Monsters farther from the hero than this do not tell two positions apart.
const NEAR: u32 = 8;
/// Up to this many cells, a lure minds how far behind a follower is.
const KEEN: i32 = 3;
const UNKNOWN: u32 = u32::MAX;

impl Play<'_> {
    /// What it costs to reach `goal` from each cell, as far out as the hero and `margin` more.
    fn costs_to(&self, goal: Pos, margin: u32) -> Grid<u32> {
        let state = &self.state;
        let tiles = &self.state.level.tiles;
        let followers: Vec<Pos> = following::followers(state, self.data())
            .into_iter()
            .map(|at| state.level.monsters[at].pos)
            .collect();
        let span = 2 * goal.distance(state.hero.pos) + margin;
        let may_notice =
            |monster: &Actor| monster.pos.distance(goal) <= span && !followers.contains(&monster.pos);
        let mut tolls = Grid::new(tiles.width(), tiles.height(), 1u8);
        self.watched(may_notice, |pos| tolls.set(pos, tolls.get(pos).unwrap_or(0).saturating_add(SEEN)));

        let mut costs = Grid::new(tiles.width(), tiles.height(), UNKNOWN);
        let mut open = BinaryHeap::from([Reverse((0, goal))]);
        let mut enough = UNKNOWN;
        let mut work = 0;
        costs.set(goal, 0);
        while let Some(Reverse((cost, pos))) = open.pop()
            && cost <= enough
        {
            work += 1;
            if pos == state.hero.pos {
                enough = cost + margin;
            }
            let onward = cost + u32::from(tolls.get(pos).unwrap_or(1));
            for next in pos.neighbours() {
                if state.tile(next).is_ground() && costs.get(next) > Some(onward) {
                    costs.set(next, onward);
                    open.push(Reverse((onward, next)));
                }
            }
        }
        self.search.meter.charge(work / 8 + (tiles.width() * tiles.height()) as usize / 512);
        costs
    }

    /// A way to `goal` that keeps out of the monsters' sight as far as that is worth the detour.
    pub fn stealthy_path(&self, goal: Pos) -> Option<Vec<Pos>> {
        let costs = self.costs_to(goal, DETOUR);
        let nearer = |&pos: &Pos| {
            let next = pos.neighbours().into_iter().min_by_key(|&next| costs.get(next).unwrap_or(UNKNOWN))?;
            (costs.get(next) < costs.get(pos)).then_some(next)
        };
        let path: Vec<Pos> = std::iter::successors(Some(self.state.hero.pos), nearer).skip(1).collect();
        (path.last() == Some(&goal)).then_some(path)
    }

    /// Where the hero is, how near a free step, and on which side each monster nearby, up to `sight` cells off.
    /// Positions alike in this are tried once.
    fn position_key(&self, sight: i32) -> (Pos, u32, Vec<(usize, i32, i32)>) {
        let hero = self.state.hero.pos;
        let seen = |apart: i32| apart.clamp(-sight, sight);
        let mut near = Vec::new();
        for (at, monster) in self.state.level.monsters.iter().enumerate() {
            if monster.pos.distance(hero) <= NEAR {
                near.push((at, seen(monster.pos.x - hero.x), seen(monster.pos.y - hero.y)));
            }
        }
        (hero, self.state.pace, near)
    }

    /// Searches step by step, the cheapest cell first, until `dodges` steps have brought `goal` no nearer.
    pub fn sneaked(&self, goal: Pos, dodges: usize) -> Option<Self> {
        self.slipped_past(goal, dodges, 1)
    }

    /// The same, but it minds how far behind a follower is. Leading one out of a passage takes that.
    pub fn outwitted(&self, goal: Pos, dodges: usize) -> Option<Self> {
        self.slipped_past(goal, dodges, KEEN)
    }

    fn slipped_past(&self, goal: Pos, mut dodges: usize, sight: i32) -> Option<Self> {
        if self.is_too_bulky() || self.search.meter.is_spent() {
            return None;
        }
        let costs = self.costs_to(goal, DETOUR + dodges as u32 / 4);
        let mut open = BTreeMap::new();
        let mut seen = BTreeSet::from([self.position_key(sight)]);
        let mut play = Rc::new(self.clone());
        let mut best = UNKNOWN;
        let most_open = MEMORY / self.bulk();
        while play.state.hero.pos != goal {
            for next in play.state.hero.pos.neighbours() {
                let cost = costs.get(next).unwrap_or(UNKNOWN);
                if cost != UNKNOWN && play.state.monster_at(next).is_none() {
                    open.insert((cost, seen.len(), next), play.clone());
                }
            }
            while open.len() > most_open.max(1) {
                open.pop_last();
            }
            play = loop {
                let ((cost, _, next), from) = open.pop_first()?;
                if cost >= best {
                    dodges = dodges.checked_sub(1)?;
                }
                best = best.min(cost);
                let moved = from.tried(|play| play.step_to(next))?;
                if seen.insert(moved.position_key(sight)) {
                    break moved.into();
                }
            };
        }
        Some(Rc::unwrap_or_clone(play))
    }
}
