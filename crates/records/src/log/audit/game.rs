//! One game, line by line: its clock, its end, and the lines that cannot be read.

use super::check::{Checker, Entry};
use super::damage::{Damage, is_respelling};
use super::findings::{Findings, OLDER_BUILD, Stop};
use super::library::Library;
use super::pace::Pace;
use super::remarks::Remarks;
use super::replay::{A_TIME, Replay, other_release};
use super::summary::{Outcome, Summary};
use crate::journal::Mark;
use crate::log::began::BEGAN;
use crate::log::commands::PLAYED;
use crate::log::packed::Carried;
use crate::log::read::line::Line;
use crate::log::read::parse::{self, Reading, START, details_of};
use crate::log::read::stream::TextLine;
use chrono::NaiveDateTime;
use engine::base::text::counted;
use engine::content::campaign::Content;
use engine::content::registry::Registry;
use std::sync::Arc;

/// The most lines of free text under an unfinished game that it is not blamed for.
const LONGEST_HEADING: usize = 8;

pub const SCRIPTED: &str = "a key script played this game, or a part of it";
pub const PRACTICE: &str = "from here on it is practice, with undo and hints";
const NOT_OWN_CONTENT: &str =
    "its content is not this release's own, but edited, modded or from another release";

/// What became of one game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Audit {
    /// The line on which it starts.
    pub line: u64,
    pub summary: Summary,
    pub findings: Findings,
    /// Its commands were played on its content.
    pub replayed: bool,
    /// For a puzzle or a Descent that was replayed, whether its content is this release's own for the seed.
    pub own_content: Option<bool>,
    /// It has nothing but lines that the classic game writes.
    pub is_classic: bool,
    pub is_of_older_build: bool,
    /// The lines on which it says that a key script played it, and that it is practice.
    pub scripted: Option<u64>,
    pub practice: Option<u64>,
    pub pace: Pace,
    /// From this line on its text may have been damaged, so that nothing there can be held against it.
    pub damaged_from: Option<u64>,
}

/// What a game's lines are held against.
#[derive(Clone)]
enum Judge<'d> {
    Rules(Box<Checker<'d>>),
    Replay(Box<Replay>),
    /// A log with commands that cannot be replayed, or no further. The rest is only summed up.
    Unchecked,
}

/// What a game's names are looked up in.
#[derive(Clone)]
enum Data<'d> {
    Given(&'d Registry),
    Replayed(Arc<Content>),
}

impl Data<'_> {
    fn get(&self) -> &Registry {
        match self {
            Self::Given(data) => data,
            Self::Replayed(content) => &content.data,
        }
    }
}

#[derive(Clone)]
pub struct Game<'d> {
    /// To be set before its `Began Campaign` line is read.
    pub carried: Carried,
    data: Data<'d>,
    audit: Audit,
    judge: Judge<'d>,
    /// Since the one that starts the game.
    lines_read: u64,
    clock: Option<NaiveDateTime>,
    /// The time from which the clock has just stepped back.
    stepped_from: Option<NaiveDateTime>,
    /// Seconds up to the latest time. They count once the next line shows that the game was running.
    elapsed: u64,
    /// Unreadable lines that may yet turn out to be a signature, or the next game's heading.
    heading: Vec<(u64, String)>,
    remarks: Remarks,
    damage: Damage,
    overran: bool,
    /// The first line in an older build's wording.
    older_line: Option<(u64, String)>,
    has_modern_kill: bool,
}

impl<'d> Game<'d> {
    fn new(data: &'d Registry, line: u64) -> Self {
        Self {
            carried: Carried::Nothing,
            data: Data::Given(data),
            audit: Audit { line, summary: Summary::new(data), ..Audit::default() },
            judge: Judge::Rules(Box::new(Checker::new(data))),
            lines_read: 0,
            clock: None,
            stepped_from: None,
            elapsed: 0,
            heading: Vec::new(),
            remarks: Remarks::default(),
            damage: Damage::default(),
            overran: false,
            older_line: None,
            has_modern_kill: false,
        }
    }

    pub fn started(data: &'d Registry, line: TextLine, time: Option<NaiveDateTime>) -> Self {
        let mut game = Self::new(data, line.number);
        game.clock = time;
        game.audit.summary.started = time;
        game.audit.summary.kinds[0] = 1;
        if let Some(time) = time {
            game.audit.pace = Pace::starting(time);
        } else if line.ended {
            game.audit.findings.unsure(line.number, A_TIME, line.text);
        }
        game
    }

    /// A game whose beginning is missing.
    pub fn headless(data: &'d Registry, line: TextLine) -> Self {
        let mut game = Self::new(data, line.number);
        game.audit.findings.unsure(line.number, &format!("\"{START}\" before this line"), line.text);
        game
    }

