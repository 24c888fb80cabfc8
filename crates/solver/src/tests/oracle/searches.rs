//! What each search claims about a game. In the whole solver one proof may come first and hide a wrong one, so the
//! two that prove by searching also run alone.

use crate::exhaustive::ExhaustiveSearch;
use crate::findings::{Aim, Findings};
use crate::machine::OneThread;
use crate::play::Search;
use crate::portfolio::Task;
use crate::proof;
use crate::relaxed::{BranchAndBound, Relaxation};
use crate::tests::{alone, assert_spent, replayed_score, studied, task};
use crate::{Budget, Request, Restrictions, Shortcuts, Verdict};
use engine::game::testing::Game;

pub const STEPS: u64 = 40_000;

pub const REAL_PLAY: Shortcuts =
    Shortcuts::MOST_HP.union(Shortcuts::QUIET_GROUND).union(Shortcuts::GIFTS).union(Shortcuts::SPARE_WEAPONS);
/// Without one of these a proof is simply not tried.
pub const WHOLE_PROOFS: Shortcuts =
    Shortcuts::LAYOUT.union(Shortcuts::OUTMATCHED).union(Shortcuts::RELAXATION).union(Shortcuts::ONE_WEAPON);
pub const RELAXED: Shortcuts = Shortcuts::all().difference(REAL_PLAY).difference(WHOLE_PROOFS);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    NoWin,
    AtMost(u64),
}

#[derive(Clone, Copy, Debug)]
pub struct Claim {
    /// Of a win that it has.
    pub score: Option<u64>,
    /// What it has proven.
    pub limit: Option<Limit>,
    /// It has tried all that it meant to.
    pub is_finished: bool,
}

pub fn solver(game: &Game, best: bool, shortcuts: Shortcuts) -> Claim {
    let solution = studied(game, Request { best, shortcuts, ..Request::within(Budget::steps(STEPS)) });
    for line in &solution.wins {
        assert_eq!(replayed_score(game, &line.commands), Some(line.score));
    }
    let is_lost = matches!(solution.verdict, Verdict::Unwinnable(_));
    let is_finished = is_lost || if best { solution.is_optimal() } else { solution.score().is_some() };
    if !is_finished {
        assert_spent(&solution, STEPS);
    }
    let limit = if is_lost { Some(Limit::NoWin) } else { solution.bound.map(Limit::AtMost) };
    Claim { score: solution.score(), limit, is_finished }
}

pub fn without_search(game: &Game) -> Claim {
    let search = Search::new(&game.content, Budget::steps(STEPS), Restrictions::NONE);
    let proof = proof::without_search(&search, &game.state, Shortcuts::all());
    Claim { score: None, limit: proof.map(|_| Limit::NoWin), is_finished: proof.is_some() }
}

fn claim(found: &Findings, has_ended: bool, shortcuts: Shortcuts) -> Claim {
    assert_eq!(found.fault, None, "without {:?}", shortcuts.complement());
    let limit = if found.proof.is_some() { Some(Limit::NoWin) } else { found.bound.map(Limit::AtMost) };
    Claim { score: found.score(), limit, is_finished: limit.is_some() && (found.is_optimal() || has_ended) }
}

/// With the shortcuts that it took.
pub fn relaxed(game: &Game, shortcuts: Shortcuts) -> Option<(Claim, Shortcuts)> {
    let search = Search::new(&game.content, Budget::steps(STEPS), Restrictions::NONE);
    let relaxation =
        Relaxation::of(&search, &game.state, shortcuts).filter(|it| !it.shortcuts().is_empty())?;
    let (found, exact) = alone(
        &task(game, Aim::BestScore),
        STEPS / 2,
        |search| BranchAndBound::new(&relaxation, search, &game.state),
        |exact, search, found| {
            let Some(exact) = exact else { return false };
            exact.advance(&relaxation, search, &game.state, found, &OneThread);
            exact.is_at_work()
        },
    );
    Some((claim(&found, exact.is_some_and(|it| it.is_finished()), shortcuts), relaxation.shortcuts()))
}

pub fn exhaustive(game: &Game, shortcuts: Shortcuts) -> Claim {
    let task = &Task { shortcuts, ..task(game, Aim::BestScore) };
    let (found, exhaustive) = alone(
        task,
        STEPS / 2,
        |search| ExhaustiveSearch::new(task, search),
        |exhaustive, search, found| {
            exhaustive.advance(task, search, found);
            !exhaustive.has_ended()
        },
    );
    claim(&found, exhaustive.has_ended(), shortcuts)
}
