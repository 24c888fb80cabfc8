//! The shortcuts of the branch and bound against trying every move, on towers too large for the plain oracle; and both
//! searches on the dungeons that they are for.

use super::model::RelaxedGame;
use super::{Annealer, BranchAndBound, Relaxation};
use crate::findings::{Aim, Findings};
use crate::machine::{Machine, OneThread};
use crate::play::Search;
use crate::tests::seeds;
use crate::{Budget, Restrictions, Shortcuts};
use engine::base::diagnostic::Source;
use engine::base::rng::Rng;
use engine::content::bundle::Bundle;
use engine::game::testing::{self, second_edition};
use rayon::prelude::*;
use std::collections::HashMap;
use std::time::Duration;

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

/// Edition 2, or else 1.
fn campaign(levels: &[String], data: &str, is_second_edition: bool) -> testing::Game {
    let alone = if is_second_edition { second_edition("", data) } else { testing::bundle("", data) };
    let names: Vec<String> = (1..=levels.len()).map(|nth| format!("level{nth}.txt")).collect();
    let stages: Vec<String> = names.iter().map(|name| format!("{{ level = '{name}' }}")).collect();
    let manifest =
        format!("edition = {}\nstages = [{}]", 1 + u32::from(is_second_edition), stages.join(", "));
    let levels = names.into_iter().zip(levels).map(|(name, text)| Source::new(name, text.as_str())).collect();
    let manifest = Some(Source::new("campaign.toml", manifest));
    testing::Game::of(&Bundle { manifest, levels, alone: false, ..alone }, 1)
}

/// The monsters gain 2 strength a floor, and the hero must find each floor's sapphire to keep up. Its one key fits two
/// doors, and most pockets are empty. A floor's salve gives a tenth more than the best route takes.
fn tall_tower(floors: usize, leads_back: bool) -> testing::Game {
    let rng = &mut Rng::stream(1, "tall tower", &[]);
    let mut levels = Vec::new();
    for floor in 0..floors {
        let mut pockets = ["ak", "dq", "dr", "z.", "z.", "a.", "z.", "z.", "ar", "a.", "z.", "z."];
        rng.shuffle(&mut pockets);
        let row = |side: usize, depth: usize| -> String {
            pockets[side * 6..][..6]
                .iter()
                .flat_map(|pocket| [pocket.as_bytes()[depth] as char, '-'])
                .collect()
        };
        let start = if leads_back && floor > 0 { '<' } else { '@' };
        levels.push(format!(
            "|--{}--|\n|--{}--|\n|{start}.............z>|\n|--{}--|\n|--{}--|\n[legend]\n\
             d = {{ fixture = 'iron_door' }}\nk = 'iron_key'\nq = 'sapphire'\nr = 'salve'\n",
            row(0, 1),
            row(0, 0),
            row(1, 0),
            row(1, 1)
        ));
    }
    // Each floor takes 8 HP for the key, 6 for the salve and 3 times 12 for the stairs.
    let data = "hero = { hp = 20, max_hp = 9000, strength = 10 }\nrules.strength_per_depth = 2\n\
        items.salve = { name = 'Salve', kind = 'boon', on_pickup = [{ heal = 55 }] }\n\
        monsters.a = { name = 'Ant', glyph = 'a', hp = 20, strength = 8 }\n\
        monsters.z = { name = 'Zealot', glyph = 'z', hp = 40, strength = 14 }";
    campaign(&levels, data, true)
}

#[test]
fn a_tall_tower_is_won_in_steps_that_grow_with_its_height() {
    for leads_back in [false, true] {
        for floors in [3, 30] {
            let steps = 100_000 * floors as u64;
            assert!(
                annealed(&tall_tower(floors, leads_back), steps, 0).is_some(),
                "{floors} floors, {leads_back}"
            );
        }
    }
}

