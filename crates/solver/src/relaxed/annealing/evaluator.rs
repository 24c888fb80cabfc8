//! Evaluates changes to a window of a route's goals. It keeps the position before each goal, so that a change is played
//! only from where it begins, and only until it has rejoined the old route.

use super::decoder::Decoder;
use super::neighbourhood::Change;
use super::objective::{Evaluation, Horizon, Penalties, hp_weight};
use super::route::Route;
use crate::relaxed::model::{DEBT_KINDS, Good, Health, Model, Position, Role, weight};
use engine::content::defs::score::Measure;
use std::ops::Range;

pub struct WindowEvaluator {
    pub horizon: Horizon,
    /// The goals before the window and after it, which stay as they are.
    head: Vec<usize>,
    tail: Vec<usize>,
    /// It has only the goals of the window.
    pub route: Route,
    pub evaluation: Evaluation,
    /// Before each goal of the window and the tail, after the last, and at the horizon.
    pub checkpoints: Vec<Position>,
    /// The same as `route`, until it is changed to be tried.
    pub candidate: Route,
    /// Those of the candidate, from the first that differs.
    new_checkpoints: Vec<Position>,
    at: Position,
}

/// By how much a candidate may be worse.
#[derive(Clone, Copy)]
pub struct Threshold {
    pub penalties: Penalties,
    pub allowance: f64,
    /// What a change may plausibly gain further on, to make up for a penalty.
    pub hope: f64,
}

impl WindowEvaluator {
    /// Goals that do nothing are dropped.
    pub fn new(
        decoder: &mut Decoder,
        start: &Position,
        mut route: Route,
        window: Range<usize>,
        horizon: Horizon,
    ) -> Self {
        let mut head = Vec::new();
        let mut tail = Vec::new();
        let mut at = start.clone();
        for (index, goal) in std::mem::take(&mut route.goals).into_iter().enumerate() {
            if at.done.contains(goal) {
                continue;
            }
            let before = at.done.count_ones(..);
            if !decoder.fetch(&mut at, &route, goal) && at.done.count_ones(..) == before {
                continue;
            }
            if index < window.start {
                head.push(goal);
            } else if index < window.end {
                route.goals.push(goal);
            } else {
                tail.push(goal);
            }
        }
        let candidate = route.clone();
        let evaluation = Evaluation::default();
        let mut evaluator = Self {
            horizon,
            head,
            tail,
            route,
            evaluation,
            checkpoints: Vec::new(),
            candidate,
            new_checkpoints: Vec::new(),
            at,
        };
        evaluator.replay(decoder, start);
        evaluator
    }

    /// Works out every position afresh.
    pub fn replay(&mut self, decoder: &mut Decoder, start: &Position) {
        let mut at = start.clone();
        for &goal in &self.head {
            decoder.fetch(&mut at, &self.route, goal);
        }
        self.checkpoints = vec![at.clone()];
        for &goal in self.route.goals.iter().chain(&self.tail) {
            decoder.fetch(&mut at, &self.route, goal);
            self.checkpoints.push(at.clone());
        }
        self.horizon.forget_bodies();
        self.evaluation = self.horizon.evaluate(decoder, &mut at, &self.route);
        self.checkpoints.push(at);
    }

    /// The whole route that a route of the window stands for.
    pub fn whole(&self, window: &Route) -> Route {
        Route { goals: [&self.head[..], &window.goals, &self.tail].concat(), ..window.clone() }
    }

    pub fn has_tail(&self) -> bool {
        !self.tail.is_empty()
    }

    /// Of the window's fights and prices.
    pub fn median_loss(&mut self, decoder: &mut Decoder) -> Option<Health> {
        decoder.losses = Some(Vec::new());
        self.at.copy(&self.checkpoints[0]);
        for &goal in &self.route.goals {
            decoder.fetch(&mut self.at, &self.route, goal);
        }
        if self.tail.is_empty() {
            self.horizon.evaluate(decoder, &mut self.at, &self.route);
        }
        let mut losses = decoder.losses.take()?;
        losses.sort_unstable();
        losses.get(losses.len() / 2).copied()
    }

    /// Makes the candidate the route if it is within the threshold, and otherwise undoes its change.
    pub fn try_candidate(&mut self, decoder: &mut Decoder, change: &Change, threshold: Threshold) -> bool {
        if let Some(differing) = self.differing(decoder, change)
            && let Some((played, evaluation)) = self.play_candidate(decoder, differing.clone(), threshold)
        {
            let first = differing.start + 1;
            let dropped = self.route.goals.len().saturating_sub(self.candidate.goals.len());
            self.checkpoints.drain(first..first + dropped);
            for _ in self.route.goals.len()..self.candidate.goals.len() {
                self.checkpoints.insert(first, Position::default());
            }
            self.checkpoints[first..first + played].swap_with_slice(&mut self.new_checkpoints[..played]);
            self.evaluation = evaluation;
            change.copy(&self.candidate, &mut self.route);
            return true;
        }
        change.copy(&self.route, &mut self.candidate);
        false
    }

