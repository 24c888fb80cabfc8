//! The searches of real play that try every command, and so prove what they find.

pub mod exhauster;
pub mod exhaustive;
pub mod identity;
pub mod packing;
pub mod shortcuts;
