//! A dungeon as a graph: each stretch of free ground is one node, and so is each thing that asks for a decision.

use super::action::{ActionId, ActionTable};
use engine::base::grid::Grid;
use engine::base::position::Pos;
use engine::content::defs::lexicon::MonsterId;
use engine::game::item::Item;
use fixedbitset::FixedBitSet;
use std::ops::Range;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Role {
    /// It opens by itself, and what lies there is taken at once.
    #[default]
    Free,
    Monster {
        kind: MonsterId,
        /// The fight for each set of the auras on it, as a number of bits.
        fights: Vec<ActionId>,
        /// The bearers of each aura, which lasts while any of them lives.
        auras: Vec<Vec<usize>>,
        follows: bool,
    },
    Fixture(Vec<ActionId>),
    /// A boon that may be better left for later, or terrain that acts once.
    Thing(ActionId),
    /// Stairs with no way back, to that node.
    Stairs(usize),
    Exit,
}

/// What a monster takes from a hero who enters a cell.
#[derive(Clone, Debug)]
pub struct Threat {
    pub monster: usize,
    /// The fixture that shields the cell for as long as it stands.
    pub shield: Option<usize>,
    pub hurt: ActionId,
}

#[derive(Clone, Debug, Default)]
pub struct GraphNode {
    pub floor: usize,
    pub pos: Pos,
    pub role: Role,
    pub links: Vec<usize>,
    /// Whether the hero can stand here once it is done. Otherwise it is only within reach of its links.
    pub is_passage: bool,
    /// An offer of a fixture that is never used up.
    pub is_endless: bool,
    /// It cannot be done before all of these, and so many kills on its floor.
    pub needs: Vec<usize>,
    pub kills: u32,
    /// What comes with it and can do no harm, and the taking of that. A monster's loot is part of its fight.
    pub items: Vec<Item>,
    pub pickup: Option<ActionId>,
    /// Its hazards, which act on every step onto it.
    pub threats: Vec<Threat>,
    pub terrain: Option<ActionId>,
    /// Whether doing it changes anything elsewhere.
    pub affects_others: bool,
}

impl GraphNode {
    /// Ground on which there is nothing to do. It counts as done from the start.
    #[inline]
    pub fn is_bare(&self) -> bool {
        self.role == Role::Free && self.pickup.is_none() && self.needs.is_empty() && self.kills == 0
    }

    /// Whether it leaves its zone for good.
    pub fn is_way_out(&self) -> bool {
        matches!(self.role, Role::Exit | Role::Stairs(_))
    }
}

/// The part of a graph that lies on one floor.
pub struct Subgraph {
    /// The node of each cell that the hero could ever stand on.
    pub cells: Grid<Option<u16>>,
    pub nodes: Range<usize>,
    pub monsters: Range<usize>,
    pub stairs: Vec<usize>,
    /// How many stairs without a way back lie before it.
    pub zone: usize,
    pub purchases: Vec<ActionId>,
}

#[derive(Default)]
pub struct Graph {
    /// How it treats what it cannot know. For bounds, a follower is never in the way and always at hand, no line of
    /// fire passes a door, and with any speed walks take no time. For plans, a follower stands guard where it is, and
    /// every step takes a turn.
    pub is_optimistic: bool,
    /// Floor by floor.
    pub nodes: Vec<GraphNode>,
    pub floors: Vec<Subgraph>,
    /// The nodes of that role, which a flood fill asks for all the time.
    pub free: FixedBitSet,
    pub start: usize,
    pub actions: ActionTable,
    /// Whether any step costs something, so that it matters where the hero is.
    pub has_hazards: bool,
}

impl Graph {
    pub fn node_at(&self, floor: usize, pos: Pos) -> Option<usize> {
        self.floors[floor].cells.get(pos).flatten().map(usize::from)
    }

    pub fn zone(&self, node: usize) -> usize {
        self.floors[self.nodes[node].floor].zone
    }

    /// The nodes that the hero can go on to from this one.
    pub fn successors(&self, node: usize) -> &[usize] {
        match &self.nodes[node] {
            GraphNode { role: Role::Stairs(below), .. } => std::slice::from_ref(below),
            GraphNode { is_passage: true, links, .. } => links,
            _ => &[],
        }
    }

    pub fn link(&mut self, one: usize, other: usize) {
        if one != other && !self.nodes[one].links.contains(&other) {
            self.nodes[one].links.push(other);
            self.nodes[other].links.push(one);
        }
    }
}
