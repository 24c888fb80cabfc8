//! A route that is changed again and again. It keeps positions along the way, so that a change is played only
//! from the last one before it, and only until it has rejoined the old route.

use super::health::{ONE_HP, whole_hp};
use super::position::{Debt, Position};
use super::route::{Route, Touched};
use super::runner::Runner;
use engine::content::defs::score::Measure;

/// The goals between two kept positions.
const MARK: usize = 4;

/// How a route ends.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ending {
    pub has_won: bool,
    /// In parts of a point, or else in things done.
    pub score: f64,
    pub debt: Debt,
    /// Whether any HP are left that could have paid a debt, had they come sooner.
    pub has_spare_hp: bool,
}

/// What a part of an HP is worth at the end, what it costs to borrow one, and what it costs to borrow a price.
#[derive(Clone, Copy, Debug)]
pub struct Rates {
    pub health: f64,
    pub interest: f64,
    pub price: f64,
}

impl Rates {
    pub fn value(self, Ending { has_won, score, debt, .. }: Ending) -> f64 {
        if has_won {
            score - debt.health as f64 * self.health * self.interest - debt.prices * self.price
        } else {
            score * self.price - 1e15
        }
    }
}

pub struct Draft {
    pub route: Route,
    pub ending: Ending,
    pub marks: Vec<Position>,
    /// The same as `route` until it is changed for a trial.
    pub trial: Route,
    trial_marks: Vec<Position>,
    pub at: Position,
}

impl Draft {
    pub fn new(runner: &mut Runner, start: Position, route: Route) -> Self {
        let (trial, marks, ending) = (route.clone(), vec![start.clone()], Ending::default());
        let mut draft =
            Self { route: route.clone(), ending, marks, trial, trial_marks: Vec::new(), at: start };
        draft.replace(runner, route);
        draft
    }

    pub fn replace(&mut self, runner: &mut Runner, route: Route) {
        (self.trial, self.route) = (route.clone(), route);
        if let Some((end, ending)) = self.play(runner, 0, usize::MAX, |_, _| false) {
            self.adopt(0, end, ending);
        }
    }

    /// Keeps the change to the trial route if that loses less than `allowance`, and otherwise undoes it.
    pub fn judge(&mut self, runner: &mut Runner, touched: Touched, rates: Rates, allowance: f64) -> bool {
        let (old, new, game) = (&self.route.goals, &self.trial.goals, &runner.game);
        let is_same = |(old, new): &(&usize, &usize)| old == new;
        // The first mark that may differ, and the first goal from which on both routes are the same.
        let (first, same_from) = match &touched {
            Touched::Goals if old == new => return false,
            Touched::Goals => {
                let ending = if old.len() == new.len() {
                    old.iter().zip(new).rev().take_while(is_same).count()
                } else {
                    0
                };
                (
                    old.iter().zip(new).take_while(is_same).count() / MARK,
                    new.len() - ending + usize::from(ending == 0),
                )
            }
            Touched::Ways => (0, usize::MAX),
            Touched::Manners(was) => {
                let marks_before =
                    |node: usize| self.marks[1..].iter().take_while(|at| !at.done.contains(node)).count();
                let [one, other] = was
                    .each_ref()
                    .map(|&(node, _)| (!game.chart.nodes[node].is_endless).then(|| marks_before(node)));
                one.zip(other)
                    .map_or((0, usize::MAX), |(one, other)| (one.min(other), (one.max(other) + 1) * MARK))
            }
        };
        // With no cap on them, HP that are lost by then stay lost, and those gained save at most their interest.
        let is_linear = !game.survey.is_capped && game.weight(Measure::Hp) > 0;
        let is_hopeless = |old: &Position, new: &Position| {
            let (lost, owed) = (
                f64::from(old.health - new.health),
                new.debt.zip(old.debt).map_or(0, |(new, old)| new.health - old.health),
            );
            is_linear
                && (lost.min(lost * rates.interest) + owed as f64 * rates.interest) * rates.health > allowance
        };
        let played = self.play(runner, first, same_from, is_hopeless);
        let kept = played.filter(|&(_, ending)| rates.value(self.ending) - rates.value(ending) <= allowance);
        let (from, to) =
            if kept.is_some() { (&self.trial, &mut self.route) } else { (&self.route, &mut self.trial) };
        match touched {
            Touched::Goals => to.goals.clone_from(&from.goals),
            Touched::Ways => to.ways.clone_from(&from.ways),
            Touched::Manners(was) => {
                for &(node, _) in was.iter() {
                    to.manners[node].clone_from(&from.manners[node]);
                }
            }
        }
        kept.map(|(end, ending)| self.adopt(first, end, ending)).is_some()
    }

    fn adopt(&mut self, first: usize, end: usize, ending: Ending) {
        self.marks.resize_with(self.route.goals.len() / MARK + 1, Position::default);
        self.marks[first + 1..end].swap_with_slice(&mut self.trial_marks[first + 1..end]);
        self.ending = ending;
    }

    /// Plays the trial route from a mark. Returns how it ends, and the mark from which the old ones still hold.
    fn play(
        &mut self,
        runner: &mut Runner,
        first: usize,
        same_from: usize,
        is_hopeless: impl Fn(&Position, &Position) -> bool,
    ) -> Option<(usize, Ending)> {
        let Self { trial, trial_marks, marks, at, .. } = self;
        let count = trial.goals.len() / MARK + 1;
        trial_marks.resize_with(trial_marks.len().max(count), Position::default);
        at.copy(&marks[first]);
        for mark in first + 1..=count {
            let goals = trial.goals.iter().take(mark * MARK).skip((mark - 1) * MARK);
            for &goal in goals {
                runner.fetch(at, trial, goal, 0);
            }
            runner.game.ticks += 3;
            if mark == count {
                break;
            } else if mark * MARK >= same_from && at.differs_only_in_health(&marks[mark]) {
                if (at.health, at.debt) == (marks[mark].health, marks[mark].debt) {
                    return Some((mark, self.ending));
                } else if is_hopeless(&marks[mark], at) {
                    return None;
                }
            }
            trial_marks[mark].copy(at);
        }
        runner.finish(at, trial);
        // A fraction of an HP counts, and HP that the score does not weigh break ties.
        let odd_parts = f64::from(at.health) - f64::from(whole_hp(at.health)) * f64::from(ONE_HP);
        let of_health =
            if runner.game.weight(Measure::Hp) > 0 { odd_parts } else { f64::from(at.health) / 1e4 };
        let score = if at.has_won {
            runner.game.score(at) as f64 * f64::from(ONE_HP) + of_health
        } else {
            at.done.count_ones(..) as f64
        };
        Some((
            count,
            Ending {
                has_won: at.has_won,
                score,
                debt: at.debt.unwrap_or_default(),
                has_spare_hp: at.health > ONE_HP,
            },
        ))
    }
}
