use super::tuning::Tuning;
use super::{draft, first_winnable_draft, generate};
use crate::check;
use engine::base::diagnostic::Source;
use engine::base::report::Report;
use engine::base::testing::seeded;
use engine::content::builtin;
use engine::content::bundle::Bundle;
use engine::content::campaign::Content;
use engine::content::registry::Registry;
use engine::game::rules::following;
use engine::game::rules::stages;
use engine::game::state::State;
use solver::machine::OneThread;
use solver::{Budget, solve};
use std::collections::BTreeSet;

fn with_mod(text: &str) -> Vec<Source> {
    builtin::data().into_iter().chain([Source::new("mod.toml", text)]).collect()
}

fn checked(bundle: &Bundle) -> Content {
    let report = Report::default();
    let content = Content::read(bundle, &report).unwrap();
    check::examine(&content, bundle, &report);
    if let Some(problem) = report.finish().first() {
        panic!("{problem}");
    }
    content
}

#[test]
fn every_draft_passes_check_fits_the_screen_and_starts_in_peace() {
    let tuning = Tuning::built_in().unwrap();
    let data = Registry::load(&builtin::data(), &Report::default()).unwrap();
    let maps = |seed: u64| {
        let mut bundle = Bundle { data: builtin::data(), ..Bundle::default() };
        draft(&mut bundle, seed, 0, seed as u32 % 3, &tuning, &data).expect("everything has its place");
        let content = checked(&bundle);
        assert_eq!((content.levels().count(), content.stages.len()), (5, 9));
        let mut state = State::new(&content, seed, &mut Vec::new());
        for level in content.levels() {
            let (width, height) = if level.depth <= 2 { (80, 13) } else { (100, 22) };
            assert!(level.tiles.width() <= width && level.tiles.height() <= height);
            stages::enter(&mut state, &content, 2 * level.file, &mut Vec::new());
            assert!(following::followers(&state, &content.data).is_empty(), "seed {seed}");
        }
        assert!(content.levels().map(|level| level.kills).is_sorted_by(|a, b| a < b));
        bundle.levels.into_iter().map(|level| level.text)
    };
    let seeds = seeded(24).cases;
    let different: BTreeSet<_> = (0..u64::from(seeds)).flat_map(maps).collect();
    assert_eq!(different.len(), 5 * seeds as usize);
}

#[test]
fn what_is_offered_can_be_won_with_its_seed() {
    for seed in (0..u64::from(seeded(1).cases)).chain([u64::MAX]) {
        let content = checked(&generate(seed, builtin::data(), &OneThread).unwrap());
        let verdict = solve(&content, &State::new(&content, seed, &mut Vec::new()), Budget::steps(3_000_000));
        assert_eq!(verdict.word(), "winnable");
    }
}

#[test]
fn a_mod_may_move_glyphs_and_take_letters() {
    let data = with_mod("[monsters.goblin]\nglyph = 's'\n[items.gold]\nglyph = 'c'");
    let bundle = generate(3, data, &OneThread).unwrap();
    checked(&bundle);
    assert!(!bundle.levels[0].text.contains('*'));
}

#[test]
fn nothing_is_offered_that_cannot_be_won() {
    let tuning = Tuning { drafts: 2, strict_drafts: 1, ..Tuning::built_in().unwrap() };
    let offered = |mod_text| first_winnable_draft(1, with_mod(mod_text), &tuning, &OneThread);
    assert!(offered("").is_some());
    assert_eq!(offered("[monsters]\ngoblin.hp = 9999\nzombie.hp = 9999\nskeleton.hp = 9999"), None);
}
