//! A state of the relaxed game, and the moves that lead from one to the next.

use super::bag::{Bag, Good};
use super::memo::BodyId;
use engine::base::position::Pos;
use engine::game::strain::PARTS;
use fixedbitset::FixedBitSet;

/// HP in parts, so that a strained loss is exact.
pub type Health = i32;
pub const ONE_HP: Health = PARTS as Health;

pub fn whole_hp(health: Health) -> u32 {
    (health.max(0) as u32).div_ceil(PARTS)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Does a node, or steps onto it. At a fixture `choice` is the offer; at stairs it has a bit for each weapon
    /// that stays behind.
    Visit {
        node: usize,
        choice: usize,
        weapon: Option<Good>,
    },
    /// Goes up to a node, which takes time that matters only while a timer runs.
    Walk {
        node: usize,
        stand: Option<Pos>,
    },
    Use {
        good: Good,
        weapon: Option<Good>,
    },
    TakeOff(usize),
    Buy {
        floor: usize,
        offer: usize,
    },
}

/// The goods whose debts are told apart. Any further ones count as the last.
pub const DEBT_KINDS: usize = 6;

/// What a hero on credit has had to borrow.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Debt {
    pub health: i64,
    /// In the order of `Census::prices`, each in multiples of the lowest price that is asked in it.
    pub goods: [f32; DEBT_KINDS],
    /// The HP stand in for a fight that cannot be won at all.
    pub is_estimated: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Position {
    pub health: Health,
    pub xp: u32,
    pub body: BodyId,
    pub bag: Bag,
    /// The nodes that are used up or left behind, and bare ground wherever it is.
    pub done: FixedBitSet,
    /// A node that the hero is in.
    pub here: usize,
    /// The nodes that the hero can walk about in for nothing.
    pub reach: FixedBitSet,
    /// The nodes that border on those, and take a move.
    pub near: FixedBitSet,
    /// While a timer runs: the hero's floor and cell if they are known, and the node that was walked up to.
    pub stand: Option<(usize, Pos)>,
    pub facing: Option<usize>,
    pub has_won: bool,
    /// With `Some`, what is lacking is borrowed, and otherwise the move is refused.
    pub debt: Option<Debt>,
}

impl Position {
    pub fn on_credit(&self) -> Self {
        Self { debt: Some(Debt::default()), ..self.clone() }
    }

    /// Whether all that follows will be the same too.
    #[inline]
    pub fn is_same_as(&self, other: &Self) -> bool {
        (self.health, self.body, self.xp) == (other.health, other.body, other.xp)
            && self.done == other.done
            && self.bag == other.bag
            && self.reach == other.reach
            && (self.stand, self.debt) == (other.stand, other.debt)
    }

    /// Like `clone_from`, but it reuses what is allocated.
    pub fn copy(&mut self, other: &Self) {
        self.health = other.health;
        self.xp = other.xp;
        self.body = other.body;
        self.bag.clone_from(&other.bag);
        self.done.clone_from(&other.done);
        self.here = other.here;
        self.reach.clone_from(&other.reach);
        self.near.clone_from(&other.near);
        self.stand = other.stand;
        self.facing = other.facing;
        self.has_won = other.has_won;
        self.debt = other.debt;
    }
}
