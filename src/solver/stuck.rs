//! Where a search that found no win came to a halt.

use crate::base::position::Pos;
use crate::game::state::State;

/// The furthest that any line of play came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stuck {
    pub stage: usize,
    pub pos: Pos,
    pub hp: u32,
    pub kills_left: u32,
    pub monsters_left: usize,
    /// Otherwise the solver had tried all that it can.
    pub out_of_budget: bool,
}

impl Stuck {
    pub fn at(state: &State) -> Self {
        Self {
            stage: state.stage,
            pos: state.hero.pos,
            hp: state.hero.hp,
            kills_left: state.level.kills_left,
            monsters_left: state.level.monsters.len(),
            out_of_budget: false,
        }
    }

    pub fn advance_to(&mut self, state: &State) {
        if (state.stage, self.monsters_left) >= (self.stage, state.level.monsters.len()) {
            *self = Self::at(state);
        }
    }
}
