//! Searches real play for as long as it is let. Several searches take turns, and each begins again and again with
//! new tastes, from the start or from some point of a good line.

use super::beam::{self, Effort};
use super::deeds::{Notes, Style};
use super::explorer::Explorer;
use super::plan;
use super::reorderer::Reorderer;
use super::sweeper::Sweeper;
use crate::findings::Finding;
use crate::lanes::Lane;
use crate::play::{MEMORY, Play};
use crate::scout::{self, Tastes, Terms};
use crate::stuck::Stuck;
use engine::base::rng::Rng;
use engine::game::command::Command;
use engine::game::strain::Strain;

/// The steps of the shortest attempt. Each is a little longer than the last.
const FIRST_ATTEMPT: u64 = 150_000;
const LONGEST_ATTEMPT: u64 = 6_000_000;
/// For ending a line on borrowed HP.
const HASTY: Effort = Effort { width: 1, targets: 3, variants: 1, dodges: 20, thrift: 50 };
const STEPS_PER_WIDTH: u64 = 40_000;
/// The scout begins as narrow as this, and widens with the attempts.
const FIRST_SCOUT: usize = 8;
const MOST_ARRIVALS: usize = 8;

#[derive(Clone, Copy)]
enum Way {
    Sweep,
    Explore,
    Reorder,
    Beam,
    Scout,
}

