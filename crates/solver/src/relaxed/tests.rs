//! The shortcuts of the branch and bound against trying every move, on towers too large for the plain oracle; and both
//! searches on the dungeons that they are for.

use super::model::RelaxedGame;
use super::{Annealer, BranchAndBound, Relaxation};
use crate::findings::{Aim, Findings};
use crate::machine::{Machine, OneThread};
use crate::play::Search;
use crate::tests::seeds;
use crate::{Budget, Restrictions, Shortcuts};
use engine::base::rng::Rng;
use engine::game::testing::{self, second_edition};
use rayon::prelude::*;
use std::collections::HashMap;

/// A hall with pockets off it. With `is_arena` every monster must die, and each guards a gem.
fn tower(seed: u64, is_arena: bool) -> testing::Game {
    let rng = &mut Rng::stream(seed, "tower", &[]);
    let mut one_of = |glyphs: &str| glyphs.as_bytes()[rng.below(glyphs.len())] as char;
    let mut rows = [const { String::new() }; 5];
    for _ in 0..5 {
        let (gates, prizes) = if is_arena { ("abc", "pq") } else { ("aabbcddt", "pqrrkkk.") };
        let pocket = [
            one_of(prizes),
            one_of(gates),
            one_of(if is_arena { "." } else { ".....addk" }),
            one_of(gates),
            one_of(prizes),
        ];
        for (nth, (row, cell)) in rows.iter_mut().zip(pocket).enumerate() {
            row.extend([cell, if nth == 2 { '.' } else { one_of(if is_arena { "-" } else { "-------." }) }]);
        }
    }
    let map: String = rows
        .iter()
        .enumerate()
        .map(|(nth, row)| if nth == 2 { format!("@{row}z>\n") } else { format!("|{row}--\n") })
        .collect();
    let level = format!(
        "{map}[level]\nkills = {}\n[legend]\nd = {{ fixture = 'iron_door' }}\nt = {{ fixture = 'trader' }}\nk = 'iron_key'\n\
         p = 'ruby'\nq = 'sapphire'\nr = 'tonic'",
        if is_arena { 11 } else { 0 }
    );
    let hp = if is_arena { 80 + rng.below(220) } else { 50 + rng.below(120) };
    let mut data = format!(
        "[hero]\nhp = {hp}\nmax_hp = {}\n[fixtures.trader]\nname = 'Trader'\ncosts = {{ item = 'gold', count = 4 }}\ngives = ['iron_key']\n",
        hp + [0, 10, 5000][rng.below(3)]
    );
    for (glyph, strength) in [('a', 6), ('b', 9), ('c', 12), ('z', 16)] {
        let hp = 25 + rng.below(45);
        let strength = strength + rng.below(5);
        data += &format!(
            "[monsters.{glyph}]\nname = 'Guard {glyph}'\nglyph = '{glyph}'\nhp = {hp}\nstrength = {strength}\ngold = 2\n"
        );
    }
    testing::Game::of(&second_edition(&level, &data), 1)
}

fn relaxed(game: &testing::Game, steps: u64) -> (Search<'_>, Relaxation) {
    let search = Search::new(&game.content, Budget::steps(steps), Restrictions::NONE);
    let relaxation = Relaxation::of(&search, &game.state, Shortcuts::all()).unwrap();
    (search, relaxation)
}

/// Skips only a hero who is just like an earlier one but for having no more HP.
fn best_of_every_order(game: &testing::Game) -> Option<u64> {
    let (search, relaxation) = relaxed(game, u64::MAX);
    assert!(relaxation.is_faithful());
    let model = relaxation.for_bounds(&search);
    let (mut memo, start) = model.begin(&game.state).unwrap();
    let game = &mut RelaxedGame::new(model, &mut memo);
    let mut best = None;
    let mut layer = vec![start];
    let mut moves = Vec::new();
    while !layer.is_empty() {
        let mut next = HashMap::new();
        for at in layer {
            game.list_moves(&at, &mut moves);
            for &played in &moves {
                let mut after = at.clone();
                if game.play(&mut after, played) && after.has_won {
                    best = best.max(Some(game.score(&after)));
                } else if after.done != at.done {
                    let key = (after.done.clone(), after.body, after.xp, after.bag.clone());
                    let rival = next.entry(key).or_insert(after.clone());
                    rival.health = rival.health.max(after.health);
                }
            }
        }
        layer = next.into_values().collect();
    }
    best
}

