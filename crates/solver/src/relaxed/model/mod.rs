//! The rules of the relaxed game.
//!
//! A [`Graph`] says what can be done where. A [`Move`] leads from one [`Position`] to the next by doing an [`Action`]
//! to the hero. What an action does is simulated once with the real rules, and kept in a [`ActionMemo`].

mod action;
mod analysis;
mod bag;
mod builder;
mod census;
mod floors;
mod game;
mod graph;
mod memo;
mod moves;
mod position;
mod reach;
mod simulator;

pub use action::{Action, ActionId, TieredBuff};
pub use analysis::{Analysis, helps, is_idle, is_monotone, upsets_fights, weight};
pub use bag::{Bag, Good};
pub use census::is_gain;
pub use floors::Floor;
pub use game::{Model, RelaxedGame};
pub use graph::{Graph, GraphNode, Role};
pub use memo::{ActionMemo, BodyId};
pub use position::{DEBT_KINDS, Debt, Health, Move, ONE_HP, Position, whole_hp};
