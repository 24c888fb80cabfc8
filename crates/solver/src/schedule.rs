//! Which search gets which share of a budget.

use super::budget::Budget;
use super::exhausting::exhauster::Exhauster;
use super::findings::{Aim, Finding, Findings};
use super::improving::beam::{self, Effort};
use super::improving::greedy;
use super::improving::improver::Improver;
use super::lanes::{self, Lane, Task};
use super::machine::OneThread;
use super::play::Search;
use super::proof::{self, Proof};
use super::relaxed::{Annealer, BranchAndBound, Relaxation};
use engine::base::rng::Rng;
use engine::game::state::State;
use std::collections::VecDeque;

/// Cheapest first. They differ in thrift too, so that one does not repeat the mistake of the last.
const QUICK_BEAMS: [Effort; 6] = [
    Effort { width: 2, targets: 3, variants: 1, dodges: 4, thrift: 50 },
    Effort { width: 3, targets: 4, variants: 2, dodges: 60, thrift: 25 },
    Effort { width: 6, targets: 5, variants: 2, dodges: 300, thrift: 80 },
    Effort { width: 12, targets: 6, variants: 2, dodges: 100, thrift: 90 },
    Effort { width: 12, targets: 6, variants: 2, dodges: 100, thrift: 50 },
    Effort { width: 12, targets: 6, variants: 2, dodges: 100, thrift: 25 },
];
/// No further quick beam begins after so many steps.
const QUICK_STEPS: u64 = 500_000;
/// On a level of more cells than this a beam is so slow that a greedy walk is tried first.
const VAST: i32 = 50_000;
const GREEDY_STEPS: u64 = 100_000_000;
/// The steps in one share. They double from round to round, so that what is quick is found quickly.
const FIRST_SHARE: u64 = 4_000;
const LARGEST_SHARE: u64 = 128_000;

/// Searches until the task is settled or the budget is spent. Returns the steps that it took, too.
pub fn search(task: Task, budget: Budget) -> (Findings, u64) {
    search_on(task, budget, Findings::none(task.from))
}

/// The same, going on from what was `found` before.
pub fn search_on(task: Task, budget: Budget, mut found: Findings) -> (Findings, u64) {
    let search = Search::new(task.content, budget, task.restrictions);
    let is_open = |found: &Findings| !found.settles(task.aim) && !search.meter.is_spent();
    if task.from.is_over() {
        let score = task.from.score(&task.content.data);
        found.add(match score {
            Some(score) => Finding::Bound(score),
            None => Finding::NoWin(Proof::AlreadyOver),
        });
        found.add(Finding::of(&search.start(task.from)));
    } else if let Some(proof) = proof::without_search(&search, task.from, task.shortcuts) {
        found.add(Finding::NoWin(proof));
    }
    let mut sketch = None;
    if !task.suits_the_scout() {
        // Where monsters move, real play is likelier to win soon than a plan is.
        if !task.has_followers() && is_open(&found) {
            sketch = Relaxation::of(&search, task.from, task.shortcuts);
        }
        if sketch.is_none() {
            // With a line that nearly wins, half of the budget is kept for going on from that.
            let steps = if task.hint.is_some() { budget.steps_for(2) } else { u64::MAX };
            search.meter.share(steps, || look_for_a_quick_win(&search, task.from, &mut found));
            if is_open(&found) {
                sketch = Relaxation::of(&search, task.from, task.shortcuts);
            }
        }
    }
    (task.progress)(&found);
    let used = search.meter.used();
    if !is_open(&found) {
        return (found, used);
    }
    let (found, more) = lanes::run(task, budget.less(used), found, |lanes| {
        let mut schedules: Vec<_> =
            lanes.iter().map(|lane| LaneSchedule::new(lane, sketch.as_ref())).collect();
        lanes::take_turns(lanes, |index| schedules[index].take_turn());
    });
    (found, used + more)
}

/// Narrow beams of real play, which win most dungeons of the classic kind before the lanes are needed.
fn look_for_a_quick_win(search: &Search, from: &State, found: &mut Findings) {
    let is_open = |found: &Findings| !found.settles(Aim::AnyWin) && !search.meter.is_spent();
    let is_vast = search.content.levels().any(|level| level.tiles.width() * level.tiles.height() > VAST);
    if is_vast && is_open(found) {
        let end = search.meter.share(GREEDY_STEPS, || greedy::walk(search.start(from)));
        found.add(Finding::of(&end));
    }
    for effort in QUICK_BEAMS {
        if !is_open(found) || search.meter.used() >= QUICK_STEPS {
            return;
        }
        if let Some(win) = beam::search(search.start(from), effort, &mut found.furthest) {
            found.add(Finding::of(&win));
        }
    }
}

