//! Journals, and logs of edition 2, on the assignment's own content.

use super::packing::{pasted, wrapped};
use super::players::{at_own_pace, played_by, without};
use super::{graded, kinds};
use crate::student::Student;
use dungeons::descent::{self, Mods, Order};
use engine::base::diagnostic::Source;
use engine::content::puzzles;
use engine::game::testing::Game;
use solver::machine::OneThread;
use solver::{Budget, solve};

fn verdict_of(student: &Student) -> String {
    format!("{} {}", student.status().word(), kinds(student)).trim().into()
}

fn verdicts(assignment: &str, files: &[(&str, &str)]) -> Vec<String> {
    files.iter().map(|&file| verdict_of(&graded(assignment, &[file], &[file.0])[0])).collect()
}

#[test]
fn a_puzzle_is_verified_however_it_came_and_its_shared_solution_is_no_copy() {
    let bundle = puzzles::all()[15].bundle();
    let other = played_by(1, &puzzles::all()[0].bundle(), 1, true);
    let game = Game::of(&bundle, 1);
    let win = solve(&game.content, &game.state, Budget::steps(3_000_000)).win().unwrap().commands.clone();
    let own = at_own_pace(1, &bundle, 1, &win);
    let mail = wrapped(&own.log, 60);
    let page = pasted(&own.log);
    let edited = own.log.replacen("Dealt 40", "Dealt 41", 1);
    let stripped = without(&without(&own.log, "Played", |_| true), "Began", |_| true);
    let files = [&own.journal, &own.log, &mail, &page, &other.journal, &other.log, &edited, &stripped]
        .map(|it| ("a.txt", &it[..]));
    let found = verdicts("puzzle = 16", &files);
    assert_eq!(found[..4], ["verified"; 4]);
    assert_eq!(found[4..7], ["flagged wrong-content", "flagged wrong-content", "flagged inconsistent"]);
    assert!(found[7].starts_with("flagged") && found[7].contains("wrong-content"), "{found:?}");

    let class: Vec<_> =
        (0..200).map(|it| (format!("c/{it}.txt"), at_own_pace(it, &bundle, 1, &win).log)).collect();
    assert!(graded("puzzle = 16", &class, &["c"]).iter().all(|student| student.flags.is_empty()));
}

#[test]
fn a_descent_must_have_its_seeds_own_content_and_the_class_and_rank_that_were_set() {
    let order = Order { seed: 3, class: "smith".into(), rank: 0 };
    let proven = descent::generate(&order, &Mods::default(), &OneThread).unwrap();
    let mut eased = proven.bundle.clone();
    // It is not the last file, and so no mod.
    eased.data.insert(eased.data.len() - 1, Source::new("strong.toml", "[hero]\nstrength = 99"));
    let own = at_own_pace(1, &proven.bundle, 3, &proven.win);
    let mail = wrapped(&own.log, 56);
    let eased = played_by(1, &eased, 3, false);
    let files = [&own.journal, &mail, &eased.journal, &eased.log].map(|it| ("a.txt", &it[..]));
    let wrong = "flagged wrong-content";

    // Another release could have made the eased one, so only a pin tells it for wrong.
    let unpinned = verdicts("descent = { class = 'smith' }", &files);
    assert_eq!(unpinned, ["verified", "verified", "unreadable", "unreadable"]);
    for (file, expected) in files.into_iter().zip(["verified", "verified", wrong, wrong]) {
        let student =
            graded("pin = 'hw.brittle'", &[file, ("hw.brittle", own.journal.as_str())], &[file.0]).remove(0);
        assert_eq!(verdict_of(&student), expected);
    }
    assert_eq!(verdicts("descent = { class = 'smith', rank = 1 }", &files[..2]), [wrong; 2]);
}
