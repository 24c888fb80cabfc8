//! Improves a whole route by small changes, taking some for the worse while it is hot.
//!
//! A route may borrow HP and keys, at a price that rises while it does. So it can pass through orders that would
//! not work on the way to one that does.

use super::game::Game;
use super::position::{Debt, Deed, Position};
use super::route::{Changes, Route, Touched};
use super::runner::Runner;
use super::trial::{ONE_HP, whole_hp};
use crate::base::rng::Rng;
use crate::content::defs::score::Measure;

/// A position is kept before every so many goals, so that a change is played only from the last one before it.
const MARK: usize = 6;
/// The heat and the prices of debt are set anew after so many changes.
const SPELL: usize = 128;

fn knob(name: &str, usual: f64) -> f64 {
    std::env::var(name).ok().and_then(|it| it.parse().ok()).unwrap_or(usual)
}

/// How a route ends.
#[derive(Clone, Copy, Debug, Default)]
struct Ending {
    has_won: bool,
    /// In parts of a point.
    score: f64,
    debt: Debt,
}

impl Ending {
    fn is_sound(self) -> bool {
        self.has_won && self.debt == Debt::default()
    }
}

pub struct Plan {
    pub deeds: Vec<Deed>,
    pub score: u64,
    /// The HP that it has to borrow.
    pub short_by: u32,
}

pub struct Annealer<'a> {
    pub runner: Runner<'a>,
    pub start: Position,
    changes: Changes<'a>,
    rng: Rng,
    route: Route,
    ending: Ending,
    marks: Vec<Position>,
    spare: (Route, Vec<Position>, Position),
    /// The nearest to a win, or else the highest win, with the HP that it lacks.
    best: Option<(Route, i64, f64)>,
    is_told: bool,
    heat: f64,
    /// What a borrowed part of an HP costs, and a borrowed price.
    interest: (f64, f64),
    /// Spells left in this cooling, and in all of it.
    spells: (usize, usize),
    coolings: usize,
    share: f64,
    knobs: [f64; 8],
}

impl<'a> Annealer<'a> {
    pub fn new(game: Game<'a>, start: Position, rng: Rng) -> Self {
        let (changes, route) = Changes::of(game.chart);
        let (runner, start) = (Runner::new(game, &route), Position { debt: Some(Debt::default()), ..start });
        let spare = (route.clone(), Vec::new(), start.clone());
        let knobs = [
            knob("HOT", 0.2),
            knob("COLD", 0.01),
            knob("LEN", 1.0),
            knob("GROW", 1.5),
            knob("RATE", 1.01),
            knob("MINI", 1.2),
            knob("MAXLEN", 1e9),
            knob("WARM", 0.05),
        ];
        let (ending, marks, best, is_told) = (Ending::default(), Vec::new(), None, true);
        let (heat, interest) = (f64::from(10 * ONE_HP), (2.0, f64::from(100 * ONE_HP)));
        let mut annealer = Self {
            runner,
            start,
            changes,
            rng,
            route,
            ending,
            marks,
            spare,
            best,
            is_told,
            heat,
            interest,
            spells: (0, 0),
            coolings: 0,
            share: 0.0,
            knobs,
        };
        annealer.take_up(annealer.route.clone());
        annealer
    }

    pub fn route(&self) -> &Route {
        &self.route
    }

    /// Goes on from another route.
    pub fn take_up(&mut self, route: Route) {
        (self.spare.0, self.route, self.marks) = (route.clone(), route, vec![self.start.clone()]);
        let ending = self.play_from(0);
        self.accept(0, ending);
    }

