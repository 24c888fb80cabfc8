//! One pass of the branch and bound, in batches that are spread over all cores.
//!
//! The labels of a batch are expanded in a fixed number of chunks, against a memo that is only read. Those that miss
//! the memo are expanded afterwards, on one thread. So the result never depends on the number of threads.

use super::bound::UpperBound;
use super::frontier::{Backlink, Key, Label, LayeredFrontier, Successors};
use super::reduction::{AllowedMoves, Reduction};
use crate::machine::{Machine, OneThread, parallel_map};
use crate::relaxed::model::{Move, Position, RelaxedGame};

/// In labels. A batch of fewer than the second number is not worth a thread.
const BATCH: usize = 1024;
const SMALLEST_SHARED: usize = 96;
/// Each successor is compared with a whole Pareto front. Where those are large a batch shrinks towards so many labels,
/// to keep within so many ticks.
const SMALLEST_BATCH: usize = 8;
const BATCH_TICKS: usize = 2_000_000;
const CHUNKS: usize = 16;

pub struct Pruning {
    pub reduction: Reduction,
    pub bound: Option<UpperBound>,
}

pub struct LayeredPass {
    frontier: LayeredFrontier,
    /// How each label that was expanded came to be, by its number.
    trail: Vec<Backlink>,
    /// The best score of the relaxed game so far.
    pub best: Option<u64>,
    /// A score that a label must be able to beat, even if no win has reached it.
    aspiration: Option<u64>,
    highest_pruned: Option<u64>,
    /// One for each chunk. They are kept for their buffers.
    expansions: Vec<Expansion>,
    /// Whether most of the last batch needed the memo to grow, so that sharing the next would be work in vain.
    is_learning: bool,
    batch_size: usize,
}

/// What came of expanding some labels.
#[derive(Default)]
struct Expansion {
    successors: Successors,
    /// The best win, by its score.
    win: Option<(u64, Backlink)>,
    highest_pruned: Option<u64>,
    /// The labels that missed the memo, by their place in the batch.
    deferred: Vec<usize>,
}

/// What all the chunks of a batch read.
struct Batch<'a> {
    labels: Vec<(Key, Label)>,
    first_number: usize,
    start: &'a Position,
    pruning: &'a Pruning,
    /// A label that cannot beat this is pruned.
    cutoff: Option<u64>,
}

impl LayeredPass {
    pub fn new(game: &RelaxedGame, start: &Position, best: Option<u64>, aspiration: Option<u64>) -> Self {
        let mut root = Successors::default();
        root.push(game, start, AllowedMoves::any(), Backlink::default());
        let mut frontier = LayeredFrontier::new(start);
        frontier.insert(game.model, &game.memo, &[&root], &OneThread);
        let expansions = (0..CHUNKS).map(|_| Expansion::default()).collect();
        Self {
            frontier,
            trail: Vec::new(),
            best,
            aspiration,
            highest_pruned: None,
            expansions,
            is_learning: false,
            batch_size: BATCH,
        }
    }

    pub fn is_over(&self) -> bool {
        self.frontier.is_empty()
    }

    /// Once it is over no win scores more, and with `None` there is none. This never rests on a score that real play
    /// has reached, so that a bound that is too low shows.
    pub fn bound(&self) -> Option<u64> {
        self.best.max(self.highest_pruned)
    }

    /// In labels that were taken from the frontier.
    pub fn size(&self) -> usize {
        self.trail.len()
    }

    pub fn bytes(&self) -> usize {
        self.frontier.bytes() + 12 * self.trail.len()
    }

