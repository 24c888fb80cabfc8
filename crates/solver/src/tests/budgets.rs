//! What a budget of steps promises: one answer, and no giving up early.

use super::{assert_spent, studied};
use crate::{Budget, Request, Verdict};
use engine::game::testing::{Game, playground, second_edition};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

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

/// Runs `work` while other threads take turns on every core.
fn on_busy_cores<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let is_done = AtomicBool::new(false);
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().map_or(2, usize::from) {
            scope.spawn(|| {
                while !is_done.load(Relaxed) {
                    std::hint::spin_loop();
                }
            });
        }
        let result = scope.spawn(work).join();
        is_done.store(true, Relaxed);
        result.unwrap()
    })
}

#[test]
fn the_same_steps_give_the_same_solution_however_busy_the_cores_are() {
    let cases = [(vault(), true), (brawl(400), false), (Game::of(&playground(), 1), true)];
    for (game, slack) in &cases {
        let request = Request { best: true, slack: *slack, ..Request::within(Budget::steps(900_000)) };
        let first = studied(game, request);
        assert_eq!((first.verdict.word(), first.slack.is_some()), ("winnable", *slack));
        assert_eq!(studied(game, request), first);
        assert_eq!(on_busy_cores(|| studied(game, request)), first);
    }
}

#[test]
fn the_search_for_the_best_ends_only_with_a_proof_or_with_the_budget() {
    let solution = studied(&brawl(400), Request { best: true, ..Request::within(Budget::steps(1_000_000)) });
    assert!(solution.score().is_some() && !solution.is_optimal(), "{:?}", solution.bound);
    assert_spent(&solution, 1_000_000);
}

#[test]
fn unknown_comes_only_with_the_budget_spent() {
    let mut unknown_after = Vec::new();
    for (game, steps) in
        [(vault(), 0), (vault(), 1), (vault(), 301), (brawl(90), 20_000), (brawl(60), 1_200_001)]
    {
        let solution = studied(&game, Request::within(Budget::steps(steps)));
        if matches!(solution.verdict, Verdict::Unknown(_)) {
            assert_spent(&solution, steps);
            unknown_after.push(steps);
        }
    }
    assert!(unknown_after.len() >= 4 && unknown_after.contains(&1_200_001), "{unknown_after:?}");
}
