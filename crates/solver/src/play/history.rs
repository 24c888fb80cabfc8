//! The commands of a line, as a persistent list: lines that branch off each other share what came before.

use engine::game::command::Command;
use std::sync::Arc;

const CHUNK: usize = 32;

struct Chunk {
    earlier: Option<Arc<Chunk>>,
    commands: Vec<Command>,
}

impl Drop for Chunk {
    /// Unlinks in a loop, because a long line would overflow the stack.
    fn drop(&mut self) {
        while let Some(mut earlier) = self.earlier.take().and_then(Arc::into_inner) {
            self.earlier = earlier.earlier.take();
        }
    }
}

#[derive(Clone, Default)]
pub struct History {
    shared: Option<Arc<Chunk>>,
    recent: Vec<Command>,
}

impl History {
    pub fn push(&mut self, command: Command) {
        self.recent.push(command);
        if self.recent.len() == CHUNK {
            let commands = std::mem::replace(&mut self.recent, Vec::with_capacity(CHUNK));
            self.shared = Some(Arc::new(Chunk { earlier: self.shared.take(), commands }));
        }
    }

    pub fn to_vec(&self) -> Vec<Command> {
        let mut parts = vec![&self.recent[..]];
        let mut next = self.shared.as_deref();
        while let Some(chunk) = next {
            parts.push(&chunk.commands);
            next = chunk.earlier.as_deref();
        }
        parts.reverse();
        parts.concat()
    }
}
