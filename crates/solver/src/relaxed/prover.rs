//! Advances the exact search: its plans are tried in real play, and its end is a bound or a proof.

use super::chart::Chart;
use super::costs::Memo;
use super::exact::{Exact, Report};
use super::follow::follow;
use super::game::Game;
use super::sketch::Relaxation;
use crate::findings::{Finding, Findings};
use crate::machine::Machine;
use crate::play::Search;
use crate::proof::Proof;
use engine::game::state::State;

pub struct BranchAndBound {
    memo: Memo,
    exact: Option<Exact>,
    first_bound: Option<u64>,
    is_finished: bool,
}

fn chart(relaxation: &Relaxation) -> &Chart {
    relaxation.hopeful.as_ref().unwrap_or(&relaxation.wary)
}

impl BranchAndBound {
    pub fn new(relaxation: &Relaxation, search: &Search, from: &State) -> Option<Self> {
        let mut memo = Game::empty_memo(from, &relaxation.survey, chart(relaxation));
        let game = &mut Game::new(search, from, relaxation, chart(relaxation), &mut memo);
        let start = game.first_position(from)?;
        let mut exact = Exact::new(game, start);
        let first_bound = if relaxation.survey.gives_bounds { exact.first_bound(game) } else { None };
        game.may_go_on();
        Some(Self { memo, exact: Some(exact), first_bound, is_finished: false })
    }

    pub fn is_at_work(&self) -> bool {
        self.exact.is_some()
    }

    /// Whether it has tried every order, so that no plan is left to find.
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    pub fn advance(
        &mut self,
        relaxation: &Relaxation,
        search: &Search,
        from: &State,
        known: &mut Findings,
        _: &dyn Machine,
    ) {
        let Some(exact) = &mut self.exact else { return };
        if let Some(bound) = self.first_bound.take() {
            known.add(Finding::Bound(bound));
        }
        let game = &mut Game::new(search, from, relaxation, chart(relaxation), &mut self.memo);
        match exact.work(game, known.score()) {
            Report::Win(deeds) => {
                known.add(Finding::of(&follow(game, (from, &exact.start), &deeds)));
            }
            Report::Finished { best, positions } => {
                if relaxation.survey.gives_bounds {
                    known.add(best.map_or(Finding::NoWin(Proof::NoOrder { positions }), Finding::Bound));
                }
                self.exact = None;
                self.is_finished = true;
            }
            Report::TooLarge => self.exact = None,
            Report::OutOfSteps => {}
        }
    }
}
