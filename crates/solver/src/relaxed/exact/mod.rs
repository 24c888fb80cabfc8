//! Branch and bound over every order of the relaxed game's moves.
//!
//! A pass is a dynamic program over the sets of nodes that are done, layer by layer. It prunes by dominance
//! (`frontier`), by symmetry and partial-order reduction (`reduction`), and by an upper bound (`bound`).
//!
//! Where a whole pass is too large, further ones prune against an aspiration above the best score. Each that ends
//! proves a bound, and the next aspires to less.

mod bound;
mod dominators;
mod frontier;
mod pass;
mod reduction;
mod symmetry;

use super::Relaxation;
use super::execution::execute;
use super::model::{ActionMemo, Position, RelaxedGame};
use crate::findings::{Finding, Findings};
use crate::machine::Machine;
use crate::play::Search;
use crate::proof::Proof;
use bound::UpperBound;
use dominators::DominatorTree;
use engine::game::state::State;
use pass::{LayeredPass, Pruning};
use reduction::Reduction;

/// The bytes that a pass and the memo may take.
const MEMORY: usize = 340 << 20;
/// In a large dungeon the first pass gives way to aspirations after so many positions.
const FIRST_PASS: usize = 100_000;
/// The first aspiration is below the bound by this part of the gap to the best score.
const FIRST_STRIDE: u64 = 32;

pub struct BranchAndBound {
    /// `None` once it has finished or given up, to free the memory.
    prover: Option<Prover>,
    is_finished: bool,
}

struct Prover {
    memo: ActionMemo,
    start: Position,
    pruning: Pruning,
    pass: LayeredPass,
    /// The lowest upper bound so far.
    bound: Option<u64>,
    /// How far the aspiration is below that. `None` in the first pass.
    stride: Option<u64>,
    /// The positions of the last pass that ended.
    last_size: usize,
}

#[derive(PartialEq)]
enum ProverStatus {
    AtWork,
    Finished,
    GivenUp,
}

impl BranchAndBound {
    pub fn new(relaxation: &Relaxation, search: &Search, from: &State) -> Option<Self> {
        let model = relaxation.for_bounds(search);
        let (mut memo, start) = model.begin(from)?;
        let game = &mut RelaxedGame::new(model, &mut memo);
        let tree = DominatorTree::of(model.graph);
        let pruning = Pruning {
            reduction: Reduction::of(game, &start, &tree),
            bound: UpperBound::of(game, &start, &tree, &search.meter),
        };
        let pass = LayeredPass::new(game, &start, None, None);
        game.ticks += 100 * model.graph.nodes.len();
        game.charge(&search.meter);
        let prover = Prover { memo, start, pruning, pass, bound: None, stride: None, last_size: 0 };
        Some(Self { prover: Some(prover), is_finished: false })
    }

    pub fn is_at_work(&self) -> bool {
        self.prover.is_some()
    }

    /// Whether it has tried every order, so that no plan is left to find.
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// Does a little work, on all of the machine's cores.
    pub fn advance(
        &mut self,
        relaxation: &Relaxation,
        search: &Search,
        from: &State,
        known: &mut Findings,
        machine: &dyn Machine,
    ) {
        let Some(prover) = &mut self.prover else { return };
        let status = prover.advance(relaxation, search, from, known, machine);
        if relaxation.analysis.gives_bounds {
            if let Some(bound) = prover.bound {
                known.add(Finding::Bound(bound));
            } else if status == ProverStatus::Finished {
                known.add(Finding::NoWin(Proof::NoOrder { positions: prover.pass.size() }));
            }
        }
        self.is_finished = status == ProverStatus::Finished;
        if status != ProverStatus::AtWork {
            self.prover = None;
        }
    }
}

impl Prover {
    fn advance(
        &mut self,
        relaxation: &Relaxation,
        search: &Search,
        from: &State,
        known: &mut Findings,
        machine: &dyn Machine,
    ) -> ProverStatus {
        let game = &mut RelaxedGame::new(relaxation.for_bounds(search), &mut self.memo);
        if let Some(bound) = &mut self.pruning.bound
            && bound.is_tuning()
        {
            bound.tune(game, &self.start);
            self.bound = bound.of_position(game, &self.start).filter(|&score| score < u64::MAX);
            game.charge(&search.meter);
            return ProverStatus::AtWork;
        }
        if let Some(moves) =
            self.pass.expand_batch(game, &self.start, &mut self.pruning, known.score(), machine)
        {
            known.add(Finding::of(&execute(game, search, from, &self.start, &moves)));
        }
        game.charge(&search.meter);

        let reached = self.pass.best.max(known.score());
        let may_aspire = self.bound.is_some() && relaxation.analysis.gives_bounds;
        let is_hopeless = self.stride.is_none() && !relaxation.is_small() && self.pass.size() > FIRST_PASS;
        let gap = |bound: Option<u64>| bound.unwrap_or(0).saturating_sub(reached.unwrap_or(0));
        let stride = if self.pass.is_over() {
            self.bound = self.pass.bound();
            if self.bound <= reached {
                return ProverStatus::Finished;
            }
            // Each pass is to be a few times as large as the last.
            let stride = self.stride.unwrap_or(1);
            match self.pass.size() / std::mem::replace(&mut self.last_size, self.pass.size()).max(1) {
                ..2 => stride.saturating_mul(2),
                2..5 => stride,
                _ => stride.div_ceil(2),
            }
        } else if self.pass.bytes() + game.memo.bytes > MEMORY || may_aspire && is_hopeless {
            let first = gap(self.bound).div_ceil(FIRST_STRIDE);
            self.stride.map_or(first, |stride| stride.min(gap(self.bound)) / 2)
        } else {
            return ProverStatus::AtWork;
        };
        if !may_aspire || stride == 0 || game.memo.bytes > MEMORY / 2 {
            return ProverStatus::GivenUp;
        }
        self.stride = Some(stride);
        let aspiration = self.bound.and_then(|bound| bound.checked_sub(stride));
        self.pass = LayeredPass::new(game, &self.start, self.pass.best, aspiration);
        ProverStatus::AtWork
    }
}
