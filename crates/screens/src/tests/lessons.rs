//! What rank 0 teaches.

use super::{Player, WIN_DESCENT};
use crate::input::keymap::{Keymap, Preset};
use crate::navigation::Go;
use crate::tutor::{COURSE, When};

fn tips(player: &mut Player) -> Vec<String> {
    let messages = player.app.session().unwrap().presenter.messages.all.iter();
    messages.filter_map(|it| it.text.content.strip_prefix("Tip: ").map(String::from)).collect()
}

#[test]
fn every_lesson_is_one_line_and_names_only_keys_and_fixtures_that_exist() {
    assert!(COURSE.lessons.len() > 20);
    let order = dungeons::descent::Order { seed: 1, class: "knight".into(), rank: 0 };
    let bundle =
        dungeons::descent::generate(&order, &Default::default(), &solver::machine::OneThread).unwrap().bundle;
    let fixtures = engine::content::campaign::Content::load(&bundle).unwrap().data.lexicon.fixtures;
    for lesson in &COURSE.lessons {
        let text = lesson.text(&Keymap::of(Preset::Classic));
        assert!(text.chars().count() <= 75 && !text.contains('{'), "{text}");
        if let When::Fixture(id) = &lesson.when {
            let numbered = (1..=5).any(|depth| fixtures.find(&format!("{id}_{depth}")).is_some());
            assert!(numbered || fixtures.find(id).is_some(), "{id}");
        }
    }
}

#[test]
fn a_mechanism_is_taught_when_it_is_first_met_and_only_then() {
    let mut player = Player::in_descent(0);
    player.sees("Tip: Reach the >").keys("dddd").sees_no("Tab chooses a target");
    player
        .keys("d")
        .sees("Tip: Tab chooses a target")
        .keys("ddd d")
        .wait(super::PAUSE)
        .sees("a weapon breaks at 0");
    player.sees_no("spring").keys("dddddd").sees("Tip: Walk into a spring");
    player
        .keys(">>")
        .sees("Tip: A digit fetches")
        .sees("Tip: Riddles")
        .keys("<Enter>")
        .sees("rules out the others");
    let mut given = tips(player.keys("<Enter> dadada"));
    assert!(given.iter().any(|tip| tip.contains("The boss holds the stairs")));
    let count = given.len();
    given.sort();
    given.dedup();
    assert_eq!(given.len(), count);
}

#[test]
fn a_resumed_run_does_not_begin_the_course_again() {
    let mut player = Player::in_descent(0);
    player.keys("dddddd").app.go(Go::Title);
    assert_eq!(tips(player.keys("c d")), Vec::<String>::new());
    player.keys("d d").wait(super::PAUSE).sees("a weapon breaks at 0");
}

#[test]
fn other_ranks_have_no_lessons() {
    assert_eq!(tips(Player::in_descent(1).keys(WIN_DESCENT)), Vec::<String>::new());
}
