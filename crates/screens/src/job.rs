//! A question that the host is answering, while the screen goes on.

use crate::host::Host;
use crate::questions::{Answer, Question};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::Duration;

/// How often a screen looks whether its job is done.
pub const POLL: Duration = Duration::from_millis(40);

pub struct Job {
    running: Option<Receiver<Answer>>,
    pub answer: Option<Answer>,
}

impl Job {
    pub fn start(host: &dyn Host, question: Question) -> Self {
        Self::start_and_keep(host, question, |_| {})
    }

    /// `keep` gets the answer even if the player has left the screen by then.
    pub fn start_and_keep(
        host: &dyn Host,
        question: Question,
        keep: impl FnOnce(&Answer) + Send + 'static,
    ) -> Self {
        let (sender, receiver) = mpsc::channel();
        let reply = move |answer| {
            keep(&answer);
            let _ = sender.send(answer);
        };
        host.ask(question, Box::new(reply));
        Self { running: Some(receiver), answer: None }
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// `None` while it is running, and then its answer, unless it failed.
    pub fn take(&mut self, wait: bool) -> Option<Option<Answer>> {
        self.collect(wait);
        if self.is_running() { None } else { Some(self.answer.take()) }
    }

    /// Takes the answer if it is ready, or with `wait` as soon as it is.
    pub fn collect(&mut self, wait: bool) {
        let Some(receiver) = &self.running else { return };
        let received = if wait { receiver.recv().map_err(TryRecvError::from) } else { receiver.try_recv() };
        if !matches!(received, Err(TryRecvError::Empty)) {
            self.answer = received.ok();
            self.running = None;
        }
    }
}
