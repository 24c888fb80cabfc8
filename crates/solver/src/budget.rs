//! How much work a search may do, and the meter that counts it.

use crate::machine::{Machine, OneThread};
use std::cell::Cell;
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
        self.at_most(self.steps.div_ceil(among as u64))
    }

    /// The first so many percent, of the steps and of the time that is left.
    pub fn part(self, percent: u32) -> Self {
        let now = self.machine.now();
        let deadline = self.deadline.map(|end| now + end.saturating_sub(now) / 100 * percent);
        let steps = (u128::from(self.steps) * u128::from(percent) / 100) as u64;
        Self { steps, deadline, ..self }
    }

    /// One turn of so many steps. Against a clock it is the time that they usually take, so that threads end together.
    pub fn turn(self, steps: u64) -> Self {
        match self.deadline {
            Some(end) => {
                Self { deadline: Some(end.min(self.machine.now() + USUAL_STEP * steps as u32)), ..self }
            }
            None => self.at_most(steps),
        }
    }
}

const USUAL_STEP: Duration = Duration::from_nanos(500);
const STEPS_BETWEEN_CLOCKS: u64 = 1024;

/// Counts one thread's steps against a budget.
pub struct Meter {
    budget: Budget,
    used: Cell<u64>,
    is_late: Cell<bool>,
}

impl Meter {
    pub fn new(budget: Budget) -> Self {
        Self { budget, used: Cell::new(0), is_late: Cell::new(budget.is_late()) }
    }

    pub fn used(&self) -> u64 {
        self.used.get()
    }

    pub fn charge(&self, steps: usize) {
        let before = self.used.replace(self.used.get().saturating_add(steps as u64));
        if before / STEPS_BETWEEN_CLOCKS != self.used.get() / STEPS_BETWEEN_CLOCKS {
            self.is_late.set(self.budget.is_late());
        }
    }

    pub fn is_spent(&self) -> bool {
        self.is_late.get() || self.used.get() >= self.budget.steps
    }
}
