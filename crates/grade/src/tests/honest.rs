//! Classes of honest students on one seed, and their copies.
//!
//! With `BRITTLE_THOROUGH=10` and `--nocapture`, these print the figures of `docs/performance.md`.

use super::graded;
use super::players::{DAY, MORNING, Played, shifted};
use super::students::{Press, by_hand, by_the_bottom_row, played, typed};
use crate::flag::Kind;
use crate::student::Student;
use dungeons::descent::{self, Mods, Order};
use engine::base::diagnostic::Source;
use engine::base::testing::seeded;
use engine::content::bundle::Bundle;
use engine::content::{builtin, puzzles};
use engine::game::testing::Game;
use rayon::prelude::*;
use solver::machine::OneThread;
use solver::{Budget, solve};
use std::ops::Range;

/// The thresholds were chosen on seed 1 and puzzle 16.
const SEED: u64 = 3;
/// With fewer, a shifted copy may be no more alike than two honest games of the class are by chance.
const ENOUGH_PAUSES: usize = 20;

const CORRIDOR: &str = "\
------------------------------------------------------------------------
|@.1.*.G.*.^.*.G.*.^.2.*.Z.*.^.*.G.*.*.^.Z.3.*.G.*.^.*.G.^.*.Z.*.^.G.*>|
------------------------------------------------------------------------

[legend]
1 = { weapon = 'Club', damage = 150, attacks = 4 }
2 = { weapon = 'Axe', damage = 150, attacks = 4 }
3 = { weapon = 'Flail', damage = 150, attacks = 4 }
";

pub fn corridor() -> Bundle {
    Bundle { data: builtin::data(), levels: vec![Source::new("level1.txt", CORRIDOR)], ..Bundle::default() }
}

/// Graded by a pin, which holds any content.
pub fn graded_on(bundle: &Bundle, seed: u64, mut files: Vec<(String, String)>) -> Vec<Student> {
    files.push(("hw.brittle".into(), played(0, &[], bundle, seed, MORNING).journal));
    graded("pin = 'hw.brittle'", &files, &["class"])
}

pub fn is_copy(student: &Student) -> bool {
    student.flags.iter().any(|flag| flag.kind == Kind::Copy)
}

/// Without these tenths of its lines. A log is cut between its events, and keeps its head and its packed content.
pub fn cut(text: &str, tenths: Range<usize>) -> String {
    let lines: Vec<_> = text.split_inclusive('\n').collect();
    let is_run = text.starts_with("brittle-run");
    let can_start = |&at: &usize| is_run || lines[at].ends_with("2026\n") && !lines[at].starts_with("Game");
    let starts: Vec<_> = (2..lines.len()).filter(can_start).collect();
    let end = lines.iter().position(|line| line.starts_with("Packed content")).unwrap_or(lines.len());
    let line = |tenth: usize| starts.get(starts.len() * tenth / 10).copied().unwrap_or(end);
    [&lines[..line(tenths.start)], &lines[line(tenths.end)..]].concat().concat()
}

/// Each is given the game, and the same game a day later.
type Disguise = fn(&Played, &Played) -> String;

const DISGUISES: [(&str, Disguise); 10] = [
    ("renamed log", |own, _| own.log.replace('\n', "\r\n")),
    ("renamed run", |own, _| own.journal.clone()),
    ("shifted log", |own, _| shifted(&own.log, -4001)),
    ("shifted run", |_, later| later.journal.clone()),
    ("shifted log, start cut", |_, later| cut(&later.log, 0..2)),
    ("shifted log, middle cut", |_, later| cut(&later.log, 4..6)),
    ("shifted log, end cut", |_, later| cut(&later.log, 8..10)),
    ("run, start cut", |own, _| cut(&own.journal, 0..2)),
    ("run, middle cut", |own, _| cut(&own.journal, 4..6)),
    ("shifted run, end cut", |_, later| cut(&later.journal, 8..10)),
];

