//! The least painful walk to each cell that the hero can reach without a fight.

use crate::play::Play;
use engine::base::grid::Grid;
use engine::base::position::{Dir, Pos};
use engine::content::defs::effect::{Effect, Trigger};
use engine::content::registry::Registry;
use engine::game::level::LevelState;

/// A walk's price: first the HP that it costs, then its length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Way {
    pub toll: u16,
    pub steps: u16,
}

#[derive(Clone, Copy, Default)]
struct Cell {
    /// The HP that entering it costs.
    toll: u16,
    is_taken: bool,
    way: Option<(Way, Dir)>,
}

pub struct Ways {
    cells: Grid<Cell>,
    /// The cheapest first.
    pub reached: Vec<Pos>,
}

/// The cells that hurt, each with its HP. One may come several times.
pub fn tolls(level: &LevelState, data: &Registry) -> Vec<(Pos, u32)> {
    let hurt = |effect| if let Effect::Hurt(amount) = effect { amount } else { 0 };
    let ground =
        level.terrain.iter().map(|(&pos, &id)| (pos, data[id].hooks.on(Trigger::Enter).map(hurt).sum()));
    let mut tolls: Vec<(Pos, u32)> = ground.filter(|&(_, toll)| toll > 0).collect();
    for monster in &level.monsters {
        if let Some(cover) = data[monster.kind()].cover {
            tolls.extend(level.covered_by(monster, data).into_iter().map(|pos| (pos, cover.hurt)));
        }
    }
    tolls
}

impl Ways {
    pub fn of(play: &Play) -> Self {
        let (level, hero) = (&play.state.level, &play.state.hero);
        let mut cells = Grid::new(level.tiles.width(), level.tiles.height(), Cell::default());
        let mut change = |pos, change: &dyn Fn(Cell) -> Cell| {
            if let Some(cell) = cells.get(pos) {
                cells.set(pos, change(cell));
            }
        };
        for (pos, toll) in tolls(level, play.data()) {
            let toll = hero.loss(toll).0.min(u8::MAX.into()) as u16;
            change(pos, &|cell| Cell { toll: cell.toll.saturating_add(toll), ..cell });
        }
        for monster in &level.monsters {
            change(monster.pos, &|cell| Cell { is_taken: true, ..cell });
        }
        let mut ways = Self { cells, reached: Vec::with_capacity(256) };
        ways.spread(hero.pos, level);
        play.search.meter.charge(1 + ways.reached.len() / 24);
        ways
    }

    /// Floods all that is free, then enters the cheapest cell that hurts, and so on.
    fn spread(&mut self, from: Pos, level: &LevelState) {
        let (mut waiting, mut next) = (vec![(Way::default(), from, Dir::Up)], 0);
        while let Some(cheapest) = (0..waiting.len()).min_by_key(|&at| waiting[at].0) {
            let (way, pos, dir) = waiting.swap_remove(cheapest);
            self.enter(pos, way, dir);
            while let Some(&from) = self.reached.get(next) {
                next += 1;
                let Way { toll, steps } = self.to(from).unwrap_or_default();
                for dir in Dir::ALL {
                    let pos = from.step(dir);
                    let is_new = |cell: &Cell| !cell.is_taken && level.tile(pos).is_ground();
                    let Some(cell) = self.cells.get(pos).filter(is_new) else { continue };
                    let way = Way { toll: toll.saturating_add(cell.toll), steps: steps.saturating_add(1) };
                    match cell.toll {
                        0 => self.enter(pos, way, dir),
                        _ => waiting.push((way, pos, dir)),
                    }
                }
            }
        }
    }

    fn enter(&mut self, pos: Pos, way: Way, dir: Dir) {
        if self.to(pos).is_none() {
            self.cells.set(pos, Cell { toll: 0, is_taken: true, way: Some((way, dir)) });
            self.reached.push(pos);
        }
    }

    pub fn to(&self, pos: Pos) -> Option<Way> {
        self.cells.get(pos)?.way.map(|(way, _)| way)
    }

    /// The best of these cells to stand on.
    pub fn nearest(&self, cells: impl IntoIterator<Item = Pos>) -> Option<(Way, Pos)> {
        cells.into_iter().filter_map(|pos| Some((self.to(pos)?, pos))).min()
    }

    pub fn beside(&self, pos: Pos) -> Option<(Way, Pos)> {
        self.nearest(pos.neighbours())
    }

    pub fn steps_to(&self, mut pos: Pos) -> Vec<Dir> {
        let mut steps = Vec::new();
        while let Some((Way { steps: 1.., .. }, dir)) = self.cells.get(pos).and_then(|cell| cell.way) {
            steps.push(dir);
            pos = pos.neighbours().into_iter().find(|before| before.step(dir) == pos).unwrap_or(pos);
        }
        steps.reverse();
        steps
    }
}
