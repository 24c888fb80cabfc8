//! The positions that a pass has yet to expand: a transposition table for each layer, in which each entry is a Pareto
//! front of heroes. It is split into shards by a hash, so that threads can fill it side by side.

use super::reduction::AllowedMoves;
use crate::machine::{Machine, parallel_map};
use crate::relaxed::model::{ActionMemo, Bag, BodyId, Health, Model, Position, RelaxedGame};
use crate::shortcuts::Shortcuts;
use engine::base::position::Pos;
use fixedbitset::Block;
use foldhash::fast::RandomState;
use indexmap::IndexMap;
use smallvec::SmallVec;
use std::collections::{BTreeMap, VecDeque};

const SHARDS: usize = 8;
/// The bytes of a label with its share of a table, on a 64-bit machine. It is a number and not `size_of`, so that a
/// pass gives up at the same point on every machine.
const LABEL_BYTES: usize = 290;

/// What heroes must share to be compared.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Key {
    done: SmallVec<[Block; 4]>,
    body: BodyId,
    here: u16,
    /// Only while a timer runs.
    place: Option<Box<Place>>,
}

/// `stand` and `facing` of a position.
type Place = (Option<(usize, Pos)>, Option<usize>);

/// The number of a label, and which of its moves was played.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Backlink {
    pub parent: u32,
    pub index: u32,
}

/// One hero of a Pareto front.
#[derive(Clone)]
pub struct Label {
    health: Health,
    xp: u32,
    body: BodyId,
    bag: Bag,
    pub allowed: AllowedMoves,
    pub edge: Backlink,
    is_expanded: bool,
}

impl Key {
    /// Sets all of a position but `reach` and `near`.
    pub fn restore(&self, label: &Label, at: &mut Position) {
        at.done.as_mut_slice().copy_from_slice(&self.done);
        at.here = self.here.into();
        (at.stand, at.facing) = self.place.as_deref().copied().unwrap_or_default();
        at.health = label.health;
        at.xp = label.xp;
        at.body = label.body;
        at.bag.clone_from(&label.bag);
    }

    /// It decides the order of the search, so it is the same for blocks of any width.
    fn shard(&self) -> u8 {
        let folded = self.done.iter().fold(0, |folded, &block| folded ^ block as u64);
        let hash = ((folded ^ folded >> 32) as u32 ^ self.body.rotate_right(7)).wrapping_mul(0x9e37_79b9);
        ((hash ^ hash >> 15).wrapping_mul(0x85eb_ca6b) / (u32::MAX / SHARDS as u32 + 1)) as u8
    }
}

impl Label {
    fn dominates(&self, other: &Self, model: Model, memo: &ActionMemo) -> bool {
        let allows = |shortcut| model.analysis.allows(shortcut);
        let timers = || memo.facts(self.body).timers.iter().zip(&memo.facts(other.body).timers);
        (self.health == other.health || self.health > other.health && allows(Shortcuts::MORE_HP))
            && (self.xp == other.xp || self.xp > other.xp && allows(Shortcuts::MORE_XP))
            && (self.body == other.body || timers().all(|(mine, others)| mine >= others))
            && self.allowed.includes(&other.allowed)
            && (self.bag == other.bag
                || allows(Shortcuts::FULLER_BAG) && self.bag.covers(&other.bag, allows(Shortcuts::LESS_WEAR)))
    }
}

/// Labels on their way into the frontier.
#[derive(Default)]
pub struct Successors {
    /// Each with its layer.
    labels: Vec<(usize, Key, Label)>,
    /// Apart from the labels, since every shard reads all of these.
    shards: Vec<u8>,
}

impl Successors {
    pub fn push(&mut self, game: &RelaxedGame, at: &Position, allowed: AllowedMoves, edge: Backlink) {
        let compares_timers = game.model.analysis.allows(Shortcuts::LONGER_TIMERS);
        let key = Key {
            done: SmallVec::from_slice(at.done.as_slice()),
            body: if compares_timers { game.memo.facts(at.body).untimed } else { at.body },
            here: at.reach.minimum().unwrap_or(at.here) as u16,
            place: game.is_timed(at).then(|| (at.stand, at.facing).into()),
        };
        let Position { health, xp, body, .. } = *at;
        let label = Label { health, xp, body, bag: at.bag.clone(), allowed, edge, is_expanded: false };
        self.shards.push(key.shard());
        self.labels.push((at.done.count_ones(..), key, label));
    }

