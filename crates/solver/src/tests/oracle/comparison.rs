//! Holds the claims about one campaign against each other.

use super::dungeons::Dungeon;
use super::searches::{self, Claim, Limit, REAL_PLAY, RELAXED, WHOLE_PROOFS};
use super::{advice, plain};
use crate::Shortcuts;
use engine::base::rng::Rng;
use std::collections::BTreeMap;

pub const MOST_STATES: usize = 1200;

/// In how many campaigns each thing was so. A shortcut's name counts those that were proven with and without it.
pub type Tally = BTreeMap<&'static str, usize>;

const EXHAUSTED: &str = "the plain search saw every state";
const LOST: &str = "proven unwinnable";
const OPTIMAL: &str = "proven optimal";
const RELAXED_BOUND: &str = "a bound of the relaxed game was held against a win";
const TRAPS: &str = "a proven trap was compared";
const HINTS: &str = "a proven hint was compared";
pub const LEAST_PERCENT: [(&str, usize); 6] =
    [(EXHAUSTED, 30), (LOST, 10), (OPTIMAL, 40), (RELAXED_BOUND, 25), (TRAPS, 1), (HINTS, 1)];

/// The error says which claim is wrong.
pub fn compare(Dungeon { game, is_small, .. }: &Dungeon, seed: u64) -> Result<Tally, String> {
    let all = Shortcuts::all();
    let mut tally = Tally::new();
    let mut note = |what, holds: bool| *tally.entry(what).or_default() += usize::from(holds);
    let mut claims: Vec<(&str, Shortcuts, Claim)> = Vec::new();

    let relaxed = searches::relaxed(game, all);
    if let Some((with, taken)) = relaxed {
        claims.push(("relaxed", Shortcuts::empty(), with));
        let taken = if with.is_finished { taken & RELAXED } else { Shortcuts::empty() };
        for (name, off) in taken.iter_names() {
            let Some((without, _)) = searches::relaxed(game, all - off) else { continue };
            claims.push(("relaxed", off, without));
            note(name, without.is_finished);
            // What is taken at once takes no time, so under a timer the bound may be lower without that.
            if without.is_finished && without.limit != with.limit && off != Shortcuts::TAKE_AT_ONCE {
                return Err(format!("{name} changes the relaxed game from {without:?} to {with:?}"));
            }
        }
    }
    // Real play is slow without a shortcut, and the whole solver is slow with all, so these are drawn.
    let rng = &mut Rng::stream(seed, "comparison", &[]);
    if *is_small {
        let with = searches::exhaustive(game, all);
        claims.push(("exhaustive", Shortcuts::empty(), with));
        if with.is_finished {
            let (name, off) = *rng.pick(&Vec::from_iter(REAL_PLAY.iter_names())).unwrap();
            let without = searches::exhaustive(game, all - off);
            claims.push(("exhaustive", off, without));
            note(name, without.is_finished);
        }
    }
    claims.push(("quick", Shortcuts::empty(), searches::without_search(game)));
    let whole = (rng.below(6) == 0).then(|| searches::solver(game, true, all));
    if let Some(with) = whole {
        let off = *rng.pick(&Vec::from_iter(WHOLE_PROOFS)).unwrap();
        claims.push(("whole", Shortcuts::empty(), with));
        claims.push(("whole", off, searches::solver(game, false, all - off)));
    }

    let reached =
        plain::search(&game.content, &game.state, if *is_small { MOST_STATES } else { 0 }, u64::MAX);
    let highest = claims.iter().map(|(.., claim)| claim.score).fold(reached.score, Option::max);
    for (search, off, claim) in &claims {
        let is_too_low = match claim.limit {
            Some(Limit::NoWin) => highest.is_some(),
            Some(Limit::AtMost(bound)) => Some(bound) < highest,
            None => false,
        };
        if is_too_low || reached.is_all && claim.score > reached.score {
            return Err(format!(
                "the {search} search without {off:?} says {claim:?}, but {highest:?} is reached; {reached:?}"
            ));
        }
    }
    note(EXHAUSTED, reached.is_all);
    let is_proven = |limit| claims.iter().any(|(.., claim)| claim.limit == Some(limit));
    note(LOST, is_proven(Limit::NoWin));
    note(OPTIMAL, highest.is_some_and(|score| is_proven(Limit::AtMost(score))));
    note(RELAXED_BOUND, highest.is_some() && relaxed.is_some_and(|(claim, _)| claim.limit.is_some()));
    if *is_small && let Some(Claim { score: Some(score), is_finished: true, .. }) = whole {
        note(TRAPS, advice::compare_traps(game)?);
        note(HINTS, advice::compare_hint(game, score, seed)?);
    }
    Ok(tally)
}
