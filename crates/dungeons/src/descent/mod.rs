//! Descent: a campaign that is drawn from vaults, then tuned until it can only just be won.
//!
//! `docs/descent.md` has the method.

mod census;
mod dealer;
mod draft;
mod embedded;
mod floorplan;
mod furnish;
mod level_text;
mod mod_check;
mod offers;
mod order;
mod shelves;
mod squeeze;
mod tables;
#[cfg(test)]
mod tests;
mod tuner;
mod vault;

pub use embedded::text as built_in_text;
pub use engine::content::ladder::{Class, Rank, classes, ranks};
pub use mod_check::check_mods;
pub use order::{Mods, Order};
pub use tuner::{Proven, generate};
pub use vault::is_vault;

use engine::base::report::Report;
use engine::content::registry::Registry;

/// The rules that a class plays by at rank 0.
pub fn data_of(class: &str) -> Option<Registry> {
    Registry::load(&embedded::data(class)?, &Report::default())
}
