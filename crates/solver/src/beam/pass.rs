//! One pass of the beam from some positions to the end: level by level, and through the wilderness between.

use super::level::{Arrival, LevelBeam};
use crate::evaluation::Weights;
use crate::play::{Harvest, Play, Ration, Search, Snapshot, Stealth, is_too_bulky};
use engine::game::state::Phase;
use std::cmp::Reverse;
use std::collections::BTreeMap;

#[derive(Clone)]
pub struct Settings {
    /// The lines in a layer.
    pub(crate) width: usize,
    pub(crate) weights: Weights,
    /// By level. One that is not listed has all its sips free.
    pub(crate) rations: Vec<Ration>,
    /// The ways to fight each monster that are considered.
    pub(crate) tactics: usize,
    /// Layers without a better way out, after which a level is left.
    pub(crate) patience: usize,
    pub(crate) stealth: Stealth,
    /// The recipe that gets what is left over.
    pub(crate) favourite: usize,
    pub(crate) takes_first_win: bool,
}

impl Settings {
    /// With no tricks to get past followers.
    pub fn plain(width: usize, weights: Weights) -> Self {
        let stealth = Stealth { raid_steps: u32::MAX, ..Stealth::default() };
        Self {
            width,
            weights,
            rations: Vec::new(),
            tactics: 2,
            patience: 4,
            stealth,
            favourite: 0,
            takes_first_win: false,
        }
    }

    pub fn rationed(self, rations: Vec<Ration>) -> Self {
        Self { rations, ..self }
    }
}

/// The ways through each stage of wilderness, which take long to plan and suit any hero.
pub type Harvests = BTreeMap<usize, Vec<Harvest>>;

pub enum Status<'a> {
    Searching,
    /// [`Pass::arrivals`] have come down the stairs, and the run goes on.
    LeftLevel,
    /// With the best win, or else the line that came furthest.
    Ended(Box<Play<'a>>),
}

pub struct Pass {
    pub settings: Settings,
    /// All on one stage, the best first. There is at least one.
    pub arrivals: Vec<Arrival>,
    beam: Option<LevelBeam>,
}

impl Pass {
    pub fn new(starts: Vec<Snapshot>, settings: Settings) -> Self {
        let arrivals = starts.into_iter().map(|snapshot| Arrival { snapshot, penalty: 0 }).collect();
        Self { settings, arrivals, beam: None }
    }

    pub fn furthest(&self) -> &Snapshot {
        self.beam.as_ref().map_or(&self.arrivals[0].snapshot, |beam| &beam.furthest)
    }

    pub fn advance<'a>(&mut self, search: &'a Search, harvests: &mut Harvests) -> Status<'a> {
        let ended =
            |snapshot: &Snapshot| Status::Ended(Box::new(search.resume(snapshot, Stealth::default())));
        let first = &self.arrivals[0].snapshot;
        if let Some(beam) = &mut self.beam {
            let Some(arrivals) = beam.advance(&self.settings, search) else { return Status::Searching };
            if arrivals.is_empty() {
                return ended(&beam.furthest);
            }
            if arrivals[0].snapshot.state.is_over() {
                // A penalty counts for more than any score.
                let rank =
                    |it: &&Arrival| (it.penalty, Reverse(it.snapshot.state.score(&search.content.data)));
                return ended(&arrivals.iter().min_by_key(rank).unwrap_or(&arrivals[0]).snapshot);
            }
            self.arrivals = arrivals;
            self.beam = None;
            return Status::LeftLevel;
        }
        if first.state.is_over() || is_too_bulky(&first.state) {
            return ended(first);
        }
        if first.state.phase == Phase::Dungeon {
            self.beam = Some(LevelBeam::new(&self.arrivals, &self.settings, search));
        } else {
            let crossed = self.cross_wilderness(search, harvests);
            if crossed.is_empty() {
                return ended(first);
            }
            self.arrivals = crossed;
        }
        Status::Searching
    }

    /// Each of the better arrivals after each harvest.
    fn cross_wilderness(&self, search: &Search, harvests: &mut Harvests) -> Vec<Arrival> {
        let resume = |arrival: &Arrival| search.resume(&arrival.snapshot, Stealth::default());
        let first = resume(&self.arrivals[0]);
        let harvests = harvests.entry(first.state.stage).or_insert_with(|| first.plan_harvests());
        let mut crossed = Vec::new();
        for arrival in self.arrivals.iter().take((3 * self.settings.width).div_ceil(2 * harvests.len())) {
            for harvest in harvests.iter() {
                let mut play = resume(arrival);
                if play.cross_wilderness(harvest, self.settings.favourite) {
                    crossed.push(Arrival { snapshot: play.into_snapshot(), penalty: arrival.penalty });
                }
            }
        }
        crossed
    }
}
