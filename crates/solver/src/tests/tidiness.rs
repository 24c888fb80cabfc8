//! A win that is told holds no pointless act.

use super::oracle::dungeons::draw;
use super::*;
use crate::study_from;
use engine::content::puzzles;
use engine::game::decisions::after;
use engine::game::state::State;
use engine::game::step::step;
use engine::game::testing::{second_edition, seeded_moves};

fn tidied(game: &Game, win: &[Command]) -> Vec<Command> {
    let request = Request::within(Budget::steps(0));
    let mut solution = study_from(&game.content, &game.state, request, win, &|_| {});
    assert!(solution.tidy(&game.content, &game.state, request));
    let commands = solution.wins[0].commands.to_vec();
    assert_eq!(replayed_score(game, &commands), solution.score());
    assert!(solution.score() >= replayed_score(game, win));
    commands
}

/// Commands that end where they began, and without which the others are all carried out and score no less. This shares
/// nothing with the tidier.
fn pointless(game: &Game, win: &[Command]) -> Option<Range<usize>> {
    let content = &game.content;
    let score = replayed_score(game, win);
    let states: Vec<State> = (0..win.len()).map(|count| after(content, &game.state, &win[..count])).collect();
    let is_change = |command: &Command| matches!(command, Command::NextWeapon | Command::PreviousWeapon);
    for (start, state) in states.iter().enumerate() {
        // The screen changes weapon by itself when one is bought or gone.
        let belt = |state: &State| state.hero.belt(&content.data).map(|it| it.tag).collect::<Vec<_>>();
        let first_change = start - win[..start].iter().rev().take_while(|it| is_change(it)).count();
        if is_change(&win[start]) && first_change > 0 && belt(&states[first_change - 1]) != belt(state) {
            continue;
        }
        for (end, later) in states.iter().enumerate().skip(start + 1) {
            let mut rest = state.clone();
            if (later.stage, later.hero.pos) == (state.stage, state.hero.pos)
                && win[end..]
                    .iter()
                    .all(|&command| step(&mut rest, content, command, &mut Vec::new()).is_ok())
                && rest.score(&content.data) >= score
            {
                return Some(start..end);
            }
        }
    }
    None
}

#[test]
fn no_act_of_a_tidied_win_can_be_left_out() {
    let shortened = count_cases(200, any::<u64>(), |seed| {
        let dungeon = draw(seed);
        let game = &dungeon.game;
        let mut wanderer = game.clone();
        let mut win = wanderer.follow(&seeded_moves(seed, 40));
        let Some(rest) = solve(&game.content, &wanderer.state, Budget::steps(20_000)).win() else { return 0 };
        win.extend(rest.commands);
        let mut replay = game.clone();
        win.retain(|&command| replay.act(command).is_ok());
        if win.is_empty() {
            return 0;
        }
        let tidy = tidied(game, &win);
        assert_eq!(pointless(game, &tidy), None, "{tidy:?}\n{}", dungeon.text);
        usize::from(pointless(game, &win).is_some())
    });
    assert!(shortened >= 40, "{shortened}");
}

#[test]
fn no_act_of_a_puzzles_walkthrough_can_be_left_out() {
    for number in [7, 11, 14, 16, 21, 23] {
        let puzzle = puzzles::numbered(number).unwrap();
        let game = Game::of(&puzzle.bundle(), puzzle.seed());
        assert_eq!(pointless(&game, &tidied(&game, &won(&game).commands)), None, "puzzle {number}");
    }
}

#[test]
fn a_key_goes_with_its_door_and_a_sign_is_not_read() {
    use engine::base::position::Dir::{Down, Left, Right, Up};
    let sign = "[fixtures.sign]\nname = 'Sign'\nglyph = 's'\nuses = 0\ntext = 'Hi'";
    let game = Game::of(&second_edition("|(@...>|\n|--sD--|\n|---'--|", sign), 1);
    let win = [Left, Right, Right, Down, Right, Down, Down, Down, Up, Up, Right, Right].map(Command::Move);
    assert_eq!(tidied(&game, &win), [Command::Move(Right); 4]);
}