    /// Plays the spare route from a mark of the present one.
    fn play_from(&mut self, mark: usize) -> Ending {
        let (route, marks, at) = &mut self.spare;
        at.copy(&self.marks[mark]);
        marks.resize_with(marks.len().max(route.goals.len() / MARK + 1), Position::default);
        for nth in mark * MARK..=route.goals.len() {
            if nth % MARK == 0 {
                marks[nth / MARK].copy(at);
                self.runner.game.ticks += 2;
            }
            route.goals.get(nth).into_iter().for_each(|&goal| _ = self.runner.fetch(at, route, goal, 0));
        }
        self.runner.finish(at, route);
        let game = &self.runner.game;
        // A fraction of an HP counts, and HP that the score does not weigh break ties.
        let odd_parts = f64::from(at.health) - f64::from(whole_hp(at.health)) * f64::from(ONE_HP);
        let of_hp = if game.weight(Measure::Hp) > 0 { odd_parts } else { f64::from(at.health) / 1e4 };
        let score = if at.has_won {
            game.score(at) as f64 * f64::from(ONE_HP) + of_hp
        } else {
            at.done.count_ones(..) as f64 * self.heat
        };
        Ending { has_won: at.has_won, score, debt: at.debt.unwrap_or_default() }
    }

    fn value(&self, Ending { has_won, score, debt }: Ending) -> f64 {
        let weight = self.runner.game.weight(Measure::Hp).max(1) as f64;
        if has_won {
            score - debt.health as f64 * weight * self.interest.0 - debt.prices * self.interest.1
        } else {
            score - 1e13
        }
    }

    /// Makes the spare route, as last played from `mark`, the present one.
    fn accept(&mut self, mark: usize, ending: Ending) {
        let (spare, marks, _) = &mut self.spare;
        let count = spare.goals.len() / MARK + 1;
        self.marks.resize_with(count, Position::default);
        self.marks[mark..].swap_with_slice(&mut marks[mark..count]);
        self.route.goals.clone_from(&spare.goals);
        self.ending = ending;
        let is_better =
            |(_, debt, score): &(Route, i64, f64)| (-ending.debt.health, ending.score) > (-debt, *score);
        if ending.has_won && ending.debt.prices == 0.0 && self.best.as_ref().is_none_or(is_better) {
            (self.best, self.is_told) = (Some((spare.clone(), ending.debt.health, ending.score)), false);
        }
    }

    /// True if it took a change for the worse, and `None` if the change was not one.
    fn try_change(&mut self) -> Option<bool> {
        let touched = self.changes.change(&mut self.spare.0, &mut self.rng);
        let (old, new) = (&self.route, &self.spare.0);
        let mark = match &touched {
            Touched::Goals if old.goals == new.goals => return None,
            Touched::Goals => {
                old.goals.iter().zip(&new.goals).take_while(|(old, new)| old == new).count() / MARK
            }
            Touched::Ways => 0,
            Touched::Manners(was) => {
                let nodes = &self.runner.game.chart.nodes;
                let is_before = |at: &&Position| {
                    was.iter().all(|&(node, _)| !at.done.contains(node) && !nodes[node].is_endless)
                };
                self.marks[1..].iter().take_while(is_before).count()
            }
        };
        let ending = self.play_from(mark);
        let loss = self.value(self.ending) - self.value(ending);
        let is_taken = loss <= 0.0 || loss < self.heat * self.patience();
        let (from, to) =
            if is_taken { (&self.spare.0, &mut self.route) } else { (&self.route, &mut self.spare.0) };
        match touched {
            Touched::Goals => to.goals.clone_from(&from.goals),
            Touched::Ways => to.ways.clone_from(&from.ways),
            Touched::Manners(was) => {
                was.iter().for_each(|&(node, _)| to.manners[node].clone_from(&from.manners[node]))
            }
        }
        if is_taken {
            self.accept(mark, ending);
        }
        (loss > 0.0).then_some(is_taken)
    }

    /// Halves in likelihood with each 1 that it is larger. A logarithm would differ from machine to machine.
    fn patience(&mut self) -> f64 {
        let bits = self.rng.below(1 << 30) as u32;
        f64::from((bits | 1 << 20).trailing_zeros()) + f64::from(bits >> 21) / 512.0
    }

