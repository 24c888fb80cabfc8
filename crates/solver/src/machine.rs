//! What a search needs from the computer that it runs on. The solver has no clock and no thread of its own.

use std::fmt::Debug;
use std::sync::Mutex;
use std::time::Duration;

/// The program's host provides one. Under a budget of steps, a search gives the same answer on any.
pub trait Machine: Debug + Sync {
    /// The time since some fixed moment.
    fn now(&self) -> Duration;

    fn cores(&self) -> usize;

    /// Calls `work` on so many threads at once, the caller's among them, and returns when all have.
    fn run_on_threads(&self, count: usize, work: &(dyn Fn() + Sync));
}

/// The caller's own thread, with a clock that stands still.
#[derive(Debug)]
pub struct OneThread;

impl Machine for OneThread {
    fn now(&self) -> Duration {
        Duration::ZERO
    }

    fn cores(&self) -> usize {
        1
    }

    fn run_on_threads(&self, _: usize, work: &(dyn Fn() + Sync)) {
        work();
    }
}

/// The result of `work` for each item, in their order. Each core takes the next item when it is free.
pub fn parallel_map<T: Send, R: Send>(
    machine: &dyn Machine,
    items: Vec<T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let count = items.len();
    let mut results: Vec<Option<R>> = items.iter().map(|_| None).collect();
    let queue = Mutex::new(items.into_iter().zip(&mut results));
    let next = || queue.lock().expect("no thread panics while it holds the queue").next();
    machine.run_on_threads(machine.cores().min(count), &|| {
        while let Some((item, result)) = next() {
            *result = Some(work(item));
        }
    });
    drop(queue);
    results.into_iter().flatten().collect()
}
