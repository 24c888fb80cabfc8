//! An upper bound on the score of any win from a position.
//!
//! It forgets the order of play. Each node gets the most that it could bring, with its fight at the cheapest
//! (`yields`). Then the best set of nodes is a maximum-weight subtree of the dominator tree, which one sweep finds.
//! What that ignores, such as keys and doors on cycles, is priced in by Lagrange multipliers (`lagrange`). Where gems
//! make fights cheaper, `gem_order` adds what it costs that they come one by one.

mod gem_order;
mod lagrange;
mod strongest;
mod yields;

pub use gem_order::GemMultipliers;

use super::dominators::DominatorTree;
use crate::budget::Meter;
use crate::relaxed::model::{Graph, GraphNode, ONE_HP, Position, RelaxedGame, weight};
use crate::shortcuts::Shortcuts;
use engine::content::defs::score::Measure;
use gem_order::GemOrder;
use lagrange::Subgradient;
use smallvec::{SmallVec, smallvec};
use yields::{HEALTH, POINTS, Yields};

/// The ticks that one call spends on tuning multipliers.
const TUNING_TICKS: usize = 200_000;

pub struct UpperBound {
    tree: Vec<TreeNode>,
    yields: Yields,
    gem_order: Option<GemOrder>,
    /// Bounds the HP, unless healing is endless.
    survival: Option<Pricing>,
    /// Each bounds the score.
    pricings: Vec<Pricing>,
    /// The pricings that are still being tuned.
    tunings: Vec<Subgradient>,
    is_tuning: bool,
}

/// A node of the dominator tree. They are listed leaves first.
#[derive(Clone, Copy)]
struct TreeNode {
    node: usize,
    /// By its place in the list. That of the root is one past the end.
    parent: usize,
    /// Whether every win does it.
    is_needed: bool,
    /// Then that it is done does not tell that it was reached.
    is_bare: bool,
}

/// A linear function that is at least the objective, for any set of nodes that a win can do.
#[derive(Clone, Default)]
struct Pricing {
    constant: f64,
    /// Of each resource that the hero holds.
    prices: Vec<f64>,
    /// For each node of the tree: its weight while it lies ahead, and once it is done.
    weights: Vec<[f64; 2]>,
    /// More than all rounding errors together.
    margin: f64,
}

impl Pricing {
    /// The best subtree that holds all that is needed or done. `sums` gets the worth of each node's branch.
    fn maximum(&self, tree: &[TreeNode], at: &Position, held: &[f64], sums: &mut [(f64, bool)]) -> f64 {
        sums.fill((0.0, false));
        for (index, (it, weights)) in tree.iter().zip(&self.weights).enumerate() {
            let is_done = at.done.contains(it.node) & !it.is_bare;
            let sum = sums[index].0 + weights[usize::from(is_done)];
            let is_forced = sums[index].1 | is_done | it.is_needed;
            sums[index] = (sum, is_forced);
            sums[it.parent].0 += if is_forced | (sum > 0.0) { sum } else { 0.0 };
            sums[it.parent].1 |= is_forced;
        }
        let in_hand: f64 = self.prices.iter().zip(held).map(|(price, amount)| price * amount).sum();
        self.constant + in_hand + sums[tree.len()].0 + self.margin
    }
}

impl UpperBound {
    pub fn of(
        game: &mut RelaxedGame,
        start: &Position,
        dominators: &DominatorTree,
        meter: &Meter,
    ) -> Option<Self> {
        let model = game.model;
        if !model.analysis.allows(Shortcuts::UPPER_BOUND) {
            return None;
        }
        let is_needed = needed_nodes(model.graph, dominators)?;
        let mut places = vec![0; model.graph.nodes.len()];
        for (place, &node) in dominators.leaves_first.iter().enumerate() {
            places[node] = place;
        }
        let tree_node = |&node: &usize| TreeNode {
            node,
            parent: dominators.parents[node].map_or(dominators.leaves_first.len(), |parent| places[parent]),
            is_needed: is_needed[node],
            is_bare: model.graph.nodes[node].is_bare(),
        };
        let tree: Vec<TreeNode> = dominators.leaves_first.iter().map(tree_node).collect();
        let (yields, strongest) = Yields::of(game, start, dominators, meter)?;
        let mut gem_order = None;
        if model.analysis.allows(Shortcuts::GEM_ORDER) {
            gem_order = GemOrder::of(game, start, dominators, &strongest, &is_needed, meter);
        }

        let mut survival = None;
        let mut prices = vec![0.0; yields.is_endless.len()];
        if !yields.is_endless[HEALTH] {
            prices[HEALTH] = 1.0;
            survival = Some(yields.pricing(&tree, prices.clone(), 0.0));
        }
        // The HP that a hero leaves with are at most the cap, and at most what the nodes yield. Any mix of the two
        // is a bound.
        let hp_weight = weight(Measure::Hp, model.data) as f64;
        let mut tunings = Vec::new();
        for share in [0.0, 0.5, 1.0] {
            let is_of_use = if share == 1.0 { true } else { !model.scores_hp_alone() };
            if let Some(body_score) = strongest.score
                && is_of_use
                && !yields.is_endless[POINTS]
                && (share == 0.0 || survival.is_some())
            {
                prices[HEALTH] = share * hp_weight.max(1.0);
                prices[POINTS] = 1.0;
                let constant = body_score as f64 + (hp_weight - prices[HEALTH]).max(0.0) * yields.most_hp;
                let pricing = yields.pricing(&tree, prices.clone(), constant);
                tunings.push(Subgradient::new(model, dominators, &places, pricing));
            }
        }
        Some(Self { tree, yields, gem_order, survival, pricings: Vec::new(), tunings, is_tuning: true })
    }

