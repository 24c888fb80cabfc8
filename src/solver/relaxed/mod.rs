//! The relaxed game: a dungeon contracted to its decisions, for a hero who walks for nothing and has room for
//! everything. Its best score bounds the real one, and its best routes are tried in real play.
//!
//! Read `chart.rs` and `game.rs` first, then the two searches, `exact.rs` and `anneal.rs`.

mod adopt;
mod anneal;
mod bag;
mod branches;
mod ceiling;
mod census;
mod chart;
mod charting;
mod costs;
mod errands;
mod exact;
mod floors;
mod follow;
mod game;
mod options;
mod position;
mod route;
mod runner;
mod survey;
mod trial;

use super::findings::Finding;
use super::lanes::Lane;
use super::play::Search;
use super::proof::Proof;
use super::stuck::Stuck;
use crate::base::rng::Rng;
use crate::game::command::Command;
use crate::game::state::State;
use anneal::Annealer;
use chart::{Chart, Role, Stance};
use exact::{Exact, Report};
use floors::Floor;
use game::Game;
use position::Position;
use survey::Survey;

/// The bytes that an annealer's costs may take. Then it forgets them.
const MOST_COSTS: usize = 100 << 20;
/// In fights, fixtures and other decisions.
const SMALL: usize = 80;

/// What the lanes share.
pub struct Relaxed {
    floors: Vec<Floor>,
    survey: Survey,
    hopeful: Option<Chart>,
    wary: Chart,
}

impl Relaxed {
    /// `None` in the wilderness, and for a dungeon that is too large.
    pub fn of(search: &Search, from: &State) -> Option<Self> {
        let (data, floors) = (&search.content.data, floors::ahead_of(search, from)?);
        let survey = Survey::of(&floors, from, data);
        let draw = |stance| charting::draw(&floors, from, data, &survey, stance);
        let is_relaxed = survey.has_followers || survey.has_speed && survey.has_timers;
        let hopeful = if is_relaxed && survey.gives_bounds { Some(draw(Stance::Hopeful)?) } else { None };
        let wary = draw(Stance::Wary)?;
        let cells =
            floors.iter().map(|floor| (floor.level.tiles.width() * floor.level.tiles.height()) as usize);
        search.meter.charge(cells.sum::<usize>() / 4 + 8 * wary.nodes.len());
        Some(Self { floors, survey, hopeful, wary })
    }

    /// Whether real play can be expected to go just as planned.
    fn is_faithful(&self) -> bool {
        self.survey.gives_bounds && !self.survey.has_followers
    }

    /// Whether trying every order would give a bound, or at least a plan that can be followed.
    pub fn is_worth_proving(&self) -> bool {
        self.survey.gives_bounds || !self.survey.has_followers
    }

    /// Whether there is hope of trying every order.
    pub fn is_small(&self) -> bool {
        self.wary.nodes.iter().filter(|node| node.role != Role::Free).count() <= SMALL
    }

    fn game<'a>(&'a self, lane: &'a Lane<'a>, chart: &'a Chart) -> Option<(Game<'a>, Position)> {
        Game::new(&lane.search, lane.task.from, &self.floors, &self.survey, chart)
    }
}

/// Looks for a proof, and for the best plan that there is.
pub struct Prover<'a> {
    lane: &'a Lane<'a>,
    exact: Option<Exact<'a>>,
    is_finished: bool,
}

impl<'a> Prover<'a> {
    pub fn new(lane: &'a Lane<'a>, relaxed: &'a Relaxed) -> Self {
        let game = relaxed.game(lane, relaxed.hopeful.as_ref().unwrap_or(&relaxed.wary));
        let mut exact = game.map(|(game, start)| Exact::new(game, start));
        let bound = exact.as_mut().filter(|_| relaxed.survey.gives_bounds).and_then(Exact::first_bound);
        bound.filter(|&bound| bound > 0).into_iter().for_each(|bound| lane.post(Finding::Bound(bound)));
        Self { lane, exact, is_finished: false }
    }

    pub fn is_at_work(&self) -> bool {
        self.exact.is_some()
    }

