//! The runs that are kept, and their ranking.

use super::folder::Folder;
use super::honours::HONOURS;
use super::playback::Recording;
use super::summary::Summary;
use crate::base::text::printable;
use crate::content::medals::Medal;
use crate::files::home::Home;
use std::cmp::Reverse;
use std::collections::BTreeSet;

#[derive(Clone, Debug)]
pub struct Kept {
    pub folder: Folder,
    pub summary: Summary,
    /// Its place: a Descent's among those of its class and rank. Only a ranked run has one.
    pub rank: Option<usize>,
    /// The solver's best score, if that was found when the run was won.
    pub best: Option<u64>,
}

/// Every run, the one played last first, without the damaged ones that a copy has taken over from.
fn current_folders(home: &Home) -> impl Iterator<Item = Folder> + use<> {
    let folders = Folder::all(&home.runs());
    let noted = |folder: &Folder| std::fs::read_to_string(folder.recovery_note()).ok();
    let replaced: BTreeSet<String> = folders.iter().filter_map(noted).collect();
    // An empty journal is a run that was killed, or met a full disk, before its first screen.
    let has_begun = |folder: &Folder| {
        folder.journal().metadata().is_ok_and(|it| it.len() > 0) || folder.summary().exists()
    };
    folders.into_iter().filter(move |folder| !replaced.contains(&folder.name())).filter(has_begun)
}

/// The runs that are not known to be over, the one played last first.
pub fn maybe_unfinished(home: &Home) -> impl Iterator<Item = Folder> + use<> {
    current_folders(home).filter(|folder| !Summary::read(folder).is_some_and(|summary| summary.is_finished()))
}

pub fn summarise(folder: &Folder) -> Result<Summary, String> {
    let length = folder.journal().metadata().map(|metadata| metadata.len()).ok();
    if let Some(summary) =
        Summary::read(folder).filter(|it| it.is_finished() || Some(it.journal_bytes) == length)
    {
        return Ok(summary);
    }
    let mut recording = Recording::read(&folder.journal())?;
    let (playback, journal) = (recording.play_whole(), &recording.journal);
    Ok(Summary::of(
        &journal.header,
        &journal.entries,
        &playback.content,
        &playback.state,
        journal.whole_bytes,
    ))
}

/// The runs in `folders`, in that order, and what is wrong with those that cannot be read.
fn read_all(folders: impl Iterator<Item = Folder>) -> (Vec<Kept>, Vec<String>) {
    let (mut kept, mut problems) = (Vec::new(), Vec::new());
    for folder in folders {
        match summarise(&folder) {
            Ok(summary) => {
                let best =
                    std::fs::read_to_string(folder.best_note()).ok().and_then(|it| it.trim().parse().ok());
                kept.push(Kept { folder, summary, rank: None, best });
            }
            Err(problem) => problems.push(problem),
        }
    }
    (kept, problems)
}

pub fn unfinished(home: &Home) -> (Vec<Kept>, Vec<String>) {
    let (mut kept, problems) = read_all(maybe_unfinished(home));
    kept.retain(|run| !run.summary.is_finished());
    (kept, problems)
}

/// Ranked Descents by class and rank, then other ranked runs, each best first; then the rest, the one played last first.
pub fn scores(home: &Home) -> (Vec<Kept>, Vec<String>) {
    let (kept, problems) = read_all(current_folders(home));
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
