//! Everything that Brittle asks of the operating system, but for the terminal: files, the clock and threads.
//!
//! Nothing that a user wrote or played is ever lost here: a file is appended to, replaced whole or moved aside.

pub mod files;
pub mod runs;
pub mod system;