#[test]
fn more_gems_than_there_is_room_for_buffs_are_drunk_while_they_count() {
    let level = "|-pp--|\n|@..z>|\n[legend]\np = { item = 'opal', count = 50 }\n".to_string();
    let data = "hero = { hp = 250, max_hp = 250, strength = 10 }\nrules.strength_per_depth = 100\n\
        items.opal = { name = 'Opal', kind = 'consumable', stack = 99, on_use = [{ add = { armour = 1 } }] }\n\
        monsters.z = { name = 'Zealot', glyph = 'z', hp = 20, strength = 110, xp = 0, follow = 0 }";
    // The last floor's monster meets 256 of the 300 armour that lay about.
    assert_eq!(
        annealed(&campaign(&[level.clone(), level.clone(), level], data, false), 400_000, 176),
        Some(176)
    );
}

/// It has what an author uses: XP, an aura, a phase, a line of fire behind a door, a sign, an endless shop, and a score
/// with gold and keys.
fn authored_tower() -> testing::Game {
    let legend = "[legend]\ns = { fixture = 'sign' }\nf = { fixture = 'stall' }\nd = { fixture = 'iron_door' }\n\
        k = 'iron_key'\np = 'ruby'\nr = 'tonic'\n";
    let maps = [
        "|-p-k-r-|\n|-d-b-c-|\n|@.....s|\n|-b-f-b-|\n|-k--->-|\n",
        "|-g-k---|\n|-d-c---|\n|<....a>|\n|-b-----|\n|-r-----|\n",
    ];
    let data = "hero.hp = 90\nrules.strength_per_depth = 0\nscore.weights = { hp = 1, gold = 2, keys = 10 }\n\
        monsters.a = { name = 'Abbot', glyph = 'a', hp = 60, strength = 7, xp = 70, gold = 20, phases = [{ at_hp = 25, add = { damage = 5 } }] }\n\
        monsters.b = { name = 'Brother', glyph = 'b', hp = 25, strength = 5, xp = 25, gold = 6 }\n\
        monsters.c = { name = 'Cantor', glyph = 'c', hp = 20, strength = 6, xp = 10, gold = 5, aura = { reach = 4, add = { damage = 3 } } }\n\
        monsters.g = { name = 'Gunner', glyph = 'g', hp = 20, strength = 9, gold = 1, covers = { hurt = 4, line = 3 } }\n\
        fixtures.sign = { name = 'Sign', uses = 0, text = 'Hush.' }\n\
        fixtures.stall = { name = 'Stall', uses = 0, choices = [{ costs = { item = 'gold', count = 12 }, gives = ['iron_key'] }, \
        { costs = { item = 'gold', count = 9 }, on_use = [{ add = { damage = 2 } }] }, { costs = { item = 'gold', count = 8 }, on_use = [{ heal = 20 }] }] }";
    campaign(&maps.map(|map| format!("{map}{legend}")), data, true)
}

#[test]
fn an_authored_tower_gets_a_bound_at_once_and_then_its_optimum() {
    let game = &authored_tower();
    let (early, _) = proven(game, 1500, &OneThread);
    let (known, _) = proven(game, 2_000_000, &OneThread);
    assert!(known.is_optimal(), "{:?} {:?}", known.score(), known.bound);
    assert!(early.bound > known.score());
    assert_eq!(annealed(game, 500_000, known.bound.unwrap()), known.score());
}

#[derive(Debug)]
struct ThreeThreads;

impl Machine for ThreeThreads {
    fn now(&self) -> Duration {
        Duration::ZERO
    }

    fn cores(&self) -> usize {
        3
    }

    fn run_on_threads(&self, count: usize, work: &(dyn Fn() + Sync)) {
        std::thread::scope(|scope| {
            for _ in 0..count {
                scope.spawn(work);
            }
        });
    }
}

#[test]
fn the_branch_and_bound_takes_the_same_steps_on_any_number_of_threads() {
    for game in [authored_tower(), tall_tower(6, true)] {
        let [(one, steps), (several, their_steps)] =
            [&OneThread as &dyn Machine, &ThreeThreads].map(|machine| proven(&game, 200_000, machine));
        // Fewer would never fill a batch that is worth a thread.
        assert!(steps > 20_000, "{steps}");
        assert_eq!((one.wins, one.bound, steps), (several.wins, several.bound, their_steps));
    }
}
