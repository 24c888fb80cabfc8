//! A dungeon as a graph: each stretch of free ground is one node, and so is each thing that asks for a decision.

use super::costs::{ActId, Acts};
use engine::base::grid::Grid;
use engine::base::position::Pos;
use engine::content::defs::lexicon::MonsterId;
use engine::game::item::Item;
use fixedbitset::FixedBitSet;

/// How a chart treats what it cannot know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stance {
    /// For bounds: a follower is never in the way and always at hand, and with any speed walks take no time.
    Hopeful,
    /// For plans: a follower stands guard where it is, and every step takes a turn.
    Wary,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Role {
    /// It opens by itself, and what lies there is taken at once.
    #[default]
    Free,
    /// The fight for each set of the auras on it, as a number of bits. An aura lasts while any of its bearers lives.
    Monster {
        kind: MonsterId,
        fights: Vec<ActId>,
        auras: Vec<Vec<usize>>,
        follows: bool,
    },
    Fixture(Vec<ActId>),
    /// A boon that may be better left for later, or terrain that acts once.
    Thing(ActId),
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
    pub hurt: ActId,
}

#[derive(Clone, Debug, Default)]
pub struct Node {
    pub floor: usize,
    pub pos: Pos,
    pub role: Role,
    pub links: Vec<usize>,
    /// Whether the hero can stand here once it is done. Otherwise it is only within reach of its links.
    pub is_passage: bool,
    /// A fixture that is never used up.
    pub is_endless: bool,
    /// It cannot be done before all of these, and so many kills on its floor.
    pub needs: Vec<usize>,
    pub kills: u32,
    /// What comes with it and can do no harm, and the taking of that. A monster's loot is part of its fight.
    pub items: Vec<Item>,
    pub haul: Option<ActId>,
    pub threats: Vec<Threat>,
    /// Terrain that acts on every step onto it.
    pub terrain: Option<ActId>,
    /// Whether doing it changes anything elsewhere.
    pub has_sway: bool,
}

pub struct ChartedFloor {
    /// The node of each cell that the hero could ever stand on.
    pub cells: Grid<Option<u16>>,
    pub nodes: FixedBitSet,
    pub monsters: FixedBitSet,
    /// How many stairs without a way back lie before it.
    pub zone: usize,
    pub purchases: Vec<ActId>,
}

pub struct Chart {
    pub stance: Stance,
    pub nodes: Vec<Node>,
    pub floors: Vec<ChartedFloor>,
    pub start: usize,
    pub acts: Acts,
    /// Whether any step costs something, so that it matters where the hero is.
    pub has_tolls: bool,
}

impl Chart {
    pub fn node_at(&self, floor: usize, pos: Pos) -> Option<usize> {
        self.floors[floor].cells.get(pos).flatten().map(usize::from)
    }

    pub fn zone(&self, node: usize) -> usize {
        self.floors[self.nodes[node].floor].zone
    }

    /// The nodes that the hero can go on to from this one.
    pub fn onward(&self, node: usize) -> &[usize] {
        match &self.nodes[node] {
            Node { role: Role::Stairs(below), .. } => std::slice::from_ref(below),
            Node { is_passage: true, links, .. } => links,
            _ => &[],
        }
    }
}
