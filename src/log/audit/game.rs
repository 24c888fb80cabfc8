//! One game, line by line: its clock, its end, and the lines that cannot be read.

use super::check::{Checker, Entry};
use super::findings::Findings;
use super::summary::{Outcome, Summary};
use crate::base::position::Pos;
use crate::base::text::counted;
use crate::content::registry::Registry;
use crate::log::read::line::Line;
use crate::log::read::parse::{self, Reading, START};
use crate::log::read::stream::TextLine;
use chrono::NaiveDateTime;
use std::collections::BTreeSet;

/// The most lines of free text above a game that the unfinished game before it is not blamed for.
const LONGEST_HEADING: usize = 8;
const MOST_COINS_REMEMBERED: usize = 4096;

/// What became of one game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Audit {
    /// The line on which it starts.
    pub line: u64,
    pub summary: Summary,
    pub findings: Findings,
}

#[derive(Clone)]
pub struct Game<'d> {
    data: &'d Registry,
    audit: Audit,
    checker: Checker<'d>,
    clock: Option<NaiveDateTime>,
    /// The time from which the clock has just stepped back.
    stepped_from: Option<NaiveDateTime>,
    /// Seconds up to the latest time. They count once the next line shows that the game was running.
    elapsed: u64,
    /// Unreadable lines that may yet turn out to be the next game's heading.
    heading: Vec<(u64, String)>,
    /// Where single coins were picked up on this level.
    coins: BTreeSet<Pos>,
    overran: bool,
}

impl<'d> Game<'d> {
    fn new(data: &'d Registry, line: u64) -> Self {
        Self {
            data,
            audit: Audit { line, summary: Summary::new(data), ..Audit::default() },
            checker: Checker::new(data),
            clock: None,
            stepped_from: None,
            elapsed: 0,
            heading: Vec::new(),
            coins: BTreeSet::new(),
            overran: false,
        }
    }

    pub fn started(data: &'d Registry, line: TextLine, time: Option<NaiveDateTime>) -> Self {
        let mut game = Self::new(data, line.number);
        (game.clock, game.audit.summary.started, game.audit.summary.kinds[0]) = (time, time, true);
        if time.is_none() && line.ended {
            game.audit.findings.unsure(line.number, "a time such as Wed Nov 30 19:57:59 2022", line.text);
        }
        game
    }

    /// A game whose beginning is missing.
    pub fn headless(data: &'d Registry, line: TextLine) -> Self {
        let mut game = Self::new(data, line.number);
        game.audit.findings.unsure(line.number, &format!("\"{START}\" before this line"), line.text);
        game
    }

    pub fn is_over(&self) -> bool {
        self.audit.summary.outcome != Outcome::Unfinished
    }

    pub fn read(&mut self, text: TextLine) {
        let reading = parse::read(text.text, &|name| self.data.lexicon.monsters.named(name).is_some());
        if self.is_over() {
            return self.read_after_end(text, reading);
        }
        match reading {
            Reading::Sure(line) if text.ended || has_closing_figure(line) => self.take(text, line),
            // "Dropped Weapon -> Pi" is a cut, and no fault.
            Reading::Sure(line) => {
                self.report_heading();
                let mut trial = self.clone();
                trial.take(text, line);
                if trial.audit.findings.problem_count == self.audit.findings.problem_count {
                    *self = trial;
                }
            }
            _ if !text.ended => {}
            Reading::Guess(line) => {
                self.report_heading();
                self.report_unreadable(text.number, text.text);
                self.checker.believe(line);
                self.audit.summary.add(line, self.data);
            }
            Reading::Unknown => {
                if self.heading.len() == LONGEST_HEADING || text.text.contains(" -> ") {
                    self.report_heading();
                    self.report_unreadable(text.number, text.text);
                } else {
                    self.heading.push((text.number, text.text.into()));
                }
            }
        }
    }

    pub fn forget_heading(&mut self) {
        self.heading.clear();
    }

