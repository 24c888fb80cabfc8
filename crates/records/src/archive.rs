//! The runs that are kept, and their ranking.

use super::honours::HONOURS;
use super::store::{Note, RunName, RunStore};
use super::summary::Summary;
use engine::base::text::printable;
use engine::content::medals::Medal;
use std::cmp::Reverse;
use std::collections::BTreeSet;

#[derive(Clone, Debug)]
pub struct Kept {
    pub name: RunName,
    pub summary: Summary,
    /// Its place: a Descent's among those of its class and rank. Only a ranked run has one.
    pub rank: Option<usize>,
    /// The solver's best score, if that was found when the run was won.
    pub best: Option<u64>,
}

/// Every run, the one played last first, without the damaged ones that a copy has taken over from.
fn current(store: &dyn RunStore) -> Vec<RunName> {
    let mut runs = store.runs();
    let replaced: BTreeSet<String> =
        runs.iter().filter_map(|run| store.note(run, Note::RecoveredFrom)).collect();
    // An empty journal is a run that was killed, or met a full disk, before its first screen.
    let has_begun =
        |run: &RunName| store.journal_length(run) > Some(0) || store.note(run, Note::Summary).is_some();
    runs.retain(|run| !replaced.contains(&run.to_string()) && has_begun(run));
    runs
}

/// The runs that are not known to be over, the one played last first.
pub fn maybe_unfinished(store: &dyn RunStore) -> Vec<RunName> {
    let mut runs = current(store);
    runs.retain(|run| !Summary::read(store, run).is_some_and(|summary| summary.is_finished()));
    runs
}

pub fn summarise(store: &dyn RunStore, run: &RunName) -> Result<Summary, String> {
    if let Some(summary) = Summary::read(store, run)
        && (summary.is_finished() || store.journal_length(run) == Some(summary.journal_bytes))
    {
        return Ok(summary);
    }
    let mut recording = store.recording(run)?;
    let playback = recording.play_whole();
    Ok(Summary::of_journal(&recording.journal, &playback))
}

/// These runs in their order, and what is wrong with those that cannot be read.
fn read_all(store: &dyn RunStore, runs: Vec<RunName>) -> (Vec<Kept>, Vec<String>) {
    let (mut kept, mut problems) = (Vec::new(), Vec::new());
    for name in runs {
        match summarise(store, &name) {
            Ok(summary) => {
                let best = store.note(&name, Note::SolversBest).and_then(|text| text.trim().parse().ok());
                kept.push(Kept { name, summary, rank: None, best });
            }
            Err(problem) => problems.push(problem),
        }
    }
    (kept, problems)
}

pub fn unfinished(store: &dyn RunStore) -> (Vec<Kept>, Vec<String>) {
    let (mut kept, problems) = read_all(store, maybe_unfinished(store));
    kept.retain(|run| !run.summary.is_finished());
    (kept, problems)
}

/// Ranked Descents by class and rank, then other ranked runs, each best first; then the rest, the one played last first.
pub fn scores(store: &dyn RunStore) -> (Vec<Kept>, Vec<String>) {
    let (kept, problems) = read_all(store, current(store));
    let (mut ranked, others): (Vec<_>, Vec<_>) = kept.into_iter().partition(|run| run.summary.is_ranked());
    ranked.sort_by_cached_key(|Kept { summary: it, .. }| {
        let table =
            it.descent.as_ref().map(|rung| (rung.class_index(), rung.class.clone(), Reverse(rung.rank)));
        let merit =
            if it.is_won() { it.score.filter(|_| table.is_some()).unwrap_or(0) } else { it.kills.into() };
        (table.is_none(), table, Reverse((it.level, it.is_won(), merit)), it.turns, it.started.unix)
    });
    for table in ranked.chunk_by_mut(|a, b| a.summary.descent == b.summary.descent) {
        table.iter_mut().zip(1..).for_each(|(run, rank)| run.rank = Some(rank));
    }
    (ranked.into_iter().chain(others).collect(), problems)
}

impl Kept {
    pub const HEADING: &str = "   #  Started           Level Kills  Turns  Outcome and dungeon";

    pub fn medal(&self) -> Option<&'static str> {
        let of_descent = || Some(&*HONOURS.medal(self.summary.score?, self.best?)?.name);
        self.summary.medal.map(Medal::name).or_else(of_descent)
    }

    /// A line of a table under [`Self::HEADING`].
    pub fn row(&self) -> String {
        let it = &self.summary;
        let outcome = match &it.killed_by {
            Some(killer) => format!("killed by {killer}"),
            None if !it.is_finished() => format!("unfinished, {} HP", it.hp),
            None => it.outcome.clone(),
        };
        let title = it.title.as_ref().map(|title| format!(" as {title}")).unwrap_or_default();
        let mark = it.mark.map(|mark| format!("[{}] ", mark.word())).unwrap_or_default();
        let rank = self.rank.map_or("-".into(), |rank| rank.to_string());
        let (started, Summary { level, kills, turns, campaign, .. }) =
            (it.started.local().format("%Y-%m-%d %H:%M"), it);
        let story = match (&it.descent, it.score) {
            (Some(rung), score) => {
                let outcome = match (score, self.medal()) {
                    (Some(score), Some(medal)) => format!("won {score}, {medal}"),
                    (Some(score), None) => format!("won {score}"),
                    (None, _) => outcome,
                };
                let daily = if it.daily().is_some() { "Daily" } else { &rung.rank.to_string() };
                format!("{} {daily}: {outcome}", rung.class_name())
            }
            (None, _) if it.is_classic_daily() => format!("Daily: {outcome}{title}, {campaign}"),
            (None, _) => format!("{}{title}, {}", it.result().unwrap_or(outcome), it.dungeon()),
        };
        printable(&format!("{rank:>4}  {started}  {level:>5} {kills:>5} {turns:>6}  {mark}{story}"))
    }
}