/// Every other student keeps to the bottom row, and half of each kind start in the same second.
/// The class is graded as it is, and again with a copy of each game.
fn measure(name: &str, bundle: &Bundle, seed: u64, walk: impl Fn(u64) -> Vec<Press> + Sync) {
    let size = u64::from(seeded(20).cases.min(200));
    // Drawing the screens is slow, so students share these. That only makes them more alike.
    let ways: Vec<_> =
        (0..=size / 20).into_par_iter().map(|way| by_the_bottom_row(way, bundle, seed)).collect();
    let play = |student: u64| {
        let presses = match (student % 2, student % 3) {
            (0, 2) => ways[1 + student as usize / 6 % (ways.len() - 1)].clone(),
            (0, _) => ways[0].clone(),
            _ => walk(student),
        };
        let start = if student % 4 < 2 { MORNING } else { MORNING + 397 * student as i64 };
        [start, start + DAY + 7 * student as i64]
            .map(|start| played(1000 * SEED + student, &presses, bundle, seed, start))
    };
    let games: Vec<_> = (0..size).into_par_iter().map(play).collect();
    let disguise = |nth: usize| DISGUISES[nth / 2 % DISGUISES.len()];

    let mut files = Vec::new();
    for (nth, [own, _]) in games.iter().enumerate() {
        // Only a run tells whose a run is that cannot be replayed.
        let is_run = nth % 3 == 0 || disguise(nth).0.starts_with("run");
        files.push((
            format!("class/honest{nth}/game.txt"),
            if is_run { &own.journal } else { &own.log }.clone(),
        ));
    }
    let honest = graded_on(bundle, seed, files.clone());
    assert_eq!(honest.len(), games.len());
    for student in &honest {
        let flags: Vec<_> = student.flags.iter().map(|flag| &flag.message).collect();
        assert!(!student.is_held(), "{} is held: {flags:?} {:?}", student.name, student.unusable);
    }

    for (nth, [own, later]) in games.iter().enumerate() {
        files.push((format!("class/copier{nth}/mine.txt"), disguise(nth).1(own, later)));
    }
    let number = |name: &str| name.trim_start_matches(char::is_alphabetic).parse::<usize>().unwrap();
    let mut missed = Vec::new();
    for student in graded_on(bundle, seed, files) {
        let nth = number(&student.name);
        for pair in student.flags.iter().filter_map(|flag| flag.pair.as_ref()) {
            assert_eq!(number(&pair.other_student), nth, "{} is taken for another's", student.name);
        }
        if student.name.starts_with("copier") && !is_copy(&student) {
            missed.push((pauses_of(&student), disguise(nth).0));
        }
    }
    missed.sort_unstable();
    let mut pauses: Vec<_> = honest.iter().map(pauses_of).collect();
    pauses.sort_unstable();
    let (least, most) = (pauses[0], pauses[pauses.len() - 1]);
    println!(
        "{name}: {size} students with {least} to {most} pauses; {} copies missed: {missed:?}",
        missed.len()
    );
    assert!(
        missed.iter().all(|&(pauses, disguise)| pauses < ENOUGH_PAUSES && disguise.starts_with("shifted"))
    );
}

fn pauses_of(student: &Student) -> usize {
    student.game().unwrap().timeline.pauses.iter().filter(|pause| pause.seconds > 0).count()
}

#[test]
fn in_the_classic_campaign_nobody_is_accused_and_copies_are_found() {
    let bundle = builtin::campaign();
    measure("classic", &bundle, SEED, |student| by_hand(student, &bundle, SEED));
}

#[test]
fn in_a_descent_nobody_is_accused_and_copies_are_found() {
    let order = Order { seed: SEED, class: "knight".into(), rank: 0 };
    let proven = descent::generate(&order, &Mods::default(), &OneThread).unwrap();
    let bundle = &proven.bundle;
    let route = typed(&proven.win, bundle, SEED);
    // The bots die at once here, so these follow the winning route for a third of its length or more.
    let walk = |student: u64| route[..route.len() * (4 + student as usize % 9) / 12].to_vec();
    measure("Descent", bundle, SEED, walk);
}

#[test]
fn in_a_puzzle_nobody_is_accused_and_copies_are_found() {
    let puzzle = puzzles::numbered(17).unwrap();
    let (bundle, seed) = (puzzle.bundle(), puzzle.seed());
    let game = Game::of(&bundle, seed);
    let study = solve(&game.content, &game.state, Budget::steps(3_000_000));
    let solution = typed(&study.win().unwrap().commands, &bundle, seed);
    measure("puzzle", &bundle, seed, |_| solution.clone());
}

#[test]
fn in_a_corridor_nobody_is_accused_and_copies_are_found() {
    let bundle = corridor();
    measure("corridor", &bundle, SEED, |student| by_hand(student, &bundle, SEED));
}
