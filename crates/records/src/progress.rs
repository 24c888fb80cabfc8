//! How far the player has come with the puzzles. All of it follows from the kept runs.

use super::archive::Kept;
use super::journal::Mark;
use super::summary::Summary;
use engine::content::medals::Medal;
use engine::content::puzzles;
use std::cmp::Reverse;

/// The player's own attempts at a puzzle: neither scripts nor practice.
fn attempts(number: usize, runs: &[Kept]) -> impl Iterator<Item = &Kept> {
    let is_own = move |it: &Summary| it.puzzle == Some(number) && it.mark.is_none_or(Mark::is_earned);
    runs.iter().filter(move |run| is_own(&run.summary))
}

/// The win with the highest score, and among those with the fewest hints.
pub fn best(number: usize, runs: &[Kept]) -> Option<&Summary> {
    let wins = attempts(number, runs).map(|run| &run.summary).filter(|it| it.is_won());
    wins.max_by_key(|it| (it.score, Reverse(it.hints)))
}

pub fn unfinished(number: usize, runs: &[Kept]) -> Option<&Kept> {
    attempts(number, runs).find(|run| !run.summary.is_finished())
}

/// The first puzzle without a win, or else the first without gold.
pub fn next(runs: &[Kept]) -> usize {
    let medals = puzzles::all().iter().map(|it| (best(it.number, runs).and_then(|it| it.medal), it.number));
    medals.min_by_key(|&(medal, _)| medal.map(|it| it == Medal::Gold)).map_or(1, |(_, number)| number)
}

/// "9 of 24 solved, 4 with gold", unless none is.
pub fn in_words(runs: &[Kept]) -> Option<String> {
    let medals: Vec<_> = puzzles::all().iter().filter_map(|it| best(it.number, runs)?.medal).collect();
    let gold = medals.iter().filter(|&&medal| medal == Medal::Gold).count();
    (!medals.is_empty())
        .then(|| format!("{} of {} solved, {gold} with gold", medals.len(), puzzles::all().len()))
}
