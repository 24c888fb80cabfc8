//! Holding a log of edition 1 against the levels: it has no steps to replay, but all that it names must have been there.

mod blockers;
mod heap;
mod stock;
mod supplies;
mod visit;

pub use stock::Stock;

use super::evidence::Told;
use crate::log::audit::findings::quote;

impl Stock {
    /// The first line that the levels cannot have given, and why. `is_classic` allows for the classic game's quirks.
    pub fn misfit(&self, told: &[Told], is_classic: bool) -> Option<(u64, String)> {
        let mut visit = visit::Visit::new(self, is_classic);
        told.iter().find_map(|told| Some((told.number, quote(&visit.follow(told.line?, told.text).err()?))))
    }
}