enum Attempt<'a> {
    Sweep(Sweeper<'a>),
    Explore(Explorer<'a>),
    Reorder(Reorderer<'a>),
}

pub struct Improver<'a> {
    lane: &'a Lane<'a>,
    rng: Rng,
    notes: Notes,
    /// Lines with which the latest attempts came to their deepest stages.
    arrivals: Vec<Vec<Command>>,
    has_followers: bool,
    style: Style,
    attempts: usize,
    /// With the steps that it has left.
    current: Option<(Attempt<'a>, u64)>,
    length: u64,
}

impl<'a> Improver<'a> {
    pub fn new(lane: &'a Lane<'a>) -> Self {
        let (from, has_followers) = (lane.task.from, lane.task.has_followers());
        let mut rng = Rng::stream(from.seed, "improver", &[lane.number as u64, lane.task.attempt]);
        Self {
            lane,
            style: Style::drawn(&mut rng, has_followers),
            rng,
            notes: Notes::default(),
            arrivals: Vec::new(),
            has_followers,
            attempts: lane.number,
            current: None,
            length: FIRST_ATTEMPT,
        }
    }

    /// Goes on where it left off, until the lane is done or its share of steps is spent.
    pub fn work(&mut self) {
        let (lane, meter) = (self.lane, &self.lane.search.meter);
        while !lane.is_done() {
            let Some((mut attempt, steps)) = self.current.take().or_else(|| self.begin()) else { continue };
            self.style.adopt(&lane.search.appraiser);
            let (mut end, mut score) = (meter.used() + steps, lane.known().score());
            while meter.used() < end && !lane.is_done() {
                meter.charge(1);
                let goes_on = match &mut attempt {
                    Attempt::Sweep(sweeper) => sweeper.advance(lane, &self.notes),
                    Attempt::Explore(explorer) => explorer.advance(lane, &self.notes),
                    Attempt::Reorder(reorderer) => {
                        reorderer.advance(lane);
                        true
                    }
                };
                if !goes_on {
                    end = 0;
                } else if std::mem::replace(&mut score, lane.known().score()) < score {
                    // An attempt that pays is let go on.
                    end = end.max(meter.used() + self.length / 2);
                }
            }
            self.current = (meter.used() < end).then(|| (attempt, end - meter.used()));
        }
    }

    fn begin(&mut self) -> Option<(Attempt<'a>, u64)> {
        let (lane, meter) = (self.lane, &self.lane.search.meter);
        meter.charge(100 + lane.search.start(lane.task.from).bulk() / 256);
        self.arrivals.extend(self.notes.arrivals.take().into_values().map(|(_, line)| line).rev().take(2));
        self.arrivals.drain(..self.arrivals.len().saturating_sub(MOST_ARRIVALS));
        let has_route = !lane.known().wins.is_empty() || self.lane.task.hint.is_some();
        let turns: &[Way] = match (self.has_followers, has_route) {
            (_, true) if lane.task.suits_the_scout() => &[Way::Scout, Way::Scout, Way::Scout, Way::Reorder],
            (_, false) if lane.task.suits_the_scout() => &[Way::Scout],
            (true, true) => &[Way::Reorder, Way::Sweep, Way::Reorder, Way::Explore, Way::Beam],
            (false, true) => &[Way::Reorder, Way::Sweep],
            (true, false) => {
                &[Way::Explore, Way::Sweep, Way::Beam, Way::Explore, Way::Sweep, Way::Explore, Way::Reorder]
            }
            (false, false) => &[Way::Sweep, Way::Sweep, Way::Reorder],
        };
        let way = turns[self.attempts % turns.len()];
        self.attempts += 1;
        self.length = (self.length + self.length / 16).min(LONGEST_ATTEMPT);
        self.style = Style::drawn(&mut self.rng, self.has_followers);
        self.style.adopt(&lane.search.appraiser);
        let (style, rng) = (self.style, Rng::stream(self.rng.below(1 << 30) as u64, "attempt", &[]));
        let before = meter.used();
        let attempt = match way {
            Way::Explore => {
                let (mut explorer, points) = (Explorer::new(style, rng), self.checkpoints());
                let first = self.rng.below(points.len());
                for play in points.into_iter().skip(first) {
                    explorer.begin_with(play, lane, &self.notes);
                }
                Attempt::Explore(explorer)
            }
            Way::Reorder => Attempt::Reorder(self.reorderer(rng)?),
            Way::Sweep => {
                let mut sweeper = Sweeper::new(style);
                sweeper.begin_with(self.checkpoint(), lane, &self.notes);
                Attempt::Sweep(sweeper)
            }
            Way::Scout => {
                let (tastes, width) =
                    (&Tastes::usual().varied(&mut self.rng), FIRST_SCOUT + self.attempts.min(64));
                let (start, terms) = (self.checkpoint(), Terms { width, tastes, sips: &[] });
                if let Some(win) = meter.in_one_go(|| scout::best_win(start, terms)) {
                    lane.post(Finding::of(&win));
                }
                return None;
            }
            Way::Beam => {
                let Style { targets, variants, dodges, thrift, .. } = style;
                let width = 2 + self.rng.below((self.length / STEPS_PER_WIDTH) as usize);
                let effort = Effort { width, targets: targets.min(8), variants, dodges, thrift };
                let (start, mut furthest) = (self.checkpoint(), Stuck::at(lane.task.from));
                let win = meter.share(4 * self.length, || beam::search(start, effort, &mut furthest));
                lane.post(win.as_ref().map_or(Finding::Stuck(furthest), Finding::of));
                return None;
            }
        };
        Some((attempt, self.length + (4 * (meter.used() - before)).min(self.length)))
    }

    fn checkpoint(&mut self) -> Play<'a> {
        if self.rng.below(3) == 0 {
            return self.lane.search.start(self.lane.task.from);
        }
        let mut points = self.checkpoints();
        points.swap_remove(self.rng.below(points.len()))
    }

    /// One of the wins, most often the best; or else the hint, a good arrival or the furthest line.
    fn good_line(&mut self) -> Vec<Command> {
        let (known, hint, rng) = (self.lane.known(), self.lane.task.hint, &mut self.rng);
        let nth = if rng.below(3) == 0 { rng.below(known.wins.len()) } else { 0 };
        match (known.wins.get(nth), hint) {
            (Some(win), _) => win.commands.to_vec(),
            (None, Some(hint)) if rng.below(4) > 0 => hint.to_vec(),
            _ => {
                let arrival = self.arrivals.get(rng.below(self.arrivals.len() + 2));
                arrival.unwrap_or(&known.furthest.commands).clone()
            }
        }
    }

    /// The start, and a good line as it stood on each arrival and at a few points between.
    fn checkpoints(&mut self) -> Vec<Play<'a>> {
        let (commands, mut play) = (self.good_line(), self.lane.search.start(self.lane.task.from));
        let mut points = vec![play.clone()];
        for &command in &commands {
            let stage = play.state.stage;
            if !play.act(command) || play.state.is_over() || play.bulk() * points.len() > MEMORY {
                break;
            } else if play.state.stage != stage || self.rng.below(commands.len()) < 4 {
                points.push(play.clone());
            }
        }
        points
    }

    fn reorderer(&mut self, rng: Rng) -> Option<Reorderer<'a>> {
        let (lane, from, mut commands) = (self.lane, self.lane.task.from, self.good_line());
        // A hint won under less strain, so it is read under none.
        let is_hint = self.lane.task.hint == Some(&commands);
        let mut reader =
            lane.search.start(&if is_hint { from.strained(Strain::default()) } else { from.clone() });
        if !is_hint && lane.known().wins.is_empty() {
            let mut ending = reader.tried(Play::lend)?;
            for &command in &commands {
                ending.act(command);
            }
            let whole =
                lane.search.meter.share(self.length, || beam::search(ending, HASTY, &mut Stuck::at(from)));
            commands = whole?.commands();
            reader.lend();
        }
        Reorderer::new(lane.search.start(from), &plan::read(reader, &commands), lane, rng)
    }
}
