//! Every cost is known first, tried on random content of the second edition.

use super::*;
use crate::base::testing::count_cases;
use crate::game::step::rehearse;
use crate::game::testing::random_content::random_campaign;
use crate::game::testing::random_moves;
use proptest::prelude::any;

/// Gives a command, and says whether it had a cost.
fn keeps_the_promise(game: &mut Game, command: Command) -> bool {
    let before = game.state.clone();
    let foreseen = Forecast::of_command(&before, &game.content, command);
    let foreseen = foreseen.map(|forecast| Forecast { fatal_price: None, ..forecast });
    let events = match game.act(command) {
        Ok(events) => events,
        Err(refusal) => {
            assert!(game.state == before, "{command:?} was refused, but changed something");
            match (refusal, command) {
                (Refusal::Fatal, Command::Move(dir)) => {
                    assert!(keeps_the_promise(game, Command::Attack(dir)) && game.state.is_over());
                    assert_eq!(foreseen.map(|it| it.is_fatal()), Ok(true));
                    game.state = before;
                }
                (Refusal::Fatal, _) => assert_eq!(foreseen.map(|it| it.is_fatal()), Ok(true)),
                _ => assert_eq!(foreseen, Err(refusal)),
            }
            return false;
        }
    };
    let after = &game.state;
    let data = &game.content.data;
    let outcome = Forecast::between(&before.hero, &after.hero, &events, data);
    assert_eq!(foreseen.as_ref(), Ok(&outcome), "{command:?}");
    let (tried, _) = rehearse(&before, &game.content, command).unwrap();
    // A monster that steps on a plate sets off rules as time passes.
    if before.level.circuit.is_none() {
        assert_eq!((tried.hero.gold, tried.hero.weapon()), (after.hero.gold, after.hero.weapon()));
    }
    if let Command::Move(dir) | Command::Attack(dir) = command
        && let Some(target) = before.monster_at(before.hero.pos.step(dir))
    {
        assert_eq!(Encounter::new(&before, target, data).forecast(&before.hero), outcome);
    }
    assert_eq!(outcome.is_fatal(), matches!(after.outcome, Outcome::Died(_)));
    assert!(!outcome.is_fatal() || matches!(command, Command::Attack(_)), "{command:?} killed unasked");
    assert!(after.hero.hp <= after.hero.max_hp(data) && after.level.monsters.iter().all(|it| it.hp > 0));
    outcome.costs_anything()
}

#[test]
fn forecasts_equal_outcomes_and_refusals_change_nothing_on_random_content() {
    let costly = count_cases(60, (any::<u64>(), random_moves(400)), |(seed, moves)| {
        let mut game = Game::of(&random_campaign(seed), 1);
        let mut costly = 0;
        for random_move in moves {
            let command = game.command_for(random_move);
            if keeps_the_promise(&mut game, command) {
                costly += 1;
            }
        }
        costly
    });
    assert!(costly > 500, "only {costly} commands cost anything");
}
