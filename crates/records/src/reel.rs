//! A run as a row of steps, with quick access to the state after any of them.

use super::journal::{Act, Stamp};
use super::playback::Playback;
use engine::content::campaign::Content;
use engine::content::limits::Load;
use engine::game::command::Command;
use engine::game::decisions::after;
use engine::game::event::Event;
use engine::game::state::State;

/// Going back replays from a kept state. At most this many are kept, and at least so many steps apart.
const MOST_KEYFRAMES: usize = 1000;
const LEAST_STRIDE: usize = 100;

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
    /// `start` has played nothing yet. The acts have been played whole before, so none of them is refused.
    pub fn of(start: Playback, acts: &[Act]) -> Self {
        let mut playback = start.without_log();
        let keyframes = Load::of(&playback.content).states_to_keep().min(MOST_KEYFRAMES);
        let mut reel = Self {
            steps: Vec::new(),
            keyframes: vec![playback.state.clone()],
            stride: (acts.len() / keyframes + 1).max(LEAST_STRIDE),
            fights: Vec::new(),
            levels: vec![0],
        };
        // The position before each command of the surviving line.
        let mut line = Vec::new();
        let mut events = Vec::new();
        for &act in acts {
            let position = reel.steps.len();
            let _ = playback.record(act, Stamp::default(), &mut events);
            match act {
                Act::Command(command) => {
                    line.push(position);
                    reel.steps.push(Step::Command(command));
                }
                Act::Undo(commands) => {
                    let to = line.drain(line.len().saturating_sub(commands)..).next().unwrap_or(position);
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
                reel.keyframes.push(playback.state.clone());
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
