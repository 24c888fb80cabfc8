//! The solver's targets. With `--beside`, each is measured for another release too, on the same dungeons.

use crate::answers::{Answer, Goal, Row};
use crate::makers::{self, TOWERS, Truth};
use crate::measure::{Sample, attempt, report_with};
use crate::sandbox::Sandbox;
use crate::solving::{drawn, sample, sample_path, sandbox_with, seeds};
use records::ladder::LADDER;
use std::path::Path;
use std::process::{Command, Stdio};

/// No search was tuned on these or on later ones.
const FIRST_SEED: u64 = 9001;
const DESCENTS: u64 = 20;
const STRAINED_DESCENTS: u64 = 10;
const TALL_TOWERS: u64 = 2;
/// In percent, on top of the slack.
const MORE_HARM: u32 = 15;

type Group = (&'static str, fn(Programs));

pub const GROUPS: [Group; 6] = [
    ("sample-towers", sample_towers),
    ("tall-towers", tall_towers),
    ("classic", classic),
    ("descent-best", descent_best),
    ("slack", slack),
    ("cores", cores),
];

#[derive(Clone, Copy)]
pub struct Programs<'a> {
    pub this: &'a Path,
    pub other: Option<&'a Path>,
}

impl<'a> Programs<'a> {
    /// Each with what its rows end in.
    fn each(self) -> impl Iterator<Item = (&'a Path, &'static str)> {
        [(self.this, "")].into_iter().chain(self.other.map(|other| (other, " (beside)")))
    }
}

fn sample_towers(programs: Programs) {
    // The scores are those of known routes.
    let rows = [
        ("towers/twenty-floors", 3743, Goal::Verdict, 10.0),
        ("towers/twenty-floors", 3743, Goal::Score(3744), 60.0),
        ("towers/ten-floors", 524, Goal::Score(524), 10.0),
        ("towers/ten-floors", 524, Goal::Score(524), 60.0),
    ];
    for (name, known, goal, seconds) in rows {
        let aim = if matches!(goal, Goal::Verdict) { "a win" } else { "the best" };
        for (program, which) in programs.each() {
            sample(
                name,
                &format!("{aim}{which}"),
                Row::new(goal, seconds).by(program),
                Truth::AtLeast(known),
                1,
            );
        }
    }
}

fn tall_towers(programs: Programs) {
    for floors in [5, 50] {
        let mut towers = Vec::new();
        for seed in FIRST_SEED..FIRST_SEED + TALL_TOWERS {
            towers.push((format!("seed {seed}"), makers::tall_tower(floors, false, seed)));
            towers.push((format!("seed {seed}, with stairs back"), makers::tall_tower(floors, true, seed)));
        }
        for (program, which) in programs.each() {
            let mut row = Row::new(Goal::Verdict, 30.0).by(program);
            for (name, tower) in &towers {
                drawn(&mut row, name, tower);
            }
            row.print(&format!("a tower of {floors} floors: a win{which}"));
        }
    }
}

fn classic(programs: Programs) {
    let Some(path) = sample_path("classic-levels") else { return };
    for (program, which) in programs.each() {
        let row = Row::new(Goal::Verdict, 10.0).by(program);
        seeds(&format!("the classic levels, seeds 1-100{which}"), row, Some(&path), 100);
    }
}

/// With the `nth` Descent in its folder `it`. The classes and ranks 0, 5 and 10 take turns.
fn descent(program: &Path, nth: u64) -> (Sandbox, String) {
    let classes = &LADDER.classes;
    let order = format!(
        "--class {} --rank {} --seed {}",
        classes[nth as usize % classes.len()],
        nth % 3 * 5,
        FIRST_SEED + nth
    );
    let sandbox = Sandbox::new();
    let args = format!("generate --descent {order} --out it");
    let (_, is_made) =
        attempt(Command::new(program), &sandbox, &args.split(' ').collect::<Vec<_>>(), Stdio::null());
    assert!(is_made, "brittle {args}");
    (sandbox, order)
}

