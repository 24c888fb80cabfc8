//! One file for each kind of table in `data/`: its definition, and how it is read.

pub mod brewing;
pub mod count;
pub mod effect;
pub mod fixture;
mod hook_check;
pub mod hook_reader;
pub mod item;
pub mod lexicon;
pub mod look;
pub mod loot;
pub mod monster;
pub mod relic;
pub mod rules;
pub mod score;
pub mod stat;
pub mod story;
pub mod terrain;
pub mod traits;
