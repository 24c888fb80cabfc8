//! By how much harm to the hero can grow while a win is still found, everywhere and on each level alone.
//!
//! It is a galloping search: the stride doubles until an attempt fails, and from then on each failure halves it.
//! A wide beam comes further than many narrow ones, so an attempt may take as long as all before it, and begins wide.

use crate::budget::Budget;
use crate::contradiction::Contradiction;
use crate::findings::{Aim, Findings, Line};
use crate::play::Search;
use crate::portfolio::{Portfolio, Task};
use crate::telling::retracer::transposed;
use engine::game::command::Command;
use engine::game::strain::Strain;
use std::sync::Arc;

const MOST: u32 = 1000;
const FIRST_STRIDE: u32 = 32;
/// The least and the most steps of a first attempt.
const FIRST_EFFORT: (u64, u64) = (40_000, 800_000);
/// The overall slack gets so many times the steps of all levels together.
const OVERALL_SHARE: u64 = 6;
/// After a failure an attempt gets so many times the steps.
const GROWTH: u64 = 2;
/// After a win the stride is at least this percentage of the harm.
const LEAST_STRIDE: u32 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Margin {
    /// A win was played with so much more harm.
    pub percent: u32,
    /// One percent more is proven to be too much. Otherwise `percent` is a lower bound.
    pub is_proven: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slack {
    pub overall: Margin,
    /// For each level, by its stage: with only the harm there grown.
    pub levels: Vec<(usize, Margin)>,
}

/// All levels, or one.
struct Scope {
    stage: Option<usize>,
    /// The most that was won, and by which line.
    won: u32,
    witness: Witness,
    /// The least that is proven to be too much.
    lost: u32,
    stride: u32,
    has_failed: bool,
    /// The least steps that its next attempt gets, and the steps of all so far.
    effort: u64,
    steps: u64,
}

impl Scope {
    fn is_open(&self) -> bool {
        self.won + 1 < self.lost
    }

    fn margin(&self) -> Margin {
        Margin { percent: self.won, is_proven: !self.is_open() && self.lost <= MOST }
    }

    /// One stride on, but no further than halfway to what is proven to be too much.
    fn next_percent(&self) -> u32 {
        let most = if self.lost > MOST { MOST } else { self.won.midpoint(self.lost) };
        (self.won + self.stride).min(most)
    }

    /// Raises it to the most strain under which the deeds of a win still win, by galloping and then by bisection.
    fn raise_by_replaying(&mut self, win: &Witness, task: &Task, search: &Search) {
        let mut lost = self.lost;
        let mut stride = 1;
        while self.won + 1 < lost {
            let percent = (self.won + stride).min(self.won.midpoint(lost));
            let strain = Strain { percent, stage: self.stage };
            let mut play = search.start(&task.from.strained(strain));
            let commands = transposed(&task.from.strained(win.strain), &win.commands, play.clone());
            if play.act_all(&commands) && play.has_won() && play.is_allowed_since(&task.from) {
                self.won = percent;
                self.witness = Witness { commands: commands.into(), strain };
                stride *= 4;
            } else {
                lost = percent;
            }
        }
    }
}

/// A win, and the strain that it was played under.
#[derive(Clone)]
struct Witness {
    commands: Arc<[Command]>,
    strain: Strain,
}

/// A search for a win in one scope, under more strain than it has won under.
struct Attempt<'a> {
    scope: usize,
    percent: u32,
    portfolio: Portfolio<'a>,
}

pub struct SlackSearch<'a> {
    task: Task<'a>,
    budget: Budget,
    /// The first is the overall slack. A lone level has no other.
    scopes: Vec<Scope>,
    attempt: Option<Attempt<'a>>,
    pub steps: u64,
    pub fault: Option<Contradiction>,
}

impl<'a> SlackSearch<'a> {
    /// `cost` is the steps that the first win took. `None` without a win.
    pub fn new(task: Task<'a>, wins: &[Line], cost: u64, budget: Budget) -> Option<Self> {
        let witness = |win: &Line| Witness { commands: win.commands.clone(), strain: Strain::default() };
        let first = witness(wins.first()?);
        let effort = cost.saturating_mul(3).clamp(FIRST_EFFORT.0, FIRST_EFFORT.1);
        let scope = |stage| Scope {
            stage,
            won: 0,
            witness: first.clone(),
            lost: MOST + 1,
            stride: FIRST_STRIDE,
            has_failed: false,
            effort,
            steps: 0,
        };
        let mut scopes = vec![scope(None)];
        if task.content.levels().count() > 1 {
            scopes.extend(level_stages(&task).map(|stage| scope(Some(stage))));
        }
        let mut search = Self { task, budget, scopes, attempt: None, steps: 0, fault: None };
        for win in wins {
            search.replay(&witness(win), 0);
        }
        Some(search)
    }

