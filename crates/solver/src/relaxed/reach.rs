//! Where the relaxed hero can go without a decision, and what is picked up on the way.

use super::chart::{Node, Role};
use super::costs::ActId;
use super::game::Game;
use super::position::Position;
use fixedbitset::FixedBitSet;

impl Game<'_> {
    pub fn is_open(&self, at: &Position, node: usize) -> bool {
        let Node { needs, kills, floor, .. } = &self.chart.nodes[node];
        needs.iter().all(|&other| at.done.contains(other))
            && (*kills == 0
                || at.done.intersection_count(&self.chart.floors[*floor].monsters) >= *kills as usize)
    }

    /// What a step onto a node sets off, in order.
    pub fn tolls(&self, done: &FixedBitSet, node: usize) -> impl Iterator<Item = ActId> {
        let Node { threats, terrain, .. } = &self.chart.nodes[node];
        let live = threats
            .iter()
            .filter(|it| !done.contains(it.monster) && it.shield.is_none_or(|shield| done.contains(shield)));
        live.map(|threat| threat.hurt).chain(*terrain)
    }

    fn is_toll(&self, at: &Position, node: usize) -> bool {
        self.chart.has_tolls && self.tolls(&at.done, node).next().is_some()
    }

    pub fn haul(&mut self, at: &mut Position, node: usize) {
        if let (false, Some(haul)) = (at.done.put(node), self.chart.nodes[node].haul) {
            self.pay(at, haul, None);
        }
    }

    /// Puts the hero in a node, and works out afresh what is in reach.
    pub fn arrive(&mut self, at: &mut Position, node: usize) {
        let (chart, is_toll) = (self.chart, self.is_toll(at, node));
        at.reach.clear();
        at.near.clear();
        at.here = node;
        at.reach.insert(node);
        if matches!(chart.nodes[node].role, Role::Free) {
            self.haul(at, node);
        }
        for &next in &chart.nodes[node].links {
            // From a cell that costs something, each way off is a decision.
            if is_toll && chart.nodes[next].is_passage {
                at.near.insert(next);
            } else {
                self.open.push(next);
            }
        }
        self.spread(at);
    }

    /// Takes in the nodes of `open` that ask for no decision, and whatever lies behind them.
    pub fn spread(&mut self, at: &mut Position) {
        while let Some(node) = self.open.pop() {
            self.ticks += 1;
            if at.reach.contains(node) {
                continue;
            }
            let Node { role, is_passage, links, .. } = &self.chart.nodes[node];
            if !at.done.contains(node) && matches!(role, Role::Free) && self.is_open(at, node) {
                self.haul(at, node);
            }
            let is_clear = at.done.contains(node) && !self.is_toll(at, node);
            at.near.set(node, !is_clear);
            if is_clear && *is_passage {
                at.reach.insert(node);
                self.open.extend(links.iter().filter(|&&next| !at.reach.contains(next)));
            }
        }
    }
}
