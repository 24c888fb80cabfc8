//! What `solve --seeds` says about a whole range.

use super::report::bot_name;
use super::study::Study;
use super::subject::title;
use engine::content::campaign::Content;
use solver::Verdict;
use solver::bots::Bot;
use std::collections::BTreeMap;
use std::io::{Result, Write};
use std::ops::RangeInclusive;

/// How often each value came up, which takes little memory however many seeds there are.
#[derive(Default)]
struct Histogram(BTreeMap<u64, u64>);

impl Histogram {
    fn add(&mut self, value: u64) {
        *self.0.entry(value).or_default() += 1;
    }

    fn count_from(&self, least: u64) -> u64 {
        self.0.range(least..).map(|(_, count)| count).sum()
    }

    fn least_median_most(&self) -> Option<[u64; 3]> {
        let least = *self.0.keys().next()?;
        let most = *self.0.keys().next_back()?;
        let middle = self.count_from(0).div_ceil(2);
        let mut passed = 0;
        for (&value, count) in &self.0 {
            passed += count;
            if passed >= middle {
                return Some([least, value, most]);
            }
        }
        None
    }
}

const MEASURES: [&str; 5] = ["Turns", "Fights", "HP lost", "Lowest HP", "Milliseconds"];
/// Columns of the bots' table; a longer campaign shows its first levels and its last.
const MOST_LEVELS: usize = 6;

pub struct Summary {
    seeds: RangeInclusive<u64>,
    winnable: u64,
    unwinnable: u64,
    unknown: u64,
    measures: [Histogram; MEASURES.len()],
    /// Only for `--best`.
    scores: Option<Histogram>,
    optimal: u64,
    slack: Histogram,
    has_unproven_slack: bool,
    /// By stage.
    level_slack: BTreeMap<usize, Histogram>,
    levels_cleared: [Histogram; Bot::ALL.len()],
}

impl Summary {
    pub fn new(seeds: &RangeInclusive<u64>, with_scores: bool) -> Self {
        Self {
            seeds: seeds.clone(),
            winnable: 0,
            unwinnable: 0,
            unknown: 0,
            measures: Default::default(),
            scores: with_scores.then(Histogram::default),
            optimal: 0,
            slack: Histogram::default(),
            has_unproven_slack: false,
            level_slack: BTreeMap::new(),
            levels_cleared: Default::default(),
        }
    }

    pub fn add(&mut self, study: &Study) {
        match &study.solution.verdict {
            Verdict::Winnable(win) => {
                self.winnable += 1;
                let took = study.took.as_millis() as u64;
                let values =
                    [win.turns.into(), win.fights.into(), win.damage_taken, win.lowest_hp.into(), took];
                for (histogram, value) in self.measures.iter_mut().zip(values) {
                    histogram.add(value);
                }
            }
            Verdict::Unwinnable(_) => self.unwinnable += 1,
            Verdict::Unknown(_) => self.unknown += 1,
        }
        if let Some(scores) = &mut self.scores
            && let Some(score) = study.solution.score()
        {
            scores.add(score);
        }
        self.optimal += u64::from(study.solution.is_optimal());
        if let Some(slack) = &study.solution.slack {
            self.slack.add(slack.overall.percent.into());
            self.has_unproven_slack |=
                !slack.overall.is_proven || slack.levels.iter().any(|(_, it)| !it.is_proven);
            for &(stage, margin) in &slack.levels {
                self.level_slack.entry(stage).or_default().add(margin.percent.into());
            }
        }
        for (histogram, (_, run)) in self.levels_cleared.iter_mut().zip(&study.bots) {
            histogram.add(run.levels_cleared as u64);
        }
    }

    pub fn all_won(&self) -> bool {
        self.unwinnable + self.unknown == 0
    }

    pub fn write(&self, content: &Content, out: &mut dyn Write) -> Result<()> {
        let Self { seeds, winnable, unwinnable, unknown, .. } = self;
        if !self.all_won() {
            writeln!(out)?;
        }
        writeln!(out, "{}, seeds {}..{}", title(content), seeds.start(), seeds.end())?;
        writeln!(out, "{winnable} winnable, {unwinnable} unwinnable, {unknown} unknown")?;
        if self.scores.is_some() {
            writeln!(out, "{} proven optimal", self.optimal)?;
        }
        if *winnable > 0 {
            writeln!(out, "\n{:28}{:>8}{:>8}{:>8}", "The solver's wins", "least", "median", "most")?;
        }
        for (name, histogram) in self.rows(content) {
            if let Some([least, median, most]) = histogram.least_median_most() {
                writeln!(out, "  {name:26}{least:8}{median:8}{most:8}")?;
            }
        }
        if self.has_unproven_slack {
            writeln!(out, "Not all slack is proven, so its figures are lower bounds.")?;
        }
        self.write_bots(content, out)
    }

    fn rows(&self, content: &Content) -> Vec<(String, &Histogram)> {
        let mut rows: Vec<_> = MEASURES.into_iter().map(String::from).zip(&self.measures).collect();
        if let Some(scores) = &self.scores {
            rows.push(("Score".into(), scores));
        }
        rows.push(("Slack in percent".into(), &self.slack));
        if self.level_slack.len() > 1 {
            for (&stage, histogram) in &self.level_slack {
                if let Some(level) = content.level(stage) {
                    rows.push((format!("  on level {}", level.depth), histogram));
                }
            }
        }
        rows
    }

    fn write_bots(&self, content: &Content, out: &mut dyn Write) -> Result<()> {
        let count = content.levels().count();
        let shown = || (1..).zip(content.levels()).filter(|&(nth, _)| nth < MOST_LEVELS || nth == count);
        let heads =
            shown().map(|(nth, level)| if nth == count { "wins".into() } else { level.depth.to_string() });
        writeln!(
            out,
            "\n{:28}{}",
            "Gets past level",
            heads.map(|head| format!("{head:>8}")).collect::<String>()
        )?;
        for (&bot, cleared) in Bot::ALL.iter().zip(&self.levels_cleared) {
            let percent =
                |nth| 100.0 * cleared.count_from(nth as u64) as f64 / cleared.count_from(0).max(1) as f64;
            let shares: String = shown().map(|(nth, _)| format!("{:7.1}%", percent(nth))).collect();
            writeln!(out, "  {:26}{shares}", bot_name(bot))?;
        }
        Ok(())
    }
}
