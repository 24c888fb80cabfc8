//! Telling a press that was meant from the repeats of a held key and the second half of a double click.
//!
//! A terminal reports neither, so only the times can tell. The app asks here about every press, and a screen gets a
//! repeat only if it says that it [takes](crate::screens::Screen::takes_repeat) that one.

use super::{Input, Key};
use ratatui::layout::Position;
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
    last_key: Option<(Key, Duration)>,
    last_click: Option<(Position, Duration)>,
    /// A doubtful press, and when it counts as meant.
    waiting: Option<(Input, Duration)>,
}

impl Presses {
    /// Notes a key or a click. If that repeats the press that waits, neither was meant.
    pub fn judge(&mut self, input: Input, at: Duration) -> Press {
        let press = match input {
            Input::Key(key) => self.judge_key(key, at),
            Input::Mouse(_, place) => self.judge_click(place, at),
            Input::Resize(..) => Press::Fresh,
        };
        if self.waiting.take_if(|(waiting, _)| *waiting == input).is_some() { Press::Repeat } else { press }
    }

    /// A keyboard goes on repeating through a click, and stops at another key.
    fn judge_key(&mut self, key: Key, at: Duration) -> Press {
        match self.last_key.replace((key, at)) {
            Some((last, when)) if last == key => match at.saturating_sub(when) {
                pause if pause < HELD_WITHIN => Press::Repeat,
                pause if pause < FIRST_REPEAT_WITHIN => Press::Doubtful(HELD_WITHIN),
                _ => Press::Doubtful(BURST_WITHIN),
            },
            _ => {
                self.last_click = None;
                Press::Fresh
            }
        }
    }

    fn judge_click(&mut self, place: Position, at: Duration) -> Press {
        let Some((last, when)) = self.last_click.replace((place, at)) else { return Press::Fresh };
        // A hand may slip by a cell.
        let is_near = last.x.abs_diff(place.x) <= 1 && last.y.abs_diff(place.y) <= 1;
        if is_near && at.saturating_sub(when) < DOUBLE_CLICK_WITHIN { Press::Repeat } else { Press::Fresh }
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
        if let Some((_, when)) = &mut self.last_key {
            *when += busy;
        }
        if let Some((_, when)) = &mut self.last_click {
            *when += busy;
        }
        if let Some((_, due)) = &mut self.waiting {
            *due += busy;
        }
    }
}
