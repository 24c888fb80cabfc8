//! The figures of Descent, by class and rank. Each row is printed as soon as it is known.

mod bosses;
mod coverage;
mod made;
mod relics;
mod trial;

use crate::measure::binary;
use coverage::Coverage;
use engine::game::strain::Strain;
use made::Made;
use rayon::prelude::*;
use records::ladder::LADDER;
use relics::Offer;
use serde_json::Value;
use solver::bots::Bot;
use solver::{Budget, Request, study_from};
use std::collections::BTreeMap;
use std::ops::Range;
use trial::Trial;

/// Enough for each bot to finish. The solver needs none, since it starts from the proof.
const FOR_THE_BOTS: u64 = 2_000_000;
/// What ten seconds come to on the two cores of the machine in the docs.
const TEN_SECONDS: u64 = 21_000_000;
/// In percent more harm. Each lies just over a round number, so a loss there shows that the most is no greater than that.
const HARMS: [u32; 6] = [11, 21, 31, 46, 61, 101];
const LEVELS: usize = 5;

#[derive(clap::Args)]
pub struct Options {
    /// [default: all]
    #[arg(long, value_name = "ID,..", value_delimiter = ',')]
    classes: Vec<String>,
    #[arg(long, value_name = "N,..", value_delimiter = ',', default_value = "0,5,10")]
    ranks: Vec<u32>,
    /// The first seed. Nothing was tuned on those from the default up
    #[arg(long, value_name = "N", default_value_t = 70_001)]
    first_seed: u64,
    /// Seeds of each row for generation and the bots; 0 leaves that table out
    #[arg(long, value_name = "N", default_value_t = 100)]
    seeds: u64,
    /// Those seeds are taken this many at a time; more than 1 inflates the times
    #[arg(long, value_name = "N", default_value_t = 1)]
    jobs: usize,
    /// Seeds of each row for the slack of each level
    #[arg(long, value_name = "N", default_value_t = 10)]
    slack_seeds: u64,
    /// The budget for each of those
    #[arg(long, value_name = "SECONDS", default_value_t = 10.0)]
    slack_time: f64,
    /// Seeds of each row for the most harm that a fresh search wins under
    #[arg(long, value_name = "N", default_value_t = 5)]
    fresh_seeds: u64,
    /// Seeds of each row for what the best route uses
    #[arg(long, value_name = "N", default_value_t = 10)]
    best_seeds: u64,
    /// The budget for each of those
    #[arg(long, value_name = "SECONDS", default_value_t = 10.0)]
    best_time: f64,
    /// Seeds of each row for relics, bosses and scores
    #[arg(long, value_name = "N", default_value_t = 30)]
    relic_seeds: u64,
    /// The budget for the best route of each of those
    #[arg(long, value_name = "STEPS", default_value_t = 2_000_000)]
    relic_steps: u64,
    /// The budget for each relic that is forced on it; 0 forces none
    #[arg(long, value_name = "STEPS", default_value_t = 1_000_000)]
    forced_steps: u64,
}

impl Options {
    /// Each class at each rank has seeds of its own, since all classes get the same levels from one.
    fn rows(&self, seeds: u64) -> Vec<(&str, u32, Range<u64>)> {
        let classes = if self.classes.is_empty() { &LADDER.classes } else { &self.classes };
        let pairs = self.ranks.iter().flat_map(|&rank| classes.iter().map(move |class| (class, rank)));
        let firsts = (self.first_seed..).step_by(1000);
        pairs.zip(firsts).map(|((class, rank), first)| (class.as_str(), rank, first..first + seeds)).collect()
    }

    /// Prints a table with so many seeds in each row, of which `jobs` are studied at a time.
    fn table<T: Send>(
        &self,
        (title, heading): (&str, &str),
        (seeds, jobs): (u64, usize),
        study: impl Fn(&str, u32, u64) -> T + Sync,
        mut cells: impl FnMut(&str, Vec<T>) -> String,
    ) {
        if seeds == 0 {
            return;
        }
        println!("\n{title}, {seeds} seeds a row\n{:<12}{:>4}{heading}", "class", "rank");
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build().unwrap();
        for (class, rank, seeds) in self.rows(seeds) {
            let seeds = Vec::from_iter(seeds).into_par_iter().with_max_len(1);
            let found = pool.install(|| seeds.map(|seed| study(class, rank, seed)).collect());
            println!("{class:<12}{rank:>4}{}", cells(class, found));
        }
    }

    /// The same for what the real binary generates and then solves with `flags`.
    fn trials(
        &self,
        titles: (&str, &str),
        size: (u64, usize),
        flags: &[&str],
        mut cells: impl FnMut(&[Trial]) -> String,
    ) {
        let study = |class: &str, rank, seed| Trial::of(binary(), (class, rank, seed), flags);
        self.table(titles, size, study, |_, trials| {
            let missed = trials.iter().filter(|trial| !trial.is_won());
            let missed: String =
                missed.map(|it| format!("\n  MISSED seed {}: {}", it.seed, it.complaint)).collect();
            cells(&trials) + &missed
        });
    }
}

