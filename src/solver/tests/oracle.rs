//! The solver against a search that shares nothing with it but the rules, and skips nothing.

use super::{Budget, Proof, Verdict, solve};
use crate::base::position::Dir;
use crate::base::rng::Rng;
use crate::game::command::{Command, Place};
use crate::game::state::{Outcome, State};
use crate::game::step::step;
use crate::game::testing::{Game, bundle};
use rayon::prelude::*;
use std::collections::HashSet;

const MOST_STATES: usize = 4000;

fn every_command(state: &State) -> Vec<Command> {
    let mut all = vec![Command::Wait, Command::Drink, Command::NextWeapon, Command::DropWeapon];
    all.extend(Dir::ALL.into_iter().flat_map(|dir| [Command::Move(dir), Command::Shoot(dir)]));
    all.extend((0..3).map(Command::Buy));
    for (holding, _) in state.hero.holdings() {
        all.extend([Command::Use(holding), Command::Drop(holding)]);
    }
    for place in (0..state.level.stashes.len()).map(Place::Stash).chain([Place::Floor]) {
        all.extend((0..3).map(|index| Command::Take(place, index)).chain([Command::TakeAll(place)]));
    }
    all
}

/// `None` if there are too many states to tell.
fn can_be_won(game: &Game) -> Option<bool> {
    let (mut open, mut seen) = (vec![game.state.clone()], HashSet::new());
    while let Some(state) = open.pop() {
        let mut next = state.clone();
        for command in every_command(&state) {
            if step(&mut next, &game.content, command, &mut Vec::new()).is_err() {
                continue;
            }
            let next = std::mem::replace(&mut next, state.clone());
            if next.outcome == Outcome::Won {
                return Some(true);
            }
            let hero = &next.hero;
            let items: Vec<_> = hero.holdings().map(|(_, item)| item).collect();
            let buffs: Vec<_> = hero.buffs.iter().map(|buff| (buff.def, buff.turns_left)).collect();
            let numbers =
                (hero.pos, hero.hp, hero.xp, hero.xp_level, hero.gold, hero.shop_tokens, next.purchases);
            let world = (next.level.monsters.clone(), next.level.loose.clone(), next.level.stashes.clone());
            if seen.insert((numbers, items, hero.weapon(), buffs, world)) {
                open.push(next);
            }
        }
        if seen.len() > MOST_STATES {
            return None;
        }
    }
    Some(false)
}

fn tiny_level(rng: &mut Rng) -> String {
    let (width, height) = *rng.pick(&[(7, 1), (8, 1), (4, 2), (5, 2), (3, 3)]).unwrap();
    let mut cells = vec!['.'; width * height];
    let mut things = vec!['@', '>'];
    for (choices, most) in [("GGGZSKBVR", 2), ("^^?www$bdlr*", 2), ("--.", 2)] {
        let choices: Vec<char> = choices.chars().collect();
        things.extend((0..=rng.below(most)).map(|_| choices[rng.below(choices.len())]));
    }
    cells.iter_mut().zip(&things).for_each(|(cell, &thing)| *cell = thing);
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
        let (truth, verdict) =
            (can_be_won(&game)?, solve(&game.content, &game.state, Budget::steps(3_000_000)));
        assert_eq!(verdict.word(), if truth { "winnable" } else { "unwinnable" }, "seed {seed}\n{level}");
        Some(verdict)
    };
    let verdicts: Vec<Verdict> = (0..500).into_par_iter().filter_map(compare).collect();
    let count = |is_kind: fn(&Verdict) -> bool| verdicts.iter().filter(|verdict| is_kind(verdict)).count();
    let counts = [
        count(|verdict| matches!(verdict, Verdict::Winnable(win) if win.fights > 0)),
        count(|verdict| matches!(verdict, Verdict::Unwinnable(Proof::NoWayDown { .. }))),
        count(|verdict| matches!(verdict, Verdict::Unwinnable(Proof::TooFewMonsters { .. }))),
        count(|verdict| matches!(verdict, Verdict::Unwinnable(Proof::Outmatched { .. }))),
        count(|verdict| matches!(verdict, Verdict::Unwinnable(Proof::Exhausted { .. }))),
    ];
    assert!(
        verdicts.len() > 400 && counts.iter().all(|&count| count >= 15),
        "{counts:?} of {}",
        verdicts.len()
    );
}
