//! Improves a whole route by small changes, taking some for the worse while it is hot.
//!
//! A route may borrow HP and keys, at a price that rises while it does. So it can pass through orders that would
//! not work on the way to one that does.

use super::draft::{Draft, Ending, Rates};
use super::game::Game;
use super::health::{ONE_HP, whole_hp};
use super::position::{Debt, Deed, Position};
use super::route::{Changes, Route};
use super::runner::Runner;
use engine::base::rng::Rng;
use engine::content::defs::score::Measure;

/// The heat and the rates are set anew after so many changes.
const SPELL: usize = 128;

/// The spells of the first cooling and of the longest. Each is half as long again as the last.
const COOLING: (usize, usize) = (16, 2500);
/// As shares of what a fight usually takes: the heat at the start of a cooling, of a mild one, and at the end.
const HOT: f64 = 0.8;
const MILD: f64 = 0.2;
const COLD: f64 = 0.01;
/// The least and the most that a borrowed HP costs in HP, and a borrowed price in usual fights.
const INTEREST: (f64, f64) = (1.2, 20.0);
const PRICE: (f64, f64) = (2.0, 40.0);

pub struct Plan {
    pub deeds: Vec<Deed>,
    /// `None` if it has to borrow.
    pub score: Option<u64>,
    /// The HP that it has to borrow, if it lacks nothing else.
    pub short_by: Option<u32>,
}

pub struct Annealing {
    pub draft: Draft,
    changes: Changes,
    rng: Rng,
    /// The nearest to a win, or else the highest win.
    best: Option<(Route, Ending)>,
    is_told: bool,
    rates: Rates,
    /// What a fight or a trap takes on average. The heat is a share of it.
    usual_loss: f64,
    /// Spells left in this cooling, and in all of it.
    spells: (usize, usize),
    coolings: usize,
    /// The heat that this cooling began with.
    hottest: f64,
}

impl Annealing {
    pub fn new(game: Game, start: Position, rng: Rng) -> Self {
        let ((changes, route), health) = (Changes::of(game.chart), game.weight(Measure::Hp).max(1) as f64);
        let draft = Draft::new(
            &mut Runner::new(game, &route),
            Position { debt: Some(Debt::default()), ..start },
            route,
        );
        let (rates, usual_loss) = (Rates { health, interest: 2.0, price: 0.0 }, f64::from(ONE_HP));
        let mut annealer = Self {
            draft,
            changes,
            rng,
            best: None,
            is_told: true,
            rates,
            usual_loss,
            spells: (0, 0),
            coolings: 0,
            hottest: 0.0,
        };
        annealer.note();
        annealer
    }

    /// Goes on from a route that is thought to be good.
    pub fn take_up(&mut self, runner: &mut Runner, route: Route) {
        self.draft.replace(runner, route);
        self.note();
        self.coolings |= 1;
    }

    fn note(&mut self) {
        let (Draft { route, ending, .. }, rank) =
            (&self.draft, |it: &Ending| (-it.debt.prices, -it.debt.health, it.score));
        if ending.has_won && self.best.as_ref().is_none_or(|(_, best)| rank(ending) > rank(best)) {
            (self.best, self.is_told) = (Some((route.clone(), *ending)), false);
        }
    }

    /// Halves in likelihood with each 1 that it is larger. A logarithm would differ from machine to machine.
    fn patience(&mut self) -> f64 {
        let bits = self.rng.below(1 << 30) as u32;
        f64::from((bits | 1 << 20).trailing_zeros()) + f64::from(bits >> 21) / 512.0
    }

    /// Notes the weapons and potions of the present route, for changes to draw from.
    fn look_around(&mut self, runner: &mut Runner) {
        let (game, Changes { weapons, preparations, .. }, mut open) =
            (&runner.game, &mut self.changes, Vec::new());
        for at in self.draft.marks.iter().chain([&self.draft.at]) {
            for weapon in game.weapons(at) {
                weapons.extend(weapons.iter().all(|known| !known.is_like(weapon)).then_some(weapon));
            }
            game.preparations(at, &mut open);
            game.purchases(at, &mut open);
        }
        for deed in open {
            if !preparations.contains(&deed) {
                preparations.push(deed);
            }
        }
    }