    /// Whether it has tried every order, so that no plan is left to find.
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    pub fn work(&mut self) {
        let lane = self.lane;
        while let Some(exact) = self.exact.as_mut().filter(|_| !lane.is_done()) {
            let reached = lane.known().score();
            match exact.work(reached) {
                Report::Win(deeds) => {
                    let play = follow::follow(&mut exact.game, (lane.task.from, &exact.start), &deeds);
                    lane.post(Finding::of(&play));
                }
                Report::Finished { best, positions } => {
                    if exact.game.survey.gives_bounds {
                        lane.post(best.map_or(Finding::NoWin(Proof::NoOrder { positions }), Finding::Bound));
                    }
                    (self.exact, self.is_finished) = (None, true);
                }
                Report::TooLarge => self.exact = None,
                Report::OutOfSteps => {}
            }
        }
    }
}

/// Anneals routes, and tries the best in real play.
pub struct Planner<'a> {
    lane: &'a Lane<'a>,
    relaxed: &'a Relaxed,
    annealer: Option<Annealer<'a>>,
    /// The steps before which it follows no further plan.
    next_follow: u64,
    was_misled: bool,
}

impl<'a> Planner<'a> {
    pub fn new(lane: &'a Lane<'a>, relaxed: &'a Relaxed) -> Self {
        let mut planner = Self { lane, relaxed, annealer: None, next_follow: 0, was_misled: false };
        planner.begin();
        lane.task.hint.into_iter().for_each(|commands| planner.adopt(commands));
        planner
    }

    fn begin(&mut self) {
        let (lane, route) = (self.lane, self.annealer.take().map(|old| old.route().clone()));
        let rng = Rng::stream(lane.search.meter.used(), "anneal", &[lane.number as u64, lane.task.attempt]);
        self.annealer =
            self.relaxed.game(lane, &self.relaxed.wary).map(|(game, start)| Annealer::new(game, start, rng));
        self.annealer.iter_mut().zip(route).for_each(|(annealer, route)| annealer.take_up(route));
    }

    fn adopt(&mut self, commands: &[Command]) {
        if let Some(annealer) = &mut self.annealer {
            annealer.take_up(adopt::route_of(
                &annealer.runner.game,
                self.lane.task.from,
                commands,
                annealer.route(),
            ));
        }
    }

    /// Whether real play has gone as planned so far, and can be expected to.
    pub fn is_trusted(&self) -> bool {
        self.annealer.is_some() && self.relaxed.is_faithful() && !self.was_misled
    }

    pub fn work(&mut self) {
        let (lane, meter) = (self.lane, &self.lane.search.meter);
        while let Some(annealer) = self.annealer.as_mut().filter(|_| !lane.is_done()) {
            // Following a plan costs as much as thousands of changes, so it waits until they have had their turn.
            let is_urgent =
                annealer.has_a_win() && lane.known().score().is_none() && self.relaxed.is_faithful();
            if (is_urgent || meter.used() >= self.next_follow)
                && let Some(plan) = annealer.news()
            {
                if plan.short_by > 0 && lane.known().score().is_none()
                    || plan.short_by == 0 && Some(plan.score) > lane.known().score()
                {
                    let began = meter.used();
                    let play = follow::follow(
                        &mut annealer.runner.game,
                        (lane.task.from, &annealer.start),
                        &plan.deeds,
                    );
                    if plan.short_by == 0 && !meter.is_spent() {
                        self.was_misled = play.state.score(play.data()) < Some(plan.score);
                    }
                    lane.post(match Finding::of(&play) {
                        Finding::Stuck(stuck) if plan.short_by > 0 && self.relaxed.is_faithful() => {
                            Finding::Stuck(Stuck { short_by: Some(plan.short_by), ..stuck })
                        }
                        finding => finding,
                    });
                    self.next_follow = meter.used() + 4 * (meter.used() - began);
                }
            }
            annealer.work();
            if annealer.runner.game.costs.bulk() > MOST_COSTS {
                self.begin();
            }
        }
    }
}
