//! Counting frames of equal length.

use std::time::Duration;

#[derive(Clone, Copy, Debug)]
pub struct Clock {
    pub since: Duration,
    pub frame: Duration,
}

impl Clock {
    pub fn frame_at(self, now: Duration) -> u32 {
        let frames = now.saturating_sub(self.since).as_nanos() / self.frame.as_nanos().max(1);
        u32::try_from(frames).unwrap_or(u32::MAX - 1)
    }

    pub fn next_frame(self, now: Duration) -> Duration {
        self.since + self.frame * (self.frame_at(now) + 1)
    }
}
