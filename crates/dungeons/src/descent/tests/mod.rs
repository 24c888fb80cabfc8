//! Drafts, vaults and tuning.

mod drafts;
mod tuning;
mod vaults;

use super::draft::{Draft, Kit};
use super::{Mods, Order};
use engine::content::bundle::Bundle;

fn order(seed: u64, class: &str, rank: u32) -> Order {
    Order { seed, class: class.into(), rank }
}

/// The first draft, with three sips in each spring.
fn drafted(order: &Order, mods: &Mods) -> Bundle {
    let kit = Kit::open(order, mods).unwrap_or_else(|errors| panic!("{}", errors[0]));
    (0..3).find_map(|number| Draft::draw(&kit, number)).expect("the lots make a draft").bundle(&[3; 5])
}
