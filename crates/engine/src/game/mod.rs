//! The rules engine. A command goes into [`step::step`]; the state changes and events come out.

pub mod actor;
pub mod belt;
pub mod circuit;
pub mod command;
pub mod command_words;
pub mod decisions;
pub mod event;
mod excerpt;
pub mod forecast;
pub mod item;
pub mod level;
pub mod loose;
pub mod passages;
pub mod refusal;
pub mod rules;
pub mod score;
pub mod state;
pub mod step;
pub mod strain;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
#[cfg(test)]
mod tests;
pub mod threats;
pub mod travel;
