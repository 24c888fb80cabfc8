//! On tiny levels of the classic monsters every verdict is found, and by every kind of proof.

use super::plain;
use crate::tests::seeds;
use crate::{Budget, Proof, Verdict, solve};
use engine::base::rng::Rng;
use engine::game::testing::{Game, bundle};
use rayon::prelude::*;

const MOST_STATES: usize = 4000;

fn tiny_level(rng: &mut Rng) -> String {
    let (width, height) = *rng.pick(&[(7, 1), (8, 1), (4, 2), (5, 2), (3, 3)]).unwrap();
    let mut cells = vec!['.'; width * height];
    let mut things = vec!['@', '>'];
    for (choices, most) in [("GGGZSKBVR", 2), ("^^?www$bdlr*", 2), ("--.", 2)] {
        let choices: Vec<char> = choices.chars().collect();
        things.extend((0..=rng.below(most)).map(|_| choices[rng.below(choices.len())]));
    }
    for (cell, &thing) in cells.iter_mut().zip(&things) {
        *cell = thing;
    }
    rng.shuffle(&mut cells);
    let map: String = cells.chunks(width).map(|row| format!("|{}|\n", String::from_iter(row))).collect();
    format!(
        "{map}[level]\nkills = {}\n[start]\nhp = {}\ngold = 10\nxp = {}\n[legend]\n\
         w = {{ weapon = 'Pike', damage = {}, attacks = {} }}\nb = {{ item = 'bow' }}\n\
         d = {{ item = 'healing_draught' }}\nl = {{ item = 'life_charm' }}\nr = {{ item = 'brawlers_ring' }}",
        [0, 1, 1, 1, 2][rng.below(5)],
        20 + rng.below(81),
        rng.below(70),
        15 + rng.below(25),
        1 + rng.below(2),
    )
}

#[test]
fn on_tiny_levels_the_solver_agrees_with_an_exhaustive_search() {
    let compare = |seed: u64| {
        let level = tiny_level(&mut Rng::stream(seed, "tiny", &[]));
        let game = Game::of(&bundle(&level, ""), seed);
        let reached = plain::search(&game.content, &game.state, MOST_STATES, 1);
        let truth = match reached.score {
            Some(_) => "winnable",
            None if reached.is_all => "unwinnable",
            None => return None,
        };
        let verdict = solve(&game.content, &game.state, Budget::steps(3_000_000));
        assert_eq!(verdict.word(), truth, "seed {seed}\n{level}");
        Some(verdict)
    };
    let verdicts: Vec<Verdict> = seeds(150).into_par_iter().filter_map(compare).collect();
    let count = |is_kind: fn(&Verdict) -> bool| verdicts.iter().filter(|verdict| is_kind(verdict)).count();
    let counts = [
        count(|verdict| matches!(verdict, Verdict::Winnable(win) if win.fights > 0)),
        count(|verdict| matches!(verdict, Verdict::Unwinnable(Proof::NoWayDown { .. }))),
        count(|verdict| matches!(verdict, Verdict::Unwinnable(Proof::TooFewMonsters { .. }))),
        count(|verdict| matches!(verdict, Verdict::Unwinnable(Proof::Outmatched { .. }))),
        count(|verdict| matches!(verdict, Verdict::Unwinnable(Proof::Exhausted { .. }))),
    ];
    let levels = seeds(150).count();
    assert!(verdicts.len() * 100 > 80 * levels, "{} of {levels}", verdicts.len());
    assert!(counts.iter().all(|count| count * 100 >= 3 * levels), "{counts:?} of {levels}");
}