    /// Returns the moves of a win that beats both the best so far and the score that real play has `reached`.
    pub fn expand_batch(
        &mut self,
        game: &mut RelaxedGame,
        start: &Position,
        pruning: &mut Pruning,
        reached: Option<u64>,
        machine: &dyn Machine,
    ) -> Option<Vec<Move>> {
        let to_beat = self.best.max(reached);
        let labels = self.frontier.take(self.batch_size);
        let count = labels.len();
        let first_number = self.trail.len();
        self.trail.extend(labels.iter().map(|(_, label)| label.edge));
        let batch = Batch { labels, first_number, start, pruning, cutoff: to_beat.max(self.aspiration) };
        let machine = if count < SMALLEST_SHARED { &OneThread } else { machine };
        let is_shared = count >= SMALLEST_SHARED && !self.is_learning;
        let mut sample = start.clone();
        if let Some((key, label)) = batch.labels.last() {
            key.restore(label, &mut sample);
        }

        let model = game.model;
        let memo = &*game.memo;
        let chunks: Vec<_> = self.expansions.iter_mut().enumerate().collect();
        let results =
            parallel_map(if is_shared { machine } else { &OneThread }, chunks, |(chunk, expansion)| {
                let game = &mut RelaxedGame::read_only(model, memo);
                let share = chunk * count / CHUNKS..(chunk + 1) * count / CHUNKS;
                expansion.successors.clear();
                if is_shared {
                    batch.expand(game, share, expansion);
                } else {
                    expansion.deferred.extend(share);
                }
                // It is one more piece of work to be spread, so the first chunk takes it along.
                let bound = batch.pruning.bound.as_ref();
                let is_due = chunk == 0 && first_number / BATCH != (first_number + count) / BATCH;
                let multipliers =
                    if is_due { bound.and_then(|it| it.gem_multipliers_for(game, &sample)) } else { None };
                (game.ticks, multipliers)
            });

        let bytes_before = game.memo.bytes;
        let mut deferred = Vec::new();
        for expansion in &mut self.expansions {
            deferred.append(&mut expansion.deferred);
        }
        batch.expand(game, deferred.into_iter(), &mut self.expansions[CHUNKS - 1]);
        self.is_learning = game.memo.bytes - bytes_before > 100 * count;
        for (ticks, multipliers) in results {
            game.ticks += ticks;
            if let (Some(bound), Some(multipliers)) = (&mut pruning.bound, multipliers) {
                bound.add_gem_multipliers(multipliers);
            }
        }

        let successors: Vec<&Successors> = self.expansions.iter().map(|it| &it.successors).collect();
        let ticks = self.frontier.insert(model, &game.memo, &successors, machine);
        game.ticks += ticks;
        let ticks_for_each = ticks / count.max(1) + 1;
        self.batch_size = (BATCH_TICKS / ticks_for_each).clamp(SMALLEST_BATCH, BATCH);
        let mut win = None;
        for expansion in &mut self.expansions {
            self.highest_pruned = self.highest_pruned.max(expansion.highest_pruned.take());
            win = win.max(expansion.win.take());
        }
        let (score, edge) = win?;
        self.best = self.best.max(Some(score));
        (Some(score) > to_beat).then(|| self.moves_to(game, start, edge))
    }

    fn moves_to(&self, game: &mut RelaxedGame, start: &Position, last: Backlink) -> Vec<Move> {
        let earlier = |edge: &Backlink| (edge.parent > 0).then(|| self.trail[edge.parent as usize]);
        let edges: Vec<Backlink> = std::iter::successors(Some(last), earlier).collect();
        let mut at = start.clone();
        let mut open = Vec::new();
        let mut moves = Vec::new();
        for edge in edges.into_iter().rev() {
            game.list_moves(&at, &mut open);
            let Some(&next) = open.get(edge.index as usize) else { break };
            game.play(&mut at, next);
            moves.push(next);
        }
        moves
    }
}

impl Batch<'_> {
    fn expand(&self, game: &mut RelaxedGame, indices: impl Iterator<Item = usize>, into: &mut Expansion) {
        let Pruning { reduction, bound } = self.pruning;
        let mut at = self.start.clone();
        let mut next = self.start.clone();
        let mut moves = Vec::new();
        let mut worth_trying = Vec::new();
        let mut placed = None;
        for index in indices {
            let (key, label) = &self.labels[index];
            key.restore(label, &mut at);
            if let Some(bound) = bound {
                let most = bound.of_position(game, &at);
                if most <= self.cutoff {
                    into.highest_pruned = into.highest_pruned.max(most);
                    continue;
                }
            }
            // What is in reach follows from the key, and would take more room than all the rest.
            if placed.replace(key) != Some(key) {
                let here = at.here;
                game.arrive(&mut at, here);
            }
            game.list_moves(&at, &mut moves);
            reduction.select(game, &at, &label.allowed, &moves, &mut worth_trying);
            let count_before = into.successors.len();
            let mut win = None;
            for &nth in &worth_trying {
                let edge = Backlink { parent: (self.first_number + index) as u32, index: nth as u32 };
                game.ticks += 3;
                next.copy(&at);
                if !game.play(&mut next, moves[nth]) {
                    continue;
                }
                if next.has_won {
                    win = win.max(Some((game.score(&next), edge)));
                } else if let Some(allowed) =
                    reduction.allowed_after(game, &at, &label.allowed, moves[nth], &next)
                {
                    into.successors.push(game, &next, allowed, edge);
                }
            }
            if std::mem::take(&mut game.has_missed) {
                into.successors.truncate(count_before);
                into.deferred.push(index);
            } else {
                into.win = into.win.max(win);
            }
        }
    }
}
