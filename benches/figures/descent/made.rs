//! A Descent that is made within the benchmark, for the figures that need positions from the middle of a run.

use dungeons::descent::{Mods, Order, generate};
use engine::content::campaign::Content;
use engine::game::command::Command;
use engine::game::event::Event;
use engine::game::state::State;
use engine::game::step::step;
use solver::machine::OneThread;
use solver::{Budget, Request, study_from};

pub struct Made {
    pub content: Content,
    pub start: State,
    pub proof: Vec<Command>,
}

/// A win, with its score.
pub struct Route {
    pub commands: Vec<Command>,
    pub score: u64,
}

impl Made {
    pub fn of(class: &str, rank: u32, seed: u64) -> Self {
        let order = Order { seed, class: class.into(), rank };
        let proven = generate(&order, &Mods::default(), &OneThread).expect("every order can be made");
        let content = Content::load(&proven.bundle).expect("a Descent loads");
        Self { start: State::new(&content, seed, &mut Vec::new()), content, proof: proven.win }
    }

    /// The best win that a search finds from there, which may start from a `known` one.
    pub fn best_from(&self, from: &State, known: &[Command], steps: u64) -> Option<Route> {
        let request = Request { best: true, ..Request::within(Budget::steps(steps)) };
        let study = study_from(&self.content, from, request, known, &|_| {});
        Some(Route { score: study.score()?, commands: study.wins[0].commands.to_vec() })
    }

    /// Calls `visit` with each command's index, the state before it and its events. Returns the last state.
    pub fn replay(
        &self,
        from: &State,
        commands: &[Command],
        mut visit: impl FnMut(usize, &State, &[Event]),
    ) -> State {
        let mut state = from.clone();
        for (index, &command) in commands.iter().enumerate() {
            let (before, mut events) = (state.clone(), Vec::new());
            if step(&mut state, &self.content, command, &mut events).is_err() {
                break;
            }
            visit(index, &before, &events);
        }
        state
    }
}
