//! Which window of which route is annealed next.
//!
//! Each round first builds a route with a rolling horizon: it adds a few floors, anneals the last goals, and widens the
//! window while they do not get by without borrowing. So a change costs the window and not the tower. The round then
//! improves that route and the best one, in windows drawn by chance. Each round takes more effort than the last.

use super::cooling::{Calibration, Cooling};
use super::decoder::Decoder;
use super::evaluator::WindowEvaluator;
use super::objective::{Evaluation, Horizon};
use super::route::{Route, Topology, is_task};
use crate::relaxed::model::{Graph, Position};
use engine::base::rng::Rng;
use std::ops::Range;

/// The horizon moves on by whole floors, with at least so many tasks.
const TASKS_AT_ONCE: usize = 12;
/// The earlier goals that a window takes in with new floors: so many, and so many more with each round.
const OVERLAP: usize = 8;
const OVERLAP_GROWTH: usize = 4;
const RETRIES: usize = 4;
/// The coolings of a round's own route, and then of the best.
const OWN_COOLINGS: usize = 3;
const BEST_COOLINGS: usize = 2;
const NARROWEST_WINDOW: usize = 32;
/// In changes for each thing to decide.
const FIRST_EFFORT: usize = 200;
const MOST_EFFORT: usize = 8000;
/// How much the fights beyond the horizon count, in turn from round to round. Too little leaves the hero weak, and too
/// much makes a gem worth a debt, so it is less with each failure.
const FORESIGHTS: [f64; 2] = [0.6, 0.25];
/// First temperatures, in units of what a fight usually takes.
const HOT: f64 = 0.8;
const WARM: f64 = 0.4;
const MILD: f64 = 0.2;

#[derive(Clone, Copy)]
enum Activity {
    /// The horizon's floor, where the goals for the newest floors begin, and the coolings that have failed to come
    /// there without borrowing.
    Building { floor: usize, first_new_goal: usize, failures: usize },
    /// So many coolings have been begun.
    Improving(usize),
}

pub struct Schedule {
    pub topology: Topology,
    pub rng: Rng,
    activity: Activity,
    round: usize,
    effort: usize,
    /// The route of this round.
    route: Route,
    evaluation: Evaluation,
    /// Once it has had to go on in debt, nothing is tried again in that round.
    is_in_debt: bool,
    calibration: Calibration,
}

impl Schedule {
    pub fn new(decoder: &Decoder, rng: Rng) -> Self {
        Self {
            topology: Topology::of(decoder.game.model.graph),
            rng,
            activity: Activity::Improving(OWN_COOLINGS + BEST_COOLINGS),
            round: 0,
            effort: FIRST_EFFORT,
            route: Route::default(),
            evaluation: Evaluation::default(),
            is_in_debt: false,
            calibration: Calibration::first(decoder.game.model),
        }
    }

    /// Takes in what a cooling has come to.
    pub fn finish(&mut self, cooling: &Cooling) {
        self.route = cooling.best_route();
        self.evaluation = cooling.best_evaluation;
        self.calibration = cooling.calibration;
    }

    /// A cooling of the whole of a route that is thought to be good. The schedule goes on from there.
    pub fn take_up(&mut self, decoder: &mut Decoder, start: &Position, route: Route) -> Cooling {
        self.activity = Activity::Improving(1);
        self.route = route;
        self.cooling(decoder, start, 0..usize::MAX, MILD, self.effort)
    }

    pub fn next(&mut self, decoder: &mut Decoder, start: &Position, best: Option<&Route>) -> Cooling {
        self.activity = self.next_activity(decoder.game.model.graph);
        match self.activity {
            Activity::Building { first_new_goal, failures, .. } => {
                let overlap = (OVERLAP + self.round * OVERLAP_GROWTH) * (failures + 1) * (failures + 2) / 2;
                let first = first_new_goal.min(self.route.goals.len()).saturating_sub(overlap);
                let temperature = if failures == 0 { HOT } else { WARM };
                self.cooling(decoder, start, first..usize::MAX, temperature, self.effort << failures)
            }
            Activity::Improving(begun) => {
                if begun > OWN_COOLINGS
                    && let Some(best) = best
                {
                    self.route = best.clone();
                }
                let count = self.route.goals.len();
                let size = (count >> self.rng.below(3)).max(NARROWEST_WINDOW);
                // It is drawn from a little beyond both ends, so that those get their share.
                let first = self
                    .rng
                    .below(count + size / 2)
                    .saturating_sub(size * 3 / 4)
                    .min(count.saturating_sub(size));
                let temperature = [MILD, WARM][self.rng.below(2)];
                self.cooling(decoder, start, first..first + size, temperature, self.effort)
            }
        }
    }

    fn next_activity(&mut self, graph: &Graph) -> Activity {
        let has_failed = !self.evaluation.is_feasible();
        match self.activity {
            Activity::Building { floor, first_new_goal, failures }
                if has_failed && !self.is_in_debt && failures < RETRIES =>
            {
                Activity::Building { floor, first_new_goal, failures: failures + 1 }
            }
            Activity::Building { floor, .. } if floor + 1 < graph.floors.len() => {
                self.is_in_debt = has_failed;
                self.building_from(graph, floor + 1)
            }
            Activity::Building { .. } => Activity::Improving(1),
            Activity::Improving(begun) if begun < OWN_COOLINGS + BEST_COOLINGS => {
                Activity::Improving(begun + 1)
            }
            Activity::Improving(_) => {
                if self.round > 0 {
                    self.effort = (self.effort * 3 / 2).min(MOST_EFFORT);
                }
                self.round += 1;
                self.is_in_debt = false;
                self.route = self.topology.empty_route();
                self.building_from(graph, graph.nodes[graph.start].floor)
            }
        }
    }

    fn building_from(&self, graph: &Graph, first_floor: usize) -> Activity {
        let tasks_on = |floor: usize| {
            graph.nodes[graph.floors[floor].nodes.clone()].iter().filter(|node| is_task(node)).count()
        };
        let mut floor = first_floor;
        let mut tasks = tasks_on(floor);
        while tasks < TASKS_AT_ONCE && floor + 1 < graph.floors.len() {
            floor += 1;
            tasks += tasks_on(floor);
        }
        Activity::Building { floor, first_new_goal: self.route.goals.len(), failures: 0 }
    }

    fn cooling(
        &self,
        decoder: &mut Decoder,
        start: &Position,
        window: Range<usize>,
        temperature: f64,
        effort: usize,
    ) -> Cooling {
        let (floor, failures) = match self.activity {
            Activity::Building { floor, failures, .. } => (floor, failures),
            Activity::Improving(_) => (decoder.game.model.graph.floors.len() - 1, 0),
        };
        let foresight = FORESIGHTS[(self.round + 1) % 2] / f64::from(1 << failures);
        let horizon = Horizon::at(&decoder.game, &self.topology, floor, self.calibration.unit, foresight);
        let evaluator = WindowEvaluator::new(decoder, start, self.route.clone(), window, horizon);
        Cooling::new(decoder, &self.topology, evaluator, self.calibration, temperature, effort)
    }
}
