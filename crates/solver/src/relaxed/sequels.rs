//! What a hero of the exact search may do next. `pruning.rs` says why it is not always everything.

use super::position::Deed;
use smallvec::SmallVec;

#[derive(Clone)]
pub struct Sequels {
    nodes: SmallVec<[u16; 8]>,
    /// Any chore, or a drink.
    pub chores: bool,
    anything: bool,
}

impl Sequels {
    pub fn any() -> Self {
        Self { nodes: SmallVec::new(), chores: true, anything: true }
    }

    pub fn only(nodes: impl Iterator<Item = usize>) -> Self {
        Self { nodes: nodes.map(|node| node as u16).collect(), chores: false, anything: false }
    }

    pub fn add(&mut self, node: usize) {
        self.nodes.push(node as u16);
    }

    pub fn is_empty(&self) -> bool {
        !self.chores && self.nodes.is_empty()
    }

    /// Whether they allow the deed whatever it turns out to bring.
    pub fn name(&self, deed: Deed) -> bool {
        match deed {
            Deed::At { node, .. } => self.anything || self.nodes.contains(&(node as u16)),
            _ => self.chores,
        }
    }

    /// Whether they allow it if it turns out to be a chore.
    pub fn may_be_next(&self, deed: Deed) -> bool {
        self.chores || self.name(deed)
    }

    pub fn include(&self, other: &Self) -> bool {
        self.anything >= other.anything
            && self.chores >= other.chores
            && (self.anything || other.nodes.iter().all(|node| self.nodes.contains(node)))
    }
}
