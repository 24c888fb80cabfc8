//! Work that must not keep the screen waiting.

use std::thread::JoinHandle;
use std::time::Duration;

/// How often a screen looks whether its job is done.
pub const POLL: Duration = Duration::from_millis(40);

pub struct Job<T> {
    running: Option<JoinHandle<T>>,
    pub result: Option<T>,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self { running: std::thread::Builder::new().spawn(work).ok(), result: None }
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// `None` while it is running, and then its result, unless it failed.
    pub fn take(&mut self, wait: bool) -> Option<Option<T>> {
        self.collect(wait);
        (!self.is_running()).then(|| self.result.take())
    }

    /// Takes the result if it is ready, or with `wait` as soon as it is.
    pub fn collect(&mut self, wait: bool) {
        if let Some(done) = self.running.take_if(|thread| wait || thread.is_finished()) {
            self.result = done.join().ok();
        }
    }
}
