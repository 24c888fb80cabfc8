//! What the solver can tell a player in the middle of a run.

use super::play::Search;
use super::telling::decision::{Decision, Subject};
use super::telling::retracer::transposed;
use super::telling::tidy::tidy;
use super::{Budget, Contradiction, Line, Request, Restrictions, Verdict, solve, study_from};
use engine::base::position::Pos;
use engine::content::campaign::Content;
use engine::game::command::Command;
use engine::game::decisions::{after, decisions};
use engine::game::state::State;
use serde::{Deserialize, Serialize};

/// A few seconds at most. Nearly every position of a puzzle is settled long before.
pub const FOR_A_HINT: Budget = Budget::steps(8_000_000);
/// Asked unbidden, so it must be over soon.
pub const FOR_A_WARNING: Budget = Budget::steps(1_500_000);
/// A line is tidied from its beginning, and that is the part which a player is told.
const FOR_TIDYING: u64 = 1_000_000;

/// Whether it is proven that the hero cannot get past the stage that they are on.
pub fn is_doomed(content: &Content, state: &State, budget: Budget) -> bool {
    let mut so_far = content.clone();
    so_far.stages.truncate(state.stage + 1);
    // Whoever has been deeper and come back has got past it.
    state.elsewhere.keys().all(|&stage| stage < state.stage)
        && matches!(solve(&so_far, state, budget), Verdict::Unwinnable(_))
}

/// What a line that was `made_for` one position comes to from another. It ends where it can no longer be followed.
pub fn carried_over(
    content: &Content,
    made_for: &State,
    line: &[Command],
    to: &State,
    budget: Budget,
) -> Vec<Command> {
    transposed(made_for, line, Search::new(content, budget, Restrictions::NONE).start(to))
}

/// What is known of one position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outlook {
    /// `line` wins with `score`, and no win scores more than `bound`.
    Winnable {
        line: Vec<Command>,
        score: u64,
        bound: Option<u64>,
        fault: Option<Contradiction>,
    },
    Lost,
    Unknown,
}

impl Outlook {
    /// Searches until a win scores `goal`, or none can score more. `known` is a line that may win.
    pub fn of(content: &Content, state: &State, goal: u64, known: &[Command], budget: Budget) -> Self {
        Self::untidied(content, state, goal, known, budget).tidied(content, state, budget)
    }

    /// For a line that nobody is told.
    pub fn untidied(content: &Content, state: &State, goal: u64, known: &[Command], budget: Budget) -> Self {
        let request = Request { best: goal > 0, enough: Some(goal), ..Request::within(budget) };
        let solution = study_from(content, state, request, known, &|_| {});
        match (solution.score(), solution.verdict) {
            (Some(score), Verdict::Winnable(win)) => {
                Self::Winnable { line: win.commands, score, bound: solution.bound, fault: solution.fault }
            }
            (_, Verdict::Unwinnable(_)) => Self::Lost,
            _ => Self::Unknown,
        }
    }

    pub(crate) fn tidied(self, content: &Content, state: &State, budget: Budget) -> Self {
        let Self::Winnable { line, score, bound, .. } = &self else { return self };
        let search = Search::new(content, budget.at_most(FOR_TIDYING), Restrictions::NONE);
        let (Line { commands, score }, _) =
            tidy(&search, state, &Line { commands: line[..].into(), score: *score });
        let fault = self.fault(Some(score));
        Self::Winnable {
            line: commands.to_vec(),
            score,
            bound: if fault.is_some() { None } else { *bound },
            fault,
        }
    }

    pub fn score(&self) -> Option<u64> {
        if let Self::Winnable { score, .. } = *self { Some(score) } else { None }
    }

    pub fn line(&self) -> Option<&[Command]> {
        if let Self::Winnable { line, .. } = self { Some(line) } else { None }
    }

    /// What is wrong with it, given that a win of this score can be `reached` from its position.
    pub(crate) fn fault(&self, reached: Option<u64>) -> Option<Contradiction> {
        let bound = match *self {
            Self::Winnable { fault: Some(fault), .. } => return Some(fault),
            Self::Winnable { bound, .. } => bound,
            Self::Lost | Self::Unknown => None,
        };
        let score = reached.filter(|&score| self.rules_out(score))?;
        Some(Contradiction { score, bound }.reported())
    }

    /// Whether it is proven that no win scores `goal`.
    pub fn rules_out(&self, goal: u64) -> bool {
        match *self {
            Self::Winnable { bound, .. } => bound.is_some_and(|bound| bound < goal),
            Self::Lost => true,
            Self::Unknown => false,
        }
    }
}

/// The last position of a run from which the solver reaches a goal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WayBack {
    /// How many decisions lie between it and now.
    pub undos: usize,
    /// How many commands came before it.
    pub kept: usize,
    /// The first of those decisions, in words, and on the map if it was on this stage.
    pub mistake: String,
    pub cell: Option<Pos>,
    /// What reaches the goal from there.
    pub line: Vec<Command>,
    /// The position after that decision is proven to fall short. Otherwise fewer undos may do.
    pub is_proven: bool,
}

/// Whatever can be reached later could be reached earlier, so this bisects. `now` is the outlook after `commands`.
pub fn way_back(
    content: &Content,
    start: &State,
    commands: &[Command],
    goal: u64,
    now: &Outlook,
    budget: Budget,
) -> Result<Option<WayBack>, Contradiction> {
    let all = decisions(content, start, commands);
    let mut open = 0..all.len();
    let mut found = None;
    let mut is_proven = now.rules_out(goal);
    // The last decision is often the only mistake, so it is asked about first.
    let mut asked = all.len().saturating_sub(1);
    // The best score from any position after those that are open.
    let mut reached = now.score();
    while !open.is_empty() {
        let state = after(content, start, &commands[..all[asked].start]);
        let outlook = Outlook::untidied(content, &state, goal, &[], budget);
        if let Some(fault) = outlook.fault(reached) {
            return Err(fault);
        }
        match outlook {
            Outlook::Winnable { line, score, .. } if score >= goal => {
                open.start = asked + 1;
                found = Some((asked, state, line));
            }
            outlook => {
                open.end = asked;
                reached = reached.max(outlook.score());
                is_proven = outlook.rules_out(goal);
            }
        }
        asked = open.start.midpoint(open.end);
    }
    let Some((index, state, line)) = found else { return Ok(None) };
    let kept = all[index].start;
    let Some(played) = Decision::first(content, &state, &commands[kept..]) else { return Ok(None) };
    let search = Search::new(content, budget.at_most(FOR_TIDYING), Restrictions::NONE);
    let line = tidy(&search, &state, &Line { commands: line.into(), score: goal }).0.commands.to_vec();
    let contrast =
        Decision::first(content, &state, &line).and_then(|advice| played.contrast(&advice, content, &state));
    let mistake = contrast.map_or(played.words, |[played, _]| played);
    let is_here = after(content, &state, &commands[kept..]).stage == state.stage;
    let cell = match played.subject {
        Subject::Cell(pos) if is_here => Some(pos),
        _ => None,
    };
    Ok(Some(WayBack { undos: all.len() - index, kept, mistake, cell, line, is_proven }))
}
