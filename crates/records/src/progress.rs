//! How far the player has come with a pack. All of it follows from the kept runs.

use super::archive::Kept;
use super::journal::Mark;
use super::summary::Summary;
use engine::content::medals::Medal;
use engine::content::pack::Pack;
use std::cmp::Reverse;

/// The number of the puzzle that a run counts for, in whichever version of the pack it was played.
pub fn number_in(pack: &Pack, run: &Summary) -> Option<usize> {
    if pack.is_built_in {
        return run.puzzle;
    }
    Some(pack.heir_of(&run.campaign, run.pack.as_ref()?)?.number)
}

/// The player's own attempts at a puzzle: neither scripts nor practice.
fn attempts<'r>(pack: &Pack, number: usize, runs: &'r [Kept]) -> impl Iterator<Item = &'r Kept> {
    let is_own =
        move |it: &Summary| number_in(pack, it) == Some(number) && it.mark.is_none_or(Mark::is_earned);
    runs.iter().filter(move |run| is_own(&run.summary))
}

/// The win with the best medal, then the highest score, then the fewest hints.
/// The medal comes first because an earlier version of the puzzle may have had other scores.
pub fn best<'r>(pack: &Pack, number: usize, runs: &'r [Kept]) -> Option<&'r Summary> {
    let wins = attempts(pack, number, runs).map(|run| &run.summary).filter(|it| it.is_won());
    wins.max_by_key(|it| (it.medal, it.score, Reverse(it.hints)))
}

/// Any win earns bronze, also in a campaign that names no medals.
pub fn medal(pack: &Pack, number: usize, runs: &[Kept]) -> Option<Medal> {
    best(pack, number, runs).map(|win| win.medal.unwrap_or(Medal::Bronze))
}

pub fn unfinished<'r>(pack: &Pack, number: usize, runs: &'r [Kept]) -> Option<&'r Kept> {
    attempts(pack, number, runs).find(|run| run.can_go_on)
}

/// The first puzzle without a win, or else the first without gold.
pub fn next(pack: &Pack, runs: &[Kept]) -> usize {
    let numbers = || pack.puzzles.iter().map(|puzzle| puzzle.number);
    let unsolved = numbers().find(|&number| medal(pack, number, runs).is_none());
    let without_gold = numbers().find(|&number| medal(pack, number, runs) != Some(Medal::Gold));
    unsolved.or(without_gold).unwrap_or(1)
}

/// "9 of 32 solved, 4 with gold", unless none is.
pub fn in_words(pack: &Pack, runs: &[Kept]) -> Option<String> {
    let medals: Vec<_> = pack.puzzles.iter().filter_map(|it| medal(pack, it.number, runs)).collect();
    if medals.is_empty() {
        return None;
    }
    let gold = medals.iter().filter(|&&medal| medal == Medal::Gold).count();
    Some(format!("{} of {} solved, {gold} with gold", medals.len(), pack.puzzles.len()))
}
