//! Finding games that are copies of another student's.
//!
//! On one seed honest players do much the same, and in a puzzle just the same. What they do not share is the pauses
//! between their actions, or nearly all of a long game.

use super::evidence::{Fingerprints, Pause};
use super::flag::{Flag, Kind};
use super::game::Game;
use super::student::Student;
use rayon::iter::{IntoParallelIterator, ParallelIterator};
use std::cmp::{Ordering, Reverse};
use std::collections::BTreeMap;

/// Two games have the same pauses if those that they share carry this much of the information in them.
const SAME_PAUSES_PERCENT: usize = 80;
/// Pauses that carry fewer bits can be alike by chance.
const LEAST_BITS: usize = 36;
/// Enough to tell two games apart.
const FEW_PAUSES: usize = 3;
/// Enough to tell that two games which began in the same second are one.
const FEW_BITS: usize = 12;

/// How alike and how long two games must be for their actions alone to make them copies.
struct Threshold {
    percent: usize,
    pairs: usize,
    fights: usize,
}

const WITHOUT_TIMES: Threshold = Threshold { percent: 88, pairs: 30, fights: 3 };
const DESPITE_OTHER_PAUSES: Threshold = Threshold { percent: 96, pairs: 60, fights: 8 };

/// Each game is compared only with those that share its rarest features, so that the work is linear in the class.
const MOST_COMPARED: usize = 48;
const MOST_NAMED: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Likeness {
    pub has_same_pauses: bool,
    /// The share of pairs of consecutive actions that are in both games.
    pub percent: usize,
}

/// The total weight of the elements that two sorted lists have in common.
fn shared<T: Ord>(one: &[T], other: &[T], weight: impl Fn(&T) -> usize) -> usize {
    let mut total = 0;
    let mut at = 0;
    for element in one {
        while at < other.len() && other[at] < *element {
            at += 1;
        }
        if other.get(at) == Some(element) {
            total += weight(element);
        }
    }
    total
}

/// The Dice coefficient of the two games' pairs of actions.
pub fn percent_alike(one: &Fingerprints, other: &Fingerprints) -> usize {
    200 * shared(&one.pairs, &other.pairs, |_| 1) / (one.pairs.len() + other.pairs.len()).max(1)
}

/// `None` unless one is a copy of the other.
pub fn likeness(one: &Fingerprints, other: &Fingerprints, is_puzzle: bool) -> Option<Likeness> {
    let bits = |pause: &Pause| pause.bits as usize;
    let total_bits = |prints: &Fingerprints| prints.pauses.iter().map(bits).sum::<usize>();
    let shorter_bits = total_bits(one).min(total_bits(other));
    let shared_bits = shared(&one.pauses, &other.pauses, bits);

    let is_same_file =
        one.first_time == other.first_time && one.pauses == other.pauses && shared_bits >= FEW_BITS;
    let shares_most_pauses =
        shared_bits >= LEAST_BITS && 100 * shared_bits >= SAME_PAUSES_PERCENT * shorter_bits;
    let has_same_pauses = is_same_file || shares_most_pauses;
    let has_other_pauses =
        one.pauses.len().min(other.pauses.len()) >= FEW_PAUSES && 2 * shared_bits < shorter_bits;

    let threshold = if has_other_pauses { DESPITE_OTHER_PAUSES } else { WITHOUT_TIMES };
    let is_long =
        |prints: &Fingerprints| prints.pairs.len() >= threshold.pairs && prints.fights >= threshold.fights;
    let percent = percent_alike(one, other);
    let has_same_actions = !is_puzzle && is_long(one) && is_long(other) && percent >= threshold.percent;
    (has_same_pauses || has_same_actions).then_some(Likeness { has_same_pauses, percent })
}

/// One game of the class. Games are numbered by their place in the list of these.
struct ClassGame<'a> {
    student: usize,
    /// Its place among that student's games.
    nth: usize,
    game: &'a Game,
}

/// An entry of the inverted index: this game has this pair of actions, or this pause.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Posting {
    feature: u32,
    game: u32,
}

