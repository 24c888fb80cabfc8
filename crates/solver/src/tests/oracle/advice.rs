//! The proofs behind traps and hints. Each comparison says whether there was any.

use super::comparison::MOST_STATES;
use super::plain;
use super::searches::STEPS;
use crate::hints::{Outlook, way_back};
use crate::telling::traps::{self, Harm};
use crate::tests::studied;
use crate::{Budget, Request, Shortcuts};
use engine::game::decisions::{after, decisions};
use engine::game::testing::{Game, seeded_moves};

/// The traps beside one route, as the whole solver proves them and as real play alone does.
pub fn compare_traps(game: &Game) -> Result<bool, String> {
    let request = Request { best: true, ..Request::within(Budget::steps(STEPS)) };
    let solution = studied(game, request);
    let [with, without] = [Shortcuts::all(), Shortcuts::all() - Shortcuts::RELAXATION].map(|shortcuts| {
        let request = Request { shortcuts, ..request };
        traps::find(&game.content, &game.state, &solution, request)
    });
    // The first that differs changes which are tried after it.
    let Some(trap) = with.found.first().filter(|trap| trap.harm != Harm::NoWinFound) else {
        return Ok(false);
    };
    let agree = match without.found.iter().find(|other| (other.step, &other.deed) == (trap.step, &trap.deed))
    {
        None if without.is_partial || trap.harm != Harm::NoWinLeft => return Ok(false),
        None => false,
        Some(other) => match (trap.harm, other.harm) {
            (Harm::Costs { points, .. }, Harm::Costs { points: exactly, is_exact: true }) => {
                points <= exactly
            }
            (Harm::NoWinLeft, Harm::Costs { is_exact: true, .. }) => false,
            _ => true,
        },
    };
    if agree { Ok(true) } else { Err(format!("real play denies the trap `{}`: {:?}", trap.deed, trap.harm)) }
}

/// After some random play, what a hint rules out must be out of the plain search's reach too.
pub fn compare_hint(game: &Game, gold: u64, seed: u64) -> Result<bool, String> {
    let Game { content, state: start, .. } = game;
    let budget = Budget::steps(STEPS);
    let commands = game.clone().follow(&seeded_moves(seed, 60));
    let now = Outlook::of(content, &after(content, start, &commands), gold, &[], budget);
    if !now.rules_out(gold) {
        return Ok(false);
    }
    let mut kept = commands.len();
    let way = way_back(content, start, &commands, gold, &now, budget).map_err(|fault| fault.to_string())?;
    if let Some(way) = way.filter(|way| way.is_proven) {
        let next =
            decisions(content, start, &commands).into_iter().find(|decision| decision.start > way.kept);
        kept = next.map_or(kept, |decision| decision.start);
    }
    let reached = plain::search(content, &after(content, start, &commands[..kept]), MOST_STATES, gold);
    if reached.score >= Some(gold) {
        return Err(format!("a hint rules out {gold} after {:?}", &commands[..kept]));
    }
    Ok(true)
}