/// What the branch and bound comes to know, and the steps that it takes.
fn proven(game: &testing::Game, steps: u64, machine: &dyn Machine) -> (Findings, u64) {
    let (search, relaxation) = relaxed(game, steps);
    let mut known = Findings::none(&game.state);
    let mut prover = BranchAndBound::new(&relaxation, &search, &game.state).unwrap();
    while prover.is_at_work() && !search.meter.is_spent() {
        prover.advance(&relaxation, &search, &game.state, &mut known, machine);
    }
    assert_eq!(known.fault, None);
    (known, search.meter.used())
}

/// The best score that the annealer finds. It stops at `enough`.
fn annealed(game: &testing::Game, steps: u64, enough: u64) -> Option<u64> {
    let (search, relaxation) = relaxed(game, steps);
    let mut known = Findings { enough, ..Findings::none(&game.state) };
    let rng = Rng::stream(1, "test", &[]);
    let mut annealer = Annealer::new(&relaxation, &search, &game.state, rng, None, false).unwrap();
    while !known.settles(Aim::BestScore) && !search.meter.is_spent() {
        annealer.advance(&relaxation, &search, &game.state, &mut known);
    }
    known.score()
}

/// The best score, once the branch and bound has agreed with it and real play has borne its plan out.
fn optimum(game: &testing::Game, seed: u64) -> Option<u64> {
    let truth = best_of_every_order(game);
    let (known, _) = proven(game, u64::MAX, &OneThread);
    assert_eq!((known.score(), known.proof.is_some()), (truth, truth.is_none()), "seed {seed}");
    assert!(truth.is_none() || known.is_optimal(), "seed {seed}");
    truth
}

/// Checks the optimum of so many towers.
fn percent_won(towers: u32, is_arena: bool) -> usize {
    let wins = seeds(towers).into_par_iter().filter_map(|seed| optimum(&tower(seed, is_arena), seed)).count();
    100 * wins / seeds(towers).count()
}

#[test]
fn no_shortcut_loses_the_best_order_of_a_tower() {
    let percent = percent_won(60, false);
    assert!((20..94).contains(&percent), "{percent}");
}

#[test]
fn a_door_with_a_key_behind_it_is_not_put_off_until_no_key_is_left() {
    let level = "|-!-----|\n|-a-----|\n|-(-'---|\n|-d-d---|\n|@(....>|\n[legend]\nd = { fixture = 'iron_door' }\n\
                 '!' = 'tonic'\n'(' = 'iron_key'\n\"'\" = 'ruby'";
    let guard = "[monsters.a]\nname = 'Guard'\nglyph = 'a'\nhp = 24\nstrength = 10";
    assert_eq!(optimum(&testing::Game::of(&second_edition(level, guard), 1), 1), Some(50 - 10 + 30));
}

#[test]
fn no_bound_cuts_off_the_best_order_of_fights_among_gems() {
    let percent = percent_won(20, true);
    assert!((13..94).contains(&percent), "{percent}");
}

#[test]
fn annealing_finds_the_best_order_of_nearly_every_small_tower() {
    let is_found = |seed: u64| {
        let best = optimum(&tower(seed, false), seed)?;
        let found = annealed(&tower(seed, false), 200_000, best);
        assert!(found <= Some(best), "seed {seed}");
        Some(found == Some(best))
    };
    let found: Vec<bool> = seeds(24).into_par_iter().filter_map(is_found).collect();
    assert!(
        found.len() * 5 >= seeds(24).count()
            && found.iter().filter(|&&it| it).count() * 10 >= found.len() * 9,
        "{found:?}"
    );
}