pub fn measure(options: &Options) {
    let heading = columns(["winnable", "careful", "nearest", "avoider", "median ms", "worst ms"]);
    let title = ("Generation and the bots' wins", &*heading);
    options.trials(
        title,
        (options.seeds, options.jobs.max(1)),
        &["--steps", &FOR_THE_BOTS.to_string()],
        proofs,
    );

    let levels = (1..=LEVELS).map(|level| format!("level {level}"));
    let heading = columns(["median", "least", "most"]) + &columns(levels) + &columns(["4+5<=1+2"]);
    let flags = ["--slack", "--time", &options.slack_time.to_string()];
    options.trials(("Slack in percent", &heading), (options.slack_seeds, 1), &flags, slack);

    let title = ("The least harm, of those tried, that a fresh search loses under", "  for each seed");
    options.table(title, (options.fresh_seeds, 0), first_harm_lost, |_, mut harms| {
        harms.sort();
        columns(harms.iter().map(|&harm| if harm == u32::MAX { "none".into() } else { format!("+{harm}%") }))
    });

    let heading = columns(["spared", "least", "doors shut", "least"]) + "  most taken at a shrine";
    let (mut all, flags) = (Coverage::default(), ["--best", "--time", &options.best_time.to_string()]);
    options.trials(("The best route", &heading), (options.best_seeds, 1), &flags, |trials| {
        for trial in trials {
            all.add(trial);
        }
        best_routes(trials)
    });
    all.print();
    relics_and_bosses(options);
}

/// It begins at the rank's target, and goes up from a win or down from a loss.
fn first_harm_lost(class: &str, rank: u32, seed: u64) -> u32 {
    let made = Made::of(class, rank, seed);
    let wins = |&percent: &u32| {
        let from = made.start.strained(Strain { percent, stage: None });
        study_from(&made.content, &from, Request::within(Budget::steps(TEN_SECONDS)), &[], &|_| {})
            .score()
            .is_some()
    };
    let target = if rank < 10 { 3 } else { 1 };
    if wins(&HARMS[target]) {
        HARMS[target + 1..].iter().copied().find(|harm| !wins(harm)).unwrap_or(u32::MAX)
    } else {
        HARMS[..target].iter().copied().rev().take_while(|harm| !wins(harm)).last().unwrap_or(HARMS[target])
    }
}

fn relics_and_bosses(options: &Options) {
    let study = |class: &str, rank, seed| {
        let made = Made::of(class, rank, seed);
        let best = made.best_from(&made.start, &made.proof, options.relic_steps).expect("the proof wins");
        let proof = made.replay(&made.start, &made.proof, |_, _, _| {}).score(&made.content.data);
        let bot = Bot::Careful.run(&made.content, &made.start, Budget::steps(FOR_THE_BOTS)).score;
        let scores = [bot, proof].map(|score| score.map(|score| 100 * score / best.score.max(1)));
        (
            relics::offers(&made, &best.commands, options.forced_steps),
            bosses::along(&made, &best.commands),
            scores,
        )
    };
    let mut offers: BTreeMap<String, Vec<Offer>> = BTreeMap::new();
    let mut bosses: BTreeMap<String, Vec<bosses::Boss>> = BTreeMap::new();
    let mut scores = [Vec::new(), Vec::new()];
    let heading = columns(["2 of 3 win", "all 3 win", "change"]);
    options.table(("Offers of relics", &heading), (options.relic_seeds, 0), study, |class, runs| {
        let mut row = Vec::new();
        for (of_run, met, [bot, proof]) in runs {
            row.extend(of_run);
            for boss in met {
                bosses.entry(boss.name.clone()).or_default().push(boss);
            }
            scores[0].extend(bot);
            scores[1].extend(proof);
        }
        let changes: Vec<bool> = row.iter().flat_map(|offer| offer.changes.clone()).collect();
        let cells = [
            share(&row, |it| it.winning() >= 2),
            share(&row, |it| it.winning() >= 3),
            share(&changes, |&it| it),
        ];
        offers.entry(class.into()).or_default().extend(row);
        if options.forced_steps > 0 { columns(cells) } else { columns(["-"; 3]) }
    });
    if offers.is_empty() {
        return;
    }
    relics::print_shares(&offers, options.forced_steps > 0);
    bosses::print(&bosses);
    println!("\nScores in percent of the best route's: the quartiles");
    for (name, mut scores) in ["the careful bot", "the proof"].into_iter().zip(scores) {
        scores.sort();
        println!(
            "{name:<16}{}",
            columns((1..=3).filter_map(|quarter| scores.get(scores.len() * quarter / 4)))
        );
    }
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

fn share<T>(trials: &[T], holds: impl Fn(&T) -> bool) -> String {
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
