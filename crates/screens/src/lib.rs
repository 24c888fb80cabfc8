//! Everything that a player sees and presses. Screens turn input into commands; drawing changes nothing.
//!
//! It draws on any ratatui terminal, and asks a [`host::Host`] for all that lies outside the game.

mod animation;
pub mod app;
pub mod env;
pub mod host;
pub mod input;
mod job;
mod labels;
mod lookout;
pub mod measuring;
mod memo;
mod messages;
mod modes;
mod narrate;
pub mod navigation;
mod output;
mod planning;
mod presenter;
pub mod questions;
mod recipe_book;
pub mod reload;
mod scenery;
mod screens;
pub mod session;
pub mod settings;
mod speech;
mod style;
#[cfg(test)]
mod tests;
pub mod theme;
mod tones;
mod tutor;
mod undoing;
mod walking;
mod widgets;

const VERSION: &str = env!("CARGO_PKG_VERSION");
