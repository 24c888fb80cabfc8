//! What the solver has to say once a run is over: its par, and the decisions that cost the most.
//!
//! A position is worth the best score that the solver reaches from it, and a decision costs what the position loses
//! by it. Worth never rises in the course of a run, so the steepest drops are found by bisecting.

use super::hints::Outlook;
use super::telling::decision::Decision;
use super::{Budget, Contradiction, solve};
use engine::content::campaign::Content;
use engine::game::command::Command;
use engine::game::decisions::{after, decisions};
use engine::game::state::State;
use std::cmp::Reverse;
use std::collections::BTreeMap;

pub const FOR_PAR: Budget = Budget::steps(4_000_000);
pub const FOR_EACH_MOMENT: Budget = Budget::steps(500_000);
/// All else is measured against the start, so it gets so many times as much.
const FOR_THE_START: u64 = 8;
const MOST_MOMENTS: usize = 28;
const MOST_REGRETS: usize = 3;
const MOST_ADVICE: usize = 3;

/// The turns of the solver's own win.
pub fn par(content: &Content, seed: u64, budget: Budget) -> Option<u32> {
    solve(content, &State::new(content, seed, &mut Vec::new()), budget).win().map(|win| win.turns)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cost {
    Points(u64),
    TheWin,
}

/// A decision that cost something.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Regret {
    /// How many commands came before it and the steps that led up to it.
    pub kept: usize,
    /// How many came before the decision itself.
    pub moment: usize,
    pub turn: u32,
    pub depth: u32,
    pub hp: u32,
    pub deed: String,
    pub cost: Cost,
    /// It cost at least that. Otherwise the solver merely found nothing better afterwards.
    pub is_proven: bool,
    /// The solver's win from just before it, and how that begins in words.
    pub line: Vec<Command>,
    pub advice: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    /// The outlook at the start of the run.
    pub best: Outlook,
    /// The dearest first.
    pub regrets: Vec<Regret>,
    /// With one, nothing here is proven.
    pub fault: Option<Contradiction>,
}

/// `known` is a line from the start that may win, and `budget` is for each moment that is asked about.
pub fn review(
    content: &Content,
    seed: u64,
    commands: &[Command],
    known: &[Command],
    budget: Budget,
) -> Review {
    let start = State::new(content, seed, &mut Vec::new());
    // A moment lies just after a decision, so that the choice of a weapon counts with the fight that it is for.
    let mut moments = vec![0];
    moments.extend(decisions(content, &start, commands).iter().map(|decision| decision.end));
    let mut run = Bisection { content, start, commands, moments, outlooks: BTreeMap::new(), fault: None };
    run.ask(run.moments.len() - 1, &[], budget);
    run.ask(0, known, budget.times(FOR_THE_START));
    loop {
        let mut regrets = Vec::new();
        let mut to_split = None;
        for (cost, before, next) in run.drops() {
            if next == before + 1 {
                regrets.extend(run.regret(before, cost));
            } else if regrets.len() < MOST_REGRETS && to_split.is_none() {
                to_split = Some(before.midpoint(next));
            }
        }
        match to_split {
            Some(moment) if run.outlooks.len() < MOST_MOMENTS => run.ask(moment, &[], budget),
            _ => {
                regrets.truncate(MOST_REGRETS);
                return Review {
                    best: run.outlooks.remove(&0).unwrap_or(Outlook::Unknown),
                    regrets,
                    fault: run.fault,
                };
            }
        }
    }
}

/// A run, and what the solver has found at some of its moments.
struct Bisection<'a> {
    content: &'a Content,
    start: State,
    commands: &'a [Command],
    /// How many commands come before each decision's approach, and before the end.
    moments: Vec<usize>,
    /// By the index of their moments.
    outlooks: BTreeMap<usize, Outlook>,
    fault: Option<Contradiction>,
}

impl Bisection<'_> {
    fn between(&self, earlier: usize, later: usize) -> &[Command] {
        &self.commands[self.moments[earlier]..self.moments[later]]
    }

    fn state(&self, moment: usize) -> State {
        after(self.content, &self.start, self.between(0, moment))
    }

    /// The search begins from the best line that its neighbours have, and earlier moments gain what it finds.
    fn ask(&mut self, moment: usize, known: &[Command], budget: Budget) {
        let state = self.state(moment);
        let mut lines = vec![known.to_vec()];
        if let Some((&earlier, outlook)) = self.outlooks.range(..moment).next_back()
            && let Some(line) = outlook.line()
            && let Some(rest) = line.strip_prefix(self.between(earlier, moment))
        {
            lines.push(rest.to_vec());
        }
        if let Some((&later, outlook)) = self.outlooks.range(moment..).next()
            && let Some(line) = outlook.line()
        {
            lines.push([self.between(moment, later), line].concat());
        }
        let line =
            lines.into_iter().max_by_key(|line| after(self.content, &state, line).score(&self.content.data));
        let outlook = Outlook::of(self.content, &state, u64::MAX, &line.unwrap_or_default(), budget);
        if let Outlook::Winnable { line, score, fault, .. } = &outlook {
            self.fault = self.fault.or(*fault);
            for (&earlier, before) in self.outlooks.range_mut(..moment) {
                if before.score() < Some(*score) {
                    self.fault = self.fault.or(before.fault(Some(*score)));
                    let line = [&self.commands[self.moments[earlier]..self.moments[moment]], line].concat();
                    *before = Outlook::Winnable { line, score: *score, bound: None, fault: None };
                }
            }
        }
        self.outlooks.insert(moment, outlook);
    }

    /// What is lost between each moment that was asked about and the next, the most first.
    fn drops(&self) -> Vec<(Cost, usize, usize)> {
        let mut drops = Vec::new();
        for ((&before, then), (&next, now)) in self.outlooks.iter().zip(self.outlooks.iter().skip(1)) {
            match (then.score(), now.score()) {
                (Some(_), None) => drops.push((Cost::TheWin, before, next)),
                (Some(then), Some(now)) if now < then => drops.push((Cost::Points(then - now), before, next)),
                _ => {}
            }
        }
        drops.sort_by_key(|&(cost, ..)| Reverse(cost));
        drops
    }

    /// `None` where the solver would have done the same, and only its search fell short afterwards.
    fn regret(&self, moment: usize, cost: Cost) -> Option<Regret> {
        let state = self.state(moment);
        let line = self.outlooks[&moment].line()?;
        let played = self.between(moment, moment + 1);
        let deed = Decision::first(self.content, &state, played)?.words;
        let advice = Decision::several(self.content, &state, line, MOST_ADVICE);
        let advice: Vec<_> = advice.into_iter().map(|decision| decision.words).collect();
        let next = &self.outlooks[&(moment + 1)];
        let is_proven =
            self.fault.is_none() && next.rules_out(next.score().map_or(0, |score| score.saturating_add(1)));
        if !is_proven && cost != Cost::TheWin && advice.first() == Some(&deed) {
            return None;
        }
        let approach = decisions(self.content, &state, played).first()?.start;
        let then = after(self.content, &state, &played[..approach]);
        Some(Regret {
            kept: self.moments[moment],
            moment: self.moments[moment] + approach,
            turn: then.turn,
            depth: then.depth,
            hp: then.hero.hp,
            deed,
            cost,
            is_proven,
            line: line.into(),
            advice,
        })
    }
}
