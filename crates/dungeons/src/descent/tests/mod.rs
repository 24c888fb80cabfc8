//! Drafts, vaults and tuning.

mod bosses;
mod drafts;
mod foraging;
mod mods;
mod tuning;
mod vaults;

use super::draft::{Draft, Materials, Tuning};
use super::{Mods, Order};
use engine::content::bundle::Bundle;

fn order(seed: u64, class: &str, rank: u32) -> Order {
    Order { seed, class: class.into(), rank }
}

/// The first draft, untuned.
fn drafted(order: &Order, mods: &Mods) -> Bundle {
    let materials = Materials::open(order, mods).unwrap_or_else(|errors| panic!("{}", errors[0]));
    (0..3)
        .find_map(|number| Draft::draw(&materials, number))
        .expect("one of three drafts is sound")
        .bundle(&Tuning::usual())
}
