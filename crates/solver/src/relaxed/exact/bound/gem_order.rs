//! The least that the fights for the remaining gems can cost, given that each gem helps only after its fight. A gem is
//! any boost that a monster guards.
//!
//! The gems taken so far are a cell of a grid, and a fight is a step across it. The shortest path to the far corner is
//! a bound, even if it takes one kind of fight more often than there are such monsters. A Lagrange multiplier for each
//! kind, paid for each step and paid back for each real monster, keeps it a bound and makes it tighter.

use super::strongest::{Boosts, NEVER, Strongest};
use crate::budget::Meter;
use crate::relaxed::exact::dominators::DominatorTree;
use crate::relaxed::model::{ActionId, Position, RelaxedGame, Role};
use smallvec::SmallVec;
use std::collections::{BTreeMap, VecDeque};

/// The most cells times kinds of fight that are worth simulating, and the fewest fights.
const MOST_SIMULATIONS: usize = 40_000;
const FEWEST_FIGHTS: usize = 8;
const TUNING_STEPS: usize = 200;
/// So many sets of multipliers are kept, the latest.
const SETS: usize = 24;

/// Fights that cost the same and bring the same.
#[derive(Default)]
struct FightKind {
    /// Each with the loss that its node's yield already counts.
    nodes: Vec<(usize, i64)>,
    /// How far it moves through the grid, and what it costs from each cell.
    stride: usize,
    losses: Vec<i64>,
}

pub struct GemMultipliers {
    per_kind: Vec<i64>,
    /// From each cell: the length of the shortest path, and the kind of fight that it begins with.
    paths: Vec<(i64, usize)>,
}

impl GemMultipliers {
    fn bound(&self, cell: usize, left: &[i64]) -> i64 {
        self.paths[cell].0
            - self.per_kind.iter().zip(left).map(|(multiplier, left)| multiplier * left).sum::<i64>()
    }
}

pub struct GemOrder {
    kinds: Vec<FightKind>,
    cells: usize,
    sets: VecDeque<GemMultipliers>,
}

/// How far a position has come.
struct GridPlace {
    cell: usize,
    /// The fights of each kind that lie ahead, and what their yields count for them.
    left: SmallVec<[i64; 16]>,
    counted_loss: i64,
}

impl GemOrder {
    /// `None` if the grid is too large or of no use.
    pub fn of(
        game: &mut RelaxedGame,
        start: &Position,
        dominators: &DominatorTree,
        strongest: &Strongest,
        is_needed: &[bool],
        meter: &Meter,
    ) -> Option<Self> {
        let nodes = &game.model.graph.nodes;
        let mut guarded = BTreeMap::<usize, Boosts>::new();
        let mut totals = Boosts::new();
        for (node, boosts) in strongest.boosts.iter().enumerate().filter(|(_, boosts)| !boosts.is_empty()) {
            let is_monster = |&up: &usize| matches!(nodes[up].role, Role::Monster { .. });
            let Some(guard) = dominators.up_from(node).find(is_monster) else { continue };
            for (&boost, &count) in boosts {
                for sum in [guarded.entry(guard).or_default().entry(boost), totals.entry(boost)] {
                    let sum = sum.or_default();
                    *sum = sum.checked_add(count)?;
                }
            }
        }
        let cells =
            totals.values().try_fold(1, |cells: u32, &total| cells.checked_mul(total.checked_add(1)?))?
                as usize;
        // The gems of a monster that a win need not fight count as free.
        let mut alike = BTreeMap::<(Option<ActionId>, Boosts), FightKind>::new();
        let mut fights = 0;
        for (guard, gems) in guarded {
            let fight = if is_needed[guard] { strongest.bounded_fight(game, guard) } else { None };
            let counted_loss = if fight.is_some() { strongest.losses[guard] } else { 0 };
            fights += usize::from(fight.is_some());
            alike.entry((fight, gems)).or_default().nodes.push((guard, counted_loss));
        }
        if cells.saturating_mul(alike.len()) > MOST_SIMULATIONS || fights < FEWEST_FIGHTS {
            return None;
        }
        // A cell's number has one digit for each sort of gem.
        for ((_, gems), kind) in &mut alike {
            for (boost, &total) in totals.iter().rev() {
                kind.stride =
                    kind.stride * (total as usize + 1) + gems.get(boost).map_or(0, |&count| count as usize);
            }
        }
        for cell in 0..cells as u32 {
            let mut missing = Boosts::new();
            let mut held = strongest.all_boosts.clone();
            let mut digits = cell;
            for (&boost, &total) in &totals {
                missing.insert(boost, total - digits % (total + 1));
                *held.get_mut(&boost)? -= missing[&boost];
                digits /= total + 1;
            }
            let body = strongest.body_with(game, start, &held)?;
            for ((fight, gems), kind) in &mut alike {
                let fits = gems.iter().all(|(boost, &count)| count <= missing[boost]);
                let loss = if fits {
                    fight.map_or(0, |fight| strongest.least_loss(game, body, fight))
                } else {
                    NEVER
                };
                kind.losses.push(loss);
            }
            game.charge(meter);
            if meter.is_spent() {
                return None;
            }
        }
        let mut order = Self { kinds: alike.into_values().collect(), cells, sets: VecDeque::new() };
        order.add(order.tuned_for(game, start));
        Some(order)
    }

