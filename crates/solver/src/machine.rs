//! What a search needs from the computer that it runs on. The solver has no clock and no thread of its own.

use std::fmt::Debug;
use std::time::Duration;

/// The program's host provides one. Under a budget of steps, a search gives the same answer on any.
pub trait Machine: Debug + Sync {
    /// The time since some fixed moment.
    fn now(&self) -> Duration;

    /// A second thread, if there is one to be had.
    fn threads(&self) -> Option<&dyn Threads>;
}

pub trait Threads: Sync {
    /// Runs both at the same time, and returns when both have.
    fn join(&self, one: &mut (dyn FnMut() + Send), other: &mut (dyn FnMut() + Send));

    /// Lets a moment pass, for the other thread to catch up.
    fn pause(&self);
}

/// The caller's own thread, with a clock that stands still.
#[derive(Debug)]
pub struct OneThread;

impl Machine for OneThread {
    fn now(&self) -> Duration {
        Duration::ZERO
    }

    fn threads(&self) -> Option<&dyn Threads> {
        None
    }
}

/// The results of `work(0)` and `work(1)`: side by side if the machine has threads, and otherwise in turn.
pub fn both<T: Send>(machine: &dyn Machine, work: impl Fn(usize) -> T + Sync) -> [T; 2] {
    let Some(threads) = machine.threads() else { return [work(0), work(1)] };
    let mut first = None;
    let mut second = None;
    threads.join(&mut || first = Some(work(0)), &mut || second = Some(work(1)));
    [first, second].map(|result| result.expect("`join` runs both"))
}
