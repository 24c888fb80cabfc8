//! The runs that are kept, and their ranking.

use super::cache;
use super::honours::HONOURS;
use super::journal::Mark;
use super::store::{Note, RunName, RunStore};
use super::summary::Summary;
use engine::base::text::printable;
use std::cmp::Reverse;
use std::collections::BTreeSet;

/// Scripts win by the thousand and each medal takes seconds, so theirs are sought only among so many latest runs.
const RECENT: usize = 3;

#[derive(Clone, Debug)]
pub struct Kept {
    pub name: RunName,
    pub summary: Summary,
    /// Its place: a Descent's among those of its rules, class and rank. Only a ranked run has one.
    pub rank: Option<usize>,
    /// The solver's best score, for a Descent that was won.
    pub best: Option<u64>,
    /// It is such a win, and the solver has yet to be asked.
    pub lacks_best: bool,
    /// It is unfinished, or it is the latest attempt at its dungeon and ended in a death that can be undone.
    pub can_go_on: bool,
    /// The summary tells only of the journal's lines before this one.
    damaged_line: Option<usize>,
}

/// Every run, the one played last first, without the damaged ones that a copy has taken over from.
pub fn current(store: &dyn RunStore) -> Vec<RunName> {
    let mut runs = store.runs();
    let replaced: BTreeSet<String> =
        runs.iter().filter_map(|run| store.note(run, Note::RecoveredFrom)).collect();
    // An empty journal is a run that was killed, or met a full disk, before its first screen.
    let has_begun =
        |run: &RunName| store.journal_length(run) > Some(0) || store.note(run, Note::Summary).is_some();
    runs.retain(|run| !replaced.contains(&run.to_string()) && has_begun(run));
    runs
}

/// Each run, the one played last first, or else what is wrong with it.
fn read_all(store: &dyn RunStore) -> Vec<Result<Kept, (RunName, String)>> {
    let mut attempted = BTreeSet::new();
    let read = |name: RunName| {
        let (summary, damaged_line) = cache::summarise(store, &name).map_err(|why| (name.clone(), why))?;
        let is_scripted = summary.mark == Some(Mark::Scripted);
        let is_latest = attempted.insert((summary.campaign.clone(), summary.seed, is_scripted));
        let can_go_on = !summary.is_finished() || is_latest && summary.awaits_undo();
        let has_medal = summary.is_won() && summary.descent.is_some();
        let best = if has_medal { cache::kept_best(store, &name, &summary) } else { Some(None) };
        let lacks_best = best.is_none();
        Ok(Kept { name, summary, rank: None, best: best.flatten(), lacks_best, can_go_on, damaged_line })
    };
    current(store).into_iter().map(read).collect()
}

/// The runs that can be read, and what is wrong with the others.
fn readable(store: &dyn RunStore) -> (Vec<Kept>, Vec<String>) {
    let mut kept = Vec::new();
    let mut problems = Vec::new();
    for run in read_all(store) {
        match run {
            Ok(run) => kept.push(run),
            Err((_, problem)) => problems.push(problem),
        }
    }
    (kept, problems)
}

/// The runs that can go on, and those of which that is not known, the one played last first.
pub fn maybe_unfinished(store: &dyn RunStore) -> Vec<RunName> {
    let name = |run: Result<Kept, _>| match run {
        Ok(run) => run.can_go_on.then_some(run.name),
        Err((name, _)) => Some(name),
    };
    read_all(store).into_iter().filter_map(name).collect()
}

pub fn unfinished(store: &dyn RunStore) -> (Vec<Kept>, Vec<String>) {
    let (mut kept, problems) = readable(store);
    kept.retain(|run| run.can_go_on);
    (kept, problems)
}

/// The wins whose medals wait for the solver.
pub fn lacking_best(store: &dyn RunStore) -> Vec<Kept> {
    let mut lacking = Vec::new();
    for (age, run) in readable(store).0.into_iter().enumerate() {
        if run.lacks_best && (run.summary.mark != Some(Mark::Scripted) || age < RECENT) {
            lacking.push(run);
        }
    }
    lacking
}

/// Ranked Descents by rules, class and rank, then other ranked runs, each best first; then the rest, the latest first.
pub fn scores(store: &dyn RunStore) -> (Vec<Kept>, Vec<String>) {
    let (kept, mut problems) = readable(store);
    for run in &kept {
        if let Some(line) = run.damaged_line {
            let place = store.journal_place(&run.name);
            problems.push(format!("{place} is damaged from line {line}, so it is listed as far as that"));
        }
    }
    let (mut runs, unranked): (Vec<_>, Vec<_>) = kept.into_iter().partition(|run| run.summary.is_ranked());
    runs.sort_by_cached_key(|Kept { summary: it, .. }| {
        let table = it
            .descent
            .as_ref()
            .map(|rung| (Reverse(rung.rules), rung.class_index(), rung.class.clone(), Reverse(rung.rank)));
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
        let medals = HONOURS.medals(self.summary.descent.as_ref()?);
        Some(&medals.earned(self.summary.score?, self.best?)?.name)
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
            let rules = if rung.has_old_rules() && run.modified != Some(true) { ", old rules" } else { "" };
            return format!("{} {rank}{rules}: {outcome}", rung.class_name());
        }
        let title = run.title.as_ref().map(|title| format!(" as {title}")).unwrap_or_default();
        if run.is_classic_daily() {
            format!("Daily: {outcome}{title}, {}", run.campaign)
        } else {
            format!("{}{title}, {}", run.result().unwrap_or(outcome), run.dungeon())
        }
    }
}
