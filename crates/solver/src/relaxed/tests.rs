//! The shortcuts of the exact search against trying every deed, on towers too large for the plain oracle.

use super::anneal::Annealing;
use super::exact::{Exact, Report};
use super::follow::follow;
use super::game::Game;
use super::position::Position;
use super::runner::Runner;
use super::sketch::Relaxation;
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

/// Skips only a hero who is just like an earlier one but for having no more HP.
fn best_of_every_order(game: &mut Game, start: &Position) -> Option<u64> {
    let mut best = None;
    let mut layer = vec![start.clone()];
    let mut deeds = Vec::new();
    while !layer.is_empty() {
        let mut next: HashMap<_, Position> = HashMap::new();
        for at in layer {
            game.options(&at, &mut deeds);
            for &deed in &deeds {
                let mut after = at.clone();
                if game.play(&mut after, deed) && after.has_won {
                    best = best.max(Some(game.score(&after)));
                } else if after.done != at.done {
                    let rival = next
                        .entry((after.done.clone(), after.body, after.bag.all().to_vec()))
                        .or_insert(after.clone());
                    rival.health = rival.health.max(after.health);
                }
            }
        }
        layer = next.into_values().collect();
    }
    best
}

/// The best score, once the exact search has agreed with it and real play has borne its plan out.
fn optimum(testing::Game { content, state, .. }: &testing::Game, seed: u64) -> Option<u64> {
    let search = &Search::new(content, Budget::steps(u64::MAX), Restrictions::NONE);
    let sketch = Relaxation::of(search, state, Shortcuts::all()).unwrap();
    assert!(sketch.is_faithful());
    let memo = &mut Game::empty_memo(state, &sketch.survey, &sketch.wary);
    let game = &mut Game::new(search, state, &sketch, &sketch.wary, memo);
    let start = game.first_position(state).unwrap();
    let truth = best_of_every_order(game, &start);
    let mut exact = Exact::new(game, start);
    let mut reached = None;
    assert!(exact.first_bound(game) >= truth, "seed {seed}");
    loop {
        match exact.work(game, None) {
            Report::Win(deeds) => {
                reached = follow(game, (state, &exact.start), &deeds).state.score(&content.data)
            }
            Report::Finished { best, .. } => {
                assert_eq!((best, reached), (truth, truth), "seed {seed}");
                return truth;
            }
            Report::TooLarge => panic!("seed {seed}"),
            Report::OutOfSteps => {}
        }
    }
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
        let testing::Game { content, state, .. } = &tower(seed, false);
        let search = &Search::new(content, Budget::steps(200_000), Restrictions::NONE);
        let sketch = Relaxation::of(search, state, Shortcuts::all()).unwrap();
        let memo = &mut Game::empty_memo(state, &sketch.survey, &sketch.wary);
        let mut game = Game::new(search, state, &sketch, &sketch.wary, memo);
        let start = game.first_position(state).unwrap();
        let mut annealer = Annealing::new(game, start, Rng::stream(seed, "test", &[]));
        let runner =
            &mut Runner::new(Game::new(search, state, &sketch, &sketch.wary, memo), &annealer.draft.route);
        while annealer.score() < Some(best) && !search.meter.is_spent() {
            annealer.work(runner);
        }
        assert!(annealer.score() <= Some(best), "seed {seed}");
        Some(annealer.score() == Some(best))
    };
    let found: Vec<bool> = seeds(24).into_par_iter().filter_map(is_found).collect();
    assert!(
        found.len() * 5 >= seeds(24).count()
            && found.iter().filter(|&&it| it).count() * 10 >= found.len() * 9,
        "{found:?}"
    );
}
