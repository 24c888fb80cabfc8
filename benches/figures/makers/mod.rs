//! Tight dungeons, drawn from a seed as ordinary campaigns. Each maker works out the answer by a small sum of its
//! own, so that the benchmark can tell a wrong verdict from a right one.

mod alcoves;
mod buffs;
mod case;
mod climb;
mod fights;
mod floor_plans;
mod gems;
mod tall;
mod towers;
mod weapons;

pub use case::{Case, Truth};

use case::Puzzle;
use engine::base::rng::Rng;
use floor_plans::Plan;
use gems::Layout;

pub const TOWERS: [(&str, Plan, bool); 4] = [
    ("deep", Plan::Maze, false),
    ("wide", Plan::Hall, false),
    ("deep-capped", Plan::Maze, true),
    ("wide-capped", Plan::Hall, true),
];

type Maker = fn(&mut Rng, u32) -> Puzzle;

pub const PUZZLES: [(&str, Maker); 7] = [
    ("weapons", weapons::which_on_whom),
    ("drinks", weapons::when_to_drink),
    ("buffs", buffs::overlapping),
    ("gem-corridors", |rng, edition| gems::order(rng, edition, Layout::Corridors)),
    ("gem-alcoves", |rng, edition| gems::order(rng, edition, Layout::Alcoves)),
    ("gem-hall", |rng, edition| gems::order(rng, edition, Layout::OpenHall)),
    ("four-floors", towers::four_floors),
];

pub fn tower(plan: Plan, is_capped: bool, seed: u64) -> Case {
    towers::three_floors(&mut Rng::stream(seed, "tower", &[is_capped.into()]), plan, is_capped)
}

/// Ten fights on each floor, and a twentieth more HP than the maker's own route needs.
pub fn tall_tower(floors: usize, leads_back: bool, seed: u64) -> Case {
    tall::tower(&mut Rng::stream(seed, "tall tower", &[]), floors, leads_back)
}

/// With just enough HP, and with one less. Odd seeds are of edition 1.
pub fn puzzle(make: Maker, seed: u64) -> [Case; 2] {
    make(&mut Rng::stream(seed, "puzzle", &[]), 2 - seed as u32 % 2).both_forms()
}
