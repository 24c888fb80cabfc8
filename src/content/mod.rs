//! Immutable definitions: text goes in, checked values come out.

mod blame;
pub mod builtin;
pub mod campaign;
pub mod defs;
pub mod describe;
mod fields;
pub mod level;
mod level_layout;
mod level_map;
mod level_options;
mod level_slips;
pub mod node;
pub mod registry;
mod site;
mod syntax;
#[cfg(test)]
mod tests;
