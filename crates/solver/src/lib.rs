//! Finds out whether a dungeon can be won, how well, and with how much to spare. `docs/solver.md` has the method.

pub mod beam;
pub mod bots;
mod budget;
mod contradiction;
mod declared;
mod evaluation;
mod exhaustive;
mod findings;
mod fingerprint;
mod greedy;
pub mod hindsight;
pub mod hints;
mod known;
pub mod machine;
mod play;
mod portfolio;
mod proof;
mod relaxed;
mod shortcuts;
mod slack;
mod solver;
mod stuck;
pub mod telling;
#[cfg(test)]
mod tests;
mod worker;

pub use budget::Budget;
pub use contradiction::Contradiction;
pub use findings::Line;
pub use play::Restrictions;
pub use proof::Proof;
pub use shortcuts::Shortcuts;
pub use slack::{Margin, Slack};
pub use solver::Solver;
pub use stuck::Stuck;
pub use telling::review::{Leg, Win, walkthrough};
pub use telling::wording::stage_title;

use engine::content::campaign::Content;
use engine::game::command::Command;
use engine::game::state::State;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Winnable(Win),
    Unwinnable(Proof),
    /// The budget ran out.
    Unknown(Stuck),
}

impl Verdict {
    pub fn word(&self) -> &'static str {
        match self {
            Self::Winnable(_) => "winnable",
            Self::Unwinnable(_) => "unwinnable",
            Self::Unknown(_) => "unknown",
        }
    }

    pub fn win(self) -> Option<Win> {
        if let Self::Winnable(win) = self { Some(win) } else { None }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Request {
    pub budget: Budget,
    pub restrictions: Restrictions,
    /// Go on after a win, for the highest score.
    pub best: bool,
    /// With `best`, stop at this score.
    pub enough: Option<u64>,
    pub slack: bool,
    /// Those that a proof may take where they are sound. Only tests ask for fewer than all.
    pub shortcuts: Shortcuts,
}

impl Request {
    /// For any win.
    pub fn within(budget: Budget) -> Self {
        Self {
            budget,
            restrictions: Restrictions::NONE,
            best: false,
            enough: None,
            slack: false,
            shortcuts: Shortcuts::all(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub verdict: Verdict,
    /// The best few wins that were found, the verdict's first.
    pub wins: Vec<Line>,
    /// No win scores more. It is proven.
    pub bound: Option<u64>,
    /// With one there is neither a bound nor a proof.
    pub fault: Option<Contradiction>,
    pub slack: Option<Slack>,
    pub steps: u64,
}

impl Solution {
    pub fn score(&self) -> Option<u64> {
        self.wins.first().map(|line| line.score)
    }

    pub fn is_optimal(&self) -> bool {
        self.score().is_some() && self.score() == self.bound
    }

    /// What would be wrong with its proofs, were there a win of this score.
    pub(crate) fn contradiction(&self, score: u64) -> Option<Contradiction> {
        let is_denied = matches!(self.verdict, Verdict::Unwinnable(_));
        let is_exceeded = self.bound.is_some_and(|bound| bound < score);
        (is_denied || is_exceeded).then_some(Contradiction { score, bound: self.bound })
    }

    /// Takes back its proofs.
    pub fn withdraw(&mut self, fault: Contradiction) {
        self.fault = Some(fault);
        self.bound = None;
    }
}

/// What is known while a search goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    Score {
        best: Option<u64>,
        bound: Option<u64>,
    },
    /// The overall slack so far.
    Slack(u32),
}

pub fn solve(content: &Content, from: &State, budget: Budget) -> Verdict {
    study(content, from, Request::within(budget), &|_| {}).verdict
}

pub fn study(
    content: &Content,
    from: &State,
    request: Request,
    tell: &(dyn Fn(Progress) + Sync),
) -> Solution {
    study_from(content, from, request, &[], tell)
}

/// Advances a [`Solver`] to its end, and tells of its progress.
pub fn study_from(
    content: &Content,
    from: &State,
    request: Request,
    known_win: &[Command],
    tell: &(dyn Fn(Progress) + Sync),
) -> Solution {
    let mut solver = Solver::new(content, from, request, known_win);
    while solver.advance() {
        tell(solver.progress());
    }
    solver.solution()
}
