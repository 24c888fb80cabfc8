//! Rooms and the passages between them, in several styles.

use super::tuning::{LevelSpec, Shape, Style};
use engine::base::grid::Grid;
use engine::base::position::{Dir, Pos};
use engine::base::rng::Rng;
use engine::content::level::Tile;

const PLOT_HEIGHT: i32 = 7;

/// Both corners belong to it.
#[derive(Clone, Copy)]
pub struct Rect {
    first: Pos,
    last: Pos,
}

impl Rect {
    pub fn cells(self) -> impl Iterator<Item = Pos> {
        (self.first.y..=self.last.y)
            .flat_map(move |y| (self.first.x..=self.last.x).map(move |x| Pos::new(x, y)))
    }

    pub fn centre(self) -> Pos {
        Pos::new(self.first.x.midpoint(self.last.x), self.first.y.midpoint(self.last.y))
    }

    fn size(self) -> (i32, i32) {
        (self.last.x - self.first.x + 1, self.last.y - self.first.y + 1)
    }

    fn flipped(self) -> Self {
        Self { first: flipped(self.first), last: flipped(self.last) }
    }
}

fn flipped(pos: Pos) -> Pos {
    Pos::new(pos.y, pos.x)
}

#[derive(Clone, Copy)]
pub struct Room {
    pub area: Rect,
    pub exits: usize,
}

/// Rock is `Tile::Beyond`; the walls are drawn later. All the ground is connected.
pub struct Layout {
    pub ground: Grid<Tile>,
    pub rooms: Vec<Room>,
}

/// Two neighbouring plots, and the column or row that parts them.
#[derive(Clone, Copy)]
struct Link {
    from: usize,
    to: usize,
    line: i32,
    is_down: bool,
}

fn between(low: i32, high: i32, rng: &mut Rng) -> i32 {
    low + rng.below((high - low + 1).max(1) as usize) as i32
}

/// The lines that cut a length into `count` plots, with the first and the last at its ends.
fn cuts(length: i32, count: i32, jitter: i32, rng: &mut Rng) -> Vec<i32> {
    let mut lines = vec![0];
    for nth in 1..count {
        lines.push(nth * (length - 1) / count + between(-jitter, jitter, rng));
    }
    lines.push(length - 1);
    lines
}

pub fn lay_out(style: &Style, spec: &LevelSpec, rng: &mut Rng) -> Layout {
    let (columns, rows) = (spec.width / style.plot_width, (spec.height + 1) / PLOT_HEIGHT);
    let jitter = i32::from(style.shape == Shape::Keep);
    let (xs, ys) =
        (cuts(spec.width, columns, style.plot_width / 6, rng), cuts(spec.height, rows, jitter, rng));
    let (columns, rows) = (columns as usize, rows as usize);
    let mut layout = Layout { ground: Grid::new(spec.width, spec.height, Tile::Beyond), rooms: Vec::new() };
    let is_nave = |plot: usize| style.shape == Shape::Nave && plot / columns == rows / 2;
    let mut links = Vec::new();
    for plot in 0..rows * columns {
        let column = plot % columns;
        let row = plot / columns;
        // A passage along a line needs a wall on each side; a keep's rooms share theirs.
        let margin = |is_inner: bool| 1 + i32::from(is_inner && style.shape != Shape::Keep);
        let first = Pos::new(xs[column] + margin(column > 0), ys[row] + margin(row > 0));
        let last =
            Pos::new(xs[column + 1] - margin(column + 1 < columns), ys[row + 1] - margin(row + 1 < rows));
        let area = match style.shape {
            Shape::Chambers => part_of(Rect { first, last }, (7, 3), (20, 6), rng),
            Shape::Cells => part_of(Rect { first, last }, (3, 2), (7, 3), rng),
            Shape::Nave if !is_nave(plot) => part_of(Rect { first, last }, (9, 3), (11, 4), rng),
            Shape::Nave | Shape::Keep | Shape::Caves => Rect { first, last },
        };
        layout.carve_room(area, style, rng);
        if column + 1 < columns {
            links.push(Link { from: plot, to: plot + 1, line: xs[column + 1], is_down: false });
        }
        if row + 1 < rows {
            links.push(Link { from: plot, to: plot + columns, line: ys[row + 1], is_down: true });
        }
    }
    rng.shuffle(&mut links);
    // The first links make the tree, so a nave's chapels all open onto it.
    links.sort_by_key(|link| !is_nave(link.from) && !is_nave(link.to));
    for link in chosen(links, layout.rooms.len(), style.loop_percent, rng) {
        let (from, to) = (layout.rooms[link.from].area, layout.rooms[link.to].area);
        match style.shape {
            Shape::Caves => layout.burrow(from.centre(), to.centre(), rng),
            _ if is_nave(link.from) && is_nave(link.to) => layout.join_bays(from, to),
            _ => layout.dig_passage(from, to, link, rng),
        }
        layout.rooms[link.from].exits += 1;
        layout.rooms[link.to].exits += 1;
    }
    layout
}

