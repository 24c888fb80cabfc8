//! Pass after pass of the beam, each with its settings drawn by chance and a little wider than the last.
//!
//! A pass begins at the start, or somewhere along a good line. So the beam is a local search too: it keeps the
//! beginning of the best win, and searches the rest anew.

use super::archive::Archive;
use super::pass::{Harvests, Pass, Settings, Status};
use crate::evaluation::Weights;
use crate::findings::{Aim, Finding, Findings};
use crate::play::{MEMORY, Play, Search, Snapshot, Stealth, bulk};
use crate::portfolio::Task;
use crate::stuck::Stuck;
use engine::base::rng::Rng;
use engine::game::command::Command;
use engine::game::state::Phase;
use std::collections::BTreeMap;

const FIRST_WIDTH: usize = 2;
const MOST_WIDTH: usize = 600;
/// The beam widens by one with each pass, and for so many steps. A pass then takes about as long as all before it.
const STEPS_PER_WIDTH: u64 = 35_000;
/// The dodges that a pass may try at first and at most, and the steps for each one more.
const DODGES: (u64, u64) = (40, 4000);
const STEPS_PER_DODGE: u64 = 500;

/// Any number of choices divides it, so that each is as likely as the others.
const PICKS: usize = 2520;

/// The chances of a pass's settings. Each list is drawn from evenly.
struct Odds {
    /// In percent: how far its weights may stray from the usual ones.
    spreads: &'static [usize],
    /// In percent: that it tries to get past followers, and that it takes after the best pass so far.
    stealth: usize,
    inheritance: usize,
    origins: &'static [Origin],
}

/// Without a win the evaluation function may be quite wrong, so the passes differ widely.
const EXPLORING: Odds = Odds {
    spreads: &[15, 15, 40, 150, 400],
    stealth: 70,
    inheritance: 25,
    origins: &[
        Origin::Start,
        Origin::Start,
        Origin::Elite,
        Origin::Archive,
        Origin::Archive,
        Origin::Archive,
    ],
};
const IMPROVING: Odds = Odds {
    spreads: &[8, 16, 16, 60],
    stealth: 12,
    inheritance: 30,
    origins: &[Origin::Start, Origin::Start, Origin::Elite, Origin::Elite, Origin::Elite, Origin::Win],
};

/// Where a pass begins.
#[derive(Clone, Copy)]
enum Origin {
    Start,
    /// With all the lines that came to one stage in the best pass.
    Elite,
    Archive,
    /// Along a win that any search has found.
    Win,
}

/// The pass that has done best.
struct Elite {
    /// Its score, and its deepest stage.
    rank: (Option<u64>, usize),
    settings: Settings,
    arrivals: BTreeMap<usize, Vec<Snapshot>>,
}

pub struct Restarts {
    rng: Rng,
    has_followers: bool,
    harvests: Harvests,
    pass: Option<Pass>,
    /// The lines that have come to each stage in that pass.
    arrivals: BTreeMap<usize, Vec<Snapshot>>,
    elite: Option<Elite>,
    archive: Archive,
    /// Both so far.
    passes: usize,
    steps: u64,
}

impl Restarts {
    /// As if it had taken so many `steps` already.
    pub fn new(rng: Rng, has_followers: bool, steps: u64) -> Self {
        Self {
            rng,
            has_followers,
            harvests: Harvests::new(),
            pass: None,
            arrivals: BTreeMap::new(),
            elite: None,
            archive: Archive::default(),
            passes: 0,
            steps,
        }
    }

    pub fn advance(&mut self, task: &Task, search: &Search, known: &mut Findings) {
        let before = search.meter.used();
        let mut pass = self.pass.take().unwrap_or_else(|| self.restart(task, search, known));
        match pass.advance(search, &mut self.harvests) {
            Status::Searching => {
                // The budget may end before the pass does.
                let furthest = pass.furthest();
                if known.wins.is_empty() && Stuck::at(&furthest.state).nearness() > known.furthest.nearness()
                {
                    known.add(Finding::of(&search.resume(furthest, Stealth::default())));
                }
                self.pass = Some(pass);
            }
            Status::LeftLevel => {
                self.note_arrivals(&pass, search);
                self.pass = Some(pass);
            }
            Status::Ended(end) => {
                known.add(Finding::of(&end));
                self.note_end(pass, &end);
            }
        }
        self.steps += search.meter.used() - before;
    }

