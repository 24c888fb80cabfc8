//! What there is to say about a route.

pub mod decision;
pub mod needless;
pub mod remains;
pub mod review;
pub mod shortfall;
pub mod traps;
pub mod usage;
pub mod wording;
