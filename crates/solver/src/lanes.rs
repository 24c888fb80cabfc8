//! Searches that run side by side and share what they find.
//!
//! Each finding is stamped with the steps that its lane had used, and findings count in the order of their
//! stamps. So a budget of steps gives one result, whether the lanes have a thread each or take turns on one.

use super::budget::{Budget, LANES, Meter, Pace};
use super::findings::{Aim, Finding, Findings};
use super::machine::both;
use super::play::{Restrictions, Search};
use super::shortcuts::Shortcuts;
use engine::content::campaign::Content;
use engine::content::level::Spawn;
use engine::game::command::Command;
use engine::game::state::State;
use std::cell::{Cell, Ref, RefCell};
use std::collections::BTreeMap;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A lane hears of the others' findings this many steps late, so that it seldom has to wait for them.
const LAG: u64 = 200_000;

/// What is to be found.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub content: &'a Content,
    pub from: &'a State,
    pub restrictions: Restrictions,
    pub shortcuts: Shortcuts,
    pub aim: Aim,
    /// A line that nearly wins.
    pub hint: Option<&'a [Command]>,
    /// Gives a search other random numbers than an earlier one with the same task.
    pub attempt: u64,
    /// Hears of all that is known, whenever that grows.
    pub progress: &'a (dyn Fn(&Findings) + Sync),
}

impl Task<'_> {
    /// A Descent is too long for the other searches to win from nothing, and the scout was made for it.
    pub fn suits_the_scout(&self) -> bool {
        self.content.about.descent.is_some() && self.restrictions == Restrictions::NONE
    }

    pub fn has_followers(&self) -> bool {
        let mut things = self.content.levels().flat_map(|level| level.things());
        things.any(|(_, spawn)| matches!(*spawn, Spawn::Monster(kind) if self.content.data[kind].follow > 0))
    }
}

struct Board<'a> {
    task: Task<'a>,
    budget: Budget,
    pace: Arc<Pace>,
    before: Findings,
    /// By stamp, lane and the lane's own count.
    posts: Mutex<BTreeMap<(u64, usize, u64), Finding>>,
}

impl Board<'_> {
    fn posts(&self) -> MutexGuard<'_, BTreeMap<(u64, usize, u64), Finding>> {
        self.posts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// All findings up to the one that settles the task, and its stamp if there is one. A later finding counts
    /// only if it contradicts them.
    fn sum(&self) -> (Findings, Option<u64>) {
        let mut all = self.before.clone();
        let mut settled = None;
        for (&(stamp, ..), finding) in self.posts().iter() {
            if all.add(finding.clone()) && settled.is_none() && all.settles(self.task.aim) {
                settled = Some((all.clone(), stamp));
            }
        }
        match settled {
            Some((then, stamp)) if then.fault == all.fault => (then, Some(stamp)),
            _ => (all, None),
        }
    }
}

pub struct Lane<'a> {
    /// From 0. It gives each lane its own random numbers.
    pub number: usize,
    pub task: Task<'a>,
    pub search: Search<'a>,
    board: &'a Board<'a>,
    known: RefCell<Findings>,
    posted: Cell<u64>,
    /// The stamp below which it has heard of everything.
    heard: Cell<u64>,
}

impl Lane<'_> {
    /// Its own findings, and those of the others as of the start of its turn.
    pub fn known(&self) -> Ref<'_, Findings> {
        self.known.borrow()
    }

    pub fn post(&self, finding: Finding) {
        if !self.known.borrow_mut().add(finding.clone()) {
            return;
        }
        let board = self.board;
        let meter = &self.search.meter;
        let order = (meter.used(), self.number, self.posted.replace(self.posted.get() + 1));
        board.posts().insert(order, finding);
        let (all, settled_at) = board.sum();
        (self.task.progress)(&all);
        if let Some(stamp) = settled_at {
            // Against a clock no result is repeatable, so no lane need catch up.
            board.pace.last_step.fetch_min(if board.budget.is_timed() { 0 } else { stamp }, SeqCst);
        }
        meter.synchronise();
    }

    /// Posts whatever `work` adds to what is known.
    pub fn update(&self, work: impl FnOnce(&mut Findings)) {
        let mut known = self.known().clone();
        work(&mut known);
        let limit = known.fault.map(|fault| fault.bound).unwrap_or(known.bound);
        let bound = limit.map(Finding::Bound).into_iter().chain(known.proof.map(Finding::NoWin));
        for finding in known.wins.into_iter().map(Finding::Win).chain(bound) {
            self.post(finding);
        }
        self.post(Finding::Stuck(known.furthest));
    }

    /// Takes in what the other lanes have found.
    fn listen(&self) {
        let board = self.board;
        let meter = &self.search.meter;
        meter.synchronise();
        let mut since = 0;
        let mut until = u64::MAX;
        if !board.budget.is_timed() {
            until = meter.used().saturating_sub(LAG);
            since = self.heard.replace(until);
            if let Some(threads) = board.budget.machine.threads() {
                while board.pace.reached.iter().any(|reached| reached.load(SeqCst) < until) {
                    threads.pause();
                }
            }
        }
        for (_, finding) in board.posts().range((since, 0, 0)..(until, 0, 0)) {
            self.known.borrow_mut().add(finding.clone());
        }
    }

    /// Whether there is any point in going on.
    pub fn is_done(&self) -> bool {
        self.search.meter.is_spent() || self.known().settles(self.task.aim)
    }

    /// Nobody waits for a lane that has ended.
    fn end(&self) {
        self.board.pace.reached[self.number].store(u64::MAX, SeqCst);
    }
}

impl Drop for Lane<'_> {
    fn drop(&mut self) {
        self.end();
    }
}

/// Calls `turn` with the index of a lane, again and again until all are done. The lane that is furthest behind goes
/// next, so it never has to wait for another on the same thread.
pub fn take_turns(lanes: &[Lane], mut turn: impl FnMut(usize)) {
    let mut going: Vec<usize> = (0..lanes.len()).collect();
    while let Some(&index) = going.iter().min_by_key(|&&index| lanes[index].search.meter.used()) {
        let lane = &lanes[index];
        if !lane.is_done() {
            lane.listen();
        }
        if lane.is_done() {
            lane.end();
            going.retain(|&other| other != index);
        } else {
            turn(index);
        }
    }
}

/// Calls `work` once for each thread, with the lanes that it is to drive. Returns all that is known afterwards, with
/// the steps that it took.
pub fn run(task: Task, budget: Budget, before: Findings, work: impl Fn(&[Lane]) + Sync) -> (Findings, u64) {
    let board = &Board { task, budget, pace: Arc::default(), before, posts: Mutex::default() };
    let open = |number: usize| {
        let meter = Meter::in_lane(budget.shared(LANES), board.pace.clone(), number);
        let search = Search::metered(task.content, meter, task.restrictions);
        let known = board.before.clone().into();
        Lane { number, task, search, board, known, posted: 0.into(), heard: 0.into() }
    };
    let drive = |lanes: &[Lane]| -> u64 {
        work(lanes);
        lanes.iter().map(|lane| lane.search.meter.used()).sum()
    };
    let used = if budget.machine.threads().is_some() {
        both(budget.machine, |number| drive(&[open(number)])).iter().sum()
    } else {
        drive(&std::array::from_fn::<_, LANES, _>(open))
    };
    match board.sum() {
        (all, Some(stamp)) if !budget.is_timed() => (all, stamp * LANES as u64),
        (all, _) => (all, used),
    }
}
