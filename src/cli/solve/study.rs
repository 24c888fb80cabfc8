//! What `solve` finds out about one seed.

use super::subject::Case;
use engine::content::campaign::Content;
use engine::content::medals::Medal;
use engine::game::decisions::after;
use engine::game::state::State;
use solver::bots::{Bot, BotRun};
use solver::telling::blockers::{self, Blocker};
use solver::telling::traps::{self, Traps};
use solver::telling::usage::Usage;
use solver::{self, Budget, Progress, Request, Solution, Verdict};
use std::time::{Duration, Instant};

/// Far more than any dungeon of an ordinary size takes.
const FOR_EACH_BOT: u64 = 2_000_000;
/// The percentage of the time that is kept for the report's traps.
const FOR_TRAPS: u32 = 15;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    Figures,
    Keys,
    Report,
}

pub struct Study {
    pub seed: u64,
    pub request: Request,
    pub solution: Solution,
    /// Whether every needless act has been taken out of the win.
    pub is_tidy: bool,
    pub took: Duration,
    pub bots: Vec<(Bot, BotRun)>,
}

impl Study {
    /// The bots play beside the solver, by the same deadline.
    pub fn of(case: &Case, request: Request, wanted: Wanted, progress: &(dyn Fn(Progress) + Sync)) -> Self {
        let content = &*case.content;
        let seed = case.seed;
        let start = State::new(content, seed, &mut Vec::new());
        let began = Instant::now();
        let (mut solution, is_tidy, took, bots) = std::thread::scope(|scope| {
            let bots = scope.spawn(|| run_bots(content, &start, request.budget));
            let mut budget = request.budget;
            if wanted == Wanted::Report && budget.is_timed() {
                budget = budget.part(100 - FOR_TRAPS);
            }
            let search = Request { budget, ..request };
            let mut solution = solver::study_from(content, &start, search, &case.known_win, progress);
            let tidy = if wanted != Wanted::Figures || request.best {
                Solution::tidy
            } else {
                Solution::tidy_if_short
            };
            let is_tidy = tidy(&mut solution, content, &start, request);
            let took = began.elapsed();
            (solution, is_tidy, took, bots.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        });
        if request.restrictions.fighting {
            for &(bot, run) in &bots {
                bot.cross_check(run, content, &start, &mut solution);
            }
        }
        Self { seed, request, solution, is_tidy, took, bots }
    }

    pub fn start(&self, content: &Content) -> State {
        State::new(content, self.seed, &mut Vec::new())
    }

    /// Of the win, if there is one.
    pub fn usage<'c>(&self, content: &'c Content) -> Option<Usage<'c>> {
        let Verdict::Winnable(win) = &self.solution.verdict else { return None };
        Usage::of(content, &self.start(content), &win.commands)
    }

    /// None with a win.
    pub fn blockers(&self, content: &Content) -> Vec<Blocker> {
        let (start, restrictions) = (self.start(content), self.request.restrictions);
        match &self.solution.verdict {
            Verdict::Winnable(_) => Vec::new(),
            &Verdict::Unwinnable(proof) => blockers::of_unwinnable(content, &start, proof, restrictions),
            Verdict::Unknown(stuck) => {
                blockers::at(content, &after(content, &start, &stuck.commands), restrictions)
            }
        }
    }

    /// The campaign's medals that no win can earn, each with the score that it takes. That is proven.
    pub fn medals_out_of_reach(&self, content: &Content) -> Vec<(Medal, u64)> {
        let Some(medals) = content.about.medals_for(self.seed) else { return Vec::new() };
        let is_lost = matches!(self.solution.verdict, Verdict::Unwinnable(_));
        let is_too_high =
            |&(_, score): &(Medal, u64)| is_lost || self.solution.bound.is_some_and(|most| most < score);
        medals.thresholds().into_iter().filter(is_too_high).collect()
    }

    /// What they find may contradict the solution.
    pub fn find_traps(&mut self, content: &Content) -> Traps {
        let traps = traps::find(content, &self.start(content), &self.solution, self.request);
        if let Some(fault) = traps.fault {
            self.solution.withdraw(fault);
        }
        traps
    }
}

fn run_bots(content: &Content, start: &State, budget: Budget) -> Vec<(Bot, BotRun)> {
    let mut runs = Vec::new();
    for bot in Bot::ALL {
        // They play in turn, and so share the time that is left.
        let to_go = (Bot::ALL.len() - runs.len()) as u32;
        let share = if budget.is_timed() { budget.part(100 / to_go) } else { budget };
        runs.push((bot, bot.run(content, start, share.at_most(FOR_EACH_BOT))));
    }
    runs
}
