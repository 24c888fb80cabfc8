//! Logs and runs that were damaged on their way are never held against a student, and edited ones always are.

use super::assignment_in;
use super::players::{Played, at_own_pace, played_by};
use crate::assignment::Assignment;
use crate::flag::Kind;
use crate::game::Game;
use crate::hand_ins::place::Place;
use crate::hand_ins::unpack::{Contents, Unpacked};
use crate::{judge, pairing};
use engine::base::rng::Rng;
use engine::base::testing::seeded;
use engine::content::{builtin, puzzles};
use engine::game::testing;
use proptest::prelude::*;
use solver::{Budget, solve};
use std::path::Path;
use std::sync::LazyLock;

struct Case {
    assignment: Assignment,
    played: Played,
    /// Judged as it was saved.
    run: Game,
}

/// A game of each edition.
static CASES: LazyLock<[Case; 2]> = LazyLock::new(|| {
    let puzzle = puzzles::all()[15].bundle();
    let game = testing::Game::of(&puzzle, 1);
    let win = solve(&game.content, &game.state, Budget::steps(3_000_000)).win().unwrap().commands.clone();
    let case = |text, played: Played| {
        let assignment = assignment_in(Path::new("."), text);
        Case { run: games(&played.journal, &assignment).remove(0), assignment, played }
    };
    [
        case("seed = 7", played_by(3, &builtin::campaign(), 7, false)),
        case("puzzle = 16", at_own_pace(1, &puzzle, 1, &win)),
    ]
});

fn games(text: &str, assignment: &Assignment) -> Vec<Game> {
    let file = Unpacked { place: Place(Vec::new()), contents: Contents::Text(text.into()) };
    judge::file(file, assignment).games.unwrap_or_default()
}

impl Case {
    fn games(&self, text: &str) -> Vec<Game> {
        games(text, &self.assignment)
    }

    fn is_whole(&self, text: &str) -> bool {
        let [game] = &self.games(text)[..] else { return false };
        game.is_sound() && game.flags.is_empty() && game.summary.totals == self.run.summary.totals
    }
}

fn each_line(text: &str, mut change: impl FnMut(usize, &str) -> String) -> String {
    text.lines().zip(1..).map(|(line, number)| change(number, line) + "\n").collect()
}

fn cut_at(text: &str, column: usize) -> String {
    each_line(text, |_, line| {
        let line: Vec<char> = line.chars().collect();
        line.chunks(column).map(String::from_iter).collect::<Vec<_>>().join("\n")
    })
}

/// As a terminal shows it, and as it is copied from there.
fn on_screen(text: &str, columns: usize) -> String {
    each_line(&cut_at(&text.replace('\t', "        "), columns), |_, line| line.trim_end().into())
}

fn wrapped(text: &str, width: usize) -> String {
    let options = textwrap::Options::new(width).wrap_algorithm(textwrap::WrapAlgorithm::FirstFit);
    each_line(text, |_, line| textwrap::fill(line, &options))
}

const HARMLESS_WAYS: usize = 10;

/// The first ways lose nothing, if the width is not tiny.
fn damaged(text: &str, way: usize, width: usize, rng: &mut Rng) -> String {
    let at = (rng.below(text.len() + 1)..).find(|&at| text.is_char_boundary(at)).unwrap();
    match way {
        0 => cut_at(text, width),
        1 => on_screen(text, width),
        2 => wrapped(text, width),
        3 => each_line(&wrapped(text, width), |_, line| format!("> {line}")),
        4 => format!("ana@lab:~$ cat log.txt\n{text}ana@lab:~$ exit\n"),
        5 => each_line(text, |number, line| format!("{number:6}\t{line}")),
        6 => each_line(text, |number, line| format!("{number:7} {line}")),
        7 => each_line(text, |_, line| format!("\x1b[32m{line}\x1b[0m")),
        8 => text.replace('&', "&amp;").replace('>', "&gt;").replace('\'', "&#39;"),
        9 => each_line(text, |number, line| {
            format!("{}{line}", if number % 23 == 0 { "--More--(7%)\n" } else { "" })
        }),
        10 => text[at..].into(),
        11 => text[..at].into(),
        12 => format!("{}\n", &text[..at]),
        13 => format!("{}ana@lab:~$ \n", &text[..at]),
        14 => format!("{}\n\nBest wishes,\nAna\n", &text[..at]),
        15 => format!("{}\n{}", &text[..at], &text[at..]),
        16 => format!("{}\u{fffd}{}", &text[..at], &text[at..]),
        17 => format!("{}=\n{}", &text[..at], &text[at..]),
        18 => text.replace("->", "→").replace("\t- ", "• "),
        19 => text.replace(")\n\t\t", ") "),
        20 => text.replace('\n', "\n\n"),
        21 => each_line(text, |_, line| match line.char_indices().nth(width) {
            Some((end, _)) => format!("{}>", &line[..end]),
            None => line.into(),
        }),
        // A pager, copied screen by screen, with a line lost at each prompt.
        _ => each_line(text, |number, line| if number % width == 0 { ":" } else { line }.into()),
    }
}