    /// Notes the weapons and potions of the present route, for changes to draw from.
    fn look_around(&mut self) {
        let (game, Changes { weapons, preparations, .. }, mut open) =
            (&self.runner.game, &mut self.changes, Vec::new());
        for at in self.marks.iter().chain([&self.spare.2]) {
            for weapon in game.weapons(at) {
                weapons.extend(weapons.iter().all(|known| !known.is_like(weapon)).then_some(weapon));
            }
            game.preparations(at, &mut open);
            game.purchases(at, &mut open);
        }
        open.into_iter()
            .for_each(|deed| preparations.extend((!preparations.contains(&deed)).then_some(deed)));
    }

    /// One spell of changes.
    pub fn work(&mut self) {
        let [hot, cold, len, grow, rate, mini, maxlen, warm] = self.knobs;
        if self.spells.0 == 0 {
            if std::env::var("TRACE").is_ok() {
                eprintln!(
                    "cooled {} spells {:?} heat {:.0} interest {:.2?} best {:?}",
                    self.spells.1,
                    self.ending,
                    self.heat,
                    self.interest,
                    self.best.as_ref().map(|it| (it.1, it.2))
                );
            }
            let length =
                if self.coolings == 0 { len * 16.0 } else { (self.spells.1 as f64 * grow).min(maxlen) }
                    as usize;
            (self.spells, self.coolings) = ((length, length), self.coolings + 1);
            self.share = hot;
            if self.coolings % 2 == 0 && warm > 0.0 {
                self.share = warm;
                self.best.clone().into_iter().for_each(|(route, ..)| self.take_up(route));
            }
        }
        if self.spells.0 % 8 == 0 {
            self.look_around();
        }
        let (mut worse, mut taken) = (0.0, 0.0);
        for _ in 0..SPELL {
            if !self.runner.game.may_go_on() {
                return;
            }
            self.try_change()
                .into_iter()
                .for_each(|is_taken| (worse, taken) = (worse + 1.0, taken + f64::from(is_taken)));
        }
        let left = self.spells.0 as f64 / self.spells.1 as f64;
        let wanted = cold + (self.share - cold) * left * left;
        let step = 1.0 + (8.0 / self.spells.1 as f64).max(0.01);
        self.heat =
            (if taken > wanted * worse { self.heat / step } else { self.heat * step }).clamp(1.0, 1e12);
        let rate = rate.max(step);
        let adjust = |price: f64, owes: bool, least: f64| {
            (if owes { price * rate } else { price / rate }).clamp(least, least * 50.0)
        };
        let Debt { health, prices } = self.ending.debt;
        self.interest = (
            adjust(self.interest.0, health > 0, mini),
            adjust(self.interest.1, prices > 0.0, self.heat.max(f64::from(10 * ONE_HP))),
        );
        if self.spells.0 % (self.spells.1 / 10).max(1) == 0
            && self.spells.1 > 2000
            && std::env::var("TRACE2").is_ok()
        {
            eprintln!(
                "  {:?} heat {:.0} interest {:.2?} goals {}",
                self.ending,
                self.heat,
                self.interest,
                self.route.goals.len()
            );
        }
        self.spells.0 -= 1;
    }

    /// The best route so far, if it has not been handed out yet.
    pub fn news(&mut self) -> Option<Plan> {
        let (route, debt, _) = self.best.as_ref().filter(|_| !std::mem::replace(&mut self.is_told, true))?;
        let mut at = self.start.clone();
        self.runner.log = Some(Vec::new());
        route.goals.iter().for_each(|&goal| _ = self.runner.fetch(&mut at, route, goal, 0));
        self.runner.finish(&mut at, route);
        let short_by = whole_hp((*debt).min(i32::MAX.into()) as i32);
        Some(Plan { deeds: self.runner.log.take()?, score: self.runner.game.score(&at), short_by })
    }

    pub fn has_a_win(&self) -> bool {
        self.best.as_ref().is_some_and(|&(_, debt, _)| debt == 0)
    }
}
