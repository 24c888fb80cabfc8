//! What the solver has to say once a run is over: its par, and the decisions that cost the most.
//!
//! A position is worth the best score that the solver reaches from it, and a decision costs what the position loses
//! by it. Worth never rises in the course of a run, so the steepest drops are found by bisecting.

use super::hints::{Outlook, carried_over};
use super::telling::decision::Decision;
use super::{Budget, Contradiction, Request, study};
use engine::content::campaign::Content;
use engine::game::command::Command;
use engine::game::decisions::{after, decisions};
use engine::game::state::State;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

pub const FOR_PAR: Budget = Budget::steps(4_000_000);
pub const FOR_EACH_MOMENT: Budget = Budget::steps(500_000);
/// All else is measured against the start, so it gets so many times as much.
const FOR_THE_START: u64 = 8;
const MOST_MOMENTS: usize = 28;
const MOST_REGRETS: usize = 3;
const MOST_ADVICE: usize = 3;

/// The turns of the solver's own win.
pub fn par(content: &Content, seed: u64, budget: Budget) -> Option<u32> {
    let start = State::new(content, seed, &mut Vec::new());
    let request = Request::within(budget);
    let mut solution = study(content, &start, request, &|_| {});
    solution.tidy_if_short(content, &start, request);
    solution.verdict.win().map(|win| win.turns)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Cost {
    Points(u64),
    TheWin,
}

/// A decision that cost something.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    /// The solver's win from just before it, and how that begins in words, which are never those of `deed`.
    pub line: Vec<Command>,
    pub advice: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Review {
    /// The outlook at the start of the run.
    pub best: Outlook,
    /// The dearest first.
    pub regrets: Vec<Regret>,
    /// With one, nothing here is proven.
    pub fault: Option<Contradiction>,
}

/// What a run is measured against.
pub enum Yardstick {
    /// The best that the review finds. It begins from this line, which may win.
    Sought(Vec<Command>),
    /// A best that the player has been told already. No position is taken to be worth more.
    Fixed(Outlook),
}

/// `budget` is for each moment that is asked about.
pub fn review(
    content: &Content,
    seed: u64,
    commands: &[Command],
    yardstick: Yardstick,
    budget: Budget,
) -> Review {
    let start = State::new(content, seed, &mut Vec::new());
    // A moment lies just after a decision, so that the choice of a weapon counts with the fight that it is for.
    let mut moments = vec![0];
    moments.extend(decisions(content, &start, commands).iter().map(|decision| decision.end));
    let (known, fixed) = match yardstick {
        Yardstick::Sought(known) => (known, None),
        Yardstick::Fixed(best) => (Vec::new(), Some(best)),
    };
    let most = fixed.as_ref().and_then(Outlook::score).unwrap_or(u64::MAX);
    let mut run =
        Bisection { content, start, commands, moments, most, budget, outlooks: BTreeMap::new(), fault: None };
    if let Some(best) = &fixed {
        run.learn(0, best.clone());
    }
    run.ask(run.moments.len() - 1, &[], budget);
    if fixed.is_none() {
        run.ask(0, &known, budget.times(FOR_THE_START));
    }
    let regrets = run.regrets();
    Review { best: fixed.or(run.outlooks.remove(&0)).unwrap_or(Outlook::Unknown), regrets, fault: run.fault }
}

/// A run, and what the solver has found at some of its moments.
struct Bisection<'a> {
    content: &'a Content,
    start: State,
    commands: &'a [Command],
    /// How many commands come before each decision's approach, and before the end.
    moments: Vec<usize>,
    /// The most that a position is taken to be worth.
    most: u64,
    budget: Budget,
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

    fn regrets(&mut self) -> Vec<Regret> {
        let mut checked = BTreeSet::new();
        'bisecting: loop {
            let mut regrets = Vec::new();
            for (cost, before, next) in self.drops() {
                if regrets.len() == MOST_REGRETS {
                    break;
                }
                if next > before + 1 {
                    if self.outlooks.len() < MOST_MOMENTS {
                        self.ask(before.midpoint(next), &[], self.budget);
                        continue 'bisecting;
                    }
                } else if checked.insert(before) {
                    self.check(before);
                    continue 'bisecting;
                } else {
                    regrets.extend(self.regret(before, cost));
                }
            }
            return regrets;
        }
    }

    /// The search begins from the best line that its neighbours have.
    fn ask(&mut self, moment: usize, known: &[Command], budget: Budget) {
        let state = self.state(moment);
        let mut lines = vec![known.to_vec()];
        if let Some((&earlier, _)) = self.outlooks.range(..moment).next_back() {
            lines.extend(self.carried(earlier, moment));
        }
        if let Some((&later, outlook)) = self.outlooks.range(moment..).next()
            && let Some(line) = outlook.line()
        {
            lines.push([self.between(moment, later), line].concat());
        }
        let line = lines.into_iter().max_by_key(|line| self.score_of(&state, line)).unwrap_or_default();
        self.learn(moment, Outlook::untidied(self.content, &state, self.most, &line, budget));
    }

    fn score_of(&self, from: &State, line: &[Command]) -> Option<u64> {
        after(self.content, from, line).score(&self.content.data)
    }

    /// What is left of an earlier moment's line after as many decisions as were played, as it goes on from the later
    /// moment. It wins there if the player did the same things, by whichever paths.
    fn carried(&self, earlier: usize, later: usize) -> Option<Vec<Command>> {
        let line = self.outlooks[&earlier].line()?;
        if let Some(rest) = line.strip_prefix(self.between(earlier, later)) {
            return Some(rest.to_vec());
        }
        let state = self.state(earlier);
        let (done, rest) = line.split_at(decisions(self.content, &state, line).get(later - earlier - 1)?.end);
        Some(carried_over(
            self.content,
            &after(self.content, &state, done),
            rest,
            &self.state(later),
            self.budget,
        ))
    }

    /// What can be reached from a moment can be reached from the earlier ones.
    fn learn(&mut self, moment: usize, outlook: Outlook) {
        self.fault = self.fault.or(outlook.fault(None));
        self.outlooks.insert(moment, outlook.clone());
        let Outlook::Winnable { line, score, .. } = outlook else { return };
        let known: Vec<usize> = self.outlooks.range(..moment).map(|(&known, _)| known).collect();
        for earlier in known {
            self.improve(earlier, [self.between(earlier, moment), &line].concat(), score);
        }
    }

    /// Takes this win for a moment, if it is better than the one that is known.
    fn improve(&mut self, moment: usize, line: Vec<Command>, score: u64) {
        let known = &self.outlooks[&moment];
        if known.score() < Some(score) {
            self.fault = self.fault.or(known.fault(Some(score)));
            let bound = match *known {
                Outlook::Winnable { bound, .. } => bound.filter(|&bound| bound >= score),
                _ => None,
            };
            self.outlooks.insert(moment, Outlook::Winnable { line, score, bound, fault: None });
        }
    }

    /// Before a decision is blamed, the advice is tidied, and tried after that decision too.
    fn check(&mut self, moment: usize) {
        let tidied = self.outlooks[&moment].clone().tidied(self.content, &self.state(moment), self.budget);
        self.learn(moment, tidied);
        if let Some(line) = self.carried(moment, moment + 1)
            && let Some(score) = self.score_of(&self.state(moment + 1), &line)
        {
            self.improve(moment + 1, line, score);
            self.learn(moment + 1, self.outlooks[&(moment + 1)].clone());
        }
    }

    /// What is lost between each moment that was asked about and the next, the most first.
    fn drops(&self) -> Vec<(Cost, usize, usize)> {
        let worth = |outlook: &Outlook| outlook.score().map(|score| score.min(self.most));
        let mut drops = Vec::new();
        for ((&before, then), (&next, now)) in self.outlooks.iter().zip(self.outlooks.iter().skip(1)) {
            match (worth(then), worth(now)) {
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
        let commands = self.between(moment, moment + 1);
        let played = Decision::first(self.content, &state, commands)?;
        let advised = Decision::several(self.content, &state, line, MOST_ADVICE);
        let [deed, instead] = played.contrast(advised.first()?, self.content, &state)?;
        let advice = [instead].into_iter().chain(advised.into_iter().skip(1).map(|it| it.words)).collect();
        let next = &self.outlooks[&(moment + 1)];
        let is_proven =
            self.fault.is_none() && next.rules_out(next.score().map_or(0, |score| score.saturating_add(1)));
        let approach = decisions(self.content, &state, commands).first()?.start;
        let then = after(self.content, &state, &commands[..approach]);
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
