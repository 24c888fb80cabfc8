//! The rows of the solver.

use crate::answers::{Goal, Row};
use crate::makers::{self, Case, PUZZLES, TOWERS, Truth};
use crate::measure::REPEATS;
use crate::sandbox::{Sandbox, project};

/// Of each kind of tower and puzzle.
const SEEDS: u64 = 8;
const USUAL_SECONDS: f64 = 10.0;

pub fn sample_path(name: &str) -> Option<String> {
    let path = project("../shared/samples").join(name);
    path.is_dir().then(|| path.display().to_string())
}

pub fn seeds(what: &str, mut row: Row, path: Option<&str>, last: u64) {
    let sandbox = Sandbox::new();
    for seed in (1..=last).map(|seed| seed.to_string()) {
        row.solve(&format!("seed {seed}"), &sandbox, &[path.as_slice(), &["--seed", &seed]].concat(), None);
    }
    row.print(what);
}

pub fn sample(name: &str, aim: &str, mut row: Row, truth: Truth, runs: usize) {
    let Some(path) = sample_path(name) else { return };
    for run in 1..=runs {
        row.solve(&format!("run {run}"), &Sandbox::new(), &[&path], Some(truth));
    }
    row.print(&format!("{name}: {aim}"));
}

/// With the case in its folder `case`.
pub fn sandbox_with(case: &Case) -> Sandbox {
    let sandbox = Sandbox::new();
    for (file, text) in &case.files {
        sandbox.write(&format!("case/{file}"), text);
    }
    sandbox
}

pub fn drawn(row: &mut Row, name: &str, case: &Case) {
    row.solve(name, &sandbox_with(case), &["case"], Some(case.truth));
}

pub fn built_in() {
    seeds("solve: built-in campaign, seeds 1-1,000", Row::new(Goal::Verdict, USUAL_SECONDS), None, 1000);
}

pub fn samples() {
    sample("towers/one-floor", "the proven best", Row::new(Goal::ProvenBest, 0.1), Truth::Best(13), REPEATS);
    sample("puzzles/overlap", "the verdict", Row::new(Goal::Verdict, 1.0), Truth::AtLeast(1), REPEATS);
    sample("puzzles/one-hp-short", "the verdict", Row::new(Goal::Verdict, 1.0), Truth::Unwinnable, REPEATS);
}

pub fn towers() {
    for (kind, plan, is_capped) in TOWERS {
        let mut row = Row::new(Goal::ProvenBest, 10.0);
        for seed in 1..=SEEDS {
            drawn(&mut row, &format!("seed {seed}"), &makers::tower(plan, is_capped, seed));
        }
        row.print(&format!("towers, {kind}: the proven best"));
    }
}

pub fn puzzles() {
    for (kind, make) in PUZZLES {
        let mut row = Row::new(Goal::Verdict, 1.0);
        for seed in 1..=SEEDS {
            let [enough, short] = makers::puzzle(make, seed);
            drawn(&mut row, &format!("seed {seed}"), &enough);
            drawn(&mut row, &format!("seed {seed}, one HP short"), &short);
        }
        row.print(&format!("puzzles, {kind}: the verdict"));
    }
}
