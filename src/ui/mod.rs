//! Everything that a player sees and presses. Screens turn input into commands; drawing changes nothing.

mod animation;
pub mod app;
pub mod cast;
pub mod env;
pub mod input;
mod job;
mod memo;
mod messages;
mod modes;
mod narrate;
pub mod navigation;
mod output;
mod painter;
mod presenter;
mod scenery;
mod screens;
pub mod session;
pub mod settings;
mod style;
pub mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod tones;
mod tutor;
mod undoing;
mod walking;
mod watch;
mod widgets;
