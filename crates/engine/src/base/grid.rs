//! A rectangle of cells, and walking distances over one.

use super::position::Pos;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T> {
    width: i32,
    height: i32,
    cells: Vec<T>,
}

impl<T: Copy> Grid<T> {
    pub fn new(width: i32, height: i32, fill: T) -> Self {
        let width = width.max(0);
        let height = height.max(0);
        Self { width, height, cells: vec![fill; width as usize * height as usize] }
    }

    pub fn width(&self) -> i32 {
        self.width
    }

    pub fn height(&self) -> i32 {
        self.height
    }

    fn index(&self, pos: Pos) -> Option<usize> {
        let inside = (pos.x as u32) < self.width as u32 && (pos.y as u32) < self.height as u32;
        inside.then(|| (pos.y * self.width + pos.x) as usize)
    }

    pub fn get(&self, pos: Pos) -> Option<T> {
        self.index(pos).map(|index| self.cells[index])
    }

    /// Does nothing outside the grid.
    pub fn set(&mut self, pos: Pos, value: T) {
        if let Some(index) = self.index(pos) {
            self.cells[index] = value;
        }
    }

    /// Every cell in reading order.
    pub fn positions(&self) -> impl Iterator<Item = Pos> + use<T> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| Pos::new(x, y)))
    }
}

const UNREACHED: u32 = u32::MAX;
/// In cells. Room for so many is made at once.
const USUAL_REACH: usize = 1024;

/// Walking distances from one cell. Only the window that `limit` can reach is stored, so a short
/// flood costs the same on any size of map.
#[derive(Clone, Debug)]
pub struct Flood {
    corner: Pos,
    steps: Grid<u32>,
    reached: Vec<Pos>,
}

impl Flood {
    pub const NO_LIMIT: u32 = 1 << 24;

    /// Spreads from `origin` over the cells of `map` that `open` accepts, up to `limit` steps.
    pub fn new<T: Copy>(map: &Grid<T>, origin: Pos, limit: u32, open: impl Fn(Pos, T) -> bool) -> Self {
        let reach = limit.min(Self::NO_LIMIT) as i32;
        let corner = Pos::new((origin.x - reach).max(0), (origin.y - reach).max(0));
        let width = (origin.x + reach + 1).min(map.width) - corner.x;
        let height = (origin.y + reach + 1).min(map.height) - corner.y;
        let steps = Grid::new(width, height, UNREACHED);
        let mut flood =
            Self { corner, reached: Vec::with_capacity(steps.cells.len().min(USUAL_REACH)), steps };
        flood.spread(map, origin, limit, open);
        flood
    }

    /// Goes on from a cell that it has not reached, and counts the steps from there. That must lie in its window.
    pub fn spread<T: Copy>(&mut self, map: &Grid<T>, origin: Pos, limit: u32, open: impl Fn(Pos, T) -> bool) {
        let mut next = self.reached.len();
        self.steps.set(self.local(origin), 0);
        self.reached.push(origin);
        while let Some(&from) = self.reached.get(next) {
            next += 1;
            let Some(steps) = self.distance(from).filter(|&steps| steps < limit) else { break };
            for to in from.neighbours() {
                // The window lies within the map.
                if let Some(index) = self.steps.index(self.local(to))
                    && self.steps.cells[index] == UNREACHED
                    && open(to, map.cells[(to.y * map.width + to.x) as usize])
                {
                    self.steps.cells[index] = steps + 1;
                    self.reached.push(to);
                }
            }
        }
    }

    fn local(&self, pos: Pos) -> Pos {
        Pos::new(pos.x - self.corner.x, pos.y - self.corner.y)
    }

    pub fn distance(&self, pos: Pos) -> Option<u32> {
        self.steps.get(self.local(pos)).filter(|&steps| steps != UNREACHED)
    }

    /// Every cell reached, nearest first.
    pub fn reached(&self) -> &[Pos] {
        &self.reached
    }

    /// The neighbours of `pos` that are one step nearer the origin: up, down, left, right.
    pub fn nearer(&self, pos: Pos) -> impl Iterator<Item = Pos> {
        let wanted = self.distance(pos).and_then(|steps| steps.checked_sub(1));
        pos.neighbours().into_iter().filter(move |&next| wanted.is_some() && self.distance(next) == wanted)
    }

    /// The cells of a shortest walk to `goal`, without the origin.
    pub fn path_to(&self, goal: Pos) -> Option<Vec<Pos>> {
        let length = self.distance(goal)? as usize;
        let mut path: Vec<Pos> =
            std::iter::successors(Some(goal), |&pos| self.nearer(pos).next()).take(length).collect();
        path.reverse();
        Some(path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_walks_round_walls_and_stops_at_its_limit() {
        let mut open = Grid::new(3, 2, true);
        open.set(Pos::new(1, 0), false);
        let flood = |limit| Flood::new(&open, Pos::new(0, 0), limit, |_, open| open);
        let path = [(0, 1), (1, 1), (2, 1), (2, 0)].map(|(x, y)| Pos::new(x, y));
        assert_eq!(flood(4).path_to(Pos::new(2, 0)), Some(path.to_vec()));
        assert_eq!(flood(3).distance(Pos::new(2, 0)), None);
    }
}
