//! Searches real play for as long as it is let. Three searches take turns, and each begins again and again with
//! new tastes, from the start or from some point of a good line.

use super::beam::{self, Effort};
use super::deeds::{Harvests, Style};
use super::explorer::Explorer;
use super::lanes::Lane;
use super::plan;
use super::play::{MEMORY, Play};
use super::reorderer::Reorderer;
use super::stuck::Stuck;
use super::sweeper::Sweeper;
use crate::base::rng::Rng;
use crate::content::level::Spawn;
use crate::game::command::Command;
use crate::game::strain::Strain;

/// The steps of the shortest attempt. Each round of attempts is a quarter longer than the last.
const FIRST_ATTEMPT: u64 = 150_000;
const LONGEST_ATTEMPT: u64 = 6_000_000;
/// For ending a line on borrowed HP.
const HASTY: Effort = Effort { width: 1, targets: 3, variants: 1, dodges: 20, thrift: 50 };

enum Attempt<'a> {
    Sweep(Sweeper<'a>),
    Explore(Explorer<'a>),
    Reorder(Reorderer<'a>),
}

pub struct Improver<'a> {
    lane: &'a Lane<'a>,
    rng: Rng,
    harvests: Harvests,
    has_followers: bool,
    attempts: usize,
    /// With the steps that it has left.
    current: Option<(Attempt<'a>, u64)>,
    length: u64,
}

impl<'a> Improver<'a> {
    pub fn new(lane: &'a Lane<'a>) -> Self {
        let (content, from) = (lane.task.content, lane.task.from);
        let mut things = content.levels().flat_map(|level| level.things());
        let follows = |spawn: &Spawn| matches!(*spawn, Spawn::Monster(kind) if content.data[kind].follow > 0);
        Self {
            lane,
            rng: Rng::stream(from.seed, "improver", &[lane.number as u64, lane.task.attempt]),
            harvests: Harvests::default(),
            has_followers: things.any(|(_, spawn)| follows(spawn)),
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
            match &attempt {
                Attempt::Sweep(Sweeper { style, .. }) | Attempt::Explore(Explorer { style, .. }) => {
                    lane.search.appraiser.set_thrift(style.thrift)
                }
                Attempt::Reorder(_) => {}
            }
            let (mut end, mut score) = (meter.used() + steps, lane.known().score());
            while meter.used() < end && !lane.is_done() {
                meter.charge(1);
                let goes_on = match &mut attempt {
                    Attempt::Sweep(sweeper) => sweeper.advance(lane, &self.harvests),
                    Attempt::Explore(explorer) => explorer.advance(lane, &self.harvests),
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
        let (lane, is_won) = (self.lane, !self.lane.known().wins.is_empty());
        lane.search.meter.charge(100 + lane.search.start(lane.task.from).bulk() / 256);
        let turn = (self.attempts + 2 * usize::from(self.lane.task.hint.is_some())) % 3;
        self.attempts += 1;
        let (style, rng) =
            (Style::drawn(&mut self.rng), Rng::stream(self.rng.below(1 << 30) as u64, "attempt", &[]));
        lane.search.appraiser.set_thrift(style.thrift);
        let before = lane.search.meter.used();
        let attempt = match turn {
            1 if self.has_followers && (!is_won || self.rng.below(3) == 0) => {
                let mut explorer = Explorer::new(style, rng);
                for play in self.checkpoints() {
                    explorer.begin_with(play, lane, &self.harvests);
                }
                Attempt::Explore(explorer)
            }
            2 => Attempt::Reorder(self.reorderer(rng)?),
            _ => {
                let (mut sweeper, mut starts) = (Sweeper::new(style), self.checkpoints());
                let at = if self.rng.below(3) == 0 { 0 } else { self.rng.below(starts.len()) };
                sweeper.begin_with(starts.swap_remove(at), lane, &self.harvests);
                Attempt::Sweep(sweeper)
            }
        };
        self.length = (self.length + self.length / 12).min(LONGEST_ATTEMPT);
        Some((attempt, self.length + 4 * (lane.search.meter.used() - before)))
    }

    /// One of the wins, most often the best; or else the hint or the furthest line.
    fn good_line(&mut self) -> Vec<Command> {
        let (known, hint, rng) = (self.lane.known(), self.lane.task.hint, &mut self.rng);
        let nth = if rng.below(3) == 0 { rng.below(known.wins.len()) } else { 0 };
        match (known.wins.get(nth), hint) {
            (Some(win), _) => win.commands.to_vec(),
            (None, Some(hint)) if rng.below(4) > 0 => hint.to_vec(),
            _ => known.furthest.commands.clone(),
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
            commands.iter().for_each(|&command| _ = ending.act(command));
            let whole =
                lane.search.meter.share(self.length, || beam::search(ending, HASTY, &mut Stuck::at(from)));
            commands = whole?.commands();
            reader.lend();
        }
        Reorderer::new(lane.search.start(from), &plan::read(reader, &commands), lane, rng)
    }
}
