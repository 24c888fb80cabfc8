//! What a line of play can do, each as a few commands of the real rules, and what a hero is worth.

pub mod appraisal;
pub mod appraiser;
pub mod foraging;
pub mod gathering;
pub mod opening;
pub mod prospects;
pub mod stealth;
pub mod tactics;
pub mod travel;
