//! One run: the game, its record and its log, and the runs that are kept.

pub mod archive;
pub mod current;
mod keeper;
pub mod launch;
mod log_copy;
pub mod playback;
pub mod recipe_book;
pub mod resume;
#[cfg(test)]
mod tests;
