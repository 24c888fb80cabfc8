//! What the kept Descents add up to: scores, streaks and open ranks. All of it follows from the runs.

use super::archive::Kept;
use super::journal::Mark;
use super::ladder::{LADDER, Rung};
use chrono::NaiveDate;
use engine::base::text::natural_order;
use engine::base::text::{counted, printable};
use std::collections::BTreeSet;

/// The ranked runs of one class at one rank.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing {
    pub rung: Rung,
    pub runs: usize,
    pub wins: usize,
    pub high_score: Option<u64>,
    /// Of the win that came nearest to the solver's best.
    pub medal: Option<&'static str>,
    /// Wins in a row, up to the latest run.
    pub streak: usize,
    pub longest_streak: usize,
}

/// In the order in which `runs` first names them.
pub fn all(runs: &[Kept]) -> Vec<Standing> {
    let mut seen = BTreeSet::new();
    let rungs = runs.iter().filter(|run| run.rank.is_some()).filter_map(|run| run.summary.descent.as_ref());
    rungs.filter(|&rung| seen.insert(rung)).map(|rung| Standing::of(rung, runs)).collect()
}

/// The highest rank that a class may choose in the menu. A win opens the next under any rules.
pub fn open_rank(class: &str, runs: &[Kept]) -> u32 {
    let won =
        runs.iter().map(|run| &run.summary).filter(|it| it.is_won() && it.mark.is_none_or(Mark::is_earned));
    let rungs = won.filter_map(|it| it.descent.as_ref()).filter(|rung| rung.class == class);
    let highest = LADDER.ranks.len().saturating_sub(1) as u32;
    rungs.map(|rung| rung.rank.saturating_add(1)).max().unwrap_or(0).min(highest)
}

/// The class that was played last, as an index, and its rank: one higher after a win.
pub fn next_descent(runs: &[Kept]) -> (usize, u32) {
    let descents = runs.iter().filter_map(|run| Some((&run.summary, run.summary.descent.as_ref()?)));
    let Some((last, rung)) = descents.max_by_key(|(summary, _)| summary.started.unix) else {
        return (0, 0);
    };
    let class = rung.class_index().unwrap_or(0);
    let open = open_rank(&LADDER.classes[class], runs);
    // A Daily is always at rank 0, and so tells nothing of the rank that the player is at.
    if last.daily().is_some() {
        return (class, open);
    }
    (class, rung.rank.saturating_add(last.is_won().into()).min(open))
}

/// Whether a player has begun that day's Daily, with any class.
pub fn has_tried_daily(day: NaiveDate, runs: &[Kept]) -> bool {
    runs.iter().any(|run| run.summary.daily() == Some(day) && run.summary.mark != Some(Mark::Scripted))
}

impl Standing {
    pub const HEADING: &str = "Class and rank       Runs  Wins  High score  Medal     Streak  Longest";

    pub fn of(rung: &Rung, runs: &[Kept]) -> Self {
        let is_here = |run: &&Kept| run.rank.is_some() && run.summary.descent.as_ref() == Some(rung);
        let mut runs: Vec<_> = runs.iter().filter(is_here).collect();
        runs.sort_by(|a, b| {
            let by_name = || natural_order(&a.name.to_string(), &b.name.to_string());
            a.summary.started.unix.cmp(&b.summary.started.unix).then_with(by_name)
        });
        let mut seeds = BTreeSet::new();
        let mut streak = 0;
        let mut longest_streak = 0;
        // A seed that is tried again neither lengthens a streak nor ends it.
        for run in runs.iter().filter(|run| seeds.insert(run.summary.seed)) {
            streak = if run.summary.is_won() { streak + 1 } else { 0 };
            longest_streak = longest_streak.max(streak);
        }
        let share = |run: &&&Kept| Some(u128::from(run.summary.score?) * 100 / u128::from(run.best?.max(1)));
        Self {
            rung: rung.clone(),
            runs: runs.len(),
            wins: runs.iter().filter(|run| run.summary.is_won()).count(),
            high_score: runs.iter().filter_map(|run| run.summary.score).max(),
            medal: runs.iter().max_by_key(share).and_then(|run| run.medal()),
            streak,
            longest_streak,
        }
    }

    /// "2 of 3 runs won, streak 1, high score 179"
    pub fn in_words(&self) -> String {
        let score = self.high_score.map(|score| format!(", high score {score}")).unwrap_or_default();
        format!("{} of {} won, streak {}{score}", self.wins, counted(self.runs, "run"), self.streak)
    }

    /// A line of a table under [`Self::HEADING`].
    pub fn row(&self) -> String {
        let Self { rung, runs, wins, streak, longest_streak, .. } = self;
        let score = self.high_score.map_or("-".into(), |it| it.to_string());
        let medal = self.medal.unwrap_or("-");
        let rules = if rung.has_old_rules() { "  old rules" } else { "" };
        printable(&format!(
            "{rung:<19} {runs:>5} {wins:>5} {score:>11}  {medal:<8} {streak:>7} {longest_streak:>8}{rules}"
        ))
    }
}
