//! Where dungeons come from: the two generators, the checks on an author's levels, and the choice for a new run.
//!
//! A generated dungeon is ordinary level text that the solver has won. Within one release a seed gives the same
//! text on every machine.

pub mod check;
pub mod descent;
pub mod generator;
pub mod launch;
