//! The least that the fights for the remaining gems can cost, given that each gem helps only after its fight.
//!
//! The gems taken so far are a cell of a grid, and a fight is a step across it. The cheapest way to the far corner
//! is a bound even if it takes one kind of fight more often than there are such monsters. A fee for each kind,
//! paid back for each real monster, keeps it a bound and is tuned until that no longer pays.

use super::act::Act;
use super::costs::{ActId, BodyId};
use super::game::Game;
use super::position::Position;
use engine::game::item::Item;
use std::collections::{BTreeMap, VecDeque};

/// The most cells times kinds of fight that are worth trying, and the fewest fights.
const MOST_TRIALS: usize = 40_000;
const FEWEST_FIGHTS: usize = 8;
const TUNINGS: usize = 200;
/// Fees suit only positions like the one that they were tuned for. So several sets are kept, and a new one is
/// tuned whenever so many positions have been asked about.
const TARIFFS: usize = 24;
const POSITIONS_PER_TARIFF: usize = 1000;
const NEVER: i64 = 1 << 44;

/// A monster, and the gems that cannot be had without fighting it.
pub struct Rung {
    pub node: usize,
    pub gems: Vec<Item>,
    /// `None` if a win need not fight it, so that its gems count as free.
    pub fight: Option<ActId>,
}

/// Fights that cost the same and bring the same.
struct Kind {
    nodes: Vec<usize>,
    /// How far it moves through the grid, and what it costs from each cell.
    stride: usize,
    losses: Vec<i64>,
}

struct Tariff {
    fees: Vec<i64>,
    /// From each cell: the least cost with fees, and the kind of fight that it begins with.
    ways: Vec<(i64, usize)>,
}

pub struct Climb {
    kinds: Vec<Kind>,
    cells: usize,
    tariffs: VecDeque<Tariff>,
    asked: usize,
    /// How many of each kind are left in the position last asked about.
    left: Vec<i64>,
}

impl Climb {
    /// `base` has every gem that no monster guards. `None` if the grid is too large or of no use.
    pub fn of(
        game: &mut Game,
        base: BodyId,
        rungs: &[Rung],
        loss: impl Fn(&mut Game, BodyId, ActId) -> i64,
    ) -> Option<Self> {
        let mut totals = BTreeMap::new();
        for gem in rungs.iter().flat_map(|rung| &rung.gems) {
            *totals.entry((gem.def, gem.tier)).or_insert(0) += gem.count as usize;
        }
        let sides: Vec<usize> = totals.values().map(|total| total + 1).collect();
        let cells = sides.iter().try_fold(1, |cells: usize, &side| cells.checked_mul(side))?;
        let mut alike: BTreeMap<(_, Vec<usize>), Vec<usize>> = BTreeMap::new();
        for Rung { node, gems, fight } in rungs {
            let count = |&sort| {
                gems.iter().filter(|gem| (gem.def, gem.tier) == sort).map(|gem| gem.count as usize).sum()
            };
            alike.entry((*fight, totals.keys().map(count).collect())).or_default().push(*node);
        }
        let fights = rungs.iter().filter(|rung| rung.fight.is_some()).count();
        if cells.saturating_mul(alike.len()) > MOST_TRIALS || fights < FEWEST_FIGHTS {
            return None;
        }
        let stride = |gems: &[usize]| {
            gems.iter().zip(&sides).rev().fold(0, |stride, (count, side)| stride * side + count)
        };
        let kind = |((_, gems), nodes): (&(_, Vec<usize>), &Vec<usize>)| Kind {
            nodes: nodes.clone(),
            stride: stride(gems),
            losses: Vec::new(),
        };
        let mut kinds: Vec<Kind> = alike.iter().map(kind).collect();
        for cell in 0..cells {
            let taken =
                sides.iter().scan(cell, |rest, &side| Some(std::mem::replace(rest, *rest / side) % side));
            let gems = totals
                .keys()
                .zip(taken.clone())
                .map(|(&(def, tier), count)| Item { tier, ..Item::stack(def, count as u32) });
            let take = game.number(Act::Take(gems.collect()));
            let body = game.costs.outcome(base, 0, take, None)?.body;
            for (kind, (fight, gems)) in kinds.iter_mut().zip(alike.keys()) {
                let fits =
                    taken.clone().zip(gems).zip(&sides).all(|((taken, more), &side)| taken + more < side);
                kind.losses.push(if fits { fight.map_or(0, |fight| loss(game, body, fight)) } else { NEVER });
            }
            game.may_go_on().then_some(())?;
        }
        Some(Self { kinds, cells, tariffs: VecDeque::new(), asked: 0, left: Vec::new() })
    }

