//! Parts that several screens draw.

pub mod cauldron;
pub mod details;
pub mod field;
pub mod forecasts;
pub mod list;
pub mod map;
pub mod problems;
pub mod status;
pub mod summary;
pub mod wilderness;