#[derive(Clone, Copy)]
enum Job {
    Prove,
    Plan,
    Exhaust,
    Improve,
}

/// The searches of one lane, which take turns in rounds.
///
/// The first lane has the proof of the relaxed game, and the second that of real play. Both improve routes: in the
/// relaxed game for as long as real play bears that out, and otherwise mostly in real play.
struct LaneSchedule<'a> {
    lane: &'a Lane<'a>,
    sketch: Option<&'a Relaxation>,
    is_small: bool,
    prover: Option<BranchAndBound>,
    planner: Option<Annealer>,
    exhauster: Option<Exhauster<'a>>,
    improver: Option<Improver<'a>>,
    /// The steps in one share of the next round.
    share: u64,
    /// What is left of this round, each job with its steps.
    round: VecDeque<(Job, u64)>,
}

impl<'a> LaneSchedule<'a> {
    fn new(lane: &'a Lane<'a>, sketch: Option<&'a Relaxation>) -> Self {
        let prover = match sketch {
            Some(sketch) if lane.number == 0 && sketch.is_worth_proving() => {
                BranchAndBound::new(sketch, &lane.search, lane.task.from)
            }
            _ => None,
        };
        Self {
            lane,
            is_small: sketch.is_some_and(Relaxation::is_small),
            prover,
            planner: sketch.and_then(|sketch| {
                let Task { from, attempt, hint, .. } = lane.task;
                let rng = Rng::stream(from.seed, "anneal", &[lane.number as u64, attempt, 0]);
                Annealer::new(sketch, &lane.search, from, rng, hint, lane.number == 0)
            }),
            sketch,
            exhauster: None,
            improver: None,
            share: FIRST_SHARE,
            round: VecDeque::new(),
        }
    }

    fn plan_round(&mut self) {
        let is_trusted = self.planner.as_ref().is_some_and(Annealer::is_trusted)
            && !self.prover.as_ref().is_some_and(BranchAndBound::is_finished);
        let is_proving = self.prover.as_ref().is_some_and(BranchAndBound::is_at_work);
        let jobs = [Job::Prove, Job::Exhaust, Job::Plan, Job::Improve];
        // In the order of `jobs`. The proofs come first, since they settle a tiny dungeon at once.
        let shares = match (is_trusted, self.lane.number == 0) {
            _ if self.lane.task.suits_the_scout() => [0, 0, 0, 8],
            (true, true) if is_proving && self.is_small => [16, 0, 0, 0],
            (true, true) => [1, 0, 15, 0],
            (true, false) => [0, 0, 15, 1],
            (false, true) => [if self.is_small { 4 } else { 1 }, 0, 1, 8],
            (false, false) => [0, 4, 2, 8],
        };
        for (job, shares) in jobs.into_iter().zip(shares) {
            if shares > 0 {
                self.round.push_back((job, shares * self.share));
            }
        }
        self.share = (2 * self.share).min(LARGEST_SHARE);
    }

    fn take_turn(&mut self) {
        if self.round.is_empty() {
            self.plan_round();
        }
        if let Some((job, steps)) = self.round.pop_front() {
            self.lane.search.meter.share(steps, || self.work(job));
        }
    }

    fn work(&mut self, job: Job) {
        let lane = self.lane;
        match job {
            Job::Prove => {
                while let (Some(prover), Some(sketch)) = (&mut self.prover, self.sketch)
                    && prover.is_at_work()
                    && !lane.is_done()
                {
                    lane.update(|known| {
                        prover.advance(sketch, &lane.search, lane.task.from, known, &OneThread)
                    });
                }
            }
            Job::Plan => {
                while let (Some(planner), Some(sketch)) = (&mut self.planner, self.sketch)
                    && !lane.is_done()
                {
                    lane.update(|known| planner.advance(sketch, &lane.search, lane.task.from, known));
                }
            }
            Job::Exhaust => {
                let exhauster = self.exhauster.get_or_insert_with(|| Exhauster::new(lane));
                if !exhauster.has_given_up() {
                    exhauster.work();
                }
            }
            Job::Improve => self.improver.get_or_insert_with(|| Improver::new(lane)).work(),
        }
    }
}
