//! Descent: a campaign that is drawn from vaults, then tuned until it can only just be won.
//!
//! `docs/descent.md` has the method.

mod catalogue;
mod census;
mod class;
mod dealer;
mod draft;
mod embedded;
mod floorplan;
mod furnish;
mod level_text;
mod mod_check;
mod offers;
mod order;
mod relics;
mod shelves;
mod squeeze;
mod stock;
mod tables;
#[cfg(test)]
mod tests;
mod tuner;
mod vault;

pub use catalogue::shapes_descent;
pub use class::Class;
pub use embedded::text as built_in_text;
pub use mod_check::check_mods;
pub use order::{Mods, Order};
pub use tables::Rank;
pub use tuner::{Proven, generate};
pub use vault::is_vault;

use catalogue::Catalogue;
use engine::base::diagnostic::Diagnostic;
use engine::base::report::Report;
use engine::content::registry::Registry;

/// In the order of the menu: the built-in ones, and then those of the mods.
pub fn classes(mods: &Mods) -> Result<Vec<Class>, Vec<Diagnostic>> {
    Ok(Catalogue::open(mods)?.classes.clone())
}

/// From rank 0.
pub fn ranks() -> &'static [Rank] {
    &tables::TABLES.ranks
}

/// The rules that a class plays by at rank 0.
pub fn data_of(class: &Class, mods: &Mods) -> Option<Registry> {
    Registry::load(&[draft::sample_data(class), mods.data.clone()].concat(), &Report::default())
}
