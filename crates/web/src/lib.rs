//! The game's host in a browser. It is a value that takes messages and gives updates, so its tests need no browser.
//!
//! The page in `web/` runs it in a worker. It stores an update's changes, and only then shows its frame.

mod backup;
#[cfg(target_arch = "wasm32")]
mod bindings;
mod game;
mod host;
mod link;
mod opening;
mod painter;
pub mod protocol;
#[cfg(test)]
mod tests;

pub use game::Game;
pub use host::answer;
