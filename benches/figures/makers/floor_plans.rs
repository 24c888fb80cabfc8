//! The walls of one floor of a tower: rooms of one cell, and passages between them.

use engine::base::rng::Rng;

pub type Cell = (usize, usize);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Plan {
    Maze,
    /// Many pockets off a hall.
    Hall,
}

pub struct Floor {
    pub rows: Vec<Vec<char>>,
    pub start: Cell,
    /// Where an obstacle may stand, each with the room behind it unless it closes a loop.
    /// The first leads to the stairs.
    pub passages: Vec<(Cell, Option<Cell>)>,
}

impl Floor {
    /// With at least `obstacles` passages, of which the first so many include the loops.
    pub fn new(rng: &mut Rng, plan: Plan, obstacles: usize) -> Self {
        let (width, height) =
            if plan == Plan::Maze { (obstacles / 4 + 2, 4) } else { (obstacles / 2 + 1, 5) };
        let rows = vec![vec!['-'; width * 2 + 1]; height * 2 + 1];
        let start = if plan == Plan::Maze { (1, 1) } else { (1, 5) };
        let mut floor = Self { rows, start, passages: Vec::new() };
        floor.set(start, '.');
        match plan {
            Plan::Maze => floor.dig_maze(rng, start),
            Plan::Hall => floor.dig_pockets(rng, obstacles - 1),
        }
        // Nothing may shut the hero in on the stairs back.
        floor.passages.retain(|&((x, y), _)| x.abs_diff(start.0) + y.abs_diff(start.1) > 1);
        floor.passages.reverse();
        let stairs = floor.passages[0].1.unwrap();
        floor.set(stairs, '>');
        rng.shuffle(&mut floor.passages[1..]);
        floor.dig_loops(rng, if plan == Plan::Maze { 2 } else { 1 });
        floor
    }

    pub fn set(&mut self, (x, y): Cell, glyph: char) {
        self.rows[y][x] = glyph;
    }

    fn glyph(&self, (x, y): Cell) -> Option<char> {
        self.rows.get(y)?.get(x).copied()
    }

    fn dig(&mut self, from: Cell, room: Cell) {
        let passage = ((from.0 + room.0) / 2, (from.1 + room.1) / 2);
        self.set(passage, '.');
        self.set(room, '.');
        self.passages.push((passage, Some(room)));
    }

    fn dig_maze(&mut self, rng: &mut Rng, (x, y): Cell) {
        let mut rooms = [(x + 2, y), (x, y + 2), (x.wrapping_sub(2), y), (x, y.wrapping_sub(2))];
        rng.shuffle(&mut rooms);
        for room in rooms {
            if self.glyph(room) == Some('-') {
                self.dig((x, y), room);
                self.dig_maze(rng, room);
            }
        }
    }

    fn dig_pockets(&mut self, rng: &mut Rng, count: usize) {
        let width = self.rows[0].len();
        self.rows[5][1..width - 1].fill('.');
        let mut pockets: Vec<_> = (3..width).step_by(2).flat_map(|x| [(x, 3), (x, 7)]).collect();
        rng.shuffle(&mut pockets);
        let deep = count / 4;
        for &(x, y) in &pockets[..count - deep] {
            self.dig((x, 5), (x, y));
        }
        for &(x, y) in &pockets[..deep] {
            self.dig((x, y), (x, 2 * y - 5));
        }
    }

    fn dig_loops(&mut self, rng: &mut Rng, count: usize) {
        let is_room = |cell| self.glyph(cell) == Some('.') && cell != self.start;
        let mut walls: Vec<_> = (1..self.rows.len())
            .step_by(2)
            .flat_map(|y| (2..self.rows[0].len()).step_by(2).map(move |x| (x, y)))
            .filter(|&(x, y)| self.glyph((x, y)) == Some('-') && is_room((x - 1, y)) && is_room((x + 1, y)))
            .collect();
        rng.shuffle(&mut walls);
        for wall in walls.into_iter().take(count) {
            self.set(wall, '.');
            self.passages.insert(1, (wall, None));
        }
    }
}