    pub fn len(&self) -> usize {
        self.labels.len()
    }

    pub fn truncate(&mut self, length: usize) {
        self.labels.truncate(length);
        self.shards.truncate(length);
    }

    pub fn clear(&mut self) {
        self.truncate(0);
    }
}

#[derive(Default)]
struct Layer {
    fronts: IndexMap<Key, SmallVec<[Label; 1]>, RandomState>,
    /// The fronts that have labels to expand.
    waiting: VecDeque<u32>,
    bytes: usize,
}

pub struct LayeredFrontier {
    /// The layers of each shard, by the number of nodes that are done.
    shards: [BTreeMap<usize, Layer>; SHARDS],
    /// What a key takes besides, where its set of nodes is too large to lie within it.
    key_bytes: usize,
}

impl LayeredFrontier {
    pub fn new(start: &Position) -> Self {
        let nodes = start.done.len();
        Self { shards: Default::default(), key_bytes: if nodes > 256 { 16 + nodes / 8 } else { 0 } }
    }

    /// Roughly.
    pub fn bytes(&self) -> usize {
        self.shards.iter().flat_map(BTreeMap::values).map(|layer| layer.bytes).sum()
    }

    /// The lowest layer that has labels to expand.
    fn current_layer(&self) -> Option<usize> {
        let first_waiting = |layers: &BTreeMap<usize, Layer>| {
            layers.iter().find(|(_, it)| !it.waiting.is_empty()).map(|(&at, _)| at)
        };
        self.shards.iter().filter_map(first_waiting).min()
    }

    pub fn is_empty(&self) -> bool {
        self.current_layer().is_none()
    }

    /// About so many labels of the lowest layer. They stay in the table until that is done, since a move may lead to
    /// the same layer.
    pub fn take(&mut self, count: usize) -> Vec<(Key, Label)> {
        let mut taken = Vec::new();
        let Some(current) = self.current_layer() else { return taken };
        for (nth, layers) in self.shards.iter_mut().enumerate() {
            layers.retain(|&layer, _| layer >= current);
            let Some(Layer { fronts, waiting, .. }) = layers.get_mut(&current) else { continue };
            while taken.len() < (nth + 1) * count / SHARDS
                && let Some((key, front)) = waiting.front().and_then(|&at| fronts.get_index_mut(at as usize))
            {
                let mut fresh = front.iter_mut().filter(|label| !label.is_expanded);
                for label in fresh.by_ref().take(count) {
                    label.is_expanded = true;
                    taken.push((key.clone(), label.clone()));
                }
                if fresh.next().is_none() {
                    waiting.pop_front();
                }
            }
        }
        taken
    }

    /// Keeps those that no label dominates. Returns the ticks that it took.
    pub fn insert(
        &mut self,
        model: Model,
        memo: &ActionMemo,
        all: &[&Successors],
        machine: &dyn Machine,
    ) -> usize {
        let key_bytes = self.key_bytes;
        let ticks = parallel_map(machine, self.shards.iter_mut().zip(0..).collect(), |(layers, shard)| {
            let mut ticks = 0;
            for successors in all {
                for (_, (layer, key, label)) in
                    successors.shards.iter().zip(&successors.labels).filter(|&(&its, _)| its == shard)
                {
                    ticks += layers.entry(*layer).or_default().insert(key, label, key_bytes, model, memo);
                }
            }
            ticks
        });
        ticks.into_iter().sum()
    }
}

impl Layer {
    /// Returns the ticks that it took.
    fn insert(
        &mut self,
        key: &Key,
        label: &Label,
        key_bytes: usize,
        model: Model,
        memo: &ActionMemo,
    ) -> usize {
        let index = self.fronts.get_index_of(key).unwrap_or_else(|| {
            self.bytes += key_bytes;
            self.fronts.insert_full(key.clone(), SmallVec::new()).0
        });
        let front = &mut self.fronts[index];
        let rivals = front.len();
        if !front.iter().any(|rival| rival.dominates(label, model, memo)) {
            if front.iter().all(|rival| rival.is_expanded) {
                self.waiting.push_back(index as u32);
            }
            front.retain(|rival| !label.dominates(rival, model, memo));
            front.push(label.clone());
            if front.len() > rivals {
                self.bytes += LABEL_BYTES + 24 * label.bag.all().len().saturating_sub(2);
            }
        }
        6 + rivals
    }
}
