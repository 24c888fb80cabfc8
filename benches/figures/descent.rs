//! The figures of Descent, by class and rank. Each row is printed as soon as it is known.

mod coverage;
mod trial;

use crate::measure::binary;
use crate::sandbox::project;
use coverage::Coverage;
use rayon::prelude::*;
use serde_json::Value;
use trial::Trial;

/// Enough for each bot to finish. The solver needs none, since it starts from the proof.
const FOR_THE_BOTS: &str = "2000000";
const LEVELS: usize = 5;

#[derive(clap::Args)]
pub struct Options {
    /// [default: all]
    #[arg(long, value_name = "ID,..", value_delimiter = ',')]
    classes: Vec<String>,
    #[arg(long, value_name = "N,..", value_delimiter = ',', default_value = "0,5,10")]
    ranks: Vec<u32>,
    /// Seeds of each row for generation and the bots; 0 leaves that table out
    #[arg(long, value_name = "N", default_value_t = 100)]
    seeds: u64,
    /// Those seeds are taken this many at a time; more than 1 inflates the times
    #[arg(long, value_name = "N", default_value_t = 1)]
    jobs: usize,
    /// Seeds of each row for the slack, each at the solver's default budget
    #[arg(long, value_name = "N", default_value_t = 10)]
    slack_seeds: u64,
    /// Seeds of each row for the best route
    #[arg(long, value_name = "N", default_value_t = 10)]
    best_seeds: u64,
    /// The budget for each best route
    #[arg(long, value_name = "SECONDS", default_value_t = 10.0)]
    best_time: f64,
}

impl Options {
    fn rows(&self) -> Vec<(String, u32)> {
        let classes = if self.classes.is_empty() { all_classes() } else { self.classes.clone() };
        self.ranks.iter().flat_map(|&rank| classes.iter().map(move |class| (class.clone(), rank))).collect()
    }

    /// Prints a table with seeds 1 to `seeds` in each row, solved with `flags`.
    fn table(
        &self,
        (title, heading): (&str, &str),
        (seeds, jobs): (u64, usize),
        flags: &[&str],
        mut cells: impl FnMut(&[Trial]) -> String,
    ) {
        if seeds == 0 {
            return;
        }
        println!(
            "\n{title}, seeds 1-{seeds}: solve {}\n{:<12}{:>4}{heading}",
            flags.join(" "),
            "class",
            "rank"
        );
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs.max(1)).build().unwrap();
        for (class, rank) in self.rows() {
            let trial = |seed| Trial::of(binary(), (&class, rank, seed), flags);
            let trials: Vec<Trial> = pool.install(|| (1..=seeds).into_par_iter().map(trial).collect());
            println!("{class:<12}{rank:>4}{}", cells(&trials));
            for trial in trials.iter().filter(|trial| !trial.is_won()) {
                println!("  MISSED seed {}: {}", trial.seed, trial.complaint);
            }
        }
    }
}

pub fn all_classes() -> Vec<String> {
    let file: toml::Table =
        std::fs::read_to_string(project("data/descent/classes.toml")).unwrap().parse().unwrap();
    file["classes"].as_array().unwrap().iter().map(|class| class["id"].as_str().unwrap().into()).collect()
}

pub fn measure(options: &Options) {
    let heading = columns(["winnable", "careful", "nearest", "avoider", "median ms", "worst ms"]);
    let title = ("Generation and the bots' wins", &*heading);
    options.table(title, (options.seeds, options.jobs), &["--steps", FOR_THE_BOTS], proofs);

    let levels = (1..=LEVELS).map(|level| format!("level {level}"));
    let heading = columns(["median", "least", "most"]) + &columns(levels) + &columns(["4+5<=1+2"]);
    options.table(("Slack in percent", &heading), (options.slack_seeds, 1), &["--slack"], slack);

    let heading = columns(["spared", "least", "doors shut", "least"]) + "  most taken at a shrine";
    let (mut all, time) = (Coverage::default(), options.best_time.to_string());
    options.table(
        ("The best route", &heading),
        (options.best_seeds, 1),
        &["--best", "--time", &time],
        |trials| {
            for trial in trials {
                all.add(trial);
            }
            best_routes(trials)
        },
    );
    all.print();
}

fn columns(cells: impl IntoIterator<Item: ToString>) -> String {
    cells.into_iter().map(|cell| format!("{:>11}", cell.to_string())).collect()
}

/// The median, the least and the most.
fn landmarks(values: impl Iterator<Item = u64>) -> [String; 3] {
    let mut values: Vec<u64> = values.collect();
    values.sort();
    let Some(last) = values.len().checked_sub(1) else { return ["-"; 3].map(String::from) };
    let median = (values[last / 2] + values[values.len() / 2]) as f64 / 2.0;
    [median.to_string(), values[0].to_string(), values[last].to_string()]
}

fn share(trials: &[Trial], holds: impl Fn(&Trial) -> bool) -> String {
    format!("{}/{}", trials.iter().filter(|trial| holds(trial)).count(), trials.len())
}

fn proofs(trials: &[Trial]) -> String {
    let wins = |name: &str| {
        let is_win = |bot: &Value| bot["name"] == name && bot["won"] == true;
        share(trials, |trial| trial.answer["bots"].as_array().is_some_and(|bots| bots.iter().any(is_win)))
    };
    let [median, _, worst] = landmarks(trials.iter().map(|trial| trial.generation.as_millis() as u64));
    columns([share(trials, Trial::is_won), wins("careful"), wins("nearest"), wins("avoider"), median, worst])
}

fn slack(trials: &[Trial]) -> String {
    let on = |trial: &Trial, level: usize| trial.answer["level_slack"][level - 1]["slack"].as_u64();
    let overall = landmarks(trials.iter().filter_map(|trial| trial.answer["slack"].as_u64()));
    let levels = (1..=LEVELS).map(|level| landmarks(trials.iter().filter_map(|it| on(it, level)))[0].clone());
    let tightens = |it: &Trial| Some(on(it, 4)? + on(it, 5)? <= on(it, 1)? + on(it, 2)?);
    columns(overall) + &columns(levels) + &columns([share(trials, |trial| tightens(trial) == Some(true))])
}

fn best_routes(trials: &[Trial]) -> String {
    let count = |trial: &Trial, field: &str| trial.answer["usage"][field].as_u64();
    let percent =
        |it: &Trial| (100 * count(it, "spared")?).checked_div(count(it, "spared")? + count(it, "killed")?);
    let [spared, fewest_spared, _] = landmarks(trials.iter().filter_map(percent)).map(|it| it + "%");
    let [shut, fewest_shut, _] = landmarks(trials.iter().filter_map(|trial| count(trial, "doors_shut")));
    let mut coverage = Coverage::default();
    for trial in trials {
        coverage.add(trial);
    }
    let favourite = coverage.choices_at("Shrine").into_iter().next().unwrap_or_default();
    format!("{}  {favourite}", columns([spared, fewest_spared, shut, fewest_shut]))
}
