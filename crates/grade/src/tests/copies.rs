//! Copies, against honest games of the bots on one seed.
//!
//! With `BRITTLE_THOROUGH=10` and `--nocapture`, these print the figures of `docs/graders.md`.

use super::players::{at_own_pace, commands_of, shifted, without};
use crate::copies::{likeness, percent_alike};
use crate::evidence::{self, Fingerprints};
use engine::base::testing::seeded;
use engine::content::builtin;
use engine::game::testing::Game;
use solver::bots::Bot;

/// `BRITTLE_THOROUGH` multiplies `usual` by up to ten. Among many more games, some would be alike by chance.
fn sample_size(usual: u32) -> u64 {
    seeded(usual).cases.min(10 * usual).into()
}

fn prints(log: &str, game: &Game) -> Fingerprints {
    Fingerprints::of(&evidence::read(&evidence::lines_of(log), &game.content.data), &game.content.data)
}

fn all_pairs(all: &[Fingerprints]) -> Vec<(&Fingerprints, &Fingerprints)> {
    let mut pairs = Vec::new();
    for (at, one) in all.iter().enumerate() {
        pairs.extend(all[..at].iter().map(|other| (one, other)));
    }
    pairs
}

/// Returns how alike each two are, in percent.
#[track_caller]
fn assert_no_copies(all: &[Fingerprints]) -> Vec<usize> {
    let mut percents = Vec::new();
    for (one, other) in all_pairs(all) {
        assert_eq!(likeness(one, other, false), None);
        percents.push(percent_alike(one, other));
    }
    percents
}

fn print_spread(label: &str, mut percents: Vec<usize>) {
    percents.sort_unstable();
    let count = percents.len();
    println!("{label}: {count} pairs, median {}%, at most {}%", percents[count / 2], percents[count - 1]);
}

#[test]
fn the_three_bots_on_one_seed_are_no_copies_of_each_other() {
    let bundle = builtin::campaign();
    let mut percents = Vec::new();
    for seed in 1..=sample_size(3) {
        let game = Game::of(&bundle, seed);
        let log =
            |bot: Bot| at_own_pace(bot as u64, &bundle, seed, &bot.commands(&game.content, &game.state)).log;
        percents.extend(assert_no_copies(&Bot::ALL.map(|bot| prints(&log(bot), &game))));
    }
    print_spread("bots", percents);
}

#[test]
fn honest_players_on_one_seed_are_no_copies_and_their_disguised_copies_are() {
    let bundle = builtin::campaign();
    let game = Game::of(&bundle, 7);
    let players = sample_size(6);
    let mut honest = Vec::new();
    let mut retyped_found = 0;
    for player in 0..players {
        let commands = commands_of(player, &bundle, 7, false);
        let log = at_own_pace(player, &bundle, 7, &commands).log;
        let own = prints(&log, &game);
        let is_found = |copy: &str| likeness(&own, &prints(copy, &game), false).is_some();

        assert!(is_found(&shifted(&log, 86_400)), "player {player}, shifted");
        let thinned = without(&shifted(&log, -4000), "Picked Up Item", |nth| [3, 9, 15].contains(&nth));
        assert!(is_found(&thinned), "player {player}, thinned");
        if is_found(&at_own_pace(999, &bundle, 7, &commands).log) {
            retyped_found += 1;
        }
        honest.push(own);
    }
    println!("copies found of {players}: all that were shifted or thinned, and {retyped_found} typed again");
    assert!(retyped_found >= players * 2 / 3);
    print_spread("players", assert_no_copies(&honest));

    for prints in &mut honest {
        prints.pauses.clear();
    }
    let pairs = all_pairs(&honest);
    let mistaken = pairs.iter().filter(|(one, other)| likeness(one, other, false).is_some()).count();
    println!("players mistaken for copies where the times tell nothing: {mistaken} pairs");
    assert!(mistaken <= pairs.len() / 800);
}

#[test]
fn very_short_games_are_copies_only_if_every_time_is_the_same_too() {
    let bundle = builtin::campaign();
    let game = Game::of(&bundle, 7);
    let log = at_own_pace(1, &bundle, 7, &Bot::Nearest.commands(&game.content, &game.state)[..70]).log;
    assert_eq!(assert_no_copies(&[prints(&log, &game), prints(&shifted(&log, 60), &game)]), [100]);
    assert!(likeness(&prints(&log, &game), &prints(&log, &game), true).is_some());
}
