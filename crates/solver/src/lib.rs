//! Finds out whether a dungeon can be won, how well, and with how much to spare. `docs/solver.md` has the method.

pub mod bots;
mod budget;
mod contradiction;
mod declared;
mod exhausting;
mod findings;
mod fingerprint;
pub mod hindsight;
pub mod hints;
mod improving;
mod known;
mod lanes;
pub mod machine;
mod play;
mod proof;
mod relaxed;
mod schedule;
pub mod scout;
mod shortcuts;
mod skills;
mod slack;
mod stuck;
pub mod telling;
#[cfg(test)]
mod tests;

pub use budget::Budget;
pub use contradiction::Contradiction;
pub use findings::Line;
pub use play::Restrictions;
pub use proof::Proof;
pub use shortcuts::Shortcuts;
pub use slack::Slack;
pub use stuck::Stuck;
pub use telling::review::{Leg, Win, walkthrough};
pub use telling::wording::stage_title;

use engine::content::campaign::Content;
use engine::game::command::Command;
use engine::game::state::State;
use findings::{Aim, Findings};
use known::KnownLine;
use lanes::Task;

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

/// Searches from any state of a run: in a level, foraging or mixing.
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

/// Begins from a line that is thought to win. If it does it is the first finding, and otherwise a hint.
pub fn study_from(
    content: &Content,
    from: &State,
    request: Request,
    known_win: &[Command],
    tell: &(dyn Fn(Progress) + Sync),
) -> Solution {
    let Request { budget, restrictions, shortcuts, .. } = request;
    let mut found = Findings::none(from);
    found.enough = request.enough.unwrap_or(u64::MAX);
    let mut hint = None;
    match known::check(content, from, restrictions, known_win) {
        KnownLine::Wins(win) => {
            found.add(win);
        }
        KnownLine::FallsShort => hint = Some(known_win),
        KnownLine::Unusable => {}
    }
    let progress = &|found: &Findings| tell(Progress::Score { best: found.score(), bound: found.bound });
    let aim = if request.best { Aim::BestScore } else { Aim::AnyWin };
    let task = Task { content, from, restrictions, shortcuts, aim, hint, attempt: 0, progress };

    let parts = if request.best && request.slack { 2 } else { 1 };
    let (mut found, mut steps) = schedule::search_on(task, budget.first_of(parts), found);
    if !found.settles(Aim::AnyWin) && parts > 1 {
        // Without a win there is no slack to spend the other half on.
        let (again, more) = schedule::search_on(Task { attempt: 1, ..task }, budget.less(steps), found);
        found = again;
        steps += more;
    }
    let Findings { wins, bound, proof, mut fault, furthest, .. } = found;

    let mut slack = None;
    let tell_slack = &|percent| tell(Progress::Slack(percent));
    if request.slack
        && let Some((measured, more)) =
            slack::measure(task, &wins, steps, budget.less(steps), tell_slack, &mut fault)
    {
        slack = Some(measured);
        steps += more;
    }

    let bound = if proof.is_some() || fault.is_some() { None } else { bound };
    let win = wins.first().and_then(|line| telling::review::replay(content, from, line.commands.to_vec()));
    let verdict = match (win, proof) {
        (Some(win), _) => Verdict::Winnable(win),
        (None, Some(proof)) => Verdict::Unwinnable(proof),
        (None, None) => Verdict::Unknown(furthest),
    };
    Solution { verdict, wins, bound, fault: fault.map(Contradiction::reported), slack, steps }
}
