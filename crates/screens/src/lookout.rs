//! Watching, in the background, for the moment at which a run with one life is provably lost.

use crate::host::Host;
use crate::job::Job;
use crate::questions::{Answer, Question, Topic};
use engine::base::position::Pos;
use engine::content::campaign::Content;
use engine::game::actor::Actor;
use engine::game::state::{Phase, State};
use engine::game::travel::trip::{Trip, TripPlan};
use records::run::Run;

/// Nothing could be proven of a larger level.
const MOST_CELLS: i32 = 10_000;

#[derive(Default)]
pub struct Lookout {
    /// The stage, the number of fixtures and the hero when it last looked. A mere walk changes none of them.
    seen: Option<(usize, usize, Actor)>,
    job: Option<Job>,
    /// It is proven that the hero cannot get past this level. Without undo, that stays so.
    pub is_doomed: bool,
}

fn situation(state: &State) -> (usize, usize, Actor) {
    let hero = Actor { pos: Pos::default(), wielded: None, buffs: Vec::new(), ..state.hero.clone() };
    (state.stage, state.level.fixtures.len(), hero)
}

/// Whether the stairs can be had as things stand. Then there is nothing to ask.
fn has_a_way_down(state: &State, content: &Content) -> bool {
    let stairs = content.level(state.stage).and_then(|level| level.stairs.first());
    stairs.is_some_and(|&stairs| Trip::of(&TripPlan::with_sips(stairs), state, content).obstacle.is_none())
}

impl Lookout {
    fn has_news(&self, run: &Run) -> bool {
        let (state, tiles) = (run.state(), &run.state().level.tiles);
        let is_watched = !run.allows_undo() && state.phase == Phase::Dungeon && !state.is_over();
        is_watched
            && !self.is_doomed
            && tiles.width() * tiles.height() <= MOST_CELLS
            && self.seen != Some(situation(state))
    }

    pub fn is_busy(&self, run: &Run) -> bool {
        self.job.is_some() || self.has_news(run)
    }

    /// It has one question out at a time. With `wait` it stays for the answer.
    pub fn tick(&mut self, run: &Run, host: &dyn Host, wait: bool) {
        if self.job.is_none() && self.has_news(run) {
            self.seen = Some(situation(run.state()));
            if !has_a_way_down(run.state(), run.content()) {
                self.job = Some(Job::start(host, Question::about(run.recording(), Topic::Doom)));
            }
        }
        if let Some(answer) = self.job.as_mut().and_then(|job| job.take(wait)) {
            self.job = None;
            self.is_doomed = matches!(answer, Some(Answer::Doom(true)));
        }
    }
}
