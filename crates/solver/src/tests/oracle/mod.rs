//! The solver against a search that shares nothing with it but the rules, and skips nothing.

mod classic;
mod comparison;
mod dungeons;
mod mechanisms;
mod plain;

use super::{assert_spent, replayed_score, studied};
use crate::findings::{Aim, Findings};
use crate::lanes::{self, Task};
use crate::play::Search;
use crate::relaxed::{Prover, Sketch};
use crate::{Budget, Request, Restrictions, Verdict};
use comparison::{Claim, compare};
use engine::game::testing::Game;

const STEPS: u64 = 120_000;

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
    let shares = compare(100, |game| solver(game, true));
    assert!(shares.exhausted >= 50 && shares.undecided == 0, "{shares:?}");
    assert!(
        shares.proven_losses >= 15 && shares.proven_optima >= 50 && shares.tested_bounds >= 50,
        "{shares:?}"
    );
}

#[test]
fn no_verdict_contradicts_the_plain_search() {
    let shares = compare(60, |game| solver(game, false));
    assert!(shares.wins >= 50 && shares.proven_losses >= 15 && shares.undecided == 0, "{shares:?}");
}

/// In the whole solver a proof by real play may come first, and hide a wrong one of the relaxed game.
#[test]
fn no_bound_of_the_relaxed_game_contradicts_the_plain_search() {
    let relaxed = |Game { content, state: from, .. }: &Game| {
        let budget = Budget::steps(STEPS);
        let restrictions = Restrictions::NONE;
        let task = Task {
            content,
            from,
            restrictions,
            aim: Aim::BestScore,
            hint: None,
            attempt: 0,
            progress: &|_| {},
        };
        let search = Search::new(content, budget, restrictions);
        let sketch = if from.is_over() { None } else { Sketch::of(&search, from) };
        let (found, _) = lanes::run(task, budget, Findings::none(from), |lanes| {
            if let Some(sketch) = &sketch {
                Prover::new(&lanes[0], sketch).work();
            }
        });
        let is_winnable = match (found.score(), found.proof) {
            (Some(_), _) => Some(true),
            (None, Some(_)) => Some(false),
            (None, None) => None,
        };
        Claim { is_winnable, score: found.score(), bound: found.bound }
    };
    let shares = compare(200, relaxed);
    assert!(
        shares.proven_losses >= 5 && shares.proven_optima >= 20 && shares.tested_bounds >= 20,
        "{shares:?}"
    );
}
