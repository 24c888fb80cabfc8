//! What the solver has to say once a run is over.

use super::solver::{Budget, Win, solve};
use crate::content::campaign::Content;
use crate::game::command::Command;
use crate::game::state::State;
use crate::game::step::step;

const FOR_PAR: Budget = Budget::steps(4_000_000);
/// Bisecting a run asks about a dozen moments.
const FOR_EACH_MOMENT: Budget = Budget::steps(500_000);
const MOST_ADVICE: usize = 8;
const LONGEST_ADVICE: usize = 69;

/// The last moment of a run from which the solver finds a win.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LastChance {
    /// How many commands came before it.
    pub kept: usize,
    pub turn: u32,
    pub depth: u32,
    pub hp: u32,
    /// What the solver does from there, the next thing first.
    pub advice: Vec<String>,
}

/// The turns of the solver's own win.
pub fn par(content: &Content, seed: u64) -> Option<u32> {
    solve(content, &State::new(content, seed, &mut Vec::new()), FOR_PAR).win().map(|win| win.turns)
}

/// Whatever can be won later could be won earlier, so the moment is found by bisection.
pub fn last_chance(content: &Content, seed: u64, commands: &[Command]) -> Option<LastChance> {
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
    while moment > kept {
        let then = after(&state, &commands[kept..moment]);
        match solve(content, &then, FOR_EACH_MOMENT).win().filter(|_| !then.is_over()) {
            Some(found) => (kept, state, win) = (moment, then, Some(found)),
            None => too_late = moment,
        }
        moment = kept.midpoint(too_late);
    }
    let win = win.or_else(|| solve(content, &state, FOR_PAR).win())?;
    Some(LastChance { kept, turn: state.turn, depth: state.depth, hp: state.hero.hp, advice: advice(&win) })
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