#[test]
fn a_log_that_lost_nothing_on_its_way_is_the_same_game() {
    proptest!(seeded(60), |(case in 0..2usize, way in 0..HARMLESS_WAYS, width in 30..130usize)| {
        let case = &CASES[case];
        let log = damaged(&case.played.log, way, width, &mut Rng::stream(0, "way", &[]));
        assert!(case.is_whole(&log), "{:?}", case.games(&log).first().map(|game| (&game.check, &game.flags)));
    });
}

#[test]
fn a_run_is_put_together_by_its_checksums() {
    for case in &*CASES {
        let run = &case.played.journal;
        for text in [
            cut_at(run, 80),
            cut_at(run, 31),
            on_screen(run, 72),
            run.replacen("# The ", "#\u{a0}The\u{a0}", 1),
            each_line(run, |_, line| format!("> {line}\n>")),
            format!("$ cat run.brittle\n{run}$ exit\n"),
        ] {
            assert!(case.is_whole(&text), "{}", &text[..200]);
        }
    }
}

#[test]
fn no_damage_to_a_log_or_a_run_gives_a_flag() {
    let harm = (0..23usize, 2..130usize);
    proptest!(seeded(150), |(case in 0..2usize, is_run in prop::bool::weighted(0.2), seed: u64,
                             harms in prop::collection::vec(harm, 1..3))| {
        let case = &CASES[case];
        let mut rng = Rng::stream(seed, "way", &[]);
        let mut text = if is_run { &case.played.journal } else { &case.played.log }.clone();
        // Most of the file would be its packed content.
        if seed % 2 == 0 && let Some(block) = text.find("Packed content") {
            text.truncate(block);
        }
        for (way, width) in harms {
            text = damaged(&text, way, width, &mut rng);
        }
        let mut games = case.games(&text);
        assert!(games.iter().all(|game| game.flags.is_empty()), "{:?}", Vec::from_iter(games.iter().map(|it| &it.flags)));
        games.push(case.run.clone());
        pairing::sift(&mut games);
        assert!(games.iter().all(|game| game.flags.is_empty()), "{:?}", Vec::from_iter(games.iter().map(|it| &it.flags)));
    });
}

#[test]
fn an_edited_log_is_inconsistent_even_if_it_was_wrapped_afterwards() {
    proptest!(seeded(60), |(case in 0..2usize, edit in 0..3, nth: prop::sample::Index,
                             way in 0..HARMLESS_WAYS, width in 40..130usize)| {
        let case = &CASES[case];
        let mut lines: Vec<String> = case.played.log.lines().map(String::from).collect();
        let blows: Vec<usize> = (0..lines.len()).filter(|&at| lines[at].contains("ealt ")).collect();
        let at = *nth.get(&blows);
        match edit {
            0 => lines[at] = lines[at].replace("ealt ", "ealt 1"),
            1 => drop(lines.remove(at)),
            _ => lines.insert(at, lines[at].clone()),
        }
        let mut log = lines.join("\n") + "\n";
        // The last way leaves prompts, at which a line may have been lost.
        if way + 1 < HARMLESS_WAYS {
            log = damaged(&log, way, width, &mut Rng::stream(0, "way", &[]));
        }
        let game = &case.games(&log)[0];
        assert!(game.has(Kind::Inconsistent), "{:?} {:?}", game.check, game.flags);
    });
}

#[test]
fn a_run_with_a_line_changed_dropped_or_repeated_is_inconsistent() {
    let case = &CASES[0];
    let lines: Vec<&str> = case.played.journal.lines().collect();
    for new in [&[&*lines[9].replacen(" 3600 ", " 7200 ", 1)][..], &[], &[lines[9], lines[9]]] {
        let run = [&lines[..9], new, &lines[10..]].concat().join("\n");
        assert!(case.games(&run)[0].has(Kind::Inconsistent));
        assert!(case.games(&cut_at(&run, 80))[0].has(Kind::Inconsistent));
    }
}
