//! The file system: reading what authors wrote, and knowing where the game keeps its own files.

pub mod archive;
mod beside;
mod copies;
mod editions;
pub mod folder;
pub mod gather;
pub mod given;
pub mod home;
pub mod locate;
mod mods;
pub mod names;
mod overrides;
pub mod pack;
pub mod read;
mod stages;
mod strays;
mod vaults;
pub mod write;
