//! Parts that several screens draw.

pub mod bestiary;
pub mod briefing;
pub mod cauldron;
pub mod danger;
pub mod details;
pub mod field;
pub mod forecasts;
pub mod frames;
pub mod hints;
pub mod list;
pub mod map;
pub mod medal;
pub mod messages;
pub mod meter;
pub mod next_level;
pub mod prices;
pub mod problems;
pub mod proposal;
pub mod quote;
pub mod shelf;
pub mod status;
pub mod summary;
pub mod table;
pub mod tags;
pub mod text;
pub mod wilderness;
