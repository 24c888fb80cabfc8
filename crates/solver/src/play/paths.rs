//! The solver's path finder: Dijkstra's algorithm on a grid, given what it costs to enter each cell.

use crate::budget::Meter;
use engine::base::grid::Grid;
use engine::base::position::{Dir, Pos};
use engine::content::level::Tile;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, VecDeque};

/// Marks a cell that no path has come to. Its other bits then hold the cell's surcharge.
const UNSEEN: u64 = 1 << 63;

pub struct Paths {
    costs: Grid<u64>,
    /// The cheapest first.
    pub reached: Vec<Pos>,
    /// With passages, the step by which each cell was come to. Without, that is from its cheapest neighbour.
    steps: BTreeMap<Pos, (Pos, Dir)>,
}

/// Where a step from a cell ends, on a map with portals or one-way cells. `None` if it cannot be made.
pub type Passages<'a> = &'a dyn Fn(Pos, Dir) -> Option<Pos>;

/// Most steps cost 1, and those stay in order in a plain queue. Only the others need a heap.
#[derive(Default)]
struct Frontier {
    plain: VecDeque<(u64, Pos)>,
    surcharged: BinaryHeap<Reverse<(u64, Pos)>>,
}

impl Frontier {
    fn pop(&mut self) -> Option<(u64, Pos)> {
        if let Some(&Reverse(cheapest)) = self.surcharged.peek()
            && self.plain.front().is_none_or(|plain| cheapest.0 < plain.0)
        {
            self.surcharged.pop();
            return Some(cheapest);
        }
        self.plain.pop_front()
    }
}

impl Paths {
    /// The surcharge of a cell that cannot be entered.
    pub const BLOCKED: u64 = 1 << 62;

    /// A step onto an open cell costs 1 and the cell's `surcharges`. The search ends early at the cheapest goal.
    pub fn new(
        tiles: &Grid<Tile>,
        origins: &[Pos],
        is_open: impl Fn(Pos, Tile) -> bool,
        surcharges: &[(Pos, u64)],
        is_goal: impl Fn(Pos) -> bool,
        meter: &Meter,
    ) -> Self {
        Self::through(None, tiles, origins, is_open, surcharges, is_goal, meter)
    }

    pub fn through(
        passages: Option<Passages>,
        tiles: &Grid<Tile>,
        origins: &[Pos],
        is_open: impl Fn(Pos, Tile) -> bool,
        surcharges: &[(Pos, u64)],
        is_goal: impl Fn(Pos) -> bool,
        meter: &Meter,
    ) -> Self {
        let mut steps = BTreeMap::new();
        let mut costs = Grid::new(tiles.width(), tiles.height(), UNSEEN);
        for &(pos, surcharge) in surcharges {
            let before = costs.get(pos).unwrap_or(UNSEEN) - UNSEEN;
            costs.set(pos, UNSEEN + (before + surcharge).min(Self::BLOCKED));
        }
        let mut frontier = Frontier { plain: VecDeque::with_capacity(64), ..Frontier::default() };
        for &origin in origins {
            costs.set(origin, 0);
            frontier.plain.push_back((0, origin));
        }
        let mut reached = Vec::with_capacity(256);
        while let Some((cost, pos)) = frontier.pop() {
            reached.push(pos);
            if is_goal(pos) {
                break;
            }
            // A cell costs the same from every side, so the first path to touch it is the cheapest.
            for (dir, onto) in Dir::ALL.into_iter().zip(pos.neighbours()) {
                let mut next = onto;
                let mut toll = 0;
                if let Some(landing) = passages {
                    let is_enterable = tiles.get(onto).is_some_and(|tile| is_open(onto, tile));
                    let Some(landing) = landing(pos, dir).filter(|_| is_enterable) else { continue };
                    if landing != onto {
                        toll = surcharges.iter().filter(|it| it.0 == onto).map(|it| it.1).max().unwrap_or(0);
                    }
                    next = landing;
                }
                let Some(surcharge) = costs.get(next).and_then(|cell| cell.checked_sub(UNSEEN)) else {
                    continue;
                };
                let surcharge = surcharge + toll;
                let total = cost + 1 + surcharge;
                if total >= Self::BLOCKED || !tiles.get(next).is_some_and(|tile| is_open(next, tile)) {
                    continue;
                }
                costs.set(next, total);
                if passages.is_some() {
                    steps.insert(next, (pos, dir));
                }
                if surcharge == 0 {
                    frontier.plain.push_back((total, next));
                } else {
                    frontier.surcharged.push(Reverse((total, next)));
                }
            }
        }
        let cells = (tiles.width() * tiles.height()) as usize;
        meter.charge(1 + reached.len() / 32 + surcharges.len() / 16 + cells / 1024 + steps.len() / 4);
        Self { costs, reached, steps }
    }

    pub fn cost(&self, pos: Pos) -> Option<u64> {
        self.costs.get(pos).filter(|&cost| cost < UNSEEN)
    }

    pub fn cheapest(&self, cells: impl IntoIterator<Item = Pos>) -> Option<(u64, Pos)> {
        cells.into_iter().filter_map(|pos| Some((self.cost(pos)?, pos))).min()
    }

    /// The cells that are stepped onto on the cheapest path to one that was reached.
    pub fn path_to(&self, goal: Pos) -> Vec<Pos> {
        let mut path = Vec::new();
        let mut pos = goal;
        while let Some(&(before, dir)) = self.steps.get(&pos) {
            path.push(before.step(dir));
            pos = before;
        }
        while self.cost(pos) > Some(0)
            && let Some((_, before)) = self.cheapest(pos.neighbours())
        {
            path.push(pos);
            pos = before;
        }
        path.reverse();
        path
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Budget;

    #[test]
    fn a_path_goes_round_a_cell_only_if_that_is_cheaper() {
        let tiles = Grid::new(3, 2, Tile::Floor);
        let meter = Meter::new(Budget::steps(100));
        let goal = Pos::new(2, 0);
        let found = |surcharges: &[(Pos, u64)]| {
            let paths = Paths::new(&tiles, &[Pos::new(0, 0)], |_, _| true, surcharges, |_| false, &meter);
            (paths.cost(goal), paths.path_to(goal).len())
        };
        assert_eq!(found(&[(Pos::new(1, 0), 1)]), (Some(3), 2));
        assert_eq!(found(&[(Pos::new(1, 0), 3)]), (Some(4), 4));
        assert_eq!(found(&[(Pos::new(1, 0), Paths::BLOCKED), (Pos::new(1, 1), Paths::BLOCKED)]), (None, 0));
    }
}
