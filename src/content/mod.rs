//! Immutable definitions: text goes in, checked values come out.

pub mod builtin;
pub mod campaign;
pub mod defs;
pub mod describe;
pub mod level;
mod level_layout;
mod level_options;
pub mod node;
pub mod registry;
#[cfg(test)]
mod tests;
