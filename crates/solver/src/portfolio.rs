//! A portfolio of searches on one task, advanced in rounds.
//!
//! In a round the branch and bound has a turn on all cores, and then each worker has one on a core of its own. Workers
//! hear each other's findings only between rounds, in a fixed order. So a budget of steps gives one answer, on one
//! thread and on many.

use crate::budget::Budget;
use crate::findings::{Aim, Finding, Findings};
use crate::greedy;
use crate::machine::parallel_map;
use crate::play::{Restrictions, Search};
use crate::proof::{self, Proof};
use crate::relaxed::{BranchAndBound, Relaxation};
use crate::shortcuts::Shortcuts;
use crate::worker::{Round, Worker};
use engine::base::rng::Rng;
use engine::content::campaign::Content;
use engine::content::level::Spawn;
use engine::game::command::Command;
use engine::game::state::State;

/// Under a budget of steps, the cores must make no difference. Against a clock each has a worker.
pub const FEWEST_WORKERS: usize = 2;
const MOST_WORKERS: usize = 6;
/// The steps of a worker's turn. They double from round to round, so that what is quick is found quickly.
const FIRST_TURN: u64 = 2_000;
const LONGEST_TURN: u64 = 100_000;
/// With more monsters ahead than this, there is little hope of trying every command.
const FEW_MONSTERS: usize = 20;
/// Where none follows, a whole walk is one move, so there is hope with more.
const FEW_STANDING_MONSTERS: usize = 40;
/// Among many followers only the beam runs for so many steps.
const BEAM_ALONE: u64 = 600_000;
/// On a level of more cells than this a beam is so slow that a greedy walk is tried first.
const VAST: i32 = 50_000;

/// What is to be found.
#[derive(Clone)]
pub struct Task<'a> {
    pub content: &'a Content,
    pub from: State,
    pub restrictions: Restrictions,
    pub shortcuts: Shortcuts,
    pub aim: Aim,
    /// A line that nearly wins, if there is one.
    pub hint: Vec<Command>,
    /// A search of so many steps would be in vain, so the beam begins as wide as it would be by then.
    pub wasted_steps: u64,
    /// Gives the searches other random numbers than an earlier attempt at the same task.
    pub attempt: u64,
}

impl Task<'_> {
    pub fn rng(&self, purpose: &str, worker: usize) -> Rng {
        Rng::stream(self.from.seed, purpose, &[worker as u64, self.attempt])
    }

    pub fn has_followers(&self) -> bool {
        let mut things = self.content.levels().flat_map(|level| level.possible_things(&self.content.data));
        things.any(|(_, spawn)| matches!(*spawn, Spawn::Monster(kind) if self.content.data[kind].follow > 0))
    }

    fn monsters_ahead(&self) -> usize {
        let later =
            (self.from.stage + 1..self.content.stages.len()).filter_map(|stage| self.content.level(stage));
        let monsters =
            later.flat_map(|level| level.things()).filter(|(_, it)| matches!(it, Spawn::Monster(_)));
        self.from.level.monsters.len() + monsters.count()
    }
}

pub struct Portfolio<'a> {
    task: Task<'a>,
    budget: Budget,
    pub found: Findings,
    pub steps: u64,
    /// At the start.
    monsters_ahead: usize,
    /// Then the relaxed game seldom helps.
    has_many_followers: bool,
    /// The steps after which the relaxed game is made. `None` once it has been.
    relaxation_due: Option<u64>,
    relaxation: Option<Relaxation>,
    exact: Option<BranchAndBound>,
    workers: Vec<Worker>,
    turn: u64,
}

