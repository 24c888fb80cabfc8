//! The solver against a search that shares nothing with it but the rules, and skips nothing.

mod classic;
mod comparison;
mod dungeons;
mod mechanisms;
mod plain;

use super::{assert_spent, replayed_score, studied};
use crate::game::testing::Game;
use crate::solver::{Budget, Request, Verdict};
use comparison::{Claim, compare};

const STEPS: u64 = 200_000;

fn solver(game: &Game, best: bool) -> Claim {
    let solution = studied(game, Request { best, ..Request::within(Budget::steps(STEPS)) });
    for line in &solution.wins {
        assert_eq!(replayed_score(game, &line.commands), Some(line.score));
    }
    let is_winnable = match solution.verdict {
        Verdict::Winnable(_) => Some(true),
        Verdict::Unwinnable(_) => Some(false),
        Verdict::Unknown(_) => None,
    };
    if is_winnable.is_none() || best && is_winnable == Some(true) && !solution.is_optimal() {
        assert_spent(&solution, STEPS);
    }
    Claim { is_winnable, score: solution.score(), bound: solution.bound }
}

#[test]
fn no_best_score_or_bound_contradicts_the_plain_search() {
    let shares = compare(2000, |game| solver(game, true));
    assert!(shares.exhausted >= 50 && shares.undecided == 0, "{shares:?}");
    assert!(
        shares.proven_losses >= 15 && shares.proven_optima >= 50 && shares.tested_bounds >= 50,
        "{shares:?}"
    );
}

#[test]
fn no_verdict_contradicts_the_plain_search() {
    let shares = compare(500, |game| solver(game, false));
    assert!(shares.wins >= 50 && shares.proven_losses >= 15 && shares.undecided == 0, "{shares:?}");
}
