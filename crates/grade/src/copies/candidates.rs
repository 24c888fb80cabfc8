//! Which pairs of games are worth weighing. Each game gets only a few, so that the work grows only as the class does.

use super::Entry;
use super::timeline::{Timeline, hash_of};
use rayon::prelude::*;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// A shingle is as many pauses in a row as it takes for their chance to be this small.
const CHANCE_OF_A_SHINGLE: f32 = 1.0 / 256.0;
const MOST_PAUSES_IN_A_SHINGLE: usize = 32;
/// Of the games that have a feature, a game meets only so many on either side of its own.
const NEIGHBOURS: usize = 8;
const MOST_COMPARED: usize = 12;

/// An entry of the inverted index.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Posting {
    feature: u32,
    game: u32,
}

/// Hashes that a copy is likely to have, and an honest game is not.
fn features(timeline: &Timeline, chances: &[f32]) -> Vec<u32> {
    let mut pauses: Vec<_> = timeline.pauses.iter().zip(chances).filter(|(it, _)| it.seconds > 0).collect();
    pauses.sort_unstable_by_key(|(pause, _)| pause.deed);
    let mut features = timeline.slips.clone();
    for first in 0..pauses.len() {
        let mut shingle = crc32fast::Hasher::new();
        let mut chance = 1.0;
        for (pause, own_chance) in pauses[first..].iter().take(MOST_PAUSES_IN_A_SHINGLE) {
            shingle.update([pause.place, pause.seconds].map(u32::to_le_bytes).as_flattened());
            chance *= **own_chance;
            if chance <= CHANCE_OF_A_SHINGLE {
                break;
            }
        }
        features.push(shingle.finalize());
    }
    if let Some((first, _)) = pauses.first() {
        features.push(hash_of((timeline.deeds[first.deed as usize].time, first.place, first.seconds)) as u32);
    }
    features
}

/// Pairs of two students' games, the lower number first. `games` are in the order of their students, and `chances`
/// are those of each one's pauses.
pub fn pairs(games: &[Entry], chances: &[Vec<f32>]) -> Vec<(usize, usize)> {
    let features: Vec<_> =
        games.par_iter().zip(chances).map(|(it, own)| features(it.timeline, own)).collect();
    let mut index = Vec::new();
    for (game, own) in (0..).zip(&features) {
        index.extend(own.iter().map(|&feature| Posting { feature, game }));
    }
    index.par_sort_unstable();
    // One student's many games must not crowd out the others'.
    index.dedup_by_key(|posting| (posting.feature, games[posting.game as usize].student));

    let pairs_of = |game: usize| {
        let mut shared = BTreeMap::<usize, usize>::new();
        for &feature in &features[game] {
            let own = index.partition_point(|posting| *posting < Posting { feature, game: game as u32 });
            for posting in &index[own.saturating_sub(NEIGHBOURS)..index.len().min(own + NEIGHBOURS)] {
                let other = posting.game as usize;
                if posting.feature == feature && games[other].student != games[game].student {
                    *shared.entry(other).or_default() += 1;
                }
            }
        }
        let mut others: Vec<_> = shared.into_iter().collect();
        others.sort_by_key(|&(_, count)| Reverse(count));
        others.into_iter().take(MOST_COMPARED).map(move |(other, _)| (game.min(other), game.max(other)))
    };
    let mut pairs: Vec<_> = (0..games.len()).into_par_iter().flat_map_iter(pairs_of).collect();
    pairs.extend(equals(games, |timeline| Some(timeline.log_hash), Timeline::is_same_as));
    pairs.extend(equals(games, |timeline| timeline.last_line, Timeline::ends_as));
    pairs.sort_unstable();
    pairs.dedup();
    pairs
}

/// Each game with the nearest equal of another student's on either side, however short they are.
fn equals(
    games: &[Entry],
    hash: fn(&Timeline) -> Option<u64>,
    are_equal: fn(&Timeline, &Timeline) -> bool,
) -> Vec<(usize, usize)> {
    let mut by_hash = BTreeMap::<u64, Vec<usize>>::new();
    for (game, entry) in games.iter().enumerate() {
        if let Some(hash) = hash(entry.timeline) {
            by_hash.entry(hash).or_default().push(game);
        }
    }
    let mut pairs = Vec::new();
    for group in by_hash.values() {
        for &game in group {
            let Entry { student, timeline } = games[game];
            let before = &group[..group.partition_point(|&other| games[other].student < student)];
            let after = &group[group.partition_point(|&other| games[other].student <= student)..];
            let is_equal = |other: &&usize| are_equal(timeline, games[**other].timeline);
            pairs.extend(before.iter().rfind(is_equal).map(|&other| (other, game)));
            pairs.extend(after.iter().find(is_equal).map(|&other| (game, other)));
        }
    }
    pairs
}
