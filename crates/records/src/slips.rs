//! Mistakes of the hand: a step and the step back, with nothing to gain there.
//!
//! No key that walks for the player makes one, so neither the game's teaching nor a shared plan explains the same ones.

use engine::base::position::Pos;
use engine::content::registry::Registry;
use engine::game::command::Command;
use engine::game::rules::following::followers;
use engine::game::state::State;
use engine::game::travel::targets::is_target;

#[derive(Clone, Copy, Debug, Hash)]
pub struct Slip {
    stage: usize,
    from: Pos,
    back_to: Pos,
}

impl Slip {
    /// `state` is the one between the two commands, of which the first made nothing happen.
    pub(crate) fn of(quiet: Command, next: Command, state: &State, data: &Registry) -> Option<Self> {
        let (Command::Move(there), Command::Move(back)) = (quiet, next) else { return None };
        let from = state.hero.pos;
        let back_to = from.step(back);
        if back_to.step(there) != from {
            return None;
        }
        // A walk may stop beside a target, and a follower may be lured.
        let mut near = from.neighbours().into_iter().chain([from]);
        let has_reason = near.any(|pos| is_target(pos, state, data)) || !followers(state, data).is_empty();
        (!has_reason).then_some(Self { stage: state.stage, from, back_to })
    }
}
