//! The dominator tree of a graph: each node hangs below the last one that every way to it must pass.

use crate::relaxed::model::{Graph, Role};
use petgraph::algo::dominators::simple_fast;
use petgraph::graph::{DiGraph, NodeIndex};

pub struct DominatorTree {
    /// `None` for the start, and for what cannot be reached.
    pub parents: Vec<Option<usize>>,
    /// Every node that can be reached, each after all that it dominates.
    pub leaves_first: Vec<usize>,
    /// The last node that every way out passes.
    pub way_out: Option<usize>,
}

/// A hero who has come back up stands on the stairs, so the start leads on whatever it is.
pub fn successors(graph: &Graph, node: usize) -> &[usize] {
    if node == graph.start { &graph.nodes[node].links } else { graph.successors(node) }
}

impl DominatorTree {
    pub fn of(graph: &Graph) -> Self {
        let count = graph.nodes.len();
        let mut digraph = DiGraph::<(), ()>::new();
        let indices: Vec<NodeIndex> = (0..=count).map(|_| digraph.add_node(())).collect();
        for node in 0..count {
            for &next in successors(graph, node) {
                digraph.add_edge(indices[node], indices[next], ());
            }
            // One more node stands for the win.
            if graph.nodes[node].role == Role::Exit {
                digraph.add_edge(indices[node], indices[count], ());
            }
        }
        let dominators = simple_fast(&digraph, indices[graph.start]);
        let parent = |node: usize| dominators.immediate_dominator(indices[node]).map(NodeIndex::index);
        let mut children = vec![Vec::new(); count];
        for node in 0..count {
            if let Some(parent) = parent(node) {
                children[parent].push(node);
            }
        }
        let mut order = vec![graph.start];
        let mut visited = 0;
        while let Some(&node) = order.get(visited) {
            order.append(&mut children[node]);
            visited += 1;
        }
        order.reverse();
        Self { parents: (0..count).map(parent).collect(), leaves_first: order, way_out: parent(count) }
    }

    /// A node, and all that dominate it.
    pub fn up_from(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| self.parents[node])
    }
}
