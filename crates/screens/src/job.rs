//! Work that must not keep the screen waiting.

use crate::host::Host;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::Duration;

/// How often a screen looks whether its job is done.
pub const POLL: Duration = Duration::from_millis(40);

pub struct Job<T> {
    running: Option<Receiver<T>>,
    pub result: Option<T>,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(host: &Arc<dyn Host>, work: impl FnOnce(&dyn Host) -> T + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        let shared = host.clone();
        host.spawn(Box::new(move || {
            // The player may have left the screen meanwhile.
            let _ = sender.send(work(&*shared));
        }));
        Self { running: Some(receiver), result: None }
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// `None` while it is running, and then its result, unless it failed.
    pub fn take(&mut self, wait: bool) -> Option<Option<T>> {
        self.collect(wait);
        if self.is_running() { None } else { Some(self.result.take()) }
    }

    /// Takes the result if it is ready, or with `wait` as soon as it is.
    pub fn collect(&mut self, wait: bool) {
        let Some(receiver) = &self.running else { return };
        let received = if wait { receiver.recv().map_err(TryRecvError::from) } else { receiver.try_recv() };
        if !matches!(received, Err(TryRecvError::Empty)) {
            self.result = received.ok();
            self.running = None;
        }
    }
}