    /// Every second cooling is a mild one of the best route. Each is longer than the last.
    fn begin_cooling(&mut self, runner: &mut Runner) {
        let (length, is_mild) = ((self.spells.1 * 3 / 2).clamp(COOLING.0, COOLING.1), self.coolings % 2 == 1);
        (self.spells, self.hottest) = ((length, length), if is_mild { MILD } else { HOT });
        if let Some((route, _)) = self.best.as_ref().filter(|_| is_mild) {
            self.draft.replace(runner, route.clone());
        }
        self.coolings += 1;
    }

    /// One spell of changes.
    pub fn work(&mut self, runner: &mut Runner) {
        if self.spells.0 == 0 {
            self.begin_cooling(runner);
        }
        if self.spells.0.is_multiple_of(8) || self.spells.0 == self.spells.1 {
            self.look_around(runner);
        }
        self.measure_losses(runner);
        let (scale, left) =
            (self.usual_loss * self.rates.health, self.spells.0 as f64 / self.spells.1 as f64);
        let (heat, Debt { health, prices }) =
            (scale * (COLD + (self.hottest - COLD) * left * left), self.draft.ending.debt);
        let pace = 1.0 + (8.0 / self.spells.1 as f64).max(0.01);
        let adjusted = |rate: f64, owes: bool| if owes { rate * pace } else { rate / pace };
        self.rates.interest = adjusted(self.rates.interest, health > 0 && self.draft.ending.has_spare_hp)
            .clamp(INTEREST.0, INTEREST.1);
        self.rates.price = adjusted(self.rates.price, prices > 0.0).clamp(PRICE.0 * scale, PRICE.1 * scale);
        for _ in 0..SPELL {
            if !runner.game.may_go_on() {
                return;
            }
            let (touched, allowance) = (
                self.changes.change(runner.game.chart, &mut self.draft.trial, &mut self.rng),
                heat * self.patience(),
            );
            runner.game.ticks += 8;
            if self.draft.judge(runner, touched, self.rates, allowance) {
                self.note();
            }
        }
        self.spells.0 -= 1;
        self.measure_losses(runner);
    }

    fn measure_losses(&mut self, runner: &mut Runner) {
        if let (total, count @ 1..) = std::mem::take(&mut runner.game.losses) {
            self.usual_loss = total as f64 / count as f64;
        }
    }

    /// The best route so far, if it has not been handed out yet.
    pub fn news(&mut self, runner: &mut Runner) -> Option<Plan> {
        let (route, ending) = self.best.as_ref().filter(|_| !std::mem::replace(&mut self.is_told, true))?;
        let mut at = self.draft.marks[0].clone();
        runner.log = Some(Vec::new());
        for &goal in &route.goals {
            runner.fetch(&mut at, route, goal, 0);
        }
        runner.finish(&mut at, route);
        let lacking = whole_hp(ending.debt.health.min(i32::MAX.into()) as i32);
        let (score, short_by) =
            (runner.game.score(&at), (ending.debt.prices == 0.0 && lacking > 0).then_some(lacking));
        Some(Plan {
            deeds: runner.log.take()?,
            score: (ending.debt == Debt::default()).then_some(score),
            short_by,
        })
    }

    /// The score of its best win.
    pub fn score(&self) -> Option<u64> {
        let win = self.best.as_ref().filter(|(_, ending)| ending.debt == Debt::default());
        win.map(|(_, ending)| (ending.score / f64::from(ONE_HP)).ceil() as u64)
    }

    pub fn is_between_coolings(&self) -> bool {
        self.spells.0 == 0
    }
}
