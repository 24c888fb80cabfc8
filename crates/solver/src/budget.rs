//! How much work a search may do, and the meter that counts it.

use crate::machine::{Machine, OneThread};
use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::Duration;

/// A step is one command of the rules; other work counts as the steps that it costs as much as.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    steps: u64,
    /// By the machine's clock.
    deadline: Option<Duration>,
    pub machine: &'static dyn Machine,
}

impl Budget {
    /// On the caller's thread alone.
    pub const fn steps(steps: u64) -> Self {
        Self { steps, deadline: None, machine: &OneThread }
    }

    /// The same steps with a machine's threads, which give the same answer sooner.
    pub fn on(self, machine: &'static dyn Machine) -> Self {
        Self { machine, ..self }
    }

    /// The clock starts now.
    pub fn time(time: Duration, machine: &'static dyn Machine) -> Self {
        Self { steps: u64::MAX, deadline: machine.now().checked_add(time), machine }
    }

    /// So many times the steps.
    pub fn times(self, factor: u64) -> Self {
        Self { steps: self.steps.saturating_mul(factor), ..self }
    }

    /// So many steps afresh, with at least `grace` before the deadline.
    pub fn renewed(self, steps: u64, grace: Duration) -> Self {
        let deadline = self.deadline.map(|end| end.max(self.machine.now().saturating_add(grace)));
        Self { steps, deadline, ..self }
    }

    fn is_late(self) -> bool {
        self.deadline.is_some_and(|deadline| self.machine.now() >= deadline)
    }

    pub fn is_timed(self) -> bool {
        self.deadline.is_some()
    }

    pub fn is_spent(self) -> bool {
        self.steps == 0 || self.is_late()
    }

    /// What is left after so many steps.
    pub fn less(self, steps: u64) -> Self {
        Self { steps: self.steps.saturating_sub(steps), ..self }
    }

    /// No more than so many steps, by the same deadline.
    pub fn at_most(self, steps: u64) -> Self {
        Self { steps: self.steps.min(steps), ..self }
    }

    /// For one of so many searches that run side by side.
    pub fn shared(self, among: usize) -> Self {
        self.at_most(self.steps_for(among))
    }

    pub fn steps_for(self, among: usize) -> u64 {
        self.steps / among as u64
    }

    /// For the first of so many searches that run in turn.
    pub fn first_of(self, count: u32) -> Self {
        let now = self.machine.now();
        let deadline = self.deadline.map(|end| now + end.saturating_sub(now) / count);
        Self { deadline, ..self.shared(count as usize) }
    }
}

/// The searches that run side by side. The number is fixed, so that the cores make no difference to a result.
pub const LANES: usize = 2;
const STEPS_BETWEEN_CLOCKS: u64 = 1024;

/// How far each lane has come, and the step after which all stop.
pub struct Pace {
    pub reached: [AtomicU64; LANES],
    pub last_step: AtomicU64,
}

impl Default for Pace {
    fn default() -> Self {
        Self { reached: Default::default(), last_step: u64::MAX.into() }
    }
}

pub struct Meter {
    used: Cell<u64>,
    /// Where the present share ends.
    limit: Cell<u64>,
    whole: Budget,
    is_late: Cell<bool>,
    lane: Option<(Arc<Pace>, usize)>,
}

impl Meter {
    pub fn new(budget: Budget) -> Self {
        Self {
            used: 0.into(),
            limit: budget.steps.into(),
            whole: budget,
            is_late: budget.is_spent().into(),
            lane: None,
        }
    }

    /// One that keeps pace with the other lanes.
    pub fn in_lane(budget: Budget, pace: Arc<Pace>, number: usize) -> Self {
        Self { lane: Some((pace, number)), ..Self::new(budget) }
    }

    pub fn used(&self) -> u64 {
        self.used.get()
    }

    pub fn charge(&self, steps: usize) {
        let before = self.used.replace(self.used.get().saturating_add(steps as u64));
        if before / STEPS_BETWEEN_CLOCKS != self.used.get() / STEPS_BETWEEN_CLOCKS {
            self.synchronise();
        }
    }

    /// Reads the clock, and tells the other lanes how far this one is.
    pub fn synchronise(&self) {
        let mut is_overtaken = false;
        if let Some((pace, number)) = &self.lane {
            pace.reached[*number].store(self.used(), SeqCst);
            is_overtaken = self.used() > pace.last_step.load(SeqCst);
        }
        self.is_late.set(is_overtaken || self.whole.is_late());
    }

    pub fn is_spent(&self) -> bool {
        self.is_late.get() || self.used.get() >= self.limit.get()
    }

    /// Lets `work` have at most `steps` of what is left.
    pub fn share<T>(&self, steps: u64, work: impl FnOnce() -> T) -> T {
        self.until(self.limit.get().min(self.used.get().saturating_add(steps)), work)
    }

    /// Lets `work` go on past the present share, since half of it would be of no use.
    pub fn in_one_go<T>(&self, work: impl FnOnce() -> T) -> T {
        self.until(self.whole.steps, work)
    }

    fn until<T>(&self, limit: u64, work: impl FnOnce() -> T) -> T {
        let before = self.limit.replace(limit);
        let result = work();
        self.limit.set(before);
        result
    }
}
