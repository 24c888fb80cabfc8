//! What a run stores, and a run together with its files. `docs/saves.md` describes them.

pub mod archive;
pub mod folder;
pub mod honours;
pub mod journal;
pub mod ladder;
pub mod launch;
mod log_copy;
pub mod playback;
pub mod progress;
pub mod recipe_book;
pub mod reel;
pub mod resume;
pub mod run;
mod sink;
pub mod standings;
pub mod summary;
pub mod sync;
#[cfg(test)]
mod tests;
mod writer;
