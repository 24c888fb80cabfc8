//! What becomes of a proof that a win contradicts. Each false proof here is made up.

use super::*;
use crate::findings::{Finding, Findings};
use crate::hints::{Outlook, way_back};
use crate::telling::traps;
use crate::{Contradiction, Line};
use engine::base::position::Dir;

const NO_WIN: Finding = Finding::NoWin(Proof::NoOrder { positions: 1 });

fn win(score: u64) -> Finding {
    Finding::Win(Line { commands: [].into(), score })
}

#[test]
fn no_proof_outlives_a_win_that_it_rules_out_whichever_comes_first() {
    let game = Game::new("|@>|");
    for (proof, bound) in [(NO_WIN, None), (Finding::Bound(6), Some(6))] {
        for order in [[proof.clone(), win(7)], [win(7), proof]] {
            let mut found = Findings::none(&game.state);
            for finding in order.into_iter().chain([Finding::Bound(7), NO_WIN]) {
                found.add(finding);
            }
            assert_eq!(found.fault, Some(Contradiction { score: 7, bound }));
            assert_eq!((found.score(), found.bound, found.proof), (Some(7), None, None));
        }
    }
}

#[test]
fn a_win_of_another_worker_counts_even_after_the_proof_that_ended_the_round() {
    let game = Game::new("|@>|");
    let mut found = Findings::none(&game.state);
    for finding in [NO_WIN, win(7)] {
        let mut of_worker = Findings::none(&game.state);
        of_worker.add(finding);
        found.merge(of_worker);
    }
    assert_eq!((found.fault, found.proof), (Some(Contradiction { score: 7, bound: None }), None));
}

#[test]
#[should_panic(
    expected = "A fault in Brittle: one search won with a score of 50, and another ruled out any win."
)]
fn a_bot_that_wins_exposes_a_false_verdict() {
    let game = Game::new("|@>|");
    let mut solution = studied(&Game::new("|@|>|"), Request::within(AMPLE));
    let run = Bot::Avoider.run(&game.content, &game.state, AMPLE);
    Bot::Avoider.cross_check(run, &game.content, &game.state, &mut solution);
}

#[test]
#[should_panic(expected = "ruled out any score above 1.")]
fn the_search_for_traps_exposes_a_false_bound() {
    let game = Game::new("|G@G>|\n[level]\nkills = 1\n[start]\nhp = 100\nstrength = 40");
    let request = Request { best: true, ..Request::within(AMPLE) };
    let solution = Solution { bound: Some(1), ..studied(&game, request) };
    traps::find(&game.content, &game.state, &solution, request);
}

#[test]
#[should_panic(expected = "one search won with a score of 60, and another ruled out any score above")]
fn a_hint_notices_that_an_earlier_position_allows_less_than_a_later_one() {
    let game = Game::new("|@G>|\n[start]\nstrength = 400");
    let now = Outlook::Winnable { line: Vec::new(), score: 60, bound: None, fault: None };
    let _ = way_back(&game.content, &game.state, &[Command::Move(Dir::Right)], 99, &now, AMPLE);
}
