//! Tunes Lagrange multipliers by subgradient descent.
//!
//! The best subtree of the dominator tree may break two kinds of constraint. It may spend more of an item than there
//! is. And it may hold a node without what that depends on: its guards, enough kills, or a way to it round a cycle. The
//! last are too many to list, so each is added as a cut once it is broken. Any multipliers of at least 0 give a bound.

use super::yields::{FIRST_ITEM, Yields};
use super::{Pricing, TreeNode};
use crate::relaxed::exact::dominators::{DominatorTree, successors};
use crate::relaxed::model::{Model, Position};
use crate::shortcuts::Shortcuts;
use foldhash::fast::RandomState;
use indexmap::IndexMap;

const MOST_STEPS: usize = 1500;
const STEPS_BETWEEN_CUTS: usize = 4;
const MOST_CUTS_PER_NODE: usize = 6;
/// The first step size, as a share of what a node usually brings, and the share of that which the last one is.
const FIRST_PACE: f64 = 0.15;
const LAST_PACE: f64 = 0.01;
/// The share of a direction that is kept. The subgradient swings, and only its average shows the way.
const MOMENTUM: f64 = 0.7;

/// Whoever does `node` does at least `count` of `among`. Nodes go by their places in the tree's list.
#[derive(PartialEq, Eq, Hash)]
struct CoverCut {
    node: usize,
    count: u32,
    among: Vec<usize>,
}

#[derive(Clone, Copy, Default)]
struct Multiplier {
    value: f64,
    direction: f64,
}

impl Multiplier {
    /// `slack` is what its constraint has to spare.
    fn update(&mut self, slack: f64, pace: f64) {
        self.direction = MOMENTUM * self.direction + (1.0 - MOMENTUM) * slack.clamp(-3.0, 3.0);
        self.value = (self.value - pace * self.direction).max(0.0);
    }
}

pub struct Subgradient {
    /// Without multipliers.
    plain: Pricing,
    pub best: Pricing,
    /// The bounds of the two.
    bounds: Option<(f64, f64)>,
    /// For each item that is asked for: its multiplier, which is for so many of it.
    items: Vec<(Multiplier, f64)>,
    cuts: IndexMap<CoverCut, Multiplier, RandomState>,
    /// For each node, its parent or those of its siblings from whose branches an edge leads to it.
    entries: Vec<Vec<usize>>,
    steps: usize,
    step: usize,
    usual_gain: f64,
}

impl Subgradient {
    /// `places` has the place of each node in the tree's list.
    pub(super) fn new(model: Model, dominators: &DominatorTree, places: &[usize], plain: Pricing) -> Self {
        let Model { graph, analysis, .. } = model;
        let count = dominators.leaves_first.len();
        let is_reached = |&node: &usize| node == graph.start || dominators.parents[node].is_some();
        let mut cuts = IndexMap::default();
        let mut entries = vec![Vec::new(); count];
        for (place, &node) in dominators.leaves_first.iter().enumerate() {
            let it = &graph.nodes[node];
            // The hero may begin on stairs that are sealed.
            if node != graph.start {
                for &guard in it.needs.iter().filter(|guard| is_reached(guard)) {
                    cuts.insert(
                        CoverCut { node: place, count: 1, among: vec![places[guard]] },
                        Multiplier::default(),
                    );
                }
                if it.kills > 0 {
                    let among = graph.floors[it.floor]
                        .monsters
                        .clone()
                        .filter(is_reached)
                        .map(|it| places[it])
                        .collect();
                    cuts.insert(CoverCut { node: place, count: it.kills, among }, Multiplier::default());
                }
            }
            for &next in successors(graph, node) {
                let Some(parent) = dominators.parents[next] else { continue };
                let entry = dominators
                    .up_from(node)
                    .find(|&up| up == parent || dominators.parents[up] == Some(parent));
                entries[places[next]].extend(entry.map(|entry| places[entry]));
            }
        }
        let prices = &analysis.census.prices;
        let items: Vec<_> =
            prices.values().map(|&lowest| (Multiplier::default(), f64::from(lowest))).collect();
        let mut sizes: Vec<f64> =
            plain.weights.iter().map(|it| it[0].abs()).filter(|&size| size > 0.0).collect();
        sizes.sort_by(f64::total_cmp);
        let usual_gain = sizes.get(sizes.len() * 3 / 4).copied().unwrap_or(1.0);
        let steps =
            if analysis.allows(Shortcuts::MULTIPLIERS) { (3 * count).clamp(40, MOST_STEPS) } else { 0 };
        Self { best: plain.clone(), plain, bounds: None, items, cuts, entries, steps, step: 0, usual_gain }
    }

