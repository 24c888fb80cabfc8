//! What a fight or a door would open up.

use super::Evaluator;
use crate::play::{Paths, Search, WalkCost};
use engine::base::grid::Grid;
use engine::base::position::Pos;
use engine::content::level::Tile;
use engine::game::state::State;

/// What lies behind the monsters and the fixtures that the hero can walk up to. Each region is flooded once.
pub(super) struct HiddenRegions {
    /// For each cell that was flooded, one more than the index of its region.
    labels: Grid<u16>,
    /// The value of what lies in each, and the HP of the walk from there to the stairs.
    regions: Vec<(i64, u32)>,
}

impl HiddenRegions {
    const OCCUPIED: u16 = u16::MAX;

    pub fn new(state: &State) -> Self {
        let mut labels = Grid::new(state.level.tiles.width(), state.level.tiles.height(), 0);
        for monster in &state.level.monsters {
            labels.set(monster.pos, Self::OCCUPIED);
        }
        Self { labels, regions: Vec::new() }
    }

    /// The value of all that the hero could reach if `gate` were gone, and the HP of the walk down from there.
    pub fn behind(&mut self, gate: Pos, view: &View) -> (i64, u32) {
        let mut value = 0;
        let mut walk = u32::MAX;
        let mut counted = Vec::new();
        for pos in gate.neighbours() {
            walk = walk.min(view.evaluator.walk_from(pos, view.state));
            if self.labels.get(pos) == Some(0) && view.is_hidden(pos) {
                self.flood(pos, view);
            }
            let label = self.labels.get(pos).unwrap_or(0);
            if let Some(&(things, from_there)) = self.regions.get(usize::from(label).wrapping_sub(1))
                && !counted.contains(&label)
            {
                counted.push(label);
                value += things;
                walk = walk.min(from_there);
            }
        }
        (value, walk)
    }

    fn flood(&mut self, first: Pos, view: &View) {
        let level = &view.state.level;
        let label = self.regions.len() as u16 + 1;
        let mut value = 0;
        let mut walk = u32::MAX;
        let mut open = vec![first];
        let mut cells = 0;
        self.labels.set(first, label);
        while let Some(pos) = open.pop() {
            cells += 1;
            if level.tile(pos) == Tile::Fixture {
                if view.state.stage == view.evaluator.stage {
                    value += view.evaluator.fixtures.get(&pos).unwrap_or(&0);
                }
                continue;
            }
            walk = walk.min(view.evaluator.walk_from(pos, view.state));
            for next in pos.neighbours() {
                if self.labels.get(next) == Some(0) && view.is_hidden(next) {
                    self.labels.set(next, label);
                    open.push(next);
                }
            }
        }
        for lying in level.loose.all().iter().filter(|lying| self.labels.get(lying.pos) == Some(label)) {
            value += view.evaluator.prices.item(lying.item, view.search).max(0);
        }
        for stash in level.stashes.iter().filter(|stash| self.labels.get(stash.pos) == Some(label)) {
            value += stash
                .items
                .iter()
                .map(|&item| view.evaluator.prices.item(item, view.search).max(0))
                .sum::<i64>();
        }
        view.search.meter.charge(1 + cells / 32);
        self.regions.push((value, walk));
    }
}

/// A position with the hero's paths in it, as one evaluator sees it.
#[derive(Clone, Copy)]
pub(super) struct View<'v> {
    pub evaluator: &'v Evaluator,
    pub search: &'v Search<'v>,
    pub state: &'v State,
    pub paths: &'v Paths,
}

impl View<'_> {
    fn reaches(&self, pos: Pos) -> bool {
        self.paths.cost(pos).is_some_and(|cost| !WalkCost(cost).is_contested())
    }

    /// Ground that the hero cannot walk to, or a fixture that they cannot walk up to.
    fn is_hidden(&self, pos: Pos) -> bool {
        match self.state.tile(pos) {
            Tile::Fixture => !pos.neighbours().into_iter().any(|side| self.reaches(side)),
            tile => tile.is_ground() && !self.reaches(pos),
        }
    }
}