    pub fn finish(mut self) -> Audit {
        self.report_heading();
        self.audit.summary.pass(self.elapsed);
        self.audit
    }

    /// A signature may follow a game; more events may not.
    fn read_after_end(&mut self, text: TextLine, reading: Reading) {
        let is_event = matches!(reading, Reading::Sure(line) if !is_aside(line));
        if is_event && !std::mem::replace(&mut self.overran, true) {
            self.audit.findings.wrong(text.number, "no event after \"Game Over\"", text.text);
        }
    }

    fn report_heading(&mut self) {
        for (number, text) in std::mem::take(&mut self.heading) {
            self.report_unreadable(number, &text);
        }
    }

    fn report_unreadable(&mut self, number: u64, text: &str) {
        self.audit.findings.unsure(number, "a line that the audit can read", text);
        self.checker.excuse();
    }

    fn take(&mut self, TextLine { number, text, .. }: TextLine, line: Line) {
        self.report_heading();
        match line {
            Line::Time(time) | Line::GameOver(Some(time)) => self.set_clock(number, time),
            Line::Resumed => self.elapsed = 0,
            _ => {}
        }
        if is_aside(line) {
            return;
        }
        self.audit.summary.pass(std::mem::take(&mut self.elapsed));
        let Audit { summary, findings, .. } = &mut self.audit;
        let problems = findings.problem_count;
        if !summary.is_decided() || matches!(line, Line::GameOver(_)) {
            self.checker.follow(Entry { number, text, line }, findings);
        } else if !std::mem::replace(&mut self.overran, true) {
            findings.wrong(number, "Game Over", text);
        }
        if findings.problem_count == problems {
            self.remark_on(number, line);
        }
        self.audit.summary.add(line, self.data);
        // Some lines change HP without stating it: a Health Potion, or armour taken off.
        if let Some(hp) = self.checker.settled_hp() {
            self.audit.summary.set_hp(hp);
        }
    }

    fn set_clock(&mut self, number: u64, time: NaiveDateTime) {
        self.audit.summary.pass(self.elapsed);
        // One stray time must not be counted again on the way forward.
        let before = self.stepped_from.take().filter(|&from| from <= time).or(self.clock);
        let seconds = before.map_or(0, |before| (time - before).num_seconds());
        (self.clock, self.stepped_from) = (Some(time), before.filter(|_| seconds < 0));
        self.elapsed = seconds.max(0).unsigned_abs();
        if seconds < 0 {
            self.audit
                .findings
                .warn(number, || format!("the clock steps back by {}", counted(-seconds, "second")));
        }
    }

    /// What adds up, but a grader would want to know.
    fn remark_on(&mut self, number: u64, line: Line) {
        let Audit { summary, findings, .. } = &mut self.audit;
        match line {
            Line::Loadout { .. } => {
                findings.warn(number, || "the hero starts with a loadout of the level's own".into())
            }
            Line::Moved { depth } => {
                self.coins.clear();
                if depth > summary.level + 1 {
                    findings.warn(number, || format!("the game starts on level {depth}"));
                }
            }
            Line::PickedUp { item, pos } if item == self.data[self.data.rules.gold].name => {
                let is_repeat = self.coins.len() < MOST_COINS_REMEMBERED && !self.coins.insert(pos);
                if is_repeat {
                    findings.warn(number, || format!("the coin at {pos} was picked up before"));
                }
            }
            _ => {}
        }
    }
}

/// A line that tells of nothing in the game.
fn is_aside(line: Line) -> bool {
    matches!(line, Line::Time(_) | Line::Rule | Line::Suspended | Line::Resumed)
}

/// A line that cannot be read unless it is whole.
fn has_closing_figure(line: Line) -> bool {
    matches!(
        line,
        Line::Fight { .. }
            | Line::Damage { .. }
            | Line::Killed { .. }
            | Line::Bought { .. }
            | Line::Died { .. }
            | Line::Won
            | Line::GameOver(_)
    )
}
