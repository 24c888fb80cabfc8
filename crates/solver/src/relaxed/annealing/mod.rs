//! Simulated annealing of whole routes, for dungeons that are too large to be searched exactly.
//!
//! A `route` is an order of goals, which the `decoder` turns into moves. A `cooling` draws changes from the
//! `neighbourhood`, and the `evaluator` judges them by the `objective`. The `schedule` says what is cooled next.

mod cooling;
mod decoder;
mod evaluator;
mod import;
mod neighbourhood;
mod objective;
mod route;
mod schedule;

use super::Relaxation;
use super::execution::execute;
use super::model::{ActionMemo, ONE_HP, Position, RelaxedGame, whole_hp};
use crate::findings::{Finding, Findings};
use crate::play::Search;
use crate::stuck::Stuck;
use cooling::Cooling;
use decoder::Decoder;
use engine::base::rng::Rng;
use engine::game::command::Command;
use engine::game::state::State;
use objective::{Evaluation, Horizon};
use route::Route;
use schedule::Schedule;

/// The bytes that the memo may take. Then it is begun afresh.
const MEMORY: usize = 40 << 20;
const STEPS_AT_ONCE: u64 = 2000;

pub struct Annealer {
    memo: ActionMemo,
    start: Position,
    schedule: Schedule,
    cooling: Cooling,
    /// Of the routes to the end: the nearest to a win, or else the highest win.
    best: Option<(Route, Evaluation)>,
    is_best_executed: bool,
    /// The steps that it is to anneal for before it executes another route.
    steps_to_wait: u64,
    is_trusted: bool,
    /// The best score whose line it has taken up, or the highest there is if it takes up none.
    adopted: Option<u64>,
}

impl Annealer {
    /// `hint` is a line that nearly wins. Not every annealer should adopt the wins of others, so that not all are
    /// caught in one dead end.
    pub fn new(
        relaxation: &Relaxation,
        search: &Search,
        from: &State,
        rng: Rng,
        hint: Option<&[Command]>,
        adopts_others_wins: bool,
    ) -> Option<Self> {
        let model = relaxation.for_plans(search);
        let (mut memo, start) = model.begin(from)?;
        let start = start.on_credit();
        let decoder = &mut Decoder::new(RelaxedGame::new(model, &mut memo));
        let mut schedule = Schedule::new(decoder, rng);
        let cooling = match hint {
            Some(commands) => {
                let route = import::route_of(model, search, from, commands, &schedule.topology);
                schedule.take_up(decoder, &start, route)
            }
            None => schedule.next(decoder, &start, None),
        };
        decoder.game.charge(&search.meter);
        Some(Self {
            memo,
            start,
            schedule,
            cooling,
            best: None,
            is_best_executed: true,
            steps_to_wait: 0,
            is_trusted: relaxation.is_faithful(),
            adopted: if adopts_others_wins { None } else { Some(u64::MAX) },
        })
    }

    /// Whether real play has gone as planned so far, and can be expected to.
    pub fn is_trusted(&self) -> bool {
        self.is_trusted
    }

    /// Anneals for a little while, and tries its best route in real play when that is due.
    pub fn advance(&mut self, relaxation: &Relaxation, search: &Search, from: &State, known: &mut Findings) {
        let began = search.meter.used();
        self.anneal(relaxation, search, from, known);
        self.steps_to_wait = self.steps_to_wait.saturating_sub(search.meter.used() - began);
        let Some((_, evaluation)) = &self.best else { return };
        let is_first_win = evaluation.is_feasible() && known.score().is_none() && self.is_trusted;
        if !self.is_best_executed && (is_first_win || self.steps_to_wait == 0) {
            self.is_best_executed = true;
            // Executing a route costs as much as thousands of changes, so those get their turn first.
            let began = search.meter.used();
            self.execute_best(relaxation, search, from, known);
            self.steps_to_wait = 4 * (search.meter.used() - began);
        }
    }

    fn anneal(&mut self, relaxation: &Relaxation, search: &Search, from: &State, known: &Findings) {
        let model = relaxation.for_plans(search);
        let mut is_renewed = false;
        if self.memo.bytes > MEMORY
            && let Some((memo, start)) = model.begin(from)
        {
            self.memo = memo;
            self.start = start.on_credit();
            is_renewed = true;
        }
        let Self { memo, start, schedule, cooling, best, .. } = self;
        let decoder = &mut Decoder::new(RelaxedGame::new(model, memo));
        if is_renewed {
            cooling.evaluator.replay(decoder, start);
        }
        let until = search.meter.used().saturating_add(STEPS_AT_ONCE);
        if cooling.is_over() {
            schedule.finish(cooling);
            let own = best
                .as_ref()
                .filter(|(_, it)| it.is_feasible())
                .map(|(_, it)| (it.score / f64::from(ONE_HP)).ceil() as u64);
            *cooling = match known.wins.first() {
                Some(win)
                    if Some(win.score) > own.max(self.adopted) && cooling.evaluator.horizon.is_final() =>
                {
                    self.adopted = Some(win.score);
                    let route = import::route_of(model, search, from, &win.commands, &schedule.topology);
                    schedule.take_up(decoder, start, route)
                }
                _ => schedule.next(decoder, start, best.as_ref().map(|(route, _)| route)),
            };
        }
        loop {
            cooling.run_batch(decoder, &schedule.topology, &mut schedule.rng);
            decoder.game.charge(&search.meter);
            if cooling.is_over() || search.meter.used() >= until {
                break;
            }
        }
        let evaluation = cooling.best_evaluation;
        if cooling.evaluator.horizon.is_final()
            && evaluation.is_complete
            && best.as_ref().is_none_or(|(_, best)| evaluation.rank() > best.rank())
        {
            *best = Some((cooling.best_route(), evaluation));
            self.is_best_executed = false;
        }
    }

    fn execute_best(&mut self, relaxation: &Relaxation, search: &Search, from: &State, known: &mut Findings) {
        let Some((route, evaluation)) = &mut self.best else { return };
        let model = relaxation.for_plans(search);
        let decoder = &mut Decoder::new(RelaxedGame::new(model, &mut self.memo));
        decoder.moves = Some(Vec::new());
        let mut at = self.start.clone();
        for &goal in &route.goals {
            decoder.fetch(&mut at, route, goal);
        }
        let mut horizon =
            Horizon::at(&decoder.game, &self.schedule.topology, model.graph.floors.len() - 1, 0.0, 0.0);
        // A change can reach outside its window in rare ways, so only this evaluation is sure.
        *evaluation = horizon.evaluate(decoder, &mut at, route);
        let planned = evaluation.is_feasible().then(|| decoder.game.score(&at));
        if known.score().is_some() && planned <= known.score() {
            return;
        }
        let moves = decoder.moves.take().unwrap_or_default();
        let play = execute(&mut decoder.game, search, from, &self.start, &moves);
        decoder.game.charge(&search.meter);
        if planned.is_some() {
            self.is_trusted = relaxation.is_faithful() && play.state.score(model.data) >= planned;
        }
        let mut finding = Finding::of(&play);
        let debt = evaluation.debt;
        if let Finding::Stuck(Stuck { short_by, .. }) = &mut finding
            && relaxation.is_faithful()
            && evaluation.is_complete
            && debt.health > 0
            && !debt.is_estimated
            && debt.goods.iter().all(|&debt| debt == 0.0)
        {
            *short_by = Some(whole_hp(debt.health.min(i32::MAX.into()) as i32));
        }
        known.add(finding);
    }
}
