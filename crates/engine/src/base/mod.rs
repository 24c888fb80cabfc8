//! Small building blocks that know nothing about the game.

pub mod diagnostic;
pub mod grid;
pub mod position;
pub mod ratio;
pub mod report;
pub mod rng;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
pub mod text;
