//! Immutable definitions: text goes in, checked values come out.

mod blame;
pub mod builtin;
pub mod bundle;
pub mod campaign;
pub mod defs;
pub mod describe;
pub mod digest;
pub mod edition;
mod glyphs;
pub mod layers;
pub mod level;
pub mod limits;
pub mod loaded;
pub mod manifest;
pub mod medals;
pub mod pack;
pub mod puzzles;
pub mod registry;
#[cfg(test)]
mod tests;
pub mod toml;
