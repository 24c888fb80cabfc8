//! What a budget of steps promises: one answer, and no giving up early.

use super::{assert_spent, studied};
use crate::machine::Machine;
use crate::{Budget, Request, Solver, Verdict};
use engine::game::testing::{Game, playground, second_edition};
use std::thread;
use std::time::Duration;

/// Nothing moves, and the order matters.
fn vault() -> Game {
    let level = "|'-\"-!-'-(-\"-!-'|\n|C-M-D-C-M-D-W-C|\n|@.............>|\n|M-C-C-D-H-M-C-D|\n|(-'-\"-!-(-'-!-\"|\n\
                 [level]\nkills = 9\n[start]\nhp = 260\nmax_hp = 260";
    Game::of(&second_edition(level, ""), 1)
}

/// Followers, arrows and bursts, with far too many ways to play for a proof.
fn brawl(hp: u32) -> Game {
    let level = format!(
        "|b.?..G...F..?|\n|..-..*.-..Z..|\n|@.^..J...-...|\n|?..S...-.*..G|\n|..*..F..?...>|\n\
         [level]\nkills = 9\n[legend]\nb = 'bow'\n[start]\nhp = {hp}\nmax_hp = {hp}"
    );
    Game::of(&second_edition(&level, ""), 1)
}

#[derive(Debug)]
struct TwoThreads;

impl Machine for TwoThreads {
    fn cores(&self) -> usize {
        2
    }

    fn run_on_threads(&self, count: usize, work: &(dyn Fn() + Sync)) {
        thread::scope(|scope| {
            for _ in 1..count {
                scope.spawn(work);
            }
            work();
        });
    }

    fn now(&self) -> Duration {
        Duration::ZERO
    }
}

#[test]
fn the_same_steps_give_the_same_solution_on_one_thread_and_on_two() {
    let playground = Game::of(&playground(), 1);
    for (game, slack, steps) in
        [(vault(), true, 200_000), (brawl(400), false, 600_000), (playground, true, 200_000)]
    {
        let on = |budget| studied(&game, Request { best: true, slack, ..Request::within(budget) });
        let alone = on(Budget::steps(steps));
        assert_eq!((alone.verdict.word(), alone.slack.is_some()), ("winnable", slack));
        assert_eq!(on(Budget::steps(steps).on(&TwoThreads)), alone);
    }
}

#[test]
fn the_search_for_the_best_ends_only_with_a_proof_or_with_the_budget() {
    let solution = studied(&brawl(400), Request { best: true, ..Request::within(Budget::steps(300_000)) });
    assert!(solution.score().is_some() && !solution.is_optimal(), "{:?}", solution.bound);
    assert_spent(&solution, 300_000);
}

#[test]
fn unknown_comes_only_with_the_budget_spent() {
    let mut unknown_after = Vec::new();
    for (game, steps) in
        [(vault(), 0), (vault(), 1), (vault(), 301), (brawl(90), 20_000), (brawl(60), 600_001)]
    {
        let solution = studied(&game, Request::within(Budget::steps(steps)));
        if matches!(solution.verdict, Verdict::Unknown(_)) {
            assert_spent(&solution, steps);
            unknown_after.push(steps);
        }
    }
    assert!(unknown_after.len() >= 4 && unknown_after.contains(&600_001), "{unknown_after:?}");
}

#[test]
fn a_solver_can_be_asked_between_its_steps_and_moved_to_another_thread() {
    let game = brawl(400);
    let request = Request { best: true, slack: true, ..Request::within(Budget::steps(400_000)) };
    let mut solver = Solver::new(&game.content, &game.state, request, &[]);
    let mut scores = vec![solver.solution().score()];
    while thread::scope(|scope| scope.spawn(|| solver.advance()).join().unwrap()) {
        scores.push(solver.solution().score());
    }
    assert!(scores.len() > 10 && scores.is_sorted() && scores[0].is_none(), "{scores:?}");
    assert_eq!(solver.solution(), studied(&game, request));
}
