//! Advances the annealing: its best routes are tried in real play, and it takes up those of other searches.

use super::adopt::route_of;
use super::anneal::Annealing;
use super::costs::Memo;
use super::follow::follow;
use super::game::Game;
use super::runner::Runner;
use super::sketch::Relaxation;
use crate::findings::{Finding, Findings};
use crate::play::Search;
use crate::stuck::Stuck;
use engine::base::rng::Rng;
use engine::game::command::Command;
use engine::game::state::State;

/// The bytes that its costs may take. Then it forgets them.
const MOST_COSTS: usize = 80 << 20;

pub struct Annealer {
    memo: Memo,
    annealing: Annealing,
    /// The steps before which it follows no further plan.
    next_follow: u64,
    is_trusted: bool,
    adopts_others_wins: bool,
    /// The best score whose line it has taken up.
    adopted: Option<u64>,
}

impl Annealer {
    pub fn new(
        relaxation: &Relaxation,
        search: &Search,
        from: &State,
        rng: Rng,
        hint: Option<&[Command]>,
        adopts_others_wins: bool,
    ) -> Option<Self> {
        let mut memo = Game::empty_memo(from, &relaxation.survey, &relaxation.wary);
        let mut game = Game::new(search, from, relaxation, &relaxation.wary, &mut memo);
        let start = game.first_position(from)?;
        let mut annealing = Annealing::new(game, start, rng);
        if let Some(commands) = hint {
            let game = Game::new(search, from, relaxation, &relaxation.wary, &mut memo);
            let route = route_of(&game, from, commands, &annealing.draft.route);
            annealing.take_up(&mut Runner::new(game, &route), route);
        }
        let is_trusted = relaxation.is_faithful();
        Some(Self { memo, annealing, next_follow: 0, is_trusted, adopts_others_wins, adopted: None })
    }

    /// Whether real play has gone as planned so far, and can be expected to.
    pub fn is_trusted(&self) -> bool {
        self.is_trusted
    }

    pub fn advance(&mut self, relaxation: &Relaxation, search: &Search, from: &State, known: &mut Findings) {
        let annealing = &mut self.annealing;
        let game = Game::new(search, from, relaxation, &relaxation.wary, &mut self.memo);
        let runner = &mut Runner::new(game, &annealing.draft.route);
        annealing.work(runner);
        let own = annealing.score();
        // Following a plan costs as much as thousands of changes, so it waits until they have had their turn.
        let is_urgent = own.is_some() && known.score().is_none() && self.is_trusted;
        let began = search.meter.used();
        if (is_urgent || began >= self.next_follow)
            && let Some(plan) = annealing.news(runner)
            && known.score().is_none_or(|best| plan.score > Some(best))
        {
            let play = follow(&mut runner.game, (from, &annealing.draft.marks[0]), &plan.deeds);
            if plan.score.is_some() {
                self.is_trusted = relaxation.is_faithful() && play.state.score(play.data()) >= plan.score;
            }
            self.next_follow = search.meter.used() + 4 * (search.meter.used() - began);
            known.add(match Finding::of(&play) {
                Finding::Stuck(stuck) if relaxation.is_faithful() => {
                    Finding::Stuck(Stuck { short_by: plan.short_by, ..stuck })
                }
                finding => finding,
            });
        } else if runner.game.costs.bulk() > MOST_COSTS {
            let route = annealing.draft.route.clone();
            let rng = Rng::stream(from.seed, "anneal", &[search.meter.used()]);
            if let Some(fresh) = Self::new(relaxation, search, from, rng, None, self.adopts_others_wins) {
                *self = fresh;
                let game = Game::new(search, from, relaxation, &relaxation.wary, &mut self.memo);
                self.annealing.take_up(&mut Runner::new(game, &route), route);
            }
        } else if let Some(best) = known.wins.first()
            && Some(best.score) > own.max(self.adopted)
            && self.adopts_others_wins
            && annealing.is_between_coolings()
        {
            self.adopted = Some(best.score);
            let route = route_of(&runner.game, from, &best.commands, &annealing.draft.route);
            annealing.take_up(runner, route);
        }
    }
}