    /// Its lines will only be summed up.
    pub fn unchecked(self) -> Self {
        Self { judge: Judge::Unchecked, ..self }
    }

    pub fn is_over(&self) -> bool {
        self.audit.summary.outcome != Outcome::Unfinished
    }

    pub fn read(&mut self, text: TextLine, library: &Library) {
        let respelled = self.respell(text);
        let text = TextLine { text: respelled.as_deref().unwrap_or(text.text), ..text };
        let had_problem = self.audit.findings.problem_count > 0;
        let data = self.data.get();
        let is_monster = |name: &str| data.lexicon.monsters.named(name).is_some();
        let is_classic = matches!(self.judge, Judge::Rules(_));
        let read = if is_classic { parse::read } else { parse::read_with_commands };
        let reading = read(text.text, &is_monster);
        let has_verb = |verb| text.ended && details_of(text.text, verb).is_some();
        self.lines_read += 1;
        self.damage.notice(text, reading);
        if self.is_over() {
            self.read_after_end(text, reading);
        } else if !is_classic {
            self.read_with_commands(text, reading);
        } else if reading == Reading::Unknown && (has_verb(BEGAN) || has_verb(PLAYED)) {
            self.begin_replay(text, library);
        } else {
            self.read_classic(text, reading);
        }
        if !had_problem && self.audit.findings.problem_count > 0 {
            self.damage.notice_first_problem(text);
        }
    }

    /// The line that is due, if this is that line with other blanks or in another encoding.
    fn respell(&self, TextLine { text, is_joined, .. }: TextLine) -> Option<String> {
        let is_meant = |due: &&str| *due != text && is_respelling(due, text);
        let due = match &self.judge {
            Judge::Replay(replay) => replay.due().filter(is_meant),
            Judge::Rules(checker) if is_joined => checker.due().find(is_meant),
            _ => None,
        };
        due.map(String::from)
    }

    fn begin_replay(&mut self, text: TextLine, library: &Library) {
        let is_in_place = self.lines_read == 2 + self.heading.len() as u64;
        self.heading.clear();
        self.audit.pace.may_redo = true;
        if !is_in_place {
            let expected = format!("a time and \"{BEGAN}\" right after \"{START}\"");
            return self.stop(text.number, text.text, Stop::Wrong(expected));
        }
        let replay = match Replay::begin(text.text, std::mem::take(&mut self.carried), library) {
            Ok(replay) => replay,
            Err(stop) => return self.stop(text.number, text.text, stop),
        };
        let mut summary = Summary::of(replay.state());
        summary.started = self.audit.summary.started;
        summary.kinds = self.audit.summary.kinds;
        self.audit.summary = summary;
        self.audit.replayed = true;
        self.audit.pace.may_redo = replay.content.about.undo;
        self.audit.own_content = replay.is_on_own_content;
        if replay.is_on_own_content == Some(false) {
            self.audit.findings.warn(text.number, || match &replay.difference {
                Some(difference) => format!("{NOT_OWN_CONTENT}: {difference}"),
                None => NOT_OWN_CONTENT.into(),
            });
        }
        self.data = Data::Replayed(replay.content.clone());
        self.judge = Judge::Replay(Box::new(replay));
    }

    fn read_with_commands(&mut self, text: TextLine, reading: Reading) {
        if let Judge::Replay(replay) = &mut self.judge {
            let is_whole = text.ended || matches!(reading, Reading::Sure(Line::GameOver(_)));
            if !is_whole && replay.may_be_cut(text.text) {
                return;
            }
            // The replay vouches for every line of the game, so it does not matter what stands between them.
            let is_prose = reading == Reading::Unknown && !text.text.contains(" -> ");
            if is_prose && text.text != replay.expected() {
                return;
            }
            if let Err(stop) = replay.follow(text, reading) {
                self.stop(text.number, text.text, stop);
            }
        }
        if let Reading::Sure(line) = reading {
            self.take(text, line);
        }
        if let Judge::Replay(replay) = &self.judge
            && let Some(state) = replay.settled()
        {
            self.audit.summary.settle(state, &replay.content.data);
        }
    }

    /// All that follows a line depends on it, so a replay ends at its first problem.
    fn stop(&mut self, number: u64, text: &str, mut stop: Stop) {
        if let Judge::Replay(replay) = &self.judge
            && !replay.is_certain
            && matches!(stop, Stop::Wrong(_))
        {
            stop = other_release();
            self.audit.replayed = false;
            self.audit.own_content = None;
        }
        self.judge = Judge::Unchecked;
        match stop {
            Stop::Wrong(expected) => self.audit.findings.wrong(number, &expected, text),
            Stop::Unsure(expected) => self.audit.findings.unsure(number, &expected, text),
        }
    }

