//! A solution as the annealer changes it: the order of its goals, and the way to each. Whatever lies on the way to a
//! goal is done just before it, so that nearly every order is a route.

use crate::relaxed::model::{Good, Graph, GraphNode, Move, Position, Role};
use std::collections::{BTreeMap, VecDeque};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Hand {
    #[default]
    Strongest,
    Bare,
    /// Or else bare.
    Like(Good),
}

/// How a node is done.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct VisitTactic {
    pub choice: usize,
    pub hand: Hand,
    /// What is drunk, put on or bought just before.
    pub preparations: Vec<Move>,
}

#[derive(Clone, Debug, Default)]
pub struct Route {
    pub goals: Vec<usize>,
    /// For each node, the one from which it is come to. They form a spanning tree.
    pub parents: Vec<Option<u16>>,
    /// Where it is not the default.
    pub tactics: BTreeMap<usize, VisitTactic>,
}

impl Route {
    /// A node, and the way to it backwards.
    pub fn up_from(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| self.parents[node].map(usize::from))
    }

    /// The next node to be done on the way to a goal.
    #[inline]
    pub fn first_near(&self, goal: usize, at: &Position) -> Option<usize> {
        let mut node = goal;
        while !at.near.contains(node) {
            node = self.parents[node]?.into();
        }
        Some(node)
    }
}

/// The ways through a graph.
pub struct Topology {
    /// For each node, those from which it can be come to, the nearest first.
    pub predecessors: Vec<Vec<usize>>,
}

impl Topology {
    pub fn of(graph: &Graph) -> Self {
        let mut predecessors = vec![Vec::new(); graph.nodes.len()];
        let mut open = VecDeque::from([graph.start]);
        while let Some(node) = open.pop_front() {
            for &next in graph.successors(node).iter().filter(|&&next| next != graph.start) {
                if predecessors[next].is_empty() {
                    open.push_back(next);
                }
                predecessors[next].push(node);
            }
        }
        Self { predecessors }
    }

    /// It has no goals, and takes the shortest ways.
    pub fn empty_route(&self) -> Route {
        let parents = self.predecessors.iter().map(|all| all.first().map(|&parent| parent as u16)).collect();
        Route { parents, ..Route::default() }
    }

    pub fn reaches(&self, node: usize) -> bool {
        !self.predecessors[node].is_empty()
    }
}

/// Whether it brings something besides a way on.
pub fn is_prize(node: &GraphNode) -> bool {
    match node.role {
        Role::Free => node.pickup.is_some(),
        Role::Monster { .. } => !node.items.is_empty(),
        Role::Fixture(_) => node.links.len() < 2 || !node.is_passage,
        Role::Thing(_) => true,
        Role::Stairs(_) | Role::Exit => false,
    }
}

/// Whether it takes an action.
pub fn is_task(node: &GraphNode) -> bool {
    matches!(node.role, Role::Monster { .. } | Role::Fixture(_) | Role::Thing(_))
}
