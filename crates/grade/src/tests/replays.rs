//! Journals, and logs of edition 2, on the assignment's own content.

use super::packing::{pasted, wrapped};
use super::players::{at_own_pace, played_by, without};
use super::{graded, kinds};
use dungeons::descent::{self, Mods, Order};
use engine::content::puzzles;
use engine::game::testing::Game;
use solver::machine::OneThread;
use solver::{Budget, solve};

fn verdicts(assignment: &str, files: &[(&str, &str)]) -> Vec<String> {
    let verdict = |&(name, text): &(&str, &str)| {
        let student = graded(assignment, &[(name, text)], &[name]).remove(0);
        format!("{} {}", student.status().word(), kinds(&student)).trim().into()
    };
    files.iter().map(verdict).collect()
}

#[test]
fn a_puzzle_is_verified_however_it_came_and_its_shared_solution_is_no_copy() {
    let (bundle, other) = (puzzles::all()[15].bundle(), played_by(1, &puzzles::all()[0].bundle(), 1, true));
    let game = Game::of(&bundle, 1);
    let win = solve(&game.content, &game.state, Budget::steps(3_000_000)).win().unwrap().commands.clone();
    let own = at_own_pace(1, &bundle, 1, &win);
    let (mail, page, edited) =
        (wrapped(&own.log, 60), pasted(&own.log), own.log.replacen("Dealt 40", "Dealt 41", 1));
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
fn a_descent_must_have_its_seeds_own_tuning_and_the_class_and_rank_that_were_set() {
    let order = Order { seed: 3, class: "smith".into(), rank: 0 };
    let proven = descent::generate(&order, &Mods::default(), &OneThread).unwrap();
    let draft = Game::of(&proven.bundle, 3).content.about.descent.unwrap().draft;
    let eased = descent::rebuild(&order, draft, &[99; 5], &Mods::default()).unwrap();
    let [own, eased] = [&proven.bundle, &eased].map(|bundle| at_own_pace(1, bundle, 3, &proven.win[..20]));
    let whole = wrapped(&at_own_pace(1, &proven.bundle, 3, &proven.win).log, 56);
    let files = [&own.journal, &whole, &eased.journal, &eased.log].map(|it| ("a.txt", &it[..]));
    let wrong = "flagged wrong-content";
    assert_eq!(verdicts("descent = { class = 'smith' }", &files), ["verified", "verified", wrong, wrong]);
    assert_eq!(verdicts("descent = { class = 'smith', rank = 1 }", &files[..2]), [wrong; 2]);
}