/// Sorted by feature.
fn inverted_index(games: &[ClassGame]) -> Vec<Posting> {
    let mut index = Vec::new();
    for (game, entry) in (0..).zip(games) {
        let prints = &entry.game.prints;
        index.extend(prints.pairs.iter().map(|&feature| Posting { feature, game }));
        index.extend(prints.pauses.iter().map(|pause| Posting { feature: pause.hash, game }));
    }
    index.sort_unstable();
    index
}

/// For each game, the postings of the features that it shares with other games, the rarest feature first.
fn rarest_features(game_count: usize, index: &[Posting]) -> Vec<Vec<&[Posting]>> {
    let mut features: Vec<_> = index
        .chunk_by(|one, other| one.feature == other.feature)
        .filter(|postings| postings.len() > 1)
        .collect();
    features.sort_by_key(|postings| postings.len());
    let mut by_game = vec![Vec::new(); game_count];
    for postings in features {
        for posting in postings {
            let own = &mut by_game[posting.game as usize];
            if own.len() < MOST_COMPARED {
                own.push(postings);
            }
        }
    }
    by_game
}

/// The games of other students that are worth comparing with a game that has these features.
fn candidates(student: usize, features: &[&[Posting]], games: &[ClassGame]) -> Vec<usize> {
    let mut found = Vec::new();
    for postings in features {
        for posting in postings.iter().take(2 * MOST_COMPARED) {
            let other = posting.game as usize;
            if games[other].student != student && found.len() < MOST_COMPARED && !found.contains(&other) {
                found.push(other);
            }
        }
    }
    found
}

/// For each game that has any, its copies.
fn find_copies(games: &[ClassGame], is_puzzle: bool) -> BTreeMap<usize, Vec<(Likeness, usize)>> {
    let index = inverted_index(games);
    let features = rarest_features(games.len(), &index);
    let copies_of = |at: usize| {
        let mut copies = Vec::new();
        for other in candidates(games[at].student, &features[at], games) {
            if let Some(likeness) = likeness(&games[at].game.prints, &games[other].game.prints, is_puzzle) {
                copies.push((at, other, likeness));
            }
        }
        copies
    };
    let pairs: Vec<_> = (0..games.len()).into_par_iter().flat_map_iter(copies_of).collect();
    let mut copies = BTreeMap::<usize, Vec<_>>::new();
    for (one, other, likeness) in pairs {
        copies.entry(one).or_default().push((likeness, other));
        copies.entry(other).or_default().push((likeness, one));
    }
    copies
}

pub fn flag(students: &mut [Student], is_puzzle: bool) {
    let mut games = Vec::new();
    for (student, own) in students.iter().enumerate() {
        games.extend(own.games.iter().enumerate().map(|(nth, game)| ClassGame { student, nth, game }));
    }
    let mut flags = Vec::new();
    for (at, mut copies) in find_copies(&games, is_puzzle) {
        copies.sort_by_key(|&(likeness, other)| (Reverse(likeness), other));
        copies.dedup_by_key(|&mut (_, other)| games[other].student);
        for &(likeness, other) in copies.iter().take(MOST_NAMED) {
            let (own, other) = (&games[at], &games[other]);
            let flag = copy_flag(own.game, other.game, &students[other.student].name, likeness);
            flags.push((own.student, own.nth, flag));
        }
    }
    for (student, nth, flag) in flags {
        students[student].games[nth].flags.push(flag);
    }
}

fn copy_flag(own: &Game, other: &Game, other_student: &str, likeness: Likeness) -> Flag {
    let percent = likeness.percent;
    let pauses = if likeness.has_same_pauses { ", with the same pauses between them" } else { "" };
    let order = match (other.summary.started, own.summary.started) {
        (Some(other), Some(own)) => match other.cmp(&own) {
            Ordering::Less => "; that game says it began earlier",
            Ordering::Greater => "; that game says it began later",
            Ordering::Equal => "; both began in the same second",
        },
        _ => "",
    };
    let message = format!(
        "the game from here on shares {percent}% of its deeds, in order, with that of {other_student}{pauses}{order}"
    );
    Flag::new(Kind::Copy, &own.file, message).at(own.line, None)
}
