//! What adds up, but a grader would want to know.

use super::findings::Findings;
use super::pace::Pace;
use super::summary::{Outcome, Summary};
use crate::log::read::line::Line;
use crate::log::read::parse::{self, weapon_in_full};
use engine::base::position::Pos;
use engine::base::text::counted;
use engine::content::registry::Registry;
use engine::game::actor::Actor;
use engine::game::rules::shop;
use std::collections::BTreeSet;

const MOST_COINS_REMEMBERED: usize = 4096;
/// A level may go beyond these, but hardly any does.
const FARTHEST_CELL: i32 = 250;
const LARGEST_HEAP: u32 = 500;
const TIMES_THE_SHOPS_BEST: u32 = 3;

#[derive(Clone, Default)]
pub struct Remarks {
    /// Where single coins were picked up on this level.
    coins: BTreeSet<Pos>,
    is_far: bool,
    time_lines: u64,
    /// Those that are written under a time.
    timed_lines: u64,
    last_line: u64,
}

impl Remarks {
    pub fn count(&mut self, number: u64, line: Line) {
        self.time_lines += u64::from(matches!(line, Line::Time(_)));
        self.timed_lines += u64::from(matches!(line.classic_kind(), Some(1..=3 | 6 | 7)));
        self.last_line = number;
    }

    /// `summary` is as it was before the line.
    pub fn on_line(&mut self, number: u64, line: Line, summary: &Summary, findings: &mut Findings) {
        match line {
            Line::Loadout { .. } => {
                findings.warn(number, || "the hero starts with a loadout of the level's own".into())
            }
            Line::Hinted if summary.hints == 0 => {
                findings.warn(number, || "the player took hints, from this line on".into())
            }
            Line::Moved { depth } => {
                self.coins.clear();
                if depth > summary.level + 1 {
                    findings.warn(number, || format!("the game starts on level {depth}"));
                }
            }
            _ => {}
        }
    }

    /// For a game that is not replayed, so that nothing vouches for what its levels held.
    pub fn on_find(&mut self, number: u64, line: Line, level: u32, data: &Registry, findings: &mut Findings) {
        let coin = data[data.rules.gold].name.as_str();
        let mut doubt = |what: String| findings.warn(number, || format!("implausible: {what}"));
        if let Line::PickedUp { pos, .. } | Line::Fight { pos, .. } = line
            && pos.x.max(pos.y) > FARTHEST_CELL
            && !self.is_far
        {
            self.is_far = true;
            doubt(format!("the position {pos} lies far outside a level of any usual size"));
        }
        let weapon = match line {
            Line::PickedUpWeapon { name, damage } => Some((name, damage)),
            Line::PickedUp { item, .. } | Line::Looted(item) => {
                if let (count @ LARGEST_HEAP.., name) = parse::counted(item) {
                    doubt(format!("{count}x {name} in one place"));
                }
                weapon_in_full(item).map(|(name, damage, _)| (name, damage))
            }
            _ => None,
        };
        if let Some((name, damage)) = weapon {
            let best = shop::terms(&Actor::default(), level, data).damage.high;
            if damage > best.saturating_mul(TIMES_THE_SHOPS_BEST) {
                doubt(format!("a {name} of {damage} damage, where the buy menu's best has {best}"));
            }
        }
        if let Line::PickedUp { item, pos } = line
            && item == coin
            && self.coins.len() < MOST_COINS_REMEMBERED
            && !self.coins.insert(pos)
        {
            findings.warn(number, || format!("the coin at {pos} was picked up before"));
        }
    }

    pub fn on_game(&self, summary: &Summary, pace: &Pace, findings: &mut Findings) {
        if let Some(haste) = pace.haste() {
            findings.warn(haste.line, || format!("implausible: {}", haste.in_words()));
        }
        let mut warn = |message: String| findings.warn(self.last_line, || message);
        if self.time_lines * 2 < self.timed_lines {
            let events = counted(self.timed_lines, "event");
            warn(format!("the log lacks its time lines: it has {} for {events}", self.time_lines));
        }
        if summary.outcome == Outcome::Unfinished && summary.hp == 0 {
            warn("the log is cut off at 0 HP, so the hero has most likely died".into());
        }
    }
}
