//! The search of real play that tries every command, and so proves what it finds.

pub mod caveats;
pub mod commands;
pub mod exhauster;
pub mod identity;
pub mod packing;
