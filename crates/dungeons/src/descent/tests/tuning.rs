//! A tuned Descent is won by its proof, with the slack of its rank and little more.

use super::*;
use crate::descent::{Proven, generate, ranks};
use engine::base::testing::seeded;
use engine::content::campaign::Content;
use engine::game::state::{Outcome, State};
use engine::game::step::step;
use engine::game::strain::Strain;
use solver::bots::Bot;
use solver::machine::OneThread;
use solver::{Budget, Request, study_from};
use std::sync::OnceLock;

/// Seed, class and rank. Making a Descent is slow, so the tests share them, and only thorough runs make the last four.
const ORDERS: [(u64, &str, u32); 6] = [
    (1, "archer", 0),
    (1, "smith", 10),
    (1, "knight", 0),
    (2, "smith", 4),
    (3, "archer", 7),
    (4, "potioneer", 10),
];
const FIRST_RANK: usize = 0;
const LAST_RANK: usize = 1;

fn proven(index: usize) -> (Order, Content, &'static Proven) {
    static MADE: [OnceLock<Proven>; ORDERS.len()] = [const { OnceLock::new() }; ORDERS.len()];
    let (seed, class, rank) = ORDERS[index];
    let order = order(seed, class, rank);
    let proven = MADE[index].get_or_init(|| generate(&order, &Mods::default(), &OneThread).unwrap());
    (order, Content::load(&proven.bundle).unwrap(), proven)
}

fn wins(content: &Content, seed: u64, proven: &Proven, percent: u32) -> bool {
    let mut state = State::new(content, seed, &mut Vec::new()).strained(Strain { percent, stage: None });
    let events = &mut Vec::new();
    proven.win.iter().all(|&command| step(&mut state, content, command, events).is_ok())
        && state.outcome == Outcome::Won
}

fn retuned(order: &Order, content: &Content, change: impl Fn(&mut Tuning)) -> Bundle {
    let made = content.about.descent.as_ref().unwrap();
    let mut tuning = Tuning { sips: made.tuning.clone(), might: content.data.rules.might.clone() };
    change(&mut tuning);
    let mods = Mods::default();
    let materials = Materials::open(order, &mods).unwrap_or_else(|errors| panic!("{}", errors[0]));
    Draft::draw(&materials, made.draft).unwrap().bundle(&tuning)
}

#[test]
fn the_proof_wins_and_the_text_names_its_draft_and_its_tuning() {
    for index in 0..ORDERS.len().min(seeded(2).cases as usize) {
        let (order, content, proven) = proven(index);
        assert!(wins(&content, order.seed, proven, 0), "{order:?}");
        assert!(!wins(&content, order.seed, proven, ranks()[order.rank as usize].slack + 40), "{order:?}");
        assert_eq!(retuned(&order, &content, |_| {}), proven.bundle);
    }
}

#[test]
fn at_the_last_rank_the_proof_loses_to_a_last_level_that_is_a_fifth_mightier() {
    let (order, content, proven) = proven(LAST_RANK);
    let harder = Content::load(&retuned(&order, &content, |it| it.might[4] += it.might[4] / 5)).unwrap();
    assert!(!wins(&harder, order.seed, proven, 0));
}

#[test]
fn given_plenty_the_solver_wins_without_the_proof_and_the_careful_bot_comes_to_the_last_level() {
    let (order, content, _) = proven(FIRST_RANK);
    let plenty = Content::load(&retuned(&order, &content, |it| it.sips.fill(40))).unwrap();
    let from = State::new(&plenty, 1, &mut Vec::new());
    let budget = Budget::steps(4_000_000);
    assert!(study_from(&plenty, &from, Request::within(budget), &[], &|_| {}).score().is_some());
    assert_eq!(Bot::Careful.run(&plenty, &from, budget).depth, 5);
}

#[test]
fn what_cannot_be_made_is_refused() {
    let refusal = |order| generate(&order, &Mods::default(), &OneThread).err().unwrap().remove(0).message;
    assert_eq!(refusal(order(1, "../ranks", 0)), "there is no class `../ranks`");
    assert_eq!(refusal(order(1, "smith", 11)), "there is no rank 11");
}
