//! Runs the annealer in a lane: its best routes are tried in real play, and it takes up those of other searches.

use super::adopt::route_of;
use super::anneal::{Annealer, Plan};
use super::follow::follow;
use super::game::Game;
use super::sketch::Sketch;
use crate::findings::Finding;
use crate::lanes::Lane;
use crate::stuck::Stuck;
use engine::base::rng::Rng;
use engine::game::command::Command;

/// The bytes that its costs may take. Then it forgets them.
const MOST_COSTS: usize = 80 << 20;

pub struct Planner<'a> {
    lane: &'a Lane<'a>,
    sketch: &'a Sketch,
    annealer: Option<Annealer<'a>>,
    /// The steps before which it follows no further plan.
    next_follow: u64,
    was_misled: bool,
    /// The best score whose line it has taken up.
    adopted: Option<u64>,
}

impl<'a> Planner<'a> {
    pub fn new(lane: &'a Lane<'a>, sketch: &'a Sketch) -> Self {
        let mut planner =
            Self { lane, sketch, annealer: None, next_follow: 0, was_misled: false, adopted: None };
        planner.begin();
        if let Some(commands) = lane.task.hint {
            planner.adopt(commands);
        }
        planner
    }

    fn begin(&mut self) {
        let (lane, route) = (self.lane, self.annealer.take().map(|old| old.draft.route));
        let rng = Rng::stream(
            lane.task.from.seed,
            "anneal",
            &[lane.number as u64, lane.task.attempt, lane.search.meter.used()],
        );
        let game = Game::new(&lane.search, lane.task.from, self.sketch, &self.sketch.wary);
        self.annealer = game.map(|(game, start)| Annealer::new(game, start, rng));
        if let (Some(annealer), Some(route)) = (&mut self.annealer, route) {
            annealer.take_up(route);
        }
    }

    fn adopt(&mut self, commands: &[Command]) {
        if let Some(annealer) = &mut self.annealer {
            let draft = &annealer.draft;
            annealer.take_up(route_of(&draft.runner.game, self.lane.task.from, commands, &draft.route));
        }
    }

    /// Whether real play has gone as planned so far, and can be expected to.
    pub fn is_trusted(&self) -> bool {
        self.annealer.is_some() && self.sketch.is_faithful() && !self.was_misled
    }

    /// Goes on where it left off, until the lane is done or its share of steps is spent.
    pub fn work(&mut self) {
        let lane = self.lane;
        while let Some(annealer) = self.annealer.as_mut().filter(|_| !lane.is_done()) {
            annealer.work();
            let (best, own) = (lane.known().wins.first().cloned(), annealer.score());
            // Following a plan costs as much as thousands of changes, so it waits until they have had their turn.
            let is_urgent = own.is_some() && best.is_none() && self.sketch.is_faithful() && !self.was_misled;
            if (is_urgent || lane.search.meter.used() >= self.next_follow)
                && let Some(plan) = annealer.news()
            {
                self.try_out(&plan);
            } else if annealer.draft.runner.game.costs.bulk() > MOST_COSTS {
                self.begin();
            } else if let Some(best) = best.filter(|best| Some(best.score) > own.max(self.adopted))
                // The other lanes keep to their own routes, so that not all are caught in one dead end.
                && lane.number == 0
                && annealer.is_between_coolings()
            {
                self.adopted = Some(best.score);
                self.adopt(&best.commands);
            }
        }
    }

    fn try_out(&mut self, plan: &Plan) {
        let (lane, score) = (self.lane, plan.score);
        let is_news = lane.known().score().is_none_or(|best| score > Some(best));
        let Some(Annealer { draft, .. }) = self.annealer.as_mut().filter(|_| is_news) else { return };
        let began = lane.search.meter.used();
        let play = follow(&mut draft.runner.game, (lane.task.from, &draft.marks[0]), &plan.deeds);
        self.was_misled =
            if score.is_some() { play.state.score(play.data()) < score } else { self.was_misled };
        self.next_follow = lane.search.meter.used() + 4 * (lane.search.meter.used() - began);
        lane.post(match Finding::of(&play) {
            Finding::Stuck(stuck) if self.sketch.is_faithful() => {
                Finding::Stuck(Stuck { short_by: plan.short_by, ..stuck })
            }
            finding => finding,
        });
    }
}
