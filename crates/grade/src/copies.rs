//! Finding games that are copies of another student's.
//!
//! On one seed honest players do much the same, and in a puzzle just the same. What they do not share is the pauses
//! between their deeds, or nearly all of a long game.

use super::evidence::Fingerprints;
use super::flag::{Flag, Kind};
use super::game::Game;
use super::student::Student;
use rayon::iter::{IntoParallelIterator, ParallelIterator};
use std::collections::BTreeMap;

/// Pauses are the same if so many of their bits are. Fewer bits than the least can be alike by chance.
const SAME_PAUSES_PERCENT: usize = 80;
const LEAST_BITS: usize = 36;
/// Enough to tell two games apart.
const FEW_PAUSES: usize = 3;
/// Enough to tell that two games which began in the same second are one.
const FEW_BITS: usize = 12;

/// From where the same deeds alone make a copy.
struct Bar {
    percent: usize,
    pairs: usize,
    fights: usize,
}

const WITHOUT_TIMES: Bar = Bar { percent: 88, pairs: 30, fights: 3 };
const DESPITE_OTHER_PAUSES: Bar = Bar { percent: 96, pairs: 60, fights: 8 };

/// Each game is compared with so many: those that share its rarest features. So the work grows only as the class does.
const MOST_COMPARED: usize = 48;
const MOST_NAMED: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Likeness {
    pub has_its_pauses: bool,
    /// Of the deeds in a row.
    pub percent: usize,
}

fn shared<T: Ord>(one: &[T], other: &[T], weight: impl Fn(&T) -> usize) -> usize {
    let mut other = other.iter().peekable();
    let is_in_other = |it: &&T| {
        while other.next_if(|its| its < it).is_some() {}
        other.peek() == Some(it)
    };
    one.iter().filter(is_in_other).map(weight).sum()
}

pub fn percent_alike(one: &Fingerprints, other: &Fingerprints) -> usize {
    200 * shared(&one.pairs, &other.pairs, |_| 1) / (one.pairs.len() + other.pairs.len()).max(1)
}

/// `None` unless one is a copy of the other.
pub fn likeness(one: &Fingerprints, other: &Fingerprints, is_puzzle: bool) -> Option<Likeness> {
    let (bits, percent) = (|beat: &(u32, u32)| beat.1 as usize, percent_alike(one, other));
    let [own, its] = [one, other].map(|prints| prints.beats.iter().map(bits).sum::<usize>());
    let same = shared(&one.beats, &other.beats, bits);
    let is_same_file = one.first_time == other.first_time && one.beats == other.beats && same >= FEW_BITS;
    let has_its_pauses =
        is_same_file || same >= LEAST_BITS && 100 * same >= SAME_PAUSES_PERCENT * own.min(its);
    let has_other_pauses = one.beats.len().min(other.beats.len()) >= FEW_PAUSES && 2 * same < own.min(its);
    let bar = if has_other_pauses { DESPITE_OTHER_PAUSES } else { WITHOUT_TIMES };
    let is_long_enough = [one, other].iter().all(|it| it.pairs.len() >= bar.pairs && it.fights >= bar.fights);
    let has_its_play = !is_puzzle && is_long_enough && percent >= bar.percent;
    (has_its_pauses || has_its_play).then_some(Likeness { has_its_pauses, percent })
}

fn features(prints: &Fingerprints) -> impl Iterator<Item = u32> {
    prints.pairs.iter().copied().chain(prints.beats.iter().map(|&(beat, _)| beat))
}

/// For each game, the games that have a feature: the rarest feature first, and none that only this game has.
fn neighbours(games: usize, index: &[(u32, u32)]) -> Vec<Vec<&[(u32, u32)]>> {
    let mut all = vec![Vec::new(); games];
    let mut groups: Vec<_> =
        index.chunk_by(|one, other| one.0 == other.0).filter(|group| group.len() > 1).collect();
    groups.sort_by_key(|group| group.len());
    for group in groups {
        let lists = group.iter().map(|&(_, game)| game as usize);
        lists.for_each(|game| {
            if all[game].len() < MOST_COMPARED {
                all[game].push(group)
            }
        });
    }
    all
}

pub fn flag(students: &mut [Student], is_puzzle: bool) {
    let of_student =
        |(student, it): (usize, &'_ Student)| (0..it.games.len()).map(move |game| (student, game));
    let places: Vec<_> = students.iter().enumerate().flat_map(of_student).collect();
    let game = |at: usize| &students[places[at].0].games[places[at].1];
    let mut index: Vec<_> =
        (0..places.len()).flat_map(|at| features(&game(at).prints).map(move |it| (it, at as u32))).collect();
    index.sort_unstable();
    let neighbours = neighbours(places.len(), &index);
    let copies_of = |at: usize| {
        let mut others = Vec::new();
        let sharers = neighbours[at].iter().flat_map(|group| group.iter().take(2 * MOST_COMPARED));
        for other in
            sharers.map(|&(_, other)| other as usize).filter(|&other| places[other].0 != places[at].0)
        {
            if others.len() < MOST_COMPARED && !others.contains(&other) {
                others.push(other);
            }
        }
        let alike = others
            .into_iter()
            .filter_map(|it| Some((likeness(&game(at).prints, &game(it).prints, is_puzzle)?, it)));
        alike
            .flat_map(|(likeness, other)| [(at, (likeness, other)), (other, (likeness, at))])
            .collect::<Vec<_>>()
    };
    let mut alike = BTreeMap::<usize, Vec<_>>::new();
    let pairs: Vec<_> = (0..places.len()).into_par_iter().flat_map_iter(copies_of).collect();
    pairs.into_iter().for_each(|(at, other)| alike.entry(at).or_default().push(other));
    let mut flags = Vec::new();
    for (at, mut others) in alike {
        others.sort_by_key(|&(likeness, other)| (std::cmp::Reverse(likeness), other));
        others.dedup_by_key(|&mut (_, other)| places[other].0);
        for &(likeness, other) in others.iter().take(MOST_NAMED) {
            flags.push((
                places[at],
                copy_flag(game(at), (&students[places[other].0].name, game(other)), likeness),
            ));
        }
    }
    flags.into_iter().for_each(|((student, game), flag)| students[student].games[game].flags.push(flag));
}

fn copy_flag(own: &Game, (name, its): (&str, &Game), Likeness { has_its_pauses, percent }: Likeness) -> Flag {
    let pauses = if has_its_pauses { ", with the same pauses between them" } else { "" };
    let order = match own.summary.started.zip(its.summary.started).map(|(own, its)| its.cmp(&own)) {
        Some(std::cmp::Ordering::Less) => "; that game says it began earlier",
        Some(std::cmp::Ordering::Greater) => "; that game says it began later",
        Some(std::cmp::Ordering::Equal) => "; both began in the same second",
        None => "",
    };
    let message = format!(
        "the game from here on shares {percent}% of its deeds, in order, with that of {name}{pauses}{order}"
    );
    Flag::new(Kind::Copy, &own.file, message).at(own.line, None)
}
