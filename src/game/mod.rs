//! The rules engine. A command goes into [`step::step`]; the state changes and events come out.

pub mod actor;
pub mod command;
pub mod event;
pub mod forecast;
pub mod item;
pub mod loose;
pub mod refusal;
pub mod rules;
pub mod state;
pub mod step;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
pub mod travel;

/// Raised by any change of code that alters what a stored command does.
pub const RULES_REVISION: u32 = 1;
