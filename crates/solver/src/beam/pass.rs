//! One pass of the beam from some positions to the end: level by level, and through the wilderness between.

use super::level::LevelBeam;
use crate::evaluation::Weights;
use crate::play::{Harvest, Play, Search, Snapshot, Stealth, is_too_bulky};
use engine::base::position::Pos;
use engine::content::registry::Registry;
use engine::game::state::{Phase, State};
use std::cmp::Reverse;
use std::collections::BTreeMap;

#[derive(Clone)]
pub struct Settings {
    /// The lines in a layer.
    pub(crate) width: usize,
    pub(crate) weights: Weights,
    /// The ways to fight each monster that are considered.
    pub(crate) tactics: usize,
    /// Layers without a better way out, after which a level is left.
    pub(crate) patience: usize,
    pub(crate) stealth: Stealth,
    /// The recipe that gets what is left over.
    pub(crate) favourite: usize,
    /// By level: which of the relics that wait at its start is taken. The evaluation cannot tell them apart.
    pub(crate) picks: Vec<usize>,
    pub(crate) takes_first_win: bool,
}

impl Settings {
    /// With no tricks to get past followers.
    pub fn plain(width: usize, weights: Weights) -> Self {
        let stealth = Stealth { raid_steps: u32::MAX, ..Stealth::default() };
        Self {
            width,
            weights,
            tactics: 2,
            patience: 4,
            stealth,
            favourite: 0,
            picks: Vec::new(),
            takes_first_win: false,
        }
    }

    /// It leaves a level by the first way out that it finds.
    pub fn hasty(self) -> Self {
        Self { patience: 0, ..self }
    }

    pub fn picking(self, picks: Vec<usize>) -> Self {
        Self { picks, ..self }
    }
}

/// A fixture beside the hero whose choices are all relics, and how many it has.
fn relics_at_hand(state: &State, data: &Registry) -> Option<(Pos, usize)> {
    state.hero.pos.neighbours().into_iter().find_map(|pos| {
        let def = &data[state.level.fixtures.get(&pos)?.def];
        def.offers_relics(data).then_some((pos, def.offers.len()))
    })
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
    pub arrivals: Vec<Snapshot>,
    beam: Option<LevelBeam>,
}

impl Pass {
    pub fn new(arrivals: Vec<Snapshot>, settings: Settings) -> Self {
        Self { settings, arrivals, beam: None }
    }

    pub fn furthest(&self) -> &Snapshot {
        self.beam.as_ref().map_or(&self.arrivals[0], |beam| &beam.furthest)
    }

    pub fn advance<'a>(&mut self, search: &'a Search, harvests: &mut Harvests) -> Status<'a> {
        let ended =
            |snapshot: &Snapshot| Status::Ended(Box::new(search.resume(snapshot, Stealth::default())));
        let first = &self.arrivals[0];
        if let Some(beam) = &mut self.beam {
            let Some(arrivals) = beam.advance(&self.settings, search) else { return Status::Searching };
            if arrivals.is_empty() {
                return ended(&beam.furthest);
            }
            if arrivals[0].state.is_over() {
                let rank = |it: &&Snapshot| Reverse(it.state.score(&search.content.data));
                return ended(arrivals.iter().min_by_key(rank).unwrap_or(&arrivals[0]));
            }
            self.arrivals = arrivals;
            self.beam = None;
            return Status::LeftLevel;
        }
        if first.state.is_over() || is_too_bulky(&first.state) {
            return ended(first);
        }
        if first.state.phase == Phase::Dungeon {
            self.beam = Some(LevelBeam::new(&self.with_relics(search), &self.settings, search));
        } else {
            let crossed = self.cross_wilderness(search, harvests);
            if crossed.is_empty() {
                return ended(first);
            }
            self.arrivals = crossed;
        }
        Status::Searching
    }

    /// The arrivals after their choice of a relic, so that the level's prices are those of a hero who has it.
    fn with_relics(&self, search: &Search) -> Vec<Snapshot> {
        let mut arrivals = self.arrivals.clone();
        for arrival in &mut arrivals {
            let state = &arrival.state;
            if let Some(&pick) = self.settings.picks.get(state.depth as usize - 1)
                && let Some((pos, offers)) = relics_at_hand(state, &search.content.data)
            {
                let mut play = search.resume(arrival, Stealth::default());
                play.use_fixture(pos, Some(pick % offers));
                *arrival = play.into_snapshot();
            }
        }
        arrivals
    }

    /// Each of the better arrivals after each harvest.
    fn cross_wilderness(&self, search: &Search, harvests: &mut Harvests) -> Vec<Snapshot> {
        let resume = |arrival: &Snapshot| search.resume(arrival, Stealth::default());
        let first = resume(&self.arrivals[0]);
        let harvests = harvests.entry(first.state.stage).or_insert_with(|| first.plan_harvests());
        let mut crossed = Vec::new();
        for arrival in self.arrivals.iter().take((3 * self.settings.width).div_ceil(2 * harvests.len())) {
            for harvest in harvests.iter() {
                let mut play = resume(arrival);
                if play.cross_wilderness(harvest, self.settings.favourite) {
                    crossed.push(play.into_snapshot());
                }
            }
        }
        crossed
    }
}
