//! Getting past monsters: keeping out of their sight, slipping by, and luring them out of the way.

use super::play::{MEMORY, Play};
use crate::base::grid::Grid;
use crate::base::position::Pos;
use crate::game::actor::Actor;
use crate::game::rules::following;
use std::cmp::{Ordering, Reverse};
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};
use std::rc::Rc;

/// A step in a monster's sight counts as this many more.
const SEEN: u8 = 5;
/// How much dearer than the best way a cell may lie and still be tried, before `dodges` adds to it.
const DETOUR: u32 = 12;
/// Monsters farther from the hero than this do not tell two positions apart.
const NEAR: u32 = 8;
const UNKNOWN: u32 = u32::MAX;

impl Play<'_> {
    /// What it costs to reach `goal` from each cell, as far out as the hero and `margin` more.
    fn costs_to(&self, goal: Pos, margin: u32) -> Grid<u32> {
        let (state, tiles) = (&self.state, &self.state.level.tiles);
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
        let (mut open, mut enough, mut work) = (BinaryHeap::from([Reverse((0, goal))]), UNKNOWN, 0);
        costs.set(goal, 0);
        while let Some(Reverse((cost, pos))) = open.pop().filter(|&Reverse((cost, _))| cost <= enough) {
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

    /// Where the hero is, how near a free step, and on which side each monster nearby. Positions alike in this
    /// are tried once.
    fn bearings(&self) -> (Pos, u32, Vec<(usize, Ordering, Ordering)>) {
        let hero = self.state.hero.pos;
        let near = self
            .state
            .level
            .monsters
            .iter()
            .enumerate()
            .filter(|(_, monster)| monster.pos.distance(hero) <= NEAR);
        (
            hero,
            self.state.pace,
            near.map(|(at, monster)| (at, monster.pos.x.cmp(&hero.x), monster.pos.y.cmp(&hero.y))).collect(),
        )
    }

    /// Searches step by step, the cheapest cell first, until `dodges` steps have brought `goal` no nearer.
    pub fn sneaked(&self, goal: Pos, mut dodges: usize) -> Option<Self> {
        if self.is_too_bulky() || self.search.meter.is_spent() {
            return None;
        }
        let costs = self.costs_to(goal, DETOUR + dodges as u32 / 4);
        let (mut open, mut seen) = (BTreeMap::new(), BTreeSet::from([self.bearings()]));
        let (mut play, mut best, most_open) = (Rc::new(self.clone()), UNKNOWN, MEMORY / self.bulk());
        while play.state.hero.pos != goal {
            for next in play.state.hero.pos.neighbours() {
                let cost =
                    costs.get(next).filter(|&cost| cost != UNKNOWN && play.state.monster_at(next).is_none());
                open.extend(cost.map(|cost| ((cost, seen.len(), next), play.clone())));
            }
            while open.len() > most_open.max(1) {
                open.pop_last();
            }
            play = loop {
                let ((cost, _, next), from) = open.pop_first()?;
                dodges = dodges.checked_sub(usize::from(cost >= best))?;
                best = best.min(cost);
                let moved = from.tried(|play| play.step_to(next))?;
                if seen.insert(moved.bearings()) {
                    break moved.into();
                }
            };
        }
        Some(Rc::unwrap_or_clone(play))
    }
}
