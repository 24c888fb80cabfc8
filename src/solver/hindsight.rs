//! What the solver has to say once a run is over.

use super::{Budget, Verdict, Win, solve};
use crate::content::campaign::Content;
use crate::game::command::Command;
use crate::game::state::State;
use crate::game::step::step;

const FOR_PAR: Budget = Budget::steps(4_000_000);
/// Bisecting a run asks about a dozen moments.
const FOR_EACH_MOMENT: Budget = Budget::steps(400_000);
const MOST_ADVICE: usize = 7;
const LONGEST_ADVICE: usize = 69;

/// The last moment of a run from which the solver finds a win.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LastChance {
    /// How many commands came before it.
    pub kept: usize,
    pub turn: u32,
    pub depth: u32,
    pub hp: u32,
    /// The next moment is proven lost. Otherwise no win was found from it, and the true last chance may be later.
    pub is_proven: bool,
    /// What the solver does from there, the next thing first.
    pub advice: Vec<String>,
}

/// The turns of the solver's own win.
pub fn par(content: &Content, seed: u64) -> Option<u32> {
    solve(content, &State::new(content, seed, &mut Vec::new()), FOR_PAR).win().map(|win| win.turns)
}

pub fn last_chance(content: &Content, seed: u64, commands: &[Command]) -> Option<LastChance> {
    bisect(content, seed, commands, FOR_EACH_MOMENT)
}

/// Whatever can be won later could be won earlier. `budget` is for each moment that is asked about.
fn bisect(content: &Content, seed: u64, commands: &[Command], budget: Budget) -> Option<LastChance> {
    let after = |state: &State, commands: &[Command]| {
        let mut state = state.clone();
        for &command in commands {
            // A refused command changed nothing in the run either.
            let _ = step(&mut state, content, command, &mut Vec::new());
        }
        state
    };
    let (mut kept, mut state, mut win) = (0, State::new(content, seed, &mut Vec::new()), None);
    // The last command is often the only mistake, so the moment before it is asked first.
    let (mut too_late, mut moment) = (commands.len(), commands.len().saturating_sub(1));
    let mut is_proven = true;
    while moment > kept {
        let then = after(&state, &commands[kept..moment]);
        match solve(content, &then, budget) {
            Verdict::Winnable(found) if !then.is_over() => (kept, state, win) = (moment, then, Some(found)),
            verdict => (too_late, is_proven) = (moment, !matches!(verdict, Verdict::Unknown(_))),
        }
        moment = kept.midpoint(too_late);
    }
    let win = win.or_else(|| solve(content, &state, FOR_PAR).win())?;
    Some(LastChance {
        kept,
        turn: state.turn,
        depth: state.depth,
        hp: state.hero.hp,
        is_proven,
        advice: advice(&win),
    })
}

fn advice(win: &Win) -> Vec<String> {
    win.legs.iter().flat_map(|leg| &leg.route).take(MOST_ADVICE).map(|line| shortened(line)).collect()
}

/// Cuts a long list after a whole item.
fn shortened(line: &str) -> String {
    const MORE: &str = " and more";
    if line.chars().count() <= LONGEST_ADVICE {
        return line.into();
    }
    let head: String = line.chars().take(LONGEST_ADVICE - MORE.len()).collect();
    match head.rsplit_once(", ").filter(|_| !line.contains(": HP")) {
        Some((items, _)) => format!("{items}{MORE}"),
        None => format!("{head}..."),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::position::Dir::{Left, Right};
    use crate::game::testing::Game;

    fn chance(level: &str, commands: &[Command]) -> Option<LastChance> {
        last_chance(&Game::new(level).content, 1, commands)
    }

    #[test]
    fn a_death_with_a_potion_in_hand_was_avoidable_until_the_last_command() {
        let commands = [Command::Move(Right), Command::Attack(Right)];
        let found = chance("|@^.G>|", &commands).unwrap();
        assert_eq!((found.kept, found.turn, found.depth, found.hp), (1, 1, 1, 50));
        assert!(found.is_proven);
        let fight = "Fight the Goblin at (3, 0) with fists: HP 100 to 10";
        assert_eq!(found.advice, ["Drink the Health Potion: HP 50 to 100", fight, "Take the stairs"]);
    }

    #[test]
    fn an_early_mistake_is_found_however_long_the_run_went_on() {
        // The Goblin takes 90 HP, so the needless fight with the Kobold loses the run.
        let level = "|K@^.........G>|\n[start]\nhp = 30";
        let mut commands = vec![Command::Move(Right), Command::Drink, Command::Wait, Command::Move(Left)];
        commands.extend([Command::Wait; 80]);
        let found = chance(level, &commands).unwrap();
        assert_eq!((found.kept, found.hp), (3, 100));
        assert!(found.is_proven);
    }

    #[test]
    fn a_moment_that_the_solver_cannot_decide_is_not_called_lost() {
        let (game, commands) = (Game::new("|@^.G>|"), [Command::Move(Right), Command::Attack(Right)]);
        let found = bisect(&game.content, 1, &commands, Budget::steps(1)).unwrap();
        assert_eq!((found.kept, found.is_proven), (0, false));
    }

    #[test]
    fn a_run_that_could_never_be_won_has_no_last_chance_and_no_par() {
        assert_eq!(chance("|@O>|", &[Command::Attack(Right)]), None);
        assert_eq!(par(&Game::new("|@O>|").content, 1), None);
        assert_eq!(par(&Game::new("|@..>|").content, 1), Some(3));
    }

    #[test]
    fn long_advice_is_cut_after_a_whole_item() {
        let line = format!("Gather {}", ["Healing Draught"; 6].join(", "));
        assert_eq!(shortened(&line), "Gather Healing Draught, Healing Draught, Healing Draught and more");
    }
}
