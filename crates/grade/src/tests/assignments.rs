//! Reading an assignment, and scoring by its criteria.

use super::players::played_by;
use super::{assignment_in, graded};
use crate::assignment::{Assignment, STARTER};
use crate::criteria::Points;
use engine::base::diagnostic::Source;
use engine::content::builtin;
use std::path::Path;

#[test]
fn the_starter_loads_with_each_of_its_commented_lines() {
    let folder = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."));
    assert_eq!(assignment_in(folder, STARTER).max_points(), Points(1000));
    for (key, task) in [
        ("campaign", "The Brittle Deep"),
        ("puzzle", "Empty Glass"),
        ("descent", "Descent of the knight at rank 0"),
    ] {
        let text =
            STARTER.replace(&format!("# {key} ="), &format!("{key} =")).replace("# deadline", "deadline");
        let assignment = assignment_in(folder, &text);
        assert_eq!(assignment.task.in_words(), format!("{task}, seed 7"));
        assert_eq!(assignment.deadline.unwrap().offset.unwrap().to_string(), "+01:00");
    }
}

#[test]
fn each_mistake_has_its_place_its_cause_and_its_cure() {
    let criterion = |rest: &str| format!("[[criteria]]\nname = 'A'\npoints = 1\n{rest}");
    let cases = [
        ("deadlin = 1".into(), "1:1: error: unknown key `deadlin`; did you mean `deadline`?"),
        ("deadline = '2026-12-31'".into(), "1:12: error: found text; write a date and a time without quotes"),
        ("deadline = 2026-12-31".into(), "1:12: error: a deadline needs a date and a time"),
        ("campaign = 'nowhere'".into(), "1:12: error: there is no ./nowhere"),
        ("puzzle = 33".into(), "1:10: error: found 33; write a whole number from 1 to 32"),
        ("puzzle = 1\ndescent = { class = 'smith' }".into(), "2:1: error: the dungeon is named twice"),
        ("descent = { class = 'smit' }".into(), "1:21: error: unknown class `smit`; did you mean `smith`?"),
        (criterion("event = 'breakge'"), "4:9: error: unknown event `breakge`; did you mean `breakage`?"),
        (
            criterion("field = 'kils'\nat_least = 1"),
            "4:9: error: unknown field `kils`; did you mean `kills`?",
        ),
        (criterion("field = 'kills'"), "4:1: error: a field needs a bound"),
        (criterion("field = 'hp'\nat_least = 2\nat_most = 1"), "6:11: error: no game can meet this"),
        (criterion("outcome = 'won'\nat_least = 2"), "5:1: error: an outcome is not counted"),
        (criterion(""), "1:1: error: this tests no one thing"),
        (criterion("outcome = 'won'").replace("= 1", "= -1"), "3:10: error: found the negative number -1"),
    ];
    for (text, expected) in cases {
        let errors =
            Assignment::read(&Source::new("hw.toml", text), Path::new("."), &mut Vec::new()).err().unwrap();
        let found: Vec<_> = errors.iter().map(|error| error.headline().replace('\\', "/")).collect();
        assert!(found.len() == 1 && found[0].starts_with(&format!("hw.toml:{expected}")), "{found:?}");
    }
}

#[test]
fn points_are_those_of_the_criteria_that_are_met() {
    let tests = [
        ("outcome = 'won'", true),
        ("outcome = 'died'", false),
        ("event = 'kill'", true),
        ("event = 'death'", false),
        ("event = 'death'\nat_most = 0", true),
        ("event = 'new level'\nat_least = 5", false),
        ("field = 'level'\nat_least = 5\nat_most = 5", true),
        ("field = 'kills'\nat_most = 3", false),
        ("field = 'score'\nat_least = 1", true),
    ];
    let text: String =
        tests.iter().map(|(test, _)| format!("[[criteria]]\nname = 'A'\npoints = 0.25\n{test}\n")).collect();
    let students = graded(
        &text,
        &[("ann.brittle", played_by(1, &builtin::campaign(), 1, true).journal)],
        &["ann.brittle"],
    );
    assert_eq!(students[0].game().unwrap().met, tests.map(|(_, is_met)| is_met));
    assert_eq!(students[0].points().to_string(), "1.25");
}