    pub fn is_tuning(&self) -> bool {
        self.is_tuning
    }

    /// Improves the multipliers a little. They are those that suit the start.
    pub fn tune(&mut self, game: &mut RelaxedGame, start: &Position) {
        let held = self.held(game, start);
        let until = game.ticks + TUNING_TICKS;
        while game.ticks < until && self.tunings.iter().any(|tuning| !tuning.is_over()) {
            for tuning in &mut self.tunings {
                game.ticks += tuning.step(&self.tree, &self.yields, start, &held);
            }
        }
        // Where the score is the HP, a pricing without multipliers says what `survival` does.
        let adds_something = |tuning: &&Subgradient| tuning.has_improved() || !game.model.scores_hp_alone();
        self.pricings =
            self.tunings.iter().filter(adds_something).map(|tuning| tuning.best.clone()).collect();
        self.is_tuning = !self.tunings.iter().all(Subgradient::is_over);
        if !self.is_tuning {
            self.tunings.clear();
        }
    }

    /// What the hero holds of each resource.
    fn held(&self, game: &mut RelaxedGame, at: &Position) -> SmallVec<[f64; 8]> {
        let mut held: SmallVec<_> = smallvec![0.0; self.yields.is_endless.len()];
        let further_loss = self.gem_order.as_ref().map_or(0, |order| order.further_loss(game, at));
        held[HEALTH] = (i64::from(at.health) - further_loss) as f64 / f64::from(ONE_HP);
        for &(good, count) in at.bag.all() {
            yields::add_item(&mut held, game, good.item(count), self.yields.most_hp);
        }
        held
    }

    /// `None` if there is no win, and `u64::MAX` if it cannot tell more than that there may be one.
    pub fn of_position(&self, game: &mut RelaxedGame, at: &Position) -> Option<u64> {
        let held = self.held(game, at);
        let mut sums: SmallVec<[_; 256]> = smallvec![(0.0, false); self.tree.len() + 1];
        game.ticks += self.tree.len() * (1 + self.pricings.len()) / 6;
        let mut most_hp = self.yields.most_hp;
        if let Some(survival) = &self.survival {
            most_hp = most_hp.min(survival.maximum(&self.tree, at, &held, &mut sums));
        }
        if most_hp < 1.0 / f64::from(ONE_HP) {
            return None;
        }
        let hp_weight = weight(Measure::Hp, game.model.data);
        // A part of an HP scores as a whole one.
        let rounding = 1.0 - f64::from(game.memo.grain) / f64::from(ONE_HP) + 1e-9;
        let mut most = f64::INFINITY;
        for pricing in &self.pricings {
            most = most.min(pricing.maximum(&self.tree, at, &held, &mut sums) + hp_weight as f64 * rounding);
        }
        if most < 0.0 {
            return None;
        }
        if game.model.scores_hp_alone() && hp_weight > 0 {
            let hp = (most / hp_weight as f64).min(most_hp + rounding) as u64;
            return (hp > 0).then_some(hp * hp_weight);
        }
        Some(most as u64)
    }

    /// Those of the gem order suit only positions like the one that they were tuned for, so a pass keeps adding some.
    pub fn gem_multipliers_for(&self, game: &mut RelaxedGame, at: &Position) -> Option<GemMultipliers> {
        Some(self.gem_order.as_ref()?.tuned_for(game, at))
    }

    pub fn add_gem_multipliers(&mut self, multipliers: GemMultipliers) {
        if let Some(order) = &mut self.gem_order {
            order.add(multipliers);
        }
    }
}

/// Which nodes every win does. `None` if no way leads out.
fn needed_nodes(graph: &Graph, dominators: &DominatorTree) -> Option<Vec<bool>> {
    let mut is_needed = vec![false; graph.nodes.len()];
    let mut open = vec![dominators.way_out?];
    while let Some(node) = open.pop() {
        if !std::mem::replace(&mut is_needed[node], true) {
            let GraphNode { needs, kills, floor, .. } = &graph.nodes[node];
            let monsters = graph.floors[*floor].monsters.clone();
            open.extend(needs.iter().copied().chain(dominators.parents[node]));
            if *kills as usize >= monsters.len() {
                open.extend(monsters);
            }
        }
    }
    Some(is_needed)
}
