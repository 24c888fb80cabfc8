//! What a run leaves behind: its journal and its log, and the scores and medals that follow from those.
//!
//! All of it is values. Where they are kept is up to a [`store::RunStore`]. `docs/saves.md` describes the formats.

pub mod archive;
pub mod cache;
mod checkpoints;
pub mod honours;
pub mod journal;
pub mod ladder;
pub mod library;
pub mod log;
pub mod memory;
pub mod mending;
pub mod moving;
pub mod origin;
pub mod playback;
pub mod progress;
pub mod reel;
pub mod resume;
pub mod run;
pub mod slips;
pub mod standings;
pub mod store;
pub mod summary;
