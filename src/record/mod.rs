//! What a run stores: its journal, a snapshot to resume from, and a summary for the lists.

pub mod command_text;
pub mod folder;
pub mod journal;
pub mod sink;
pub mod snapshot;
pub mod summary;