fn solve(program: &Path, sandbox: &Sandbox, args: &[&str]) -> (Answer, Sample) {
    let (answer, sample) = Answer::of(Command::new(program), sandbox, args);
    (answer.unwrap_or_else(|| panic!("no answer to {args:?}")), sample)
}

/// The other release makes the Descents, and sets the score to reach in ten seconds. Without one, this does.
fn descent_best(programs: Programs) {
    let rival = programs.other.unwrap_or(programs.this);
    let mut samples = Vec::new();
    let mut percents = Vec::new();
    for nth in 0..DESCENTS {
        let (sandbox, _) = descent(rival, nth);
        let (slow, _) = solve(rival, &sandbox, &["it", "--best", "--time", "10"]);
        let (quick, sample) = solve(programs.this, &sandbox, &["it", "--best", "--time", "2"]);
        percents.push(100 * quick.score.unwrap_or(0) / slow.score.unwrap_or(1).max(1));
        samples.push(sample);
    }
    percents.sort();
    let reached = percents.iter().filter(|&&percent| percent >= 100).count();
    let remark = format!("{reached} of {DESCENTS} reached; in percent {percents:?}");
    report_with("Descent: the best score of 10 s, in 2 s", samples.into_iter(), &remark);
}

/// Whether a fresh search wins with more harm than the reported slack: by so many points, and by so many percent.
fn slack(programs: Programs) {
    for (program, which) in programs.each() {
        let mut samples = Vec::new();
        let mut wins = [0, 0];
        let mut details = Vec::new();
        for nth in 0..STRAINED_DESCENTS {
            let (sandbox, order) = descent(program, nth);
            let (answer, sample) = solve(program, &sandbox, &["it", "--slack"]);
            let harm = 100 + answer.slack.expect("a Descent has a win");
            let mut detail = format!("    {order}: slack {}", harm - 100);
            // The second is the greater, so it is tried only after a win with the first.
            for (count, harm) in wins.iter_mut().zip([harm + MORE_HARM, harm * (100 + MORE_HARM) / 100]) {
                let factor = f64::from(harm) / 100.0;
                sandbox.write("harsh/data/harm.toml", format!("[hero]\nmultiply = {{ harm = {factor} }}\n"));
                if solve(program, &sandbox, &["it", "--mod", "harsh"]).0.score.is_none() {
                    break;
                }
                *count += 1;
                detail += &format!(", won with harm x{factor}");
            }
            samples.push(sample);
            details.push(detail);
        }
        let [by_points, by_percent] = wins;
        let remark = format!(
            "of {STRAINED_DESCENTS}, won {by_points} with {MORE_HARM} points more harm, {by_percent} with {MORE_HARM}%"
        );
        report_with(&format!("Descent: the slack{which}"), samples.into_iter(), &remark);
        println!("{}", details.join("\n"));
    }
}

/// The same proofs by the same steps, held to one core and on all. It needs `taskset`.
fn cores(programs: Programs) {
    if Command::new("taskset").arg("--version").output().is_err() {
        return;
    }
    let (kind, plan, is_capped) = TOWERS[3];
    let towers: Vec<Sandbox> =
        (1..=8).map(|seed| sandbox_with(&makers::tower(plan, is_capped, seed))).collect();
    for (program, which) in programs.each() {
        let mut on_one = 0.0;
        let mut samples = Vec::new();
        for tower in &towers {
            let args = ["case", "--best", "--steps", "100000000"];
            let mut confined = Command::new("taskset");
            confined.args(["--cpu-list", "0"]).arg(program);
            on_one += Answer::of(confined, tower, &args).1.time.as_secs_f64();
            let (answer, sample) = solve(program, tower, &args);
            assert!(answer.optimal, "the proof took more steps");
            samples.push(sample);
        }
        let on_all: f64 = samples.iter().map(|sample| sample.time.as_secs_f64()).sum();
        let remark = format!("{on_all:.1} s in all, {:.2} times as fast as on one core", on_one / on_all);
        report_with(&format!("towers, {kind}: the proof on all cores{which}"), samples.into_iter(), &remark);
    }
}
