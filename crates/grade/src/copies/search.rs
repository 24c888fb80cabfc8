//! Weighing the candidates: first by themselves, and then those that remain against the class.

use super::chance::{self, Census, Stretch};
use super::{Entry, candidates};
use rayon::prelude::*;

/// What honest play cannot produce.
#[derive(Clone, Copy, Debug)]
pub enum Proof {
    SameFile,
    SameLastLine,
    Pauses(Stretch),
    /// So many.
    Slips(usize),
}

#[derive(Clone, Copy, Debug)]
pub struct Match {
    /// By their places in the list.
    pub games: [usize; 2],
    pub proof: Proof,
    pub bits: f64,
}

impl Match {
    fn is_certain(&self) -> bool {
        matches!(self.proof, Proof::SameFile | Proof::SameLastLine)
    }

    /// As the second game sees it.
    pub fn reversed(mut self) -> Self {
        self.games.reverse();
        if let Proof::Pauses(stretch) = &mut self.proof {
            stretch.from.reverse();
        }
        self
    }
}

/// `games` are in the order of their students.
pub fn matches(games: &[Entry]) -> Vec<Match> {
    let needed = chance::bits_needed(games.len());
    let chances: Vec<_> = games.par_iter().map(|game| chance::own_chances(game.timeline)).collect();
    let own_chance = |[one, other]: [usize; 2], at: usize, other_at: usize| {
        f64::from(chances[one][at].max(chances[other][other_at]))
    };

    let suspect = |(one, other): (usize, usize)| {
        let pair = [one, other];
        let [one, other] = pair.map(|game| games[game].timeline);
        if one.is_same_as(other) {
            return Some(Match { games: pair, proof: Proof::SameFile, bits: f64::INFINITY });
        }
        if one.ends_as(other) {
            return Some(Match { games: pair, proof: Proof::SameLastLine, bits: f64::INFINITY });
        }
        let stretch = chance::best_stretch(one, other, |at, other_at| own_chance(pair, at, other_at));
        let of_times =
            if stretch.has_same_times { chance::most_bits_of_same_times(games.len()) } else { 0.0 };
        let is_suspect = stretch.bits + of_times >= needed || !chance::shared_slips(one, other).is_empty();
        is_suspect.then_some(Match { games: pair, proof: Proof::Pauses(stretch), bits: stretch.bits })
    };
    let suspects: Vec<_> = candidates::pairs(games, &chances).into_par_iter().filter_map(suspect).collect();
    if suspects.iter().all(|it| it.is_certain()) {
        return suspects;
    }

    let families = families(games.len(), suspects.iter().filter(|it| is_one_game(it, needed)));
    let census = Census::of(games.iter().map(|game| game.timeline).zip(families.iter().map(|&it| it as u32)));
    let shares: Vec<_> = games.par_iter().map(|game| census.pauses_of(game.timeline)).collect();
    let confirm = |suspect: Match| {
        if suspect.is_certain() {
            return Some(suspect);
        }
        let pair = suspect.games;
        let [one, other] = pair.map(|game| games[game].timeline);
        let own = if families[pair[0]] == families[pair[1]] { 1 } else { 2 };
        let stretch = chance::best_stretch(one, other, |at, other_at| {
            own_chance(pair, at, other_at).max(shares[pair[0]][at].among_others(own))
        });
        let mut bits = stretch.bits;
        if stretch.has_same_times {
            bits += census.bits_of_same_times(one, own).min(census.bits_of_same_times(other, own));
        }
        if bits >= needed {
            return Some(Match { games: pair, proof: Proof::Pauses(stretch), bits });
        }
        let slips = chance::shared_slips(one, other);
        let bits = census.bits_of_slips(&slips, own);
        (bits >= needed).then_some(Match { games: pair, proof: Proof::Slips(slips.len()), bits })
    };
    suspects.into_par_iter().filter_map(confirm).collect()
}

/// Pauses that a level forces on everyone are the same here and there. Those of one game are the same throughout, or
/// else, where a saved run was handed round and played on, at the same times.
fn is_one_game(suspect: &Match, needed: f64) -> bool {
    let Proof::Pauses(stretch) = suspect.proof else { return true };
    let is_throughout = stretch.is_whole && 10 * stretch.same >= 9 * stretch.compared;
    stretch.bits >= needed && (is_throughout || stretch.has_same_times)
}

/// For each game, the first of those that the matches join it to. This is union-find.
fn families<'a>(games: usize, matches: impl Iterator<Item = &'a Match>) -> Vec<usize> {
    fn root(parents: &mut [usize], mut game: usize) -> usize {
        while parents[game] != game {
            parents[game] = parents[parents[game]];
            game = parents[game];
        }
        game
    }
    let mut parents: Vec<_> = (0..games).collect();
    for found in matches {
        let [one, other] = found.games.map(|game| root(&mut parents, game));
        parents[one.max(other)] = one.min(other);
    }
    (0..games).map(|game| root(&mut parents, game)).collect()
}
