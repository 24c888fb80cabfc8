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
struct Spread(BTreeMap<u64, u64>);

impl Spread {
    fn add(&mut self, value: u64) {
        *self.0.entry(value).or_default() += 1;
    }

    fn count_from(&self, least: u64) -> u64 {
        self.0.range(least..).map(|(_, count)| count).sum()
    }

    /// The least, the median and the most.
    fn landmarks(&self) -> Option<[u64; 3]> {
        let (middle, mut passed) = (self.count_from(0).div_ceil(2), 0);
        let median = self.0.iter().find(|&(_, count)| {
            passed += count;
            passed >= middle
        });
        Some([*self.0.keys().next()?, *median?.0, *self.0.keys().next_back()?])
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
    measures: [Spread; MEASURES.len()],
    /// Only for `--best`.
    scores: Option<Spread>,
    optimal: u64,
    slack: Spread,
    /// By stage.
    level_slack: BTreeMap<usize, Spread>,
    levels_cleared: [Spread; Bot::ALL.len()],
}

impl Summary {
    pub fn new(seeds: &RangeInclusive<u64>, with_scores: bool) -> Self {
        let (winnable, unwinnable, unknown, measures, optimal, slack, level_slack, levels_cleared) =
            Default::default();
        let (seeds, scores) = (seeds.clone(), with_scores.then(Spread::default));
        Self {
            seeds,
            winnable,
            unwinnable,
            unknown,
            measures,
            scores,
            optimal,
            slack,
            level_slack,
            levels_cleared,
        }
    }

    pub fn add(&mut self, study: &Study) {
        match &study.solution.verdict {
            Verdict::Winnable(win) => {
                self.winnable += 1;
                let took = study.took.as_millis() as u64;
                let values =
                    [win.turns.into(), win.fights.into(), win.damage_taken, win.lowest_hp.into(), took];
                self.measures.iter_mut().zip(values).for_each(|(spread, value)| spread.add(value));
            }
            Verdict::Unwinnable(_) => self.unwinnable += 1,
            Verdict::Unknown(_) => self.unknown += 1,
        }
        self.scores.iter_mut().zip(study.solution.score()).for_each(|(spread, score)| spread.add(score));
        self.optimal += u64::from(study.solution.is_optimal());
        if let Some(slack) = &study.solution.slack {
            self.slack.add(slack.overall.into());
            for &(stage, slack) in &slack.levels {
                self.level_slack.entry(stage).or_default().add(slack.into());
            }
        }
        for (spread, (_, run)) in self.levels_cleared.iter_mut().zip(&study.bots) {
            spread.add(run.levels_cleared as u64);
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
        let of_level =
            |(&stage, spread)| Some((format!("  on level {}", content.level(stage)?.depth), spread));
        let rows = (MEASURES.into_iter().map(String::from).zip(&self.measures))
            .chain(self.scores.iter().map(|scores| ("Score".into(), scores)))
            .chain([("Slack in percent".into(), &self.slack)])
            .chain(self.level_slack.iter().filter(|_| self.level_slack.len() > 1).filter_map(of_level));
        for (name, spread) in rows {
            if let Some([least, median, most]) = spread.landmarks() {
                writeln!(out, "  {name:26}{least:8}{median:8}{most:8}")?;
            }
        }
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