    /// The goals of the candidate that may be played differently. `None` if nothing has changed.
    fn differing(&self, decoder: &Decoder, change: &Change) -> Option<Range<usize>> {
        let graph = decoder.game.model.graph;
        let old = &self.route.goals;
        let new = &self.candidate.goals;
        let mut first = usize::MAX;
        let mut end = 0;
        if old != new {
            first = old.iter().zip(new).take_while(|(old, new)| old == new).count();
            let backwards = old[first..].iter().rev().zip(new[first..].iter().rev());
            end = new.len() - backwards.take_while(|(old, new)| old == new).count();
        }
        // The number of goals that it takes until something holds.
        let goals_until = |holds: &dyn Fn(&Position) -> bool| {
            self.checkpoints.iter().position(holds).unwrap_or(self.checkpoints.len() - 1)
        };
        let mut touch = |goals: usize, is_once: bool| {
            first = first.min(if is_once { goals.saturating_sub(1) } else { 0 });
            end = end.max(if is_once { goals + new.len().saturating_sub(old.len()) } else { usize::MAX });
        };
        for &node in &change.tactics {
            if self.route.tactics.get(&node) != self.candidate.tactics.get(&node) {
                touch(goals_until(&|at| at.done.contains(node)), !graph.nodes[node].is_endless);
            }
        }
        for &node in &change.parents {
            let is_free = graph.nodes[node].role == Role::Free;
            let is_met = |at: &Position| at.near.contains(node) || is_free && at.reach.contains(node);
            touch(goals_until(&is_met), !graph.has_hazards);
        }
        (first < usize::MAX).then_some(first..end)
    }

    /// If it is within the threshold, returns the number of its new checkpoints, and how it ends.
    fn play_candidate(
        &mut self,
        decoder: &mut Decoder,
        differing: Range<usize>,
        threshold: Threshold,
    ) -> Option<(usize, Evaluation)> {
        let Threshold { penalties, allowance, hope } = threshold;
        let Self { route, candidate, checkpoints, new_checkpoints, at, evaluation, .. } = self;
        let model = decoder.game.model;
        let end = checkpoints.last()?;
        let highest_penalty = penalties.of(&evaluation.debt) + allowance + hope;
        let mut may_extrapolate = evaluation.is_complete && !model.analysis.is_capped;
        new_checkpoints.resize_with(
            new_checkpoints.len().max(candidate.goals.len() + self.tail.len() + 1),
            Position::default,
        );
        at.copy(&checkpoints[differing.start]);
        let mut played = 0;
        for (index, &goal) in candidate.goals.iter().chain(&self.tail).enumerate().skip(differing.start) {
            let debt = at.debt;
            decoder.fetch(at, candidate, goal);
            if at.debt != debt && evaluation.is_complete && penalties.of(&at.debt?) > highest_penalty {
                return None;
            }
            decoder.game.ticks += 2;
            new_checkpoints[played].copy(at);
            played += 1;
            if index + 1 < differing.end {
                continue;
            }
            let old = &checkpoints[index + 1 + route.goals.len() - candidate.goals.len()];
            if at.is_same_as(old) {
                // A goal that makes no difference is not worth adding.
                return (candidate.goals.len() <= route.goals.len()).then_some((played, *evaluation));
            }
            if may_extrapolate
                && let Some(loss) = least_loss(model, at, old, end, &penalties, self.horizon.is_final())
            {
                if loss > allowance {
                    return None;
                }
                may_extrapolate = false;
            }
        }
        let new = self.horizon.evaluate(decoder, at, candidate);
        new_checkpoints[played].copy(at);
        (penalties.value(evaluation) - penalties.value(&new) <= allowance).then_some((played + 1, new))
    }
}

/// By how much a candidate is likely to end worse at least, if it is at `new` where the route was at `old` and went
/// on to `end`. That can be told where the rest will cost both the same, so that what they differ by carries over.
fn least_loss(
    model: Model,
    new: &Position,
    old: &Position,
    end: &Position,
    penalties: &Penalties,
    is_final: bool,
) -> Option<f64> {
    if (new.body, new.xp) != (old.body, old.xp)
        || new.done.difference(&old.done).any(|node| end.done.contains(node))
    {
        return None;
    }
    let debts = [new.debt?, old.debt?, end.debt?];
    // From what is held and what is owed at the three: the change in the balance, and the least change in the last
    // debt.
    let changes = |[new, old, end]: [f64; 3], [new_debt, old_debt, end_debt]: [f64; 3]| {
        let gain = (new - new_debt) - (old - old_debt);
        let spare = if end_debt > old_debt { 0.0 } else { end };
        (gain, (new_debt - end_debt).max(-gain - spare))
    };
    let (gain, more_debt) =
        changes([new, old, end].map(|at| f64::from(at.health)), debts.map(|debt| debt.health as f64));
    let hp_weight = if is_final { weight(Measure::Hp, model.data) as f64 } else { hp_weight(model) };
    let mut loss = more_debt * penalties.health - (gain + more_debt) * hp_weight;
    for &(good, count) in new.bag.all() {
        let only_pays = is_final && model.scores_hp_alone() && !model.analysis.has_tactics;
        if !only_pays && count > old.bag.count(good) {
            return None;
        }
    }
    for (kind, (&item, &lowest)) in model.analysis.census.prices.iter().take(DEBT_KINDS).enumerate() {
        let held = [new, old, end].map(|at| f64::from(at.bag.count(Good::plain(item))) / f64::from(lowest));
        loss += changes(held, debts.map(|debt| debt.goods[kind].into())).1 * penalties.goods[kind];
    }
    Some(loss)
}
