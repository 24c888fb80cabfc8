//! Where the relaxed hero can go without a decision, and what is picked up on the way.

use super::action::ActionId;
use super::game::RelaxedGame;
use super::graph::{GraphNode, Role};
use super::position::Position;
use fixedbitset::FixedBitSet;

impl RelaxedGame<'_> {
    #[inline]
    pub fn is_open(&self, at: &Position, node: usize) -> bool {
        let graph = self.model.graph;
        let GraphNode { needs, kills, floor, .. } = &graph.nodes[node];
        needs.iter().all(|&other| at.done.contains(other))
            && (*kills == 0 || at.done.count_ones(graph.floors[*floor].monsters.clone()) >= *kills as usize)
    }

    /// What a step onto a node sets off, in order.
    pub(super) fn hazards(&self, done: &FixedBitSet, node: usize) -> impl Iterator<Item = ActionId> {
        let GraphNode { threats, terrain, .. } = &self.model.graph.nodes[node];
        let live = threats
            .iter()
            .filter(|it| !done.contains(it.monster) && it.shield.is_none_or(|shield| done.contains(shield)));
        live.map(|threat| threat.hurt).chain(*terrain)
    }

    #[inline]
    fn is_hazardous(&self, at: &Position, node: usize) -> bool {
        self.model.graph.has_hazards && self.hazards(&at.done, node).next().is_some()
    }

    #[inline]
    pub(super) fn pick_up(&mut self, at: &mut Position, node: usize) {
        let was_done = at.done.put(node);
        if !was_done && let Some(pickup) = self.model.graph.nodes[node].pickup {
            self.apply(at, pickup, None);
        }
    }

    /// Puts the hero in a node, and works out afresh what is in reach.
    pub fn arrive(&mut self, at: &mut Position, node: usize) {
        let nodes = &self.model.graph.nodes;
        let is_hazardous = self.is_hazardous(at, node);
        at.reach.clear();
        at.near.clear();
        at.here = node;
        at.reach.insert(node);
        if matches!(nodes[node].role, Role::Free) {
            self.pick_up(at, node);
        }
        for &next in &nodes[node].links {
            // From a cell that costs something, each way off is a decision.
            if is_hazardous && nodes[next].is_passage {
                at.near.insert(next);
            } else {
                self.spread(at, next);
            }
        }
    }

    /// A flood fill from a node and from those on the stack, over all that ask for no decision.
    #[inline]
    pub(super) fn spread(&mut self, at: &mut Position, from: usize) {
        let graph = self.model.graph;
        let mut next = Some(from);
        while let Some(node) = next {
            self.ticks += 1;
            if graph.free.contains(node) && !at.done.contains(node) && self.is_open(at, node) {
                self.pick_up(at, node);
            }
            let is_clear = at.done.contains(node) && !self.is_hazardous(at, node);
            at.near.set(node, !is_clear && !at.reach.contains(node));
            if is_clear && graph.nodes[node].is_passage && !at.reach.put(node) {
                for &other in &graph.nodes[node].links {
                    if !graph.free.contains(other) && !at.done.contains(other) {
                        at.near.insert(other);
                    } else if !at.reach.contains(other) {
                        self.stack.push(other);
                    }
                }
            }
            next = self.stack.pop();
        }
    }
}