fn part_of(plot: Rect, least: (i32, i32), most: (i32, i32), rng: &mut Rng) -> Rect {
    let (room_x, room_y) = plot.size();
    let width = between(least.0.min(room_x), most.0.min(room_x), rng);
    let height = between(least.1.min(room_y), most.1.min(room_y), rng);
    let x = plot.first.x + between(0, room_x - width, rng);
    let y = plot.first.y + between(0, room_y - height, rng);
    Rect { first: Pos::new(x, y), last: Pos::new(x + width - 1, y + height - 1) }
}

/// A spanning tree, and some of the other links for loops.
fn chosen(mut links: Vec<Link>, rooms: usize, loop_percent: usize, rng: &mut Rng) -> Vec<Link> {
    let mut groups: Vec<usize> = (0..rooms).collect();
    links.retain(|link| {
        let kept = groups[link.from];
        let merged = groups[link.to];
        for group in &mut groups {
            if *group == merged {
                *group = kept;
            }
        }
        kept != merged || rng.below(100) < loop_percent
    });
    links
}

impl Layout {
    fn carve_room(&mut self, area: Rect, style: &Style, rng: &mut Rng) {
        let Rect { first, last } = area;
        let centre = area.centre();
        let (width, height) = area.size();
        self.rooms.push(Room { area, exits: 0 });
        for y in first.y..=last.y {
            // Every row of a cave spans its centre, so it is all of one piece.
            let off = (2 * y - first.y - last.y).abs();
            let mut bite = || match style.shape {
                Shape::Caves => off * off * width / (2 * height * height) + between(0, 2, rng),
                _ => 0,
            };
            let (left, right) = ((first.x + bite()).min(centre.x), (last.x - bite()).max(centre.x));
            for x in left..=right {
                self.ground.set(Pos::new(x, y), Tile::Floor);
            }
        }
        // Pillars keep off the room's rim and off each other, so they never cut it in two.
        if height >= 4 && width >= 9 && rng.below(100) < style.pillar_percent {
            let inset = between(2, width / 3 - 1, rng);
            let rows =
                if height >= 5 && rng.below(2) == 0 { [first.y + 1, last.y - 1] } else { [centre.y; 2] };
            for y in rows {
                self.ground.set(Pos::new(first.x + inset, y), Tile::Beyond);
                self.ground.set(Pos::new(last.x - inset, y), Tile::Beyond);
            }
        }
    }

    /// Opens one bay of a nave into the next, leaving a pier between them.
    fn join_bays(&mut self, left: Rect, right: Rect) {
        let gap = Rect {
            first: Pos::new(left.last.x + 1, left.first.y),
            last: Pos::new(right.first.x - 1, left.last.y),
        };
        for pos in gap.cells().filter(|pos| pos.y != gap.centre().y) {
            self.ground.set(pos, Tile::Floor);
        }
    }

    /// From door to door: straight where the rooms face each other, or else with a bend along the line.
    fn dig_passage(&mut self, from: Rect, to: Rect, link: Link, rng: &mut Rng) {
        let (from, to) = if link.is_down { (from.flipped(), to.flipped()) } else { (from, to) };
        let (top, bottom) = (from.first.y.max(to.first.y), from.last.y.min(to.last.y));
        let is_straight = top <= bottom && (to.first.x - from.last.x < 6 || rng.below(2) == 0);
        let mut along = |low: i32, high: i32| {
            let inset = i32::from(high - low >= 2);
            between(low + inset, high - inset, rng)
        };
        let out = if is_straight { along(top, bottom) } else { along(from.first.y, from.last.y) };
        let into = if is_straight { out } else { along(to.first.y, to.last.y) };
        let (start, end) = (Pos::new(from.last.x + 1, out), Pos::new(to.first.x - 1, into));
        let legs = [
            Rect { first: start, last: Pos::new(link.line, out) },
            Rect { first: Pos::new(link.line, out.min(into)), last: Pos::new(link.line, out.max(into)) },
            Rect { first: Pos::new(link.line, into), last: end },
        ];
        for pos in legs.into_iter().flat_map(Rect::cells) {
            let tile = if pos == start || pos == end { Tile::Door } else { Tile::Path };
            self.ground.set(if link.is_down { flipped(pos) } else { pos }, tile);
        }
    }

    /// A winding tunnel, every step of which comes nearer to `end`.
    fn burrow(&mut self, mut pos: Pos, end: Pos, rng: &mut Rng) {
        while pos != end {
            let is_across = rng.below(pos.distance(end) as usize) < pos.x.abs_diff(end.x) as usize;
            let across = if pos.x < end.x { Dir::Right } else { Dir::Left };
            let along = if pos.y < end.y { Dir::Down } else { Dir::Up };
            pos = pos.step(if is_across { across } else { along });
            self.ground.set(pos, Tile::Floor);
            if !is_across || rng.below(3) == 0 {
                self.ground.set(pos.step(if is_across { Dir::Down } else { Dir::Right }), Tile::Floor);
            }
        }
    }
}