    pub fn is_done(&self) -> bool {
        self.budget.less(self.steps).is_spent() || !self.scopes.iter().any(Scope::is_open)
    }

    pub fn slack(&self) -> Slack {
        let overall = self.scopes[0].margin();
        let margin =
            |stage| self.scopes.iter().find(|it| it.stage == Some(stage)).map_or(overall, Scope::margin);
        Slack { overall, levels: level_stages(&self.task).map(|stage| (stage, margin(stage))).collect() }
    }

    pub fn advance(&mut self) {
        let Some(mut attempt) = self.attempt.take().or_else(|| self.next_attempt()) else { return };
        if !attempt.portfolio.is_done() {
            attempt.portfolio.advance();
        }
        if attempt.portfolio.is_done() {
            self.conclude(attempt);
        } else {
            self.attempt = Some(attempt);
        }
    }

    /// For the open scope that has had least of its share.
    fn next_attempt(&mut self) -> Option<Attempt<'a>> {
        let levels = self.scopes.len() as u64 - 1;
        let open = self.scopes.iter().enumerate().filter(|(_, scope)| scope.is_open());
        let used = |index, scope: &Scope| {
            if index == 0 { scope.steps } else { scope.steps * levels * OVERALL_SHARE }
        };
        let (index, _) = open.min_by_key(|&(index, scope)| used(index, scope))?;
        if index > 0 {
            self.replay(&self.scopes[0].witness.clone(), index);
        }
        let scope = Some(&self.scopes[index]).filter(|scope| scope.is_open())?;
        let percent = scope.next_percent();
        self.task.attempt += 1;
        let from = self.task.from.strained(Strain { percent, stage: scope.stage });
        let found = Findings::none(&from);
        let task = Task {
            from,
            aim: Aim::AnyWin,
            hint: scope.witness.commands.to_vec(),
            wasted_steps: scope.steps / 2,
            ..self.task.clone()
        };
        let mut budget = self.budget.less(self.steps);
        if index > 0 && self.scopes[0].is_open() {
            // However long it would like to run, a level leaves the overall slack its share.
            budget = budget.part(100 / OVERALL_SHARE as u32);
        }
        let portfolio = Portfolio::new(task, budget.at_most(scope.effort.max(scope.steps)), found);
        Some(Attempt { scope: index, percent, portfolio })
    }

    fn conclude(&mut self, Attempt { scope: index, percent, portfolio }: Attempt) {
        let scope = &mut self.scopes[index];
        scope.steps += portfolio.steps.max(1);
        self.steps += portfolio.steps.max(1);
        self.fault = self.fault.or(portfolio.found.fault);
        if let Some(win) = portfolio.found.wins.first() {
            scope.won = percent;
            let witness =
                Witness { commands: win.commands.clone(), strain: Strain { percent, stage: scope.stage } };
            scope.witness = witness.clone();
            let stride = if scope.has_failed { scope.stride } else { 2 * scope.stride };
            scope.stride = stride.clamp((100 + percent) * LEAST_STRIDE / 100, MOST);
            self.replay(&witness, index);
        } else if portfolio.found.proof.is_some() {
            scope.lost = percent;
        } else {
            scope.stride = (percent - scope.won).div_ceil(2);
            scope.effort = scope.effort.saturating_mul(GROWTH);
            scope.has_failed = true;
        }
    }

    /// Tries the deeds of a win in one scope under more strain.
    fn replay(&mut self, win: &Witness, index: usize) {
        let search = Search::new(self.task.content, self.budget.less(self.steps), self.task.restrictions);
        self.scopes[index].raise_by_replaying(win, &self.task, &search);
        self.scopes[index].steps += search.meter.used();
        self.steps += search.meter.used();
        // What wins with more harm everywhere wins with more on one level.
        let Some((overall, levels)) = self.scopes.split_first_mut() else { return };
        for level in levels.iter_mut().filter(|level| level.won < overall.won) {
            level.won = overall.won;
            level.witness = overall.witness.clone();
        }
    }
}

fn level_stages<'t>(task: &'t Task) -> impl Iterator<Item = usize> + 't {
    (0..task.content.stages.len()).filter(|&stage| task.content.level(stage).is_some())
}
