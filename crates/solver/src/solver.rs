//! The solver as a value: it is advanced a little at a time, and needs no thread or clock of its own.

use crate::contradiction::Contradiction;
use crate::findings::{Aim, Findings};
use crate::known::{self, KnownLine};
use crate::portfolio::{Portfolio, Task};
use crate::slack::SlackSearch;
use crate::telling::review::replay;
use crate::{Progress, Request, Solution, Verdict};
use engine::content::campaign::Content;
use engine::game::command::Command;
use engine::game::state::State;

/// The percentage of the budget that the best score gets if the slack is wanted too.
const FOR_THE_SCORE: u32 = 50;

pub struct Solver<'a> {
    request: Request,
    task: Task<'a>,
    portfolio: Portfolio<'a>,
    /// Those of a portfolio that this one has replaced.
    earlier_steps: u64,
    /// Whether the portfolio has all the budget that is left.
    has_whole_budget: bool,
    slack: Option<SlackSearch<'a>>,
}

impl<'a> Solver<'a> {
    /// From any state of a run: in a level, foraging or mixing. `known_win` is a line that is thought to win. If it
    /// does it is the first finding, and otherwise a hint.
    pub fn new(content: &'a Content, from: &State, request: Request, known_win: &[Command]) -> Self {
        let Request { budget, restrictions, shortcuts, .. } = request;
        let mut found = Findings::none(from);
        found.enough = request.enough.unwrap_or(u64::MAX);
        let mut hint = Vec::new();
        match known::check(content, from, restrictions, known_win) {
            KnownLine::Wins(win) => {
                found.add(win);
            }
            KnownLine::FallsShort => hint = known_win.to_vec(),
            KnownLine::Unusable => {}
        }
        let aim = if request.best { Aim::BestScore } else { Aim::AnyWin };
        let task = Task {
            content,
            from: from.clone(),
            restrictions,
            shortcuts,
            aim,
            hint,
            wasted_steps: 0,
            attempt: 0,
        };
        let has_whole_budget = !(request.best && request.slack);
        let budget = if has_whole_budget { budget } else { budget.part(FOR_THE_SCORE) };
        let portfolio = Portfolio::new(task.clone(), budget, found);
        Self { request, task, portfolio, earlier_steps: 0, has_whole_budget, slack: None }
    }

    /// Works for a fraction of a second. False once there is nothing left to do, or no budget to do it with.
    pub fn advance(&mut self) -> bool {
        let budget = self.request.budget.less(self.steps());
        let found = &self.portfolio.found;
        if let Some(slack) = &mut self.slack {
            if slack.is_done() {
                return false;
            }
            slack.advance();
        } else if !self.portfolio.is_done() {
            self.portfolio.advance();
        } else if !found.settles(Aim::AnyWin) && !self.has_whole_budget {
            // Without a win there is no slack to keep the rest for.
            self.earlier_steps = self.steps();
            self.has_whole_budget = true;
            self.portfolio = Portfolio::new(Task { attempt: 1, ..self.task.clone() }, budget, found.clone());
        } else if self.request.slack {
            self.slack = SlackSearch::new(self.task.clone(), &found.wins, self.steps(), budget);
            return self.slack.is_some();
        } else {
            return false;
        }
        true
    }

    fn steps(&self) -> u64 {
        self.earlier_steps + self.portfolio.steps + self.slack.as_ref().map_or(0, |slack| slack.steps)
    }

    pub fn progress(&self) -> Progress {
        match &self.slack {
            Some(search) => Progress::Slack(search.slack().overall.percent),
            None => Progress::Score { best: self.portfolio.found.score(), bound: self.portfolio.found.bound },
        }
    }

    /// What is known by now. It can be asked at any time.
    pub fn solution(&self) -> Solution {
        let Findings { wins, bound, proof, fault, furthest, .. } = self.portfolio.found.clone();
        let fault = fault.or(self.slack.as_ref().and_then(|search| search.fault));
        let win =
            wins.first().and_then(|line| replay(self.task.content, &self.task.from, line.commands.to_vec()));
        Solution {
            verdict: match (win, proof) {
                (Some(win), _) => Verdict::Winnable(win),
                (None, Some(proof)) => Verdict::Unwinnable(proof),
                (None, None) => Verdict::Unknown(furthest),
            },
            wins,
            bound: if proof.is_some() || fault.is_some() { None } else { bound },
            fault: fault.map(Contradiction::reported),
            slack: self.slack.as_ref().map(SlackSearch::slack),
            steps: self.steps(),
        }
    }
}
