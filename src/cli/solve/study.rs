//! What `solve` finds out about one seed.

use super::subject::Case;
use engine::content::campaign::Content;
use engine::game::state::State;
use solver::bots::{Bot, BotRun};
use solver::telling::traps::{self, Traps};
use solver::telling::usage::Usage;
use solver::{self, Progress, Request, Solution, Verdict};
use std::time::{Duration, Instant};

/// Far more than any dungeon of an ordinary size takes.
const FOR_EACH_BOT: u64 = 2_000_000;

pub struct Study {
    pub seed: u64,
    pub request: Request,
    pub solution: Solution,
    pub took: Duration,
    pub bots: Vec<(Bot, BotRun)>,
}

impl Study {
    /// The bots play beside the solver, by the same deadline.
    pub fn of(case: &Case, request: Request, progress: &(dyn Fn(Progress) + Sync)) -> Self {
        let (content, seed) = (&*case.content, case.seed);
        let (start, began) = (State::new(content, seed, &mut Vec::new()), Instant::now());
        let run = |(bot, to_go): (Bot, u32)| {
            let share =
                if request.budget.is_timed() { request.budget.first_of(to_go) } else { request.budget };
            (bot, bot.run(content, &start, share.at_most(FOR_EACH_BOT)))
        };
        let (solution, took, bots) = std::thread::scope(|scope| {
            let bots = scope
                .spawn(|| Bot::ALL.into_iter().zip((1..=Bot::ALL.len() as u32).rev()).map(run).collect());
            let solution = solver::study_from(content, &start, request, &case.known_win, progress);
            let took = began.elapsed();
            (solution, took, bots.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        });
        Self { seed, request, solution, took, bots }
    }

    pub fn start(&self, content: &Content) -> State {
        State::new(content, self.seed, &mut Vec::new())
    }

    /// Of the win, if there is one.
    pub fn usage<'c>(&self, content: &'c Content) -> Option<Usage<'c>> {
        let Verdict::Winnable(win) = &self.solution.verdict else { return None };
        Usage::of(content, &self.start(content), &win.commands)
    }

    /// With what the solver left of the budget.
    pub fn traps(&self, content: &Content) -> Traps {
        let (Verdict::Winnable(win), Some(score)) = (&self.solution.verdict, self.solution.score()) else {
            return Traps::default();
        };
        traps::find(content, &self.start(content), win, score, self.solution.steps, self.request)
    }
}
