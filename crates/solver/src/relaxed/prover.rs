//! Runs the exact search in a lane: its plans are tried in real play, and its end is a bound or a proof.

use super::exact::{Exact, Report};
use super::follow::follow;
use super::game::Game;
use super::sketch::Sketch;
use crate::findings::Finding;
use crate::lanes::Lane;
use crate::proof::Proof;

pub struct Prover<'a> {
    lane: &'a Lane<'a>,
    exact: Option<Exact<'a>>,
    is_finished: bool,
}

impl<'a> Prover<'a> {
    pub fn new(lane: &'a Lane<'a>, sketch: &'a Sketch) -> Self {
        let game =
            Game::new(&lane.search, lane.task.from, sketch, sketch.hopeful.as_ref().unwrap_or(&sketch.wary));
        let mut exact = game.map(|(game, start)| Exact::new(game, start));
        if let Some(bound) =
            exact.as_mut().filter(|_| sketch.survey.gives_bounds).and_then(Exact::first_bound)
        {
            lane.post(Finding::Bound(bound));
        }
        Self { lane, exact, is_finished: false }
    }

    pub fn is_at_work(&self) -> bool {
        self.exact.is_some()
    }

    /// Whether it has tried every order, so that no plan is left to find.
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// Goes on where it left off, until the lane is done or its share of steps is spent.
    pub fn work(&mut self) {
        let lane = self.lane;
        while let Some(exact) = self.exact.as_mut().filter(|_| !lane.is_done()) {
            let reached = lane.known().score();
            match exact.work(reached) {
                Report::Win(deeds) => {
                    lane.post(Finding::of(&follow(&mut exact.game, (lane.task.from, &exact.start), &deeds)))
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
