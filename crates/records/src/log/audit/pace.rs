//! Finding the stretch of a game that was played faster than anyone can.
//!
//! One key may gather a whole level or redo a long walk, and a held one may fight along a corridor. So events are not
//! counted, but the presses that they take at the least.

use crate::log::read::line::Line;
use chrono::{NaiveDateTime, TimeDelta};
use engine::base::position::Pos;
use engine::base::text::counted;

/// Nobody keeps up more.
const PRESSES_IN_A_SECOND: u64 = 10;
/// A flurry may be so many ahead of that.
const FLURRY: u64 = 6;
/// Nobody plays before they have seen the screen, which takes as long as so many.
const PRESSES_IN_A_LOOK: u64 = 6;
/// Choosing a target, and going there.
const PRESSES_FOR_A_FIGHT: u64 = 2;
/// With the first look at it.
const PRESSES_FOR_A_LEVEL: u64 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stretch {
    /// Where it ends.
    pub line: u64,
    began: NaiveDateTime,
    seconds: u64,
    fights: u64,
    levels: u64,
    presses: u64,
}

impl Stretch {
    fn at(began: NaiveDateTime) -> Self {
        Self { line: 0, began, seconds: 0, fights: 0, levels: 1, presses: 0 }
    }

    /// Times are whole seconds, so a stretch may have lasted almost a second longer than it seems.
    fn excess(&self) -> u64 {
        self.presses.saturating_sub(PRESSES_IN_A_SECOND * (self.seconds + 1) + FLURRY)
    }

    fn add(&mut self, number: u64, line: Line, presses: u64, now: NaiveDateTime) {
        self.line = number;
        self.seconds = self.seconds.max((now - self.began).num_seconds().unsigned_abs());
        self.presses += presses;
        self.fights += u64::from(matches!(line, Line::Fight { .. }));
        self.levels += u64::from(matches!(line, Line::Moved { .. }));
    }

    pub fn ended(&self) -> NaiveDateTime {
        self.began + TimeDelta::seconds(self.seconds as i64)
    }

    pub fn in_words(&self) -> String {
        let fights = counted(self.fights, "fight");
        let levels = counted(self.levels, "level");
        let seconds = counted(self.seconds, "second");
        format!("{fights} on {levels} in {seconds}, which is faster than anyone plays")
    }
}

/// A stretch that is being measured, and the fastest that it has been.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Watch {
    current: Option<Stretch>,
    fastest: Option<Stretch>,
}

impl Watch {
    fn add(&mut self, number: u64, line: Line, presses: u64, now: NaiveDateTime) {
        let Some(current) = &mut self.current else { return };
        current.add(number, line, presses, now);
        if current.excess() > self.fastest.map_or(0, |fastest| fastest.excess()) {
            self.fastest = Some(*current);
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pace {
    /// A redo gives again in a moment what took long to play. Only the time since the start then tells anything.
    pub may_redo: bool,
    from_start: Watch,
    anywhere: Watch,
    /// The time over the next deed. One without a time of its own is not counted.
    time: Option<NaiveDateTime>,
    last_fight: Option<Pos>,
}

impl Pace {
    pub fn starting(time: NaiveDateTime) -> Self {
        let start = Stretch { presses: PRESSES_IN_A_LOOK, ..Stretch::at(time) };
        Self { from_start: Watch { current: Some(start), fastest: None }, ..Self::default() }
    }

    pub fn haste(&self) -> Option<Stretch> {
        let anywhere = if self.may_redo { None } else { self.anywhere.fastest };
        self.from_start.fastest.or(anywhere)
    }

    pub fn add(&mut self, number: u64, line: Line) {
        let presses = match line {
            Line::Time(time) => return self.time = Some(time),
            Line::Fight { pos, .. } => match self.last_fight.replace(pos) {
                Some(last) if last.x == pos.x || last.y == pos.y => 0,
                _ => PRESSES_FOR_A_FIGHT,
            },
            Line::Moved { .. } => PRESSES_FOR_A_LEVEL,
            Line::Bought { .. } | Line::Brewed(_) | Line::Shot { .. } => 1,
            _ => return,
        };
        let Some(now) = self.time.take() else { return };
        // Once the player has had time for all of a stretch, a faster one can only begin afresh.
        let goes_on = |stretch: Stretch| {
            let seconds = u64::try_from((now - stretch.began).num_seconds());
            seconds.is_ok_and(|it| it >= stretch.seconds && it * PRESSES_IN_A_SECOND <= stretch.presses)
        };
        if !self.anywhere.current.is_some_and(goes_on) {
            self.anywhere.current = Some(Stretch::at(now));
        }
        self.from_start.add(number, line, presses, now);
        self.anywhere.add(number, line, presses, now);
    }
}