    fn note_arrivals(&mut self, pass: &Pass, search: &Search) {
        let first = &pass.arrivals[0].state;
        let room = (MEMORY / search.content.stages.len() / bulk(first)).max(1);
        let kept: Vec<Snapshot> = pass.arrivals.iter().take(room).cloned().collect();
        for snapshot in &kept {
            self.archive.add(snapshot, &search.content.data);
        }
        self.arrivals.insert(first.stage, kept);
    }

    fn note_end(&mut self, pass: Pass, end: &Play) {
        let rank = (end.state.score(end.data()), pass.arrivals[0].state.stage);
        if self.elite.as_ref().is_none_or(|elite| rank >= elite.rank) {
            self.elite =
                Some(Elite { rank, settings: pass.settings, arrivals: std::mem::take(&mut self.arrivals) });
        }
    }

    fn restart(&mut self, task: &Task, search: &Search, known: &Findings) -> Pass {
        let odds = if known.wins.is_empty() { &EXPLORING } else { &IMPROVING };
        let settings = self.draw_settings(odds, task);
        let mut starts = Vec::new();
        self.arrivals.clear();
        match self.draw(odds.origins) {
            Origin::Start => {}
            Origin::Elite => {
                if let Some(elite) = &self.elite
                    && let Some((&stage, lines)) =
                        elite.arrivals.iter().nth(self.rng.below(elite.arrivals.len()))
                {
                    starts = lines.clone();
                    self.arrivals =
                        elite.arrivals.range(..=stage).map(|(&at, it)| (at, it.clone())).collect();
                }
            }
            Origin::Archive if self.passes > 0 || task.hint.is_empty() => {
                starts.extend(self.archive.draw(&mut self.rng))
            }
            Origin::Archive => starts.extend(self.point_along(&task.hint, task, search)),
            Origin::Win => starts.extend(self.point_along(&known.wins[0].commands, task, search)),
        }
        if starts.is_empty() {
            starts.push(search.start(&task.from).into_snapshot());
        }
        self.passes += 1;
        Pass::new(starts, settings)
    }

    fn draw<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.below(choices.len())]
    }

    fn draw_settings(&mut self, odds: &Odds, task: &Task) -> Settings {
        let width = (FIRST_WIDTH + self.passes + (self.steps / STEPS_PER_WIDTH) as usize).min(MOST_WIDTH);
        let dodges = (DODGES.0 + self.steps / STEPS_PER_DODGE).min(DODGES.1) as usize >> self.rng.below(4);
        if let Some(elite) = &self.elite
            && self.rng.below(100) < odds.inheritance
        {
            let mut settings = Settings { width, ..elite.settings.clone() };
            settings.weights = settings.weights.varied(odds.spreads[0], &mut self.rng);
            if settings.stealth.dodges > 0 {
                settings.stealth.dodges = dodges;
            }
            if !settings.picks.is_empty() {
                let level = self.rng.below(settings.picks.len());
                settings.picks[level] = self.rng.below(PICKS);
            }
            return settings;
        }
        let usual = if task.aim == Aim::BestScore { Weights::for_score() } else { Weights::for_survival() };
        let spread = if self.passes == 0 { odds.spreads[0] } else { self.draw(odds.spreads) };
        let mut settings = Settings::plain(width, usual.varied(spread, &mut self.rng));
        settings.takes_first_win = task.aim == Aim::AnyWin;
        settings.patience = self.draw(&[4, 4, 8, 30]);
        settings.tactics = self.draw(&[2, 2, 3, 8]);
        settings.favourite = self.rng.below(6);
        if task.content.data.items.iter().any(|item| item.relic.is_some()) {
            settings.picks = task.content.levels().map(|_| self.rng.below(PICKS)).collect();
        }
        if self.has_followers && self.rng.below(100) < odds.stealth {
            settings.stealth = Stealth {
                keeps_out_of_sight: self.draw(&[true, true, true, false]),
                dodges,
                hastens_first: self.draw(&[true, false]),
                raid_steps: self.draw(&[0, 8, u32::MAX]),
            };
        }
        settings
    }

    /// A line as it stood at some moment, on the deepest level that it had come to by then.
    fn point_along(&mut self, line: &[Command], task: &Task, search: &Search) -> Option<Snapshot> {
        let moment = self.rng.below(line.len());
        let mut play = search.start(&task.from);
        let mut deepest = play.state.stage;
        for (index, &command) in line.iter().enumerate() {
            if index >= moment && play.state.phase == Phase::Dungeon && play.state.stage == deepest {
                return Some(play.into_snapshot());
            }
            if !play.act(command) {
                break;
            }
            deepest = deepest.max(play.state.stage);
        }
        None
    }
}
