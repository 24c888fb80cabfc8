//! The chart as a tree, in which each node hangs below the last one that every way to it must pass.

use super::chart::{Chart, Node, Role};
use petgraph::algo::dominators::simple_fast;
use petgraph::graph::{DiGraph, NodeIndex};
use std::collections::HashMap;

pub struct Branches {
    /// `None` for the start, and for what cannot be come to.
    pub parents: Vec<Option<usize>>,
    /// Every node that can be come to, each after all that hang below it.
    pub leaves_first: Vec<usize>,
    /// The last node that every way out passes.
    pub way_out: Option<usize>,
}

impl Branches {
    pub fn of(chart: &Chart) -> Self {
        let (count, mut graph) = (chart.nodes.len(), DiGraph::<(), ()>::new());
        let indices: Vec<NodeIndex> = (0..=count).map(|_| graph.add_node(())).collect();
        for (node, it) in chart.nodes.iter().enumerate() {
            // A hero who has come back up stands on the stairs.
            let onward = if node == chart.start { &it.links } else { chart.onward(node) };
            let onward = onward.iter().copied().chain((it.role == Role::Exit).then_some(count));
            for next in onward {
                graph.add_edge(indices[node], indices[next], ());
            }
        }
        let dominators = simple_fast(&graph, indices[chart.start]);
        let parent = |node: usize| dominators.immediate_dominator(indices[node]).map(NodeIndex::index);
        let mut leaves_first: Vec<usize> =
            (0..count).filter(|&node| node == chart.start || parent(node).is_some()).collect();
        leaves_first.sort_by_cached_key(|&node| {
            std::cmp::Reverse(std::iter::successors(Some(node), |&it| parent(it)).count())
        });
        Self { parents: (0..count).map(parent).collect(), leaves_first, way_out: parent(count) }
    }

    /// A node, and all that it hangs below.
    pub fn up_from(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| self.parents[node])
    }

    /// A number for each node, which two share if their whole branches are alike. Of two such nodes that are both
    /// near it makes no difference which is begun first, as long as neither place nor time counts.
    pub fn shapes(&self, chart: &Chart) -> Vec<usize> {
        let (nodes, count) = (&chart.nodes, chart.nodes.len());
        let (mut known, mut below, mut shapes) =
            (HashMap::new(), vec![Vec::new(); count], Vec::from_iter(0..count));
        let touches_parent =
            |node: usize| self.parents[node].is_none_or(|parent| nodes[node].links.contains(&parent));
        for &node in &self.leaves_first {
            let Node { role, links, needs, haul, floor, is_passage, is_endless, has_sway, .. } = &nodes[node];
            let Some(parent) = self.parents[node] else { continue };
            let is_aura_of = |other: &Node| match &other.role {
                Role::Monster { auras, .. } => auras.iter().any(|bearers| bearers.contains(&node)),
                _ => false,
            };
            let is_alone = matches!(role, Role::Exit | Role::Stairs(_))
                || !needs.is_empty()
                || links.iter().any(|&other| nodes[other].floor != *floor)
                || !links.iter().chain([&node]).all(|&other| other == parent || touches_parent(other))
                || nodes.iter().any(is_aura_of);
            let waiting: Vec<usize> =
                (0..count).filter(|&other| nodes[other].needs.contains(&node)).collect();
            below[node].sort_unstable();
            // A kill counts only for the stairs of its own floor.
            let (next, looks) =
                (count + known.len(), (role, haul, has_sway.then_some(floor), is_passage, is_endless));
            let branch = (is_alone.then_some(node), looks, waiting, std::mem::take(&mut below[node]));
            shapes[node] = *known.entry(branch).or_insert(next);
            below[parent].push(shapes[node]);
        }
        shapes
    }
}