impl<'a> Portfolio<'a> {
    /// It goes on from what was `found` before.
    pub fn new(task: Task<'a>, budget: Budget, mut found: Findings) -> Self {
        let search = Search::new(task.content, budget, task.restrictions);
        let from = &task.from;
        if from.is_over() {
            let score = from.score(&task.content.data);
            found.add(score.map_or(Finding::NoWin(Proof::AlreadyOver), Finding::Bound));
            found.add(Finding::of(&search.start(from)));
        } else if let Some(proof) = proof::without_search(&search, from, task.shortcuts) {
            found.add(Finding::NoWin(proof));
        }
        let is_vast = task.content.levels().any(|level| level.tiles.width() * level.tiles.height() > VAST);
        if is_vast && !found.settles(Aim::AnyWin) {
            found.add(Finding::of(&greedy::walk(search.start(from))));
        }
        let monsters_ahead = task.monsters_ahead();
        let has_followers = task.has_followers();
        let has_many_followers = has_followers && monsters_ahead > FEW_MONSTERS;
        let cores = if budget.is_timed() { budget.machine.cores() } else { FEWEST_WORKERS };
        let workers = 0..cores.clamp(FEWEST_WORKERS, MOST_WORKERS);
        Self {
            workers: workers.map(|number| Worker::new(number, &task, has_followers)).collect(),
            relaxation_due: Some(if has_many_followers { BEAM_ALONE } else { 0 }),
            steps: search.meter.used(),
            task,
            budget,
            found,
            monsters_ahead,
            has_many_followers,
            relaxation: None,
            exact: None,
            turn: FIRST_TURN,
        }
    }

    pub fn is_done(&self) -> bool {
        self.found.settles(self.task.aim) || self.budget_left().is_spent()
    }

    fn budget_left(&self) -> Budget {
        self.budget.less(self.steps)
    }

    fn search(&self, budget: Budget) -> Search<'a> {
        Search::new(self.task.content, budget, self.task.restrictions)
    }

    /// One round.
    pub fn advance(&mut self) {
        if self.relaxation_due.take_if(|due| *due <= self.steps).is_some() {
            self.relax();
        }
        self.exact_turn();
        if !self.is_done() {
            self.workers_turn();
        }
        self.turn = (2 * self.turn).min(LONGEST_TURN);
    }

    fn relax(&mut self) {
        let search = self.search(self.budget_left());
        self.relaxation = Relaxation::of(&search, &self.task.from, self.task.shortcuts);
        if let Some(relaxation) = self.relaxation.as_ref().filter(|it| it.is_worth_proving()) {
            self.exact = BranchAndBound::new(relaxation, &search, &self.task.from);
        }
        self.steps += search.meter.used();
    }

    fn has_faithful_relaxation(&self) -> bool {
        self.relaxation.as_ref().is_some_and(Relaxation::is_faithful)
    }

    /// Whether the relaxed game's plans can be followed, and there may be better ones than are known.
    fn trusts_relaxation(&self) -> bool {
        self.has_faithful_relaxation() && !self.exact.as_ref().is_some_and(BranchAndBound::is_finished)
    }

    /// A larger dungeon is left to the branch and bound, if that can prove anything.
    fn is_worth_exhausting(&self) -> bool {
        if self.has_many_followers || self.has_faithful_relaxation() {
            self.monsters_ahead <= FEW_MONSTERS
        } else {
            self.monsters_ahead <= FEW_STANDING_MONSTERS
        }
    }

    fn exact_turn(&mut self) {
        let budget = self.budget_left();
        let search = self.search(budget);
        let is_trusted = self.trusts_relaxation();
        let (Some(relaxation), Some(exact)) = (&self.relaxation, &mut self.exact) else { return };
        let steps = match (relaxation.is_small(), is_trusted) {
            (true, true) => 6 * self.turn,
            (true, false) if !self.has_many_followers => self.turn / 2,
            _ => self.turn / 8,
        };
        let turn = budget.turn(steps);
        while exact.is_at_work()
            && !turn.less(search.meter.used()).is_spent()
            && !self.found.settles(self.task.aim)
        {
            exact.advance(relaxation, &search, &self.task.from, &mut self.found, budget.machine);
        }
        self.steps += search.meter.used();
    }

    fn workers_turn(&mut self) {
        let round = Round {
            task: &self.task,
            relaxation: self.relaxation.as_ref(),
            trusts_relaxation: self.trusts_relaxation(),
            is_worth_exhausting: self.is_worth_exhausting(),
            has_many_followers: self.has_many_followers,
            known: &self.found,
            budget: self.budget_left().shared(self.workers.len()),
            steps: self.turn,
        };
        let workers = self.workers.iter_mut().collect();
        for (found, steps) in parallel_map(self.budget.machine, workers, |worker| worker.take_turn(&round)) {
            self.found.merge(found);
            self.steps += steps;
        }
    }
}
