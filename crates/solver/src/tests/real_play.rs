//! The searches of real play, each on its own.

use super::{alone, replayed_score, task};
use crate::Proof;
use crate::beam::Restarts;
use crate::exhaustive::ExhaustiveSearch;
use crate::findings::{Aim, Findings};
use crate::play::Search;
use engine::base::diagnostic::Source;
use engine::base::rng::Rng;
use engine::game::strain::Strain;
use engine::game::testing::{Game, bundle, second_edition};

/// Each win is played once more.
fn checked(game: &Game, found: Findings) -> Findings {
    for line in &found.wins {
        assert_eq!(replayed_score(game, &line.commands), Some(line.score));
    }
    found
}

fn beamed(game: &Game, aim: Aim, steps: u64) -> Findings {
    let task = &task(game, aim);
    let new = |_: &Search| Restarts::new(Rng::stream(1, "test", &[]), task.has_followers(), 0);
    let (found, _) = alone(task, steps, new, |beam, search, found| {
        beam.advance(task, search, found);
        true
    });
    checked(game, found)
}

fn exhausted(game: &Game) -> Findings {
    let task = &task(game, Aim::BestScore);
    let new = |search: &Search| ExhaustiveSearch::new(task, search);
    let (found, _) = alone(task, 10_000_000, new, |exhaustive, search, found| {
        exhaustive.advance(task, search, found);
        !exhaustive.has_ended()
    });
    checked(game, found)
}

fn second(level: &str) -> Game {
    Game::of(&second_edition(level, ""), 1)
}

const LURE: &str = "---------------\n|.....---------\n|@.-.......O.>|\n|.....---------\n---------------";

#[test]
fn a_lure_is_proven_the_best_way() {
    let found = exhausted(&Game::new(LURE));
    assert_eq!((found.score(), found.bound), (Some(50), Some(50)));
}

#[test]
fn the_beam_comes_upon_a_lure() {
    assert_eq!(beamed(&Game::new(LURE), Aim::AnyWin, 100_000).score(), Some(50));
}

#[test]
fn coins_and_open_ground_do_not_multiply_the_states_of_a_proof() {
    let room = format!("|{}|\n", "*.".repeat(10)).repeat(5);
    let found = exhausted(&second(&format!("{room}|@{}-|\n|{}L>|", ".".repeat(18), "-".repeat(18))));
    assert!(matches!(found.proof, Some(Proof::Exhausted { states: ..200 })), "{:?}", found.proof);
}

#[test]
fn less_hp_is_kept_where_a_charm_rewards_it() {
    // Only a hero who first steps on the spikes falls low enough for the charm.
    let charm = "[items.phoenix]\nname = 'Phoenix'\nkind = 'equipment'\nslot = 'charm'\nglyph = 'p'\n\
                 on_hurt = [{ fatal = true, heal = 'full', destroy = true }]";
    let found = exhausted(&Game::of(&second_edition("|:@p:>|\n[start]\nhp = 25", charm), 1));
    assert_eq!((found.score(), found.bound), (Some(100), Some(100)));
}

#[test]
fn the_beam_reaches_the_proven_optimum() {
    let levels = [
        "|^@C.>|",
        "|U@.:.J>|\n|.(DA!!-|",
        "|'F@.WH>|\n|-_1X\"-|\n[legend]\n1 = { item = 'greataxe' }\n[start]\nhp = 100",
    ];
    for level in levels {
        let game = second(level);
        let best = exhausted(&game);
        assert!(best.is_optimal(), "{level}");
        assert_eq!(beamed(&game, Aim::BestScore, 300_000).score(), best.score(), "{level}");
    }
}

#[test]
fn the_beam_lets_two_potions_overlap() {
    let imp =
        "[monsters.imp]\nname = 'Imp'\nglyph = 'i'\nhp = 20\nstrength = 90\nxp = 0\ngold = 0\nfollow = 0";
    let level = "|---i-i--|\n|@1.....>|\n|-----i--|\n[level]\nkills = 3\n[legend]\n1 = { item = 'damage_potion', count = 2 }";
    assert_eq!(beamed(&Game::of(&bundle(level, imp), 1), Aim::AnyWin, 300_000).score(), Some(50));
}

#[test]
fn the_beam_goes_out_of_its_way_for_what_a_strain_calls_for() {
    let mut game = second("|\"@C>|\n[start]\nhp = 25");
    game.state = game.state.strained(Strain { percent: 25, stage: None });
    assert_eq!(beamed(&game, Aim::AnyWin, 100_000).score(), Some(5));
}

#[test]
fn the_beam_goes_back_a_floor_for_what_a_key_from_below_opens() {
    let stages = "edition = 2\nstages = [{ level = 'a' }, { level = 'b' }]";
    let floors = ["|)D@>|", "|(<E>|"];
    let bundle = engine::content::bundle::Bundle {
        manifest: Some(Source::new("campaign.toml", stages)),
        levels: floors.iter().map(|&text| Source::new("level.txt", text)).collect(),
        alone: false,
        ..second_edition("", "")
    };
    assert_eq!(beamed(&Game::of(&bundle, 1), Aim::AnyWin, 100_000).score(), Some(50));
}
