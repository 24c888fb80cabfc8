//! How far a sweep has come, on a terminal's stderr.
//!
//! It is written by hand because indicatif links the C maths library, which costs every game 0.3 MiB.

use std::io::{IsTerminal, Write, stderr};
use std::sync::Mutex;
use std::time::{Duration, Instant};

const WIDTH: u128 = 30;
const REDRAW: Duration = Duration::from_millis(100);

pub struct Progress {
    total: u128,
    started: Instant,
    /// Seeds done, and when the line was last drawn.
    state: Mutex<(u128, Instant)>,
}

impl Progress {
    pub fn new(total: u128) -> Self {
        Self { total, started: Instant::now(), state: Mutex::new((0, Instant::now())) }
    }

    pub fn advance(&self) {
        let Ok(mut state) = self.state.lock() else { return };
        let (done, drawn) = &mut *state;
        *done += 1;
        if drawn.elapsed() >= REDRAW {
            *drawn = Instant::now();
            show(&line(*done, self.total, self.started.elapsed()));
        }
    }

    /// Makes way for other output.
    pub fn clear(&self) {
        show("");
    }
}

fn line(done: u128, total: u128, elapsed: Duration) -> String {
    let bar = "#".repeat((done * WIDTH / total) as usize);
    let seconds_left = (elapsed.as_millis() * (total - done) / done).div_ceil(1000);
    format!("[{bar:.<width$}] {done}/{total} seeds, {seconds_left} s left", width = WIDTH as usize)
}

fn show(line: &str) {
    if stderr().is_terminal() {
        // Progress that cannot be shown is no reason to stop.
        let _ = write!(stderr(), "\r\x1b[K{line}");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_follows_from_the_pace_so_far() {
        let expected = "[##########....................] 100/300 seeds, 8 s left";
        assert_eq!(line(100, 300, Duration::from_secs(4)), expected);
    }
}
