//! The exact search of real play: it tries every command, and so proves what it finds.

pub mod caveats;
pub mod commands;
pub mod identity;
mod packing;
mod search;

pub use search::ExhaustiveSearch;