    pub fn least_loss(&mut self, game: &mut Game, at: &Position) -> i64 {
        let mut cell = 0;
        self.left.clear();
        for Kind { nodes, stride, .. } in &self.kinds {
            let done = nodes.iter().filter(|&&node| at.done.contains(node)).count();
            cell += done * stride;
            self.left.push((nodes.len() - done) as i64);
        }
        if self.asked.is_multiple_of(POSITIONS_PER_TARIFF) {
            self.tariffs.push_front(self.tuned(cell));
            self.tariffs.truncate(TARIFFS);
            game.ticks += TUNINGS * (self.cells - cell) * self.kinds.len() / 10;
        }
        self.asked += 1;
        game.ticks += self.tariffs.len() * self.kinds.len() / 32;
        self.tariffs.iter().map(|tariff| self.bound(tariff, cell)).max().unwrap_or(0)
    }

    fn bound(&self, tariff: &Tariff, cell: usize) -> i64 {
        tariff.ways[cell].0 - tariff.fees.iter().zip(&self.left).map(|(fee, left)| fee * left).sum::<i64>()
    }

    /// Its ways are worked out from the cell `first` on.
    fn tariff(&self, fees: Vec<i64>, first: usize) -> Tariff {
        let mut ways = vec![(0, 0); self.cells];
        for cell in (first..self.cells - 1).rev() {
            let open = self
                .kinds
                .iter()
                .enumerate()
                .filter(|(_, kind)| kind.losses[cell] < NEVER && ways[cell + kind.stride].0 < NEVER);
            let costs =
                open.map(|(nth, kind)| (kind.losses[cell] + fees[nth] + ways[cell + kind.stride].0, nth));
            ways[cell] = costs.min().unwrap_or((NEVER, 0));
        }
        Tariff { fees, ways }
    }

    /// Raises the fee of what the cheapest way takes too often, and lowers the others, by less and less.
    fn tuned(&self, start: usize) -> Tariff {
        let usual = |kind: &Kind| {
            let losses = kind.losses[start..].iter().filter(|&&loss| loss < NEVER);
            losses.clone().sum::<i64>() / losses.count().max(1) as i64
        };
        let mut fees: Vec<i64> = self.kinds.iter().map(|kind| -usual(kind)).collect();
        let (mut best, mut pace) =
            ((i64::MIN, fees.clone()), -fees.iter().sum::<i64>() as f64 / fees.len() as f64 / 3.0);
        // The excess swings from one kind to another, and only its average shows the way.
        let mut drift = vec![0.0; fees.len()];
        for _ in 0..TUNINGS {
            let (tariff, mut cell) = (self.tariff(fees.clone(), start), start);
            best = best.max((self.bound(&tariff, start), fees.clone()));
            for (drift, &left) in drift.iter_mut().zip(&self.left) {
                *drift = 0.6 * *drift - left as f64;
            }
            while let (..NEVER, kind) = tariff.ways[cell]
                && cell + 1 < self.cells
            {
                drift[kind] += 1.0;
                cell += self.kinds[kind].stride;
            }
            let length = drift.iter().map(|it| it * it).sum::<f64>().sqrt().max(1.0);
            for (fee, drift) in fees.iter_mut().zip(&drift) {
                *fee += (pace * drift / length) as i64;
            }
            pace *= 0.975;
        }
        self.tariff(best.1, 0)
    }
}