    fn place_of(&self, at: &Position) -> GridPlace {
        let mut place = GridPlace { cell: 0, left: SmallVec::new(), counted_loss: 0 };
        for kind in &self.kinds {
            let mut left = 0;
            for &(node, loss) in &kind.nodes {
                let is_ahead = !at.done.contains(node);
                left += usize::from(is_ahead);
                place.counted_loss += i64::from(is_ahead) * loss;
            }
            place.cell += (kind.nodes.len() - left) * kind.stride;
            place.left.push(left as i64);
        }
        place
    }

    /// What the fights ahead cost at least, beyond what their yields count.
    pub fn further_loss(&self, game: &mut RelaxedGame, at: &Position) -> i64 {
        let GridPlace { cell, left, counted_loss } = self.place_of(at);
        game.ticks += self.sets.len() * self.kinds.len() / 32;
        self.sets.iter().map(|set| set.bound(cell, &left) - counted_loss).fold(0, i64::max)
    }

    pub fn add(&mut self, multipliers: GemMultipliers) {
        self.sets.push_front(multipliers);
        self.sets.truncate(SETS);
    }

    /// Its paths are worked out from the cell `first` on.
    fn shortest_paths(&self, per_kind: Vec<i64>, first: usize) -> GemMultipliers {
        let mut paths = vec![(0, 0); self.cells];
        for cell in (first..self.cells - 1).rev() {
            let mut shortest = (NEVER, 0);
            for (nth, kind) in self.kinds.iter().enumerate() {
                if kind.losses[cell] < NEVER && paths[cell + kind.stride].0 < NEVER {
                    shortest =
                        shortest.min((kind.losses[cell] + per_kind[nth] + paths[cell + kind.stride].0, nth));
                }
            }
            paths[cell] = shortest;
        }
        GemMultipliers { per_kind, paths }
    }

    /// Subgradient ascent: raises the multiplier of what the shortest path takes too often, and lowers the others.
    pub fn tuned_for(&self, game: &mut RelaxedGame, at: &Position) -> GemMultipliers {
        let GridPlace { cell: start, left, .. } = self.place_of(at);
        game.ticks += TUNING_STEPS * (self.cells - start) * self.kinds.len() / 10;
        let mean_loss = |kind: &FightKind| {
            let losses = kind.losses[start..].iter().filter(|&&loss| loss < NEVER);
            losses.clone().sum::<i64>() / losses.count().max(1) as i64
        };
        let mut per_kind: Vec<i64> = self.kinds.iter().map(|kind| -mean_loss(kind)).collect();
        let mut best = (i64::MIN, per_kind.clone());
        let mut pace = -per_kind.iter().sum::<i64>() as f64 / per_kind.len() as f64 / 3.0;
        // The excess swings from one kind to another, and only its average shows the way.
        let mut direction = vec![0.0; per_kind.len()];
        for _ in 0..TUNING_STEPS {
            let set = self.shortest_paths(per_kind.clone(), start);
            best = best.max((set.bound(start, &left), per_kind.clone()));
            for (direction, &left) in direction.iter_mut().zip(&left) {
                *direction = 0.6 * *direction - left as f64;
            }
            let mut cell = start;
            while let (..NEVER, kind) = set.paths[cell]
                && cell + 1 < self.cells
            {
                direction[kind] += 1.0;
                cell += self.kinds[kind].stride;
            }
            let length = direction.iter().map(|it| it * it).sum::<f64>().sqrt().max(1.0);
            for (multiplier, direction) in per_kind.iter_mut().zip(&direction) {
                *multiplier += (pace * direction / length) as i64;
            }
            pace *= 0.975;
        }
        self.shortest_paths(best.1, 0)
    }
}
