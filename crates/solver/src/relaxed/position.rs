//! A moment of the relaxed game, and the decisions that lead from one to the next.

use super::bag::{Bag, Good};
use super::costs::BodyId;
use super::health::Health;
use engine::base::position::Pos;
use fixedbitset::FixedBitSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    /// Does a node, or steps onto it. At a fixture `choice` is the offer; at stairs it has a bit for each weapon
    /// that stays behind.
    At {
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

/// What a hero on credit has had to borrow.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Debt {
    pub health: i64,
    /// In whole prices.
    pub prices: f64,
}

#[derive(Clone, Debug, Default)]
pub struct Position {
    pub health: Health,
    pub body: BodyId,
    pub bag: Bag,
    pub done: FixedBitSet,
    /// A node that the hero is in.
    pub here: usize,
    /// The nodes that the hero can walk about in for nothing, and those that border on them.
    pub reach: FixedBitSet,
    pub near: FixedBitSet,
    /// While a timer runs: the hero's floor and cell if they are known, and the node that was walked up to.
    pub stand: Option<(usize, Pos)>,
    pub facing: Option<usize>,
    pub has_won: bool,
    /// With `Some`, what is lacking is borrowed, and otherwise the deed is refused.
    pub debt: Option<Debt>,
}

impl Position {
    pub fn differs_only_in_health(&self, other: &Self) -> bool {
        let prices = |it: &Self| it.debt.map(|debt| debt.prices);
        (self.body, self.stand, prices(self)) == (other.body, other.stand, prices(other))
            && (&self.done, &self.reach, &self.bag) == (&other.done, &other.reach, &other.bag)
    }

    /// Like `clone_from`, but it never allocates.
    pub fn copy(&mut self, other: &Self) {
        self.bag.copy(&other.bag);
        self.done.clone_from(&other.done);
        self.reach.clone_from(&other.reach);
        self.near.clone_from(&other.near);
        (self.health, self.body, self.here, self.stand) = (other.health, other.body, other.here, other.stand);
        (self.facing, self.has_won, self.debt) = (other.facing, other.has_won, other.debt);
    }
}
