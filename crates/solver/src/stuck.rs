//! Where a search that found no win came to a halt.

use super::play::Play;
use engine::base::position::Pos;
use engine::game::command::Command;
use engine::game::state::State;
use std::cmp::Reverse;

/// The furthest that any line of play came.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stuck {
    /// The way there.
    pub commands: Vec<Command>,
    pub stage: usize,
    pub pos: Pos,
    pub hp: u32,
    pub kills_left: u32,
    pub monsters_left: usize,
    /// The HP that were lacking, if the line is the beginning of a whole route to the end.
    pub short_by: Option<u32>,
}

impl Stuck {
    pub fn at(state: &State) -> Self {
        Self {
            commands: Vec::new(),
            stage: state.stage,
            pos: state.hero.pos,
            hp: state.hero.hp,
            kills_left: state.level.kills_left,
            monsters_left: state.level.monsters.len(),
            short_by: None,
        }
    }

    pub fn of(play: &Play) -> Self {
        Self { commands: play.commands(), ..Self::at(&play.state) }
    }

    /// Greater is nearer to a win.
    pub fn nearness(&self) -> impl Ord + use<> {
        (self.short_by.map(Reverse), self.stage, Reverse(self.monsters_left))
    }
}
