//! What there is to say about a route.

pub mod blockers;
pub mod decision;
pub mod needless;
pub mod remains;
pub(crate) mod retracer;
pub mod review;
pub(crate) mod tidy;
pub mod traps;
pub mod usage;
mod waypoint;
pub mod wording;
