//! The searches of real play that find and improve wins, and prove nothing.

pub mod beam;
pub mod deeds;
pub mod explorer;
pub mod greedy;
pub mod improver;
pub mod plan;
pub mod reorderer;
pub mod sweeper;
