//! The solver against itself without each of its shortcuts, and against a search that shares nothing with it but the
//! rules.

mod advice;
mod classic;
mod comparison;
pub(super) mod dungeons;
mod mechanisms;
mod plain;
pub mod searches;
mod towers;

use super::seeds;
use comparison::Tally;
use rayon::prelude::*;
use std::panic::{AssertUnwindSafe, catch_unwind};

const FAILURES_SHOWN: usize = 6;

/// `BRITTLE_THOROUGH=100` makes that 20,000, and `--nocapture` shows what came of them.
#[test]
fn no_shortcut_changes_an_answer() {
    let one = |seed: u64| {
        let dungeon = dungeons::draw(seed);
        let result = catch_unwind(AssertUnwindSafe(|| comparison::compare(&dungeon, seed)));
        let result = result.unwrap_or_else(|_| Err("it panics".into()));
        result.map_err(|fault| format!("Seed {seed}: {fault}\n{}", dungeon.text))
    };
    let results: Vec<Result<Tally, String>> = seeds(200).into_par_iter().map(one).collect();
    let mut failures: Vec<&str> =
        results.iter().filter_map(|it| it.as_ref().err()).map(String::as_str).collect();
    let mut tally = Tally::new();
    for (what, count) in results.iter().flatten().flatten() {
        *tally.entry(*what).or_default() += count;
    }
    println!("{} campaigns: {tally:#?}", results.len());
    failures.sort_by_key(|failure| failure.len());
    let shown = failures[..failures.len().min(FAILURES_SHOWN)].join("\n");
    assert!(failures.is_empty(), "wrong on {} campaigns, such as:\n\n{shown}", failures.len());

    // A comparison that claims nothing cannot fail.
    let percent = |what: &str| 100 * tally.get(what).copied().unwrap_or(0) / results.len();
    for (what, least) in comparison::LEAST_PERCENT {
        assert!(percent(what) >= least, "{what}: {}%", percent(what));
    }
    for (name, _) in (searches::RELAXED | searches::REAL_PLAY).iter_names() {
        assert!(percent(name) >= 1, "{name} was seldom switched off");
    }
}
