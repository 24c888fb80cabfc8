//! Everything that a player sees and presses. Screens turn input into commands; drawing changes nothing.

pub mod app;
mod canvas;
pub mod cast;
mod input;
mod job;
mod keymap;
mod modes;
mod narrate;
mod painter;
pub mod screens;
pub mod script;
mod session;
pub mod settings;
mod sheet;
mod show;
pub mod spell;
pub mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod watch;
mod widgets;
