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
mod offers;
mod order;
mod shelves;
mod squeeze;
mod tables;
#[cfg(test)]
mod tests;
mod tuner;
mod vault;

pub use engine::content::ladder::{Class, Rank, classes, ranks};
pub use order::{Mods, Order};
pub use tuner::{Proven, generate};
pub use vault::is_vault;

use draft::{Draft, Materials};
use engine::base::diagnostic::Diagnostic;
use engine::base::report::Report;
use engine::content::bundle::Bundle;
use engine::content::registry::Registry;
use tables::TABLES;

/// The rules that a class plays by at rank 0.
pub fn data_of(class: &str) -> Option<Registry> {
    Registry::load(&embedded::data(class)?, &Report::default())
}

pub fn check_vaults(mods: &Mods) -> Vec<Diagnostic> {
    let order = Order { seed: 0, class: classes()[0].id.clone(), rank: 0 };
    Materials::open(&order, mods).err().unwrap_or_default()
}

/// A Descent that was accepted before, without any search.
pub fn rebuild(order: &Order, draft: u32, tuning: &[u32], mods: &Mods) -> Result<Bundle, Vec<Diagnostic>> {
    let materials = Materials::open(order, mods)?;
    let fits = tuning.len() == TABLES.depths.len() && tuning.iter().all(|sips| (1..=99).contains(sips));
    if fits && let Some(draft) = Draft::draw(&materials, draft) {
        return Ok(draft.bundle(tuning));
    }
    Err(vec![Diagnostic::about_file("Descent", "this seed has no such draft and tuning")])
}