    fn read_classic(&mut self, text: TextLine, reading: Reading) {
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
                if self.older_line.is_none() && line != Line::GameOver(None) {
                    self.older_line = Some((text.number, text.text.into()));
                }
                self.report_heading();
                self.report_unreadable(text.number, text.text);
                if let Judge::Rules(checker) = &mut self.judge {
                    checker.believe(line);
                }
                self.audit.summary.add(line, self.data.get());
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

    pub fn finish(mut self) -> Audit {
        self.audit.summary.pass(self.elapsed);
        self.audit.summary.ended = self.clock;
        let Audit { summary, findings, pace, damaged_from, is_classic, is_of_older_build, .. } =
            &mut self.audit;
        if let Judge::Rules(checker) = &self.judge {
            checker.quirks.report(findings);
            *is_classic = !checker.quirks.are_ruled_out;
        }
        // Its rules differ too, so all that was found says nothing.
        if let Some((number, text)) = self.older_line
            && *is_classic
            && !self.has_modern_kill
        {
            findings.problems.clear();
            findings.problem_count = 0;
            *is_of_older_build = true;
            findings.unsure(number, &format!("today's wording, but {OLDER_BUILD}"), &text);
        }
        self.remarks.on_game(summary, pace, findings);
        findings.sort();
        let may_be_cut = summary.started.is_some() && !*is_of_older_build;
        *damaged_from = self.damage.excuse(findings, may_be_cut);
        self.audit
    }

    /// A signature may follow a game; more events may not.
    fn read_after_end(&mut self, text: TextLine, reading: Reading) {
        let is_event = matches!(reading, Reading::Sure(line) if !line.is_aside())
            || self.audit.replayed && text.text.contains(" -> ") && !parse::has_foreign_mark(text.text);
        if is_event && !self.overran {
            self.overran = true;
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
        if let Judge::Rules(checker) = &mut self.judge {
            checker.excuse();
        }
    }

    fn take(&mut self, TextLine { number, text, .. }: TextLine, line: Line) {
        self.report_heading();
        match line {
            Line::Time(time) | Line::GameOver(Some(time)) => self.set_clock(number, time),
            Line::Resumed => self.elapsed = 0,
            Line::Marked(mark) => self.take_mark(number, mark),
            _ => {}
        }
        self.audit.pace.add(number, line);
        self.remarks.count(number, line);
        self.has_modern_kill |= matches!(line, Line::Killed { .. });
        if let Judge::Rules(checker) = &mut self.judge {
            checker.quirks.notice(line, self.data.get());
        }
        if line.is_aside() {
            return;
        }
        self.audit.summary.pass(std::mem::take(&mut self.elapsed));
        let Audit { summary, findings, .. } = &mut self.audit;
        let problems = findings.problem_count;
        if let Judge::Rules(checker) = &mut self.judge {
            if !summary.is_decided() || matches!(line, Line::GameOver(_)) {
                checker.follow(Entry { number, text, line }, findings);
            } else if !self.overran {
                self.overran = true;
                findings.wrong(number, "Game Over", text);
            }
        }
        if findings.problem_count == problems {
            self.remarks.on_line(number, line, summary, findings);
            if matches!(self.judge, Judge::Rules(_)) {
                self.remarks.on_find(number, line, summary.level, self.data.get(), findings);
            }
        }
        self.audit.summary.add(line, self.data.get());
        // Some lines change HP without stating it: a Health Potion, or armour taken off.
        if let Judge::Rules(checker) = &self.judge
            && let Some(hp) = checker.settled_hp()
        {
            self.audit.summary.set_hp(hp);
        }
    }

    fn take_mark(&mut self, number: u64, mark: Mark) {
        let Audit { scripted, practice, pace, findings, .. } = &mut self.audit;
        if mark == Mark::Scripted {
            scripted.get_or_insert(number);
            findings.warn(number, || SCRIPTED.into());
        } else {
            practice.get_or_insert(number);
            pace.may_redo = true;
            findings.warn(number, || PRACTICE.into());
        }
    }

    fn set_clock(&mut self, number: u64, time: NaiveDateTime) {
        self.audit.summary.pass(self.elapsed);
        // One stray time must not be counted again on the way forward.
        let before = self.stepped_from.take().filter(|&from| from <= time).or(self.clock);
        let seconds = before.map_or(0, |before| (time - before).num_seconds());
        self.clock = Some(time);
        self.elapsed = seconds.max(0).unsigned_abs();
        if seconds < 0 {
            self.stepped_from = before;
            self.audit
                .findings
                .warn(number, || format!("the clock steps back by {}", counted(-seconds, "second")));
        }
    }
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
