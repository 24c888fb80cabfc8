//! Telling a press that was meant from the repeats of a held key and the second half of a double click.
//!
//! A terminal reports neither, so only the times can tell. The app asks here about every press, and a screen gets a
//! repeat only if it says that it [takes](crate::screens::Screen::takes_repeat) that one.

use super::{Input, Pointer};
use std::time::Duration;

/// A key that comes again within this time is being held down. Slow keyboards repeat every 150 ms.
const HELD_WITHIN: Duration = Duration::from_millis(200);
/// A keyboard waits up to this long before it first repeats a key.
const FIRST_REPEAT_WITHIN: Duration = Duration::from_millis(1100);
/// The repeats that a longer stall has held up arrive this close together.
const BURST_WITHIN: Duration = Duration::from_millis(50);
const DOUBLE_CLICK_WITHIN: Duration = Duration::from_millis(400);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Press {
    Fresh,
    Repeat,
    /// The same key after a pause. If it comes once more within this time, it was the first repeat of a held key, or
    /// the first of a burst after a stall.
    Doubtful(Duration),
}

/// A press that is, or may be, a repeat.
#[derive(Clone, Copy, Debug)]
pub struct Repeat {
    pub input: Input,
    /// The press before it went to another screen or mode.
    pub is_carried_over: bool,
}

#[derive(Default)]
pub struct Presses {
    last: Option<(Input, Duration)>,
    /// A doubtful press, and when it counts as meant.
    waiting: Option<(Input, Duration)>,
}

impl Presses {
    /// Notes a key or a click. If that repeats the press that waits, neither was meant.
    pub fn judge(&mut self, input: Input, at: Duration) -> Press {
        let Some((last, when)) = self.last.replace((input, at)) else { return Press::Fresh };
        if self.waiting.take_if(|(waiting, _)| *waiting == input).is_some() {
            return Press::Repeat;
        }
        let pause = at.saturating_sub(when);
        match (last, input) {
            (Input::Mouse(Pointer::Press, first), Input::Mouse(Pointer::Press, second)) => {
                // A hand may slip by a cell.
                let is_near = first.x.abs_diff(second.x) <= 1 && first.y.abs_diff(second.y) <= 1;
                if is_near && pause < DOUBLE_CLICK_WITHIN { Press::Repeat } else { Press::Fresh }
            }
            _ if last != input => Press::Fresh,
            _ if pause < HELD_WITHIN => Press::Repeat,
            _ if pause < FIRST_REPEAT_WITHIN => Press::Doubtful(HELD_WITHIN),
            _ => Press::Doubtful(BURST_WITHIN),
        }
    }

    pub fn keep_until(&mut self, input: Input, due: Duration) {
        self.waiting = Some((input, due));
    }

    /// When the press that waits counts as meant.
    pub fn due(&self) -> Option<Duration> {
        self.waiting.map(|(_, due)| due)
    }

    pub fn take_waiting(&mut self) -> Option<Input> {
        self.waiting.take().map(|(input, _)| input)
    }

    /// Time in which no input was read is not time between presses.
    pub fn leave_out(&mut self, busy: Duration) {
        for (_, time) in self.last.iter_mut().chain(&mut self.waiting) {
            *time += busy;
        }
    }
}
