//! The list of puzzles, their medals and their progress.

use super::screens::title;
use super::{Player, SOLVE_THE_FIRST};
use crate::widgets::field::Field;
use engine::content::pack::IN_A_SET;
use engine::content::puzzles;

#[test]
fn every_puzzle_fits_the_smallest_screen_with_its_goal_in_the_list_and_in_play() {
    assert_eq!(puzzles::all().len(), puzzles::pack().cover.sets.len() * IN_A_SET);
    let mut list = title();
    list.resize(80, 24).keys("p");
    for puzzle in puzzles::all() {
        let content = puzzle.content();
        let gold = format!("A gold medal takes {}", content.about.medals.unwrap().gold);
        let words = |player: &mut Player| player.screen().split_whitespace().map(String::from).collect();
        let mut player = Player::in_puzzle(puzzle.number);
        // A wilderness has room for the description alone.
        player.keys(if content.patch(0).is_some() { "g" } else { "" });
        for shown in [words(&mut list), words(&mut player)] as [Vec<String>; 2] {
            for word in content.about.description.split(' ').chain(gold.split(' ')) {
                assert!(shown.iter().any(|it| it.starts_with(word)), "`{word}` of {}", puzzle.name);
            }
        }
        for level in content.levels() {
            assert!(level.tiles.width() <= 37 && level.tiles.height() <= 11, "{}", puzzle.name);
        }
        let env = &mut super::env_in(&player.app.env.host);
        env.area = ratatui::layout::Rect::new(0, 0, 80, 24);
        let view = player.app.session().unwrap().view(env);
        assert!(Field::of(view).port.shows_all(view), "{}", puzzle.name);
        list.keys(if puzzle.number % IN_A_SET == 0 { "<Down><Right>" } else { "<Down>" });
    }
}

#[test]
fn a_medal_is_kept_and_the_list_goes_on_to_the_next_puzzle() {
    let mut player = title();
    player.keys("p <Enter>").keys(SOLVE_THE_FIRST).sees("★★★ Gold with 10. It is proven");
    player.keys("<Enter>").sees("Small Print      ★★★").sees("Your best: Gold with 10.");
    player.keys("<Esc>").sees("1 of 32 solved, 1 with gold").keys("p").sees("►  2 Last Edge");
}

#[test]
fn hints_are_noted_in_the_result_and_a_win_without_them_takes_its_place() {
    let mut player = title();
    player.keys("p <Enter> h").await_job().keys("h <Esc>").keys(SOLVE_THE_FIRST);
    player.sees("Gold with 10, after 2 hints").keys("<Enter>").sees("after 2 hints").keys("<Enter>");
    player.keys(SOLVE_THE_FIRST).keys("<Enter>").sees("Your best: Gold with 10.");
}

#[test]
fn an_unfinished_puzzle_is_taken_up_where_it_was_left_and_can_still_be_undone() {
    let mut player = title();
    let state = player.keys("p <Enter> dd").state();
    assert_eq!(player.keys("<Esc> p").sees("go on with it").keys("<Enter>").state(), state);
    assert_eq!(player.keys("u").state().turn, 0);
}

#[test]
fn a_death_is_taken_up_from_the_title_and_from_the_list_and_undone() {
    let mut player = title();
    player.keys("p <Enter> ddddddddd y").wait(super::PAUSE).keys("<Enter>").sees("go on with it");
    player.keys("<Enter>").sees("Nothing is final").keys("<Enter> <Esc>").sees("A death to undo in puzzle 1");
    assert!(!player.keys("c u").state().is_over());
}

#[test]
fn following_the_hints_earns_gold() {
    for number in [3, 8, 16] {
        let mut player = Player::in_puzzle(number);
        for _ in 0..400 {
            if !player.state().is_over() {
                player.keys("h").await_job();
            }
        }
        player.sees("★★★ Gold");
    }
}
