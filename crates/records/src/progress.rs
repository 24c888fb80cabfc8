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

/// The win with the best medal, then the highest score, then the fewest hints.
/// The medal comes first because an earlier version of the puzzle may have had other scores.
pub fn best(number: usize, runs: &[Kept]) -> Option<&Summary> {
    let wins = attempts(number, runs).map(|run| &run.summary).filter(|it| it.is_won());
    wins.max_by_key(|it| (it.medal, it.score, Reverse(it.hints)))
}

pub fn unfinished(number: usize, runs: &[Kept]) -> Option<&Kept> {
    attempts(number, runs).find(|run| run.can_go_on)
}

/// The first puzzle without a win, or else the first without gold.
pub fn next(runs: &[Kept]) -> usize {
    let medal = |number| best(number, runs).and_then(|it| it.medal);
    let numbers = || puzzles::all().iter().map(|puzzle| puzzle.number);
    let unsolved = numbers().find(|&number| medal(number).is_none());
    let without_gold = numbers().find(|&number| medal(number) != Some(Medal::Gold));
    unsolved.or(without_gold).unwrap_or(1)
}

/// "9 of 24 solved, 4 with gold", unless none is.
pub fn in_words(runs: &[Kept]) -> Option<String> {
    let medals: Vec<_> = puzzles::all().iter().filter_map(|it| best(it.number, runs)?.medal).collect();
    if medals.is_empty() {
        return None;
    }
    let gold = medals.iter().filter(|&&medal| medal == Medal::Gold).count();
    Some(format!("{} of {} solved, {gold} with gold", medals.len(), puzzles::all().len()))
}