    pub fn is_over(&self) -> bool {
        self.step >= self.steps
    }

    /// By enough to be worth a sweep for every position.
    pub fn has_improved(&self) -> bool {
        self.bounds.is_some_and(|(plain, best)| best + 1.0 <= plain)
    }

    fn pricing(&self, tree: &[TreeNode], yields: &Yields) -> Pricing {
        let mut prices = self.plain.prices.clone();
        for (price, (multiplier, unit)) in prices[FIRST_ITEM..].iter_mut().zip(&self.items) {
            *price = multiplier.value / unit;
        }
        let mut pricing = yields.pricing(tree, prices, self.plain.constant);
        for (cut, &Multiplier { value, .. }) in
            self.cuts.iter().filter(|(_, multiplier)| multiplier.value > 0.0)
        {
            let terms = cut.among.iter().map(|&place| (place, value));
            for (place, term) in terms.chain([(cut.node, -value * f64::from(cut.count))]) {
                pricing.weights[place] = pricing.weights[place].map(|weight| weight + term);
                pricing.margin += 1e-11 * term.abs();
            }
        }
        pricing
    }

    /// Returns the ticks that it took.
    pub(super) fn step(
        &mut self,
        tree: &[TreeNode],
        yields: &Yields,
        start: &Position,
        held: &[f64],
    ) -> usize {
        let pricing = self.pricing(tree, yields);
        let mut sums = vec![(0.0, false); tree.len() + 1];
        let bound = pricing.maximum(tree, start, held, &mut sums);
        let mut is_chosen = vec![true; tree.len() + 1];
        let mut left_over = held.to_vec();
        for (place, it) in tree.iter().enumerate().rev() {
            let (sum, is_forced) = sums[place];
            is_chosen[place] = is_chosen[it.parent] && (is_forced || sum >= 0.0);
            if is_chosen[place] && !start.done.contains(it.node) {
                for (total, amount) in left_over.iter_mut().zip(yields.best_way(it.node, &pricing.prices).0) {
                    *total += amount;
                }
            }
        }
        let (plain, best) = *self.bounds.get_or_insert((bound, bound));
        if bound < best {
            self.bounds = Some((plain, bound));
            self.best = pricing;
        }
        if self.step.is_multiple_of(STEPS_BETWEEN_CUTS) && self.cuts.len() < MOST_CUTS_PER_NODE * tree.len() {
            self.add_broken_cuts(tree, &is_chosen);
        }

        let left = 1.0 - self.step as f64 / self.steps as f64;
        let pace = self.usual_gain * FIRST_PACE * (LAST_PACE + left * left * left);
        for (resource, (multiplier, unit)) in (FIRST_ITEM..).zip(&mut self.items) {
            if !yields.is_endless[resource] {
                multiplier.update(left_over[resource] / *unit, pace);
            }
        }
        let mut ticks = 3 * tree.len();
        for (cut, multiplier) in &mut self.cuts {
            let chosen = cut.among.iter().filter(|&&place| is_chosen[place]).count();
            multiplier.update(
                chosen as f64 / f64::from(cut.count) - f64::from(u8::from(is_chosen[cut.node])),
                pace,
            );
            ticks += 1 + cut.among.len() / 4;
        }
        self.step += 1;
        ticks
    }

    /// A node that is chosen must be joined to its parent by chosen ones. If it is not, those that border on its part
    /// of the graph separate the two.
    fn add_broken_cuts(&mut self, tree: &[TreeNode], is_chosen: &[bool]) {
        let mut seen_by = vec![usize::MAX; tree.len()];
        // The root is last.
        for node in (0..tree.len() - 1).filter(|&place| is_chosen[place]) {
            let parent = tree[node].parent;
            let mut open = vec![node];
            let mut among = Vec::new();
            seen_by[node] = node;
            while seen_by[parent] != node
                && let Some(place) = open.pop()
            {
                for &entry in &self.entries[place] {
                    if std::mem::replace(&mut seen_by[entry], node) != node {
                        if is_chosen[entry] { open.push(entry) } else { among.push(entry) }
                    }
                }
            }
            if seen_by[parent] != node {
                among.sort_unstable();
                self.cuts.entry(CoverCut { node, count: 1, among }).or_default();
            }
        }
    }
}
