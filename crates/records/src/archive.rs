//! The runs that are kept, and their ranking.

use super::honours::HONOURS;
use super::store::{Note, RunName, RunStore};
use super::summary::Summary;
use engine::base::text::printable;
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
    let mut kept = Vec::new();
    let mut problems = Vec::new();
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
    let (mut runs, unranked): (Vec<_>, Vec<_>) = kept.into_iter().partition(|run| run.summary.is_ranked());
    runs.sort_by_cached_key(|Kept { summary: it, .. }| {
        let table =
            it.descent.as_ref().map(|rung| (rung.class_index(), rung.class.clone(), Reverse(rung.rank)));
        (table.is_none(), table, Reverse((it.level, it.is_won(), merit(it))), it.turns, it.started.unix)
    });
    for table in runs.chunk_by_mut(|a, b| a.summary.descent == b.summary.descent) {
        for (run, rank) in table.iter_mut().zip(1..) {
            run.rank = Some(rank);
        }
    }
    runs.extend(unranked);
    (runs, problems)
}

/// What ranks runs that got equally far. Wins that are no Descents go by their turns alone.
fn merit(run: &Summary) -> u64 {
    if !run.is_won() {
        run.kills.into()
    } else if run.descent.is_some() {
        run.score.unwrap_or(0)
    } else {
        0
    }
}

impl Kept {
    pub const HEADING: &str = "   #  Started           Level Kills  Turns  Outcome and dungeon";

    pub fn medal(&self) -> Option<&'static str> {
        if let Some(medal) = self.summary.medal {
            return Some(medal.name());
        }
        Some(&HONOURS.medal(self.summary.score?, self.best?)?.name)
    }

    /// A line of a table under [`Self::HEADING`].
    pub fn row(&self) -> String {
        let Summary { level, kills, turns, started, mark, .. } = self.summary;
        let rank = self.rank.map_or("-".into(), |rank| rank.to_string());
        let started = started.local().format("%Y-%m-%d %H:%M");
        let mark = mark.map(|mark| format!("[{}] ", mark.word())).unwrap_or_default();
        let outcome = self.outcome_and_dungeon();
        printable(&format!("{rank:>4}  {started}  {level:>5} {kills:>5} {turns:>6}  {mark}{outcome}"))
    }

    fn outcome_and_dungeon(&self) -> String {
        let run = &self.summary;
        let outcome = match &run.killed_by {
            Some(killer) => format!("killed by {killer}"),
            None if !run.is_finished() => format!("unfinished, {} HP", run.hp),
            None => run.outcome.clone(),
        };
        if let Some(rung) = &run.descent {
            let outcome = match (run.score, self.medal()) {
                (Some(score), Some(medal)) => format!("won {score}, {medal}"),
                (Some(score), None) => format!("won {score}"),
                (None, _) => outcome,
            };
            let rank = if run.daily().is_some() { "Daily" } else { &rung.rank.to_string() };
            return format!("{} {rank}: {outcome}", rung.class_name());
        }
        let title = run.title.as_ref().map(|title| format!(" as {title}")).unwrap_or_default();
        if run.is_classic_daily() {
            format!("Daily: {outcome}{title}, {}", run.campaign)
        } else {
            format!("{}{title}, {}", run.result().unwrap_or(outcome), run.dungeon())
        }
    }
}
