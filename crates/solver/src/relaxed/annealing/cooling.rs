//! One run of simulated annealing on a window of a route, from a high temperature to a low one.
//!
//! A route may borrow HP and keys, at a penalty that rises while it does and falls while it does not. So it can pass
//! through orders that would not work on the way to one that does.

use super::decoder::Decoder;
use super::evaluator::{Threshold, WindowEvaluator};
use super::neighbourhood::Neighbourhood;
use super::objective::{Evaluation, Penalties, hp_weight};
use super::route::{Route, Topology};
use crate::relaxed::model::{DEBT_KINDS, Model, ONE_HP};
use engine::base::rng::Rng;

/// The temperature and the penalties are set anew after so many changes.
const BATCH: usize = 64;
const BATCHES_BETWEEN_UNITS: usize = 8;
/// The last temperature, in units.
const COLD: f64 = 0.02;
/// What a change may plausibly gain further on, in units.
const HOPE: f64 = 4.0;
/// What a borrowed HP costs in HP, and a borrowed price in units: at first, at least and at most.
const HP_PENALTY: [f64; 3] = [3.0, 1.2, 60.0];
const PRICE_PENALTY: [f64; 3] = [4.0, 2.0, 400.0];

/// What a cooling learns about a dungeon, and passes on to the next.
#[derive(Clone, Copy)]
pub struct Calibration {
    /// What a fight of the window usually takes, in parts of a point.
    pub unit: f64,
    price_penalties: [f64; DEBT_KINDS],
}

impl Calibration {
    pub fn first(model: Model) -> Self {
        Self { unit: f64::from(ONE_HP) * hp_weight(model), price_penalties: [PRICE_PENALTY[0]; DEBT_KINDS] }
    }
}

pub struct Cooling {
    pub evaluator: WindowEvaluator,
    neighbourhood: Neighbourhood,
    /// The best route of the window so far.
    best: Route,
    pub best_evaluation: Evaluation,
    pub calibration: Calibration,
    first_temperature: f64,
    hp_penalty: f64,
    batches: usize,
    batch: usize,
}

/// Halves in likelihood with each 1 that it is larger. A logarithm would differ from machine to machine.
fn exponential(rng: &mut Rng) -> f64 {
    let bits = rng.below(1 << 30) as u32;
    f64::from((bits | 1 << 20).trailing_zeros()) + f64::from(bits >> 21) / 512.0
}

impl Cooling {
    /// `effort` is the number of changes for each thing that the window has to decide.
    pub fn new(
        decoder: &Decoder,
        topology: &Topology,
        evaluator: WindowEvaluator,
        mut calibration: Calibration,
        first_temperature: f64,
        effort: usize,
    ) -> Self {
        calibration.price_penalties =
            calibration.price_penalties.map(|penalty| penalty.max(PRICE_PENALTY[0]));
        let neighbourhood = Neighbourhood::of(&decoder.game, topology, &evaluator);
        Self {
            best: evaluator.route.clone(),
            best_evaluation: evaluator.evaluation,
            calibration,
            first_temperature,
            hp_penalty: HP_PENALTY[0],
            batches: effort.saturating_mul(neighbourhood.size()).div_ceil(BATCH),
            batch: 0,
            neighbourhood,
            evaluator,
        }
    }

    pub fn is_over(&self) -> bool {
        self.batch >= self.batches
    }

    pub fn best_route(&self) -> Route {
        self.evaluator.whole(&self.best)
    }

    /// A penalty falls more slowly than it rises, since a route that borrows a rare key soon loses its way to it.
    fn adapt_penalties(&mut self) {
        let Evaluation { debt, has_spare_hp, .. } = self.evaluator.evaluation;
        let fall = 1.0 + (4.0 / self.batches as f64).clamp(0.003, 0.5);
        let rise = fall * fall * fall * fall;
        let adapt = |penalty: &mut f64, borrows: bool, [_, least, most]: [f64; 3]| {
            *penalty = if borrows { (*penalty * rise).min(most) } else { (*penalty / fall).max(least) };
        };
        // What was borrowed before the window is not its fault.
        let before = self.evaluator.checkpoints[0].debt.unwrap_or_default();
        adapt(&mut self.hp_penalty, debt.health > before.health && has_spare_hp, HP_PENALTY);
        for (kind, penalty) in self.calibration.price_penalties.iter_mut().enumerate() {
            adapt(penalty, debt.goods[kind] > before.goods[kind], PRICE_PENALTY);
        }
    }

    /// Tries a batch of changes, and keeps those that the Metropolis rule accepts.
    pub fn run_batch(&mut self, decoder: &mut Decoder, topology: &Topology, rng: &mut Rng) {
        let model = decoder.game.model;
        if self.batch.is_multiple_of(BATCHES_BETWEEN_UNITS)
            && let Some(loss) = self.evaluator.median_loss(decoder)
        {
            self.calibration.unit = f64::from(loss) * hp_weight(model);
        }
        self.neighbourhood.note_arrivals(model.graph, &self.evaluator);
        self.adapt_penalties();
        // Under a high penalty the same temperature would freeze a route that is in debt.
        let unit = self.calibration.unit * self.hp_penalty.sqrt();
        let left = 1.0 - self.batch as f64 / self.batches as f64;
        let temperature = unit * (COLD + (self.first_temperature - COLD) * left * left);
        let penalties = Penalties {
            health: self.hp_penalty * hp_weight(model),
            goods: self.calibration.price_penalties.map(|penalty| penalty * unit),
        };
        let hope = HOPE * unit;
        for _ in 0..BATCH {
            let change = self.neighbourhood.change(&decoder.game, topology, &mut self.evaluator, rng);
            let threshold = Threshold { penalties, allowance: temperature * exponential(rng), hope };
            decoder.game.ticks += 10;
            if self.evaluator.try_candidate(decoder, &change, threshold)
                && self.evaluator.evaluation.rank() > self.best_evaluation.rank()
            {
                self.best = self.evaluator.route.clone();
                self.best_evaluation = self.evaluator.evaluation;
            }
        }
        self.batch += 1;
    }
}
