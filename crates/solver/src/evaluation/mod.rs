//! The evaluation function of real play, and the deeds that it proposes. It only ranks lines, and proves nothing.
//!
//! Values are in tenths of one HP.

mod bench;
mod candidates;
mod evaluator;
mod fights;
mod guards;
mod hidden;
mod prices;
mod pricing;
mod sparring;
mod tactics;
mod weights;
mod wiring;

pub use candidates::{Breadth, Candidate, Target};
pub use evaluator::{Evaluator, WayDown};
pub use prices::Prices;
pub use sparring::Bout;
pub use weights::Weights;

/// The value of one HP.
pub const HP: i64 = 10;

pub fn percent(value: i64, share: i64) -> i64 {
    value.saturating_mul(share) / 100
}

pub fn hp(amount: u32) -> i64 {
    i64::from(amount) * HP
}
