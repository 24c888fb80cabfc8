//! Copies, against honest games of the bots on one seed. `--nocapture` prints the figures of `docs/graders.md`.

use super::players::{at_own_pace, commands_of, shifted, without};
use crate::copies::{likeness, percent_alike};
use crate::evidence::{self, Fingerprints};
use engine::content::builtin;
use engine::game::testing::Game;
use solver::bots::Bot;

fn prints(log: &str, game: &Game) -> Fingerprints {
    Fingerprints::of(&evidence::read(&evidence::lines_of(log), &game.content.data), &game.content.data)
}

/// The likeness of each two, the greatest last.
#[track_caller]
fn assert_no_copies(all: &[Fingerprints]) -> Vec<usize> {
    let pairs = || (0..all.len()).flat_map(|one| (0..one).map(move |other| (&all[one], &all[other])));
    let mut percents: Vec<_> = pairs().map(|(one, other)| percent_alike(one, other)).collect();
    percents.sort_unstable();
    assert_eq!(pairs().filter_map(|(one, other)| likeness(one, other, false)).collect::<Vec<_>>(), []);
    percents
}

#[test]
fn the_three_bots_on_one_seed_are_no_copies_of_each_other() {
    let (bundle, mut percents) = (builtin::campaign(), Vec::new());
    for seed in 1..=30 {
        let game = Game::of(&bundle, seed);
        let log =
            |bot: Bot| at_own_pace(bot as u64, &bundle, seed, &bot.commands(&game.content, &game.state)).log;
        percents.extend(assert_no_copies(&Bot::ALL.map(|bot| prints(&log(bot), &game))));
    }
    percents.sort_unstable();
    println!(
        "bots: {} pairs, median {}%, at most {:?}%",
        percents.len(),
        percents[percents.len() / 2],
        percents.last()
    );
}

#[test]
fn honest_players_on_one_seed_are_no_copies_and_their_disguised_copies_are() {
    let (bundle, game) = (builtin::campaign(), Game::of(&builtin::campaign(), 7));
    let played: Vec<_> = (0..60).map(|player| commands_of(player, &bundle, 7, false)).collect();
    let logs: Vec<_> =
        played.iter().zip(0..).map(|(it, player)| at_own_pace(player, &bundle, 7, it).log).collect();
    let honest: Vec<_> = logs.iter().map(|log| prints(log, &game)).collect();
    let percents = assert_no_copies(&honest);
    println!(
        "players: {} pairs, median {}%, at most {:?}%",
        percents.len(),
        percents[percents.len() / 2],
        percents.last()
    );
    let untimed: Vec<_> = honest.iter().map(|it| Fingerprints { beats: Vec::new(), ..it.clone() }).collect();
    let mistaken = (0..untimed.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
    let mistaken =
        mistaken.filter(|&(one, other)| likeness(&untimed[one], &untimed[other], false).is_some()).count();
    println!("players mistaken for copies where the times tell nothing: {mistaken} pairs");
    assert!(mistaken <= 2);
    let mut found = [0; 3];
    for ((log, own), commands) in logs.iter().zip(&honest).zip(&played) {
        let thinned = without(&shifted(log, -4000), "Picked Up Item", |nth| [3, 9, 15].contains(&nth));
        let disguises = [shifted(log, 86_400), thinned, at_own_pace(999, &bundle, 7, commands).log];
        for (found, copy) in found.iter_mut().zip(disguises) {
            *found += usize::from(likeness(own, &prints(&copy, &game), false).is_some());
        }
    }
    println!("copies found of 60, shifted, thinned and played again: {found:?}");
    assert!(found[0] == 60 && found[1] == 60 && found[2] >= 40, "{found:?}");
}

#[test]
fn very_short_games_are_copies_only_if_every_time_is_the_same_too() {
    let (bundle, game) = (builtin::campaign(), Game::of(&builtin::campaign(), 7));
    let log = at_own_pace(1, &bundle, 7, &Bot::Nearest.commands(&game.content, &game.state)[..70]).log;
    assert_eq!(assert_no_copies(&[prints(&log, &game), prints(&shifted(&log, 60), &game)]), [100]);
    assert!(likeness(&prints(&log, &game), &prints(&log, &game), true).is_some());
}
