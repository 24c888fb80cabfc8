//! The file system: reading what authors wrote, and knowing where the game keeps its own files.

pub mod gather;
pub mod home;
pub mod read;
pub mod strays;
pub mod watch;
