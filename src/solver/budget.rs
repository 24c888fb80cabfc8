//! How much work a search may do, and the meter that counts it.

use std::cell::Cell;
use std::time::{Duration, Instant};

/// A step is one command of the rules; floods and copies count as the steps that they cost as much as.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    steps: u64,
    time: Option<Duration>,
}

impl Budget {
    /// The same on any machine.
    pub const fn steps(steps: u64) -> Self {
        Self { steps, time: None }
    }

    pub const fn time(time: Duration) -> Self {
        Self { steps: u64::MAX, time: Some(time) }
    }
}

const STEPS_BETWEEN_CLOCKS: u64 = 1024;

pub struct Meter {
    used: Cell<u64>,
    limit: Cell<u64>,
    deadline: Option<Instant>,
    is_late: Cell<bool>,
}

impl Meter {
    pub fn new(budget: Budget) -> Self {
        let deadline = budget.time.and_then(|time| Instant::now().checked_add(time));
        Self { used: 0.into(), limit: budget.steps.into(), deadline, is_late: false.into() }
    }

    pub fn charge(&self, steps: usize) {
        let before = self.used.replace(self.used.get().saturating_add(steps as u64));
        if before / STEPS_BETWEEN_CLOCKS != self.used.get() / STEPS_BETWEEN_CLOCKS {
            self.is_late.set(self.deadline.is_some_and(|deadline| Instant::now() >= deadline));
        }
    }

    pub fn is_spent(&self) -> bool {
        self.is_late.get() || self.used.get() >= self.limit.get()
    }

    /// Lets `work` have at most `steps` of what is left.
    pub fn share<T>(&self, steps: u64, work: impl FnOnce() -> T) -> T {
        let limit = self.limit.get();
        self.limit.set(limit.min(self.used.get().saturating_add(steps)));
        let result = work();
        self.limit.set(limit);
        result
    }
}
