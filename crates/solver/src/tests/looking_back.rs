//! Hints and the review.

use super::oracle::dungeons::draw;
use super::*;
use crate::hindsight::{Cost, FOR_EACH_MOMENT, Yardstick, review};
use crate::hints::{Outlook, way_back};
use crate::telling::decision::Decision;
use engine::base::position::Dir::{self, Down, Left, Right, Up};
use engine::game::decisions::after;
use engine::game::state::State;
use engine::game::testing::{second_edition, seeded_moves};

/// The Troll costs 30 of the 50 HP, and every other fight is needless.
fn three_temptations() -> Game {
    let data = "hero = { hp = 50, max_hp = 50, strength = 10 }\n[monsters]\n\
        ant = { name = 'Ant', glyph = 'a', hp = 20, strength = 3, xp = 0, gold = 0 }\n\
        bat = { name = 'Bat', glyph = 'b', hp = 20, strength = 7, xp = 0, gold = 0 }\n\
        cat = { name = 'Cat', glyph = 'c', hp = 20, strength = 15, xp = 0, gold = 0 }\n\
        troll = { name = 'Troll', glyph = 't', hp = 20, strength = 30, xp = 0, gold = 0 }";
    Game::of(&second_edition("-------\n|-a----\n|b@.t>|\n|-c----\n-------", data), 1)
}

const ANT: Command = Command::Attack(Up);
const BAT: Command = Command::Attack(Left);
const CAT: Command = Command::Attack(Down);
const ON: Command = Command::Move(Right);

fn outlook(game: &Game, commands: &[Command], goal: u64, budget: Budget) -> Outlook {
    Outlook::of(&game.content, &after(&game.content, &game.state, commands), goal, &[], budget)
}

#[test]
fn a_position_is_winnable_or_proven_lost_or_else_not_known() {
    let game = three_temptations();
    let hopeful = outlook(&game, &[ANT], 20, AMPLE);
    assert_eq!((hopeful.score(), hopeful.rules_out(20)), (Some(17), true));
    assert_eq!(replayed_score(&game, &[&[ANT], hopeful.line().unwrap()].concat()), Some(17));
    assert_eq!(outlook(&game, &[CAT, BAT], 0, AMPLE), Outlook::Lost);
    let unknown = outlook(&game, &[], 0, Budget::steps(0));
    assert_eq!((&unknown, unknown.rules_out(0)), (&Outlook::Unknown, false));
}

#[test]
fn the_way_back_ends_before_the_decision_that_lost_the_goal() {
    let game = three_temptations();
    let played = [CAT, BAT, ANT];
    let way = |goal| way_back(&game.content, &game.state, &played, goal, &Outlook::Lost, AMPLE).unwrap();
    let (to_a_win, to_gold) = (way(0).unwrap(), way(20).unwrap());
    assert_eq!((to_a_win.undos, to_a_win.kept, to_a_win.is_proven), (2, 1, true));
    assert!(to_a_win.mistake.starts_with("Fight the Bat"), "{to_a_win:?}");
    assert_eq!((to_gold.undos, replayed_score(&game, &to_gold.line)), (3, Some(20)));
    assert_eq!(way(21), None);
}

#[test]
fn a_review_lists_the_dearest_decisions_first() {
    let game = three_temptations();
    let costs = |played: &[Command]| {
        let review = review(&game.content, 1, played, Yardstick::Sought(Vec::new()), FOR_EACH_MOMENT);
        assert_eq!(review.best.score(), Some(20));
        assert!(review.regrets.iter().all(|regret| regret.is_proven));
        review.regrets.iter().map(|regret| (regret.moment, regret.cost)).collect::<Vec<_>>()
    };
    assert_eq!(costs(&[ON; 4]), []);
    assert_eq!(costs(&[ANT, BAT, ON, ON, ON, ON]), [(1, Cost::Points(7)), (0, Cost::Points(3))]);
    assert_eq!(
        costs(&[ANT, CAT, BAT, ON, ON]),
        [(2, Cost::TheWin), (1, Cost::Points(15)), (0, Cost::Points(3))]
    );
}

#[test]
fn a_review_finds_where_the_naive_bot_lost_the_campaign() {
    let mut game = Game::of(&builtin::campaign(), 2);
    let commands = [Bot::Nearest.commands(&game.content, &game.state), vec![Command::GiveUp]].concat();
    let regret = review(&game.content, 2, &commands, Yardstick::Sought(Vec::new()), Budget::steps(250_000))
        .regrets
        .remove(0);
    assert_eq!(regret.cost, Cost::TheWin);
    assert!((commands.len() / 2..commands.len()).contains(&regret.kept), "{regret:?}");
    game.state = after(&game.content, &game.state, &commands[..regret.kept]);
    assert!(replayed_score(&game, &regret.line).is_some());
}

#[test]
fn advice_never_reads_like_what_was_played() {
    let regrets = count_cases(40, any::<u64>(), |seed| {
        let Game { content, .. } = &draw(seed).game;
        let mut game = Game { state: State::new(content, seed, &mut Vec::new()), ..draw(seed).game };
        let played = game.follow(&seeded_moves(seed, 60));
        let review = review(content, seed, &played, Yardstick::Sought(Vec::new()), Budget::steps(5_000));
        for regret in &review.regrets {
            assert_ne!(regret.deed, regret.advice[0], "{}", draw(seed).text);
        }
        review.regrets.len()
    });
    assert!(regrets >= 5, "{regrets}");
}

#[test]
fn the_same_deed_by_another_way_is_told_apart() {
    let game = Game::of(&second_edition("|@..|\n|..'|\n|..>|", ""), 1);
    let decision = |dirs: &[Dir]| {
        let line: Vec<_> = dirs.iter().map(|&dir| Command::Move(dir)).collect();
        Decision::first(&game.content, &game.state, &line).unwrap()
    };
    let straight = decision(&[Right, Right, Down]);
    let details = |other: &[Dir]| {
        let both = straight.contrast(&decision(other), &game.content, &game.state)?;
        Some(both.map(|words| words.replace("Take the Ruby at (3, 1): damage +2 ", "")))
    };
    assert_eq!(details(&[Right, Right, Down]), None);
    assert_eq!(details(&[Down, Up, Right, Right, Down]).unwrap(), ["(in 3 turns)", "(in 5 turns)"]);
    assert_eq!(details(&[Down, Right, Right]).unwrap(), ["(by way of (2, 0))", "(by way of (1, 1))"]);
}

#[test]
fn a_review_keeps_to_a_best_that_the_player_was_told() {
    let game = three_temptations();
    let told = Outlook::Winnable { line: vec![ANT, ON, ON, ON, ON], score: 17, bound: None, fault: None };
    let played = [ANT, BAT, ON, ON, ON, ON];
    let review = review(&game.content, 1, &played, Yardstick::Fixed(told.clone()), FOR_EACH_MOMENT);
    assert_eq!(review.best, told);
    assert_eq!(review.regrets.iter().map(|regret| regret.cost).collect::<Vec<_>>(), [Cost::Points(7)]);
}
