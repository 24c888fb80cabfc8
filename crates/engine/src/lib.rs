//! Brittle's content and its rules. Text goes in, and so do commands; checked definitions and events come out.
//!
//! The same content, seed and commands always give the same game: nothing here asks for the time or for chance.

pub mod base;
pub mod content;
pub mod game;
