//! A rectangle of a level's cells.

use engine::base::grid::Grid;
use engine::base::position::Pos;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub corner: Pos,
    pub width: i32,
    pub height: i32,
}

impl Window {
    pub fn around(centre: Pos, across: i32, down: i32) -> Self {
        Self { corner: centre, width: 1, height: 1 }.grown(across, down)
    }

    /// By so many cells on each side.
    pub fn grown(self, across: i32, down: i32) -> Self {
        let corner = Pos::new(self.corner.x - across, self.corner.y - down);
        Self { corner, width: self.width + 2 * across, height: self.height + 2 * down }
    }

    /// The part that `other` has too.
    pub fn within(self, other: Self) -> Self {
        let corner = Pos::new(self.corner.x.max(other.corner.x), self.corner.y.max(other.corner.y));
        let right = (self.corner.x + self.width).min(other.corner.x + other.width);
        let bottom = (self.corner.y + self.height).min(other.corner.y + other.height);
        Self { corner, width: right - corner.x, height: bottom - corner.y }
    }

    /// Where a cell lies in a grid of this size.
    pub fn local(self, pos: Pos) -> Pos {
        Pos::new(pos.x - self.corner.x, pos.y - self.corner.y)
    }

    pub fn contains(self, pos: Pos) -> bool {
        let Pos { x, y } = self.local(pos);
        (0..self.width).contains(&x) && (0..self.height).contains(&y)
    }

    pub fn grid<T: Copy>(self, fill: T) -> Grid<T> {
        Grid::new(self.width, self.height, fill)
    }

    /// The first and the last cell of each row.
    pub fn rows(self) -> impl Iterator<Item = (Pos, Pos)> {
        let Pos { x, y } = self.corner;
        (y..y + self.height).map(move |y| (Pos::new(x, y), Pos::new(x + self.width - 1, y)))
    }

    pub fn positions(self) -> impl Iterator<Item = Pos> {
        self.rows().flat_map(|(first, last)| (first.x..=last.x).map(move |x| Pos::new(x, first.y)))
    }
}

/// How far apart two cells look, in rows: a cell is about half as wide as it is tall.
pub fn apart(a: Pos, b: Pos) -> f32 {
    let across = (a.x - b.x) as f32 / 2.0;
    let down = (a.y - b.y) as f32;
    (across * across + down * down).sqrt()
}
