//! Growing a patch of wilderness from a seed.

use crate::base::grid::{Flood, Grid};
use crate::base::position::{Dir, Pos};
use crate::base::rng::Rng;
use crate::content::defs::brewing::PatchDef;
use crate::content::defs::lexicon::ItemId;
use crate::content::level::Tile;
use crate::content::registry::Registry;
use crate::game::item::Item;
use crate::game::loose::{LooseItems, Lying};
use std::collections::BTreeMap;

pub struct Grown {
    pub tiles: Grid<Tile>,
    pub start: Pos,
    pub loose: LooseItems,
}

/// Steps from a clump's centre to its farthest plant.
const CLUMP_REACH: u32 = 2;
const LONGEST_OBSTACLE: usize = 4;

pub fn grow(patch: &PatchDef, data: &Registry, rng: &mut Rng) -> Grown {
    let tiles = tiles(patch, rng);
    let ground = main_ground(&tiles);
    let mut garden = Garden { tiles: &tiles, start: ground.reached()[0], plants: BTreeMap::new(), rng };
    let steps = patch.seconds * data.rules.turns_per_second;
    garden.lay_trail(patch.needs(&data.recipes), steps * data.rules.trail_percent / 100);
    for &(kind, count) in &patch.grows {
        garden.scatter(kind, count, ground.reached(), data);
    }
    let lying = |(pos, kind)| Lying { pos, item: Item::stack(kind, 1), dropped: false };
    Grown {
        start: garden.start,
        loose: LooseItems::new(garden.plants.into_iter().map(lying).collect()),
        tiles,
    }
}

fn tiles(patch: &PatchDef, rng: &mut Rng) -> Grid<Tile> {
    let (width, height) = (patch.width as i32, patch.height as i32);
    let mut tiles = Grid::new(width, height, Tile::Obstacle);
    let is_inside = |pos: &Pos| (1..width - 1).contains(&pos.x) && (1..height - 1).contains(&pos.y);
    let inside: Vec<Pos> = tiles.positions().filter(is_inside).collect();
    for &pos in &inside {
        tiles.set(pos, Tile::Floor);
    }
    let mut left = inside.len() * patch.obstacles as usize / 100;
    while left > 0 {
        let mut pos = inside[rng.below(inside.len())];
        for _ in 0..=rng.below(LONGEST_OBSTACLE) {
            if left > 0 && tiles.get(pos) == Some(Tile::Floor) {
                tiles.set(pos, Tile::Obstacle);
                left -= 1;
            }
            pos = pos.step(Dir::ALL[rng.below(Dir::ALL.len())]);
        }
    }
    tiles
}

fn walks(tiles: &Grid<Tile>, from: Pos, limit: u32) -> Flood {
    Flood::new(tiles, from, limit, |_, tile| tile.is_ground())
}

/// The largest stretch of connected ground, flooded from its cell nearest the middle.
fn main_ground(tiles: &Grid<Tile>) -> Flood {
    let middle = Pos::new(tiles.width() / 2, tiles.height() / 2);
    let mut unseen: Vec<Pos> = tiles.positions().filter(|&pos| tiles.get(pos) == Some(Tile::Floor)).collect();
    let mut largest = walks(tiles, middle, 0);
    let mut size = 0;
    while unseen.len() > size
        && let Some(&from) = unseen.iter().min_by_key(|pos| pos.distance(middle))
    {
        let ground = walks(tiles, from, Flood::NO_LIMIT);
        unseen.retain(|&pos| ground.distance(pos).is_none());
        if ground.reached().len() > size {
            size = ground.reached().len();
            largest = ground;
        }
    }
    largest
}

struct Garden<'a> {
    tiles: &'a Grid<Tile>,
    start: Pos,
    plants: BTreeMap<Pos, ItemId>,
    rng: &'a mut Rng,
}

impl Garden<'_> {
    /// Plants on a free cell that is `least..=most` steps from `from`, or else on the nearest free one.
    /// Returns the cell and the steps to it.
    fn plant(&mut self, kind: ItemId, from: Pos, least: u32, most: u32) -> Option<(Pos, u32)> {
        let is_free = |pos: &Pos| *pos != self.start && !self.plants.contains_key(pos);
        let mut flood = walks(self.tiles, from, most);
        let far_enough = |pos: &Pos| flood.distance(*pos) >= Some(least);
        let spots: Vec<Pos> = flood.reached().iter().copied().filter(is_free).filter(far_enough).collect();
        let pos = match self.rng.pick(&spots) {
            Some(&pos) => pos,
            None => {
                flood = walks(self.tiles, from, Flood::NO_LIMIT);
                flood.reached().iter().copied().find(is_free)?
            }
        };
        self.plants.insert(pos, kind);
        Some((pos, flood.distance(pos)?))
    }

    /// One clump of each ingredient along a walk of `steps`, so that every recipe can be gathered in time.
    fn lay_trail(&mut self, mut needs: Vec<(ItemId, u32)>, steps: u32) {
        self.rng.shuffle(&mut needs);
        let plants: u32 = needs.iter().map(|(_, count)| count).sum();
        let mut at = self.start;
        let mut spare = steps.saturating_sub(plants);
        for (done, &(kind, count)) in needs.iter().enumerate() {
            let share = spare / (needs.len() - done) as u32;
            for nth in 0..count {
                let detour =
                    if nth == 0 { share.saturating_sub(count - 1) } else { spare.min(CLUMP_REACH - 1) };
                if let Some((pos, walked)) = self.plant(kind, at, detour / 2 + 1, detour + 1) {
                    at = pos;
                    spare = spare.saturating_sub(walked.saturating_sub(1));
                }
            }
        }
    }

    /// Clumps anywhere, until `count` of this kind grow.
    fn scatter(&mut self, kind: ItemId, count: u32, ground: &[Pos], data: &Registry) {
        let grown = self.plants.values().filter(|&&plant| plant == kind).count() as u32;
        let mut left = count.saturating_sub(grown);
        while left > 0 {
            let centre = ground[self.rng.below(ground.len())];
            for _ in 0..self.rng.within(data.rules.clump).min(left) {
                self.plant(kind, centre, 0, CLUMP_REACH);
                left -= 1;
            }
        }
    }
}
