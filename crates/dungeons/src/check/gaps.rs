//! Finds where a level leaks.
//!
//! The inside spreads from whatever the author placed and the outside from the map's edge, both through
//! the widest openings first. They meet at the narrowest place between them, which is the gap.

use engine::base::grid::{Flood, Grid};
use engine::base::position::{Dir, Pos};
use engine::content::level::{Level, Tile};

/// The width given to ground that lies in no opening.
const OPEN: u8 = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Outside,
    Inside,
}

/// The first cell of each gap. `walk` holds the cells that the hero can reach.
pub fn find(level: &Level, walk: &Flood) -> Vec<Pos> {
    let tiles = &*level.tiles;
    let on_edge =
        |pos: &Pos| pos.x == 0 || pos.y == 0 || pos.x == tiles.width() - 1 || pos.y == tiles.height() - 1;
    let edge: Vec<Pos> = walk.reached().iter().copied().filter(on_edge).collect();
    let Some(&nearest_edge) = edge.first() else { return Vec::new() };

    let mut floods = RivalFloods::new(widths(tiles));
    for &pos in &edge {
        floods.offer(pos, Side::Outside, OPEN);
    }
    // What lies in the open is outside, whatever was placed there.
    floods.spread(OPEN);
    if floods.side(level.start) == Some(Side::Outside) {
        return vec![nearest_edge];
    }
    let built = tiles.positions().filter(|&pos| matches!(tiles.get(pos), Some(Tile::Door | Tile::Path)));
    let mut placed: Vec<Pos> = level.things().map(|(pos, _)| pos).chain(built).collect();
    placed.extend(level.stairs.iter().flat_map(|stairs| stairs.neighbours()));
    if level.has_stairs_back {
        placed.extend(level.start.neighbours());
    }
    placed.push(level.start);
    for pos in placed {
        if walk.distance(pos).is_some() {
            floods.offer(pos, Side::Inside, OPEN);
        }
    }
    floods.spread(1);

    let leaks = |pos: Pos| {
        floods.side(pos) == Some(Side::Inside)
            && (on_edge(&pos)
                || pos.neighbours().into_iter().any(|next| floods.side(next) == Some(Side::Outside)))
    };
    let is_first = |pos: &Pos| leaks(*pos) && !leaks(pos.step(Dir::Left)) && !leaks(pos.step(Dir::Up));
    tiles.positions().filter(is_first).collect()
}

/// For each cell of ground, the width of the opening that it lies in; 0 for the rest.
fn widths(tiles: &Grid<Tile>) -> Grid<u8> {
    let is_ground = |pos| tiles.get(pos).is_some_and(Tile::is_ground);
    let is_wall = |pos| tiles.get(pos).is_some_and(|tile| !tile.is_ground() && !tile.is_stairs());
    let mut widths = Grid::new(tiles.width(), tiles.height(), 0);
    for pos in tiles.positions().filter(|&pos| is_ground(pos)) {
        widths.set(pos, OPEN);
    }
    for wall in tiles.positions().filter(|&pos| is_wall(pos)) {
        for (along, sides) in [(Dir::Right, [Dir::Up, Dir::Down]), (Dir::Down, [Dir::Left, Dir::Right])] {
            let line = std::iter::successors(Some(wall.step(along)), |pos| Some(pos.step(along)));
            let Some((width, end)) = (0..OPEN).zip(line.clone()).find(|&(_, pos)| !is_ground(pos)) else {
                continue;
            };
            // An opening lies between two walls that both stop there; the inside of a room or corridor does not.
            let both_stop = |side| !is_wall(wall.step(side)) && !is_wall(end.step(side));
            if width > 0 && is_wall(end) && sides.into_iter().any(both_stop) {
                for pos in line.take(width.into()) {
                    widths.set(pos, widths.get(pos).unwrap_or(0).min(width));
                }
            }
        }
    }
    widths
}

/// Two floods that compete for the ground.
struct RivalFloods {
    widths: Grid<u8>,
    sides: Grid<Option<Side>>,
    /// Cells that each side may claim, by the narrowest opening on its way to them.
    waiting: Vec<[Vec<Pos>; 2]>,
}

impl RivalFloods {
    fn new(widths: Grid<u8>) -> Self {
        let sides = Grid::new(widths.width(), widths.height(), None);
        Self { widths, sides, waiting: vec![Default::default(); usize::from(OPEN) + 1] }
    }

    fn side(&self, pos: Pos) -> Option<Side> {
        self.sides.get(pos).flatten()
    }

    fn offer(&mut self, pos: Pos, side: Side, narrowest: u8) {
        let width = self.widths.get(pos).unwrap_or(0);
        if width > 0 && self.side(pos).is_none() {
            self.waiting[usize::from(width.min(narrowest))][side as usize].push(pos);
        }
    }

    /// The inside goes first, so that of equally narrow openings the outermost is the gap.
    fn spread(&mut self, narrowest: u8) {
        for width in (narrowest..=OPEN).rev() {
            for side in [Side::Inside, Side::Outside] {
                while let Some(pos) = self.waiting[usize::from(width)][side as usize].pop() {
                    if self.side(pos).is_none() {
                        self.sides.set(pos, Some(side));
                        for next in pos.neighbours() {
                            self.offer(next, side, width);
                        }
                    }
                }
            }
        }
    }
}
