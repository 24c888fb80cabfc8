//! What tests share: seeded cases for proptest.

use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use std::cell::Cell;

/// The same `cases` on every run. `BRITTLE_THOROUGH=100` tries a hundred times as many.
pub fn seeded(cases: u32) -> Config {
    let times = std::env::var("BRITTLE_THOROUGH").map_or(1, |times| times.parse().unwrap());
    Config {
        cases: cases * times,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Checks a property of `cases` values, and returns how many times it was really put to the test, as it says itself.
#[track_caller]
pub fn count_cases<S: Strategy>(cases: u32, values: S, check: impl Fn(S::Value) -> usize) -> usize {
    let count = Cell::new(0);
    let result = TestRunner::new(seeded(cases)).run(&values, |value| {
        count.set(count.get() + check(value));
        Ok(())
    });
    result.unwrap_or_else(|failure| panic!("{failure}"));
    count.get()
}
