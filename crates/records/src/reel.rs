//! A run as a row of steps, with quick access to the state after any of them.

use super::journal::Act;
use engine::content::campaign::Content;
use engine::game::command::Command;
use engine::game::decisions::after;
use engine::game::event::Event;
use engine::game::state::State;
use engine::game::step::step;

/// Going back replays from a kept state. At most this many are kept, with at most so many things in all of them.
const MOST_KEYFRAMES: usize = 64;
const MOST_THINGS_KEPT: usize = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Command(Command),
    /// An undo, which leads back to the state at this position.
    BackTo(usize),
}

/// A position counts the steps that have been taken.
pub struct Reel {
    pub steps: Vec<Step>,
    /// The state after every `stride` steps.
    keyframes: Vec<State>,
    stride: usize,
    /// Positions just before each fight, and at the start of each level.
    pub fights: Vec<usize>,
    pub levels: Vec<usize>,
}

impl Reel {
    /// The acts have been played whole before, so none of them is refused.
    pub fn of(content: &Content, mut state: State, acts: &[Act]) -> Self {
        let things = content.levels().map(|level| level.things().count()).sum::<usize>();
        let keyframes = (MOST_THINGS_KEPT / things.max(1)).clamp(1, MOST_KEYFRAMES);
        let mut reel = Self {
            steps: Vec::new(),
            keyframes: vec![state.clone()],
            stride: (acts.len() / keyframes + 1).max(100),
            fights: Vec::new(),
            levels: vec![0],
        };
        // The position before each command of the surviving line.
        let mut line = Vec::new();
        let mut events = Vec::new();
        for &act in acts {
            let position = reel.steps.len();
            match act {
                Act::Command(command) => {
                    let _ = step(&mut state, content, command, &mut events);
                    line.push(position);
                    reel.steps.push(Step::Command(command));
                }
                Act::Undo(commands) => {
                    let to = line.drain(line.len().saturating_sub(commands)..).next().unwrap_or(position);
                    state = reel.state_at(to, content);
                    reel.steps.push(Step::BackTo(to));
                }
                _ => continue,
            }
            for event in events.drain(..) {
                match event {
                    Event::FightStarted { .. } => reel.fights.push(position),
                    Event::EnteredLevel { .. } => reel.levels.push(position + 1),
                    _ => {}
                }
            }
            if reel.steps.len().is_multiple_of(reel.stride) {
                reel.keyframes.push(state.clone());
            }
        }
        reel
    }

    pub fn state_at(&self, mut position: usize, content: &Content) -> State {
        let mut commands = Vec::new();
        while !position.is_multiple_of(self.stride) {
            position -= 1;
            match self.steps[position] {
                Step::Command(command) => commands.push(command),
                Step::BackTo(earlier) => position = earlier,
            }
        }
        commands.reverse();
        after(content, &self.keyframes[position / self.stride], &commands)
    }
}
