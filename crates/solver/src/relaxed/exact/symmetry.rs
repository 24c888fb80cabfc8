//! Finds the branches of the dominator tree that are alike. Of two such twins that are both near, it makes no
//! difference which is begun first, as long as neither place nor time counts.

use super::dominators::DominatorTree;
use crate::relaxed::model::{Graph, GraphNode, Role};
use foldhash::HashMap;

/// For each node, the last one before it whose whole branch is just like its own.
pub fn earlier_twins(graph: &Graph, tree: &DominatorTree) -> Vec<Option<usize>> {
    let mut latest = HashMap::default();
    shapes(graph, tree).into_iter().enumerate().map(|(node, shape)| latest.insert(shape, node)).collect()
}

/// A number for each node, which two share if their branches are isomorphic.
fn shapes(graph: &Graph, tree: &DominatorTree) -> Vec<usize> {
    let nodes = &graph.nodes;
    let count = nodes.len();
    let mut waiting = vec![Vec::new(); count];
    let mut bears_aura = vec![false; count];
    for (number, node) in nodes.iter().enumerate() {
        for &guard in &node.needs {
            waiting[guard].push(number);
        }
        if let Role::Monster { auras, .. } = &node.role {
            for &bearer in auras.iter().flatten() {
                bears_aura[bearer] = true;
            }
        }
    }
    let touches_parent =
        |node: usize| tree.parents[node].is_none_or(|parent| nodes[node].links.contains(&parent));
    let mut known = HashMap::default();
    let mut below = vec![Vec::new(); count];
    let mut shapes: Vec<usize> = (0..count).collect();
    for &node in &tree.leaves_first {
        let GraphNode { role, links, needs, pickup, floor, is_passage, is_endless, affects_others, .. } =
            &nodes[node];
        let Some(parent) = tree.parents[node] else { continue };
        let is_unique = nodes[node].is_way_out()
            || bears_aura[node]
            || !needs.is_empty()
            || links.iter().any(|&other| nodes[other].floor != *floor)
            || !links.iter().chain([&node]).all(|&other| other == parent || touches_parent(other));
        let mut children = std::mem::take(&mut below[node]);
        children.sort_unstable();
        // A kill counts only for the stairs of its own floor.
        let looks = (role, pickup, affects_others.then_some(floor), is_passage, is_endless);
        let fresh = count + known.len();
        shapes[node] =
            *known.entry((is_unique.then_some(node), looks, &waiting[node], children)).or_insert(fresh);
        below[parent].push(shapes[node]);
    }
    shapes
}
