//! The cheapest way to each cell, through monsters and doors where there is no other.

use super::spoils::{costly_cells, is_shunned};
use crate::base::grid::{Flood, Grid};
use crate::base::position::Pos;
use crate::content::defs::effect::{Effect, Trigger};
use crate::content::level::Tile;
use crate::content::registry::Registry;
use crate::game::rules::fixtures;
use crate::game::state::State;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

// What things on the way weigh, in steps. Each kind outweighs any likely number of the kinds before it.
const UNWANTED: u64 = 1 << 10;
const ONE_HP: u64 = 1 << 12;
const FIGHT_OR_DOOR: u64 = 1 << 24;
/// A way that leads through this cannot be gone now, but it shows what stands in it.
const SHUT: u64 = 1 << 32;

/// What it weighs to pass each cell that is not plain ground.
pub struct Burdens(BTreeMap<Pos, u64>);

impl Burdens {
    pub fn of(state: &State, data: &Registry) -> Self {
        let (level, hero) = (&state.level, &state.hero);
        let shunned = level.loose.all().iter().filter(|it| is_shunned(it, hero, data)).map(|it| it.pos);
        let unwanted = costly_cells(state, data, Flood::NO_LIMIT).into_iter().chain(shunned);
        let covered = level.covering_near(hero.pos, Flood::NO_LIMIT, data).flat_map(|(monster, hurt)| {
            level.covered_by(monster, data).into_iter().map(move |pos| (pos, hurt))
        });
        let hurt = |effect| if let Effect::Hurt(amount) = effect { amount } else { 0 };
        let terrain = (level.terrain.iter()).map(|(&pos, &id)| {
            (pos, data[id].hooks.on(Trigger::Enter).map(hurt).fold(0, u32::saturating_add))
        });
        let fixtures = level.fixtures.iter().map(|(&pos, fixture)| {
            let def = &data[fixture.def];
            let opens = fixture.uses_left == Some(1) && fixture.guards.is_none() && !def.has_choice;
            let is_paid = def.offers.iter().all(|offer| fixtures::check(hero, offer, data).is_ok());
            (pos, if opens && is_paid { FIGHT_OR_DOOR } else { SHUT })
        });
        let mut burdens = BTreeMap::new();
        (unwanted.map(|pos| (pos, UNWANTED)))
            .chain(covered.chain(terrain).map(|(pos, hp)| (pos, u64::from(hp) * ONE_HP)))
            .chain(level.monsters.iter().map(|monster| (monster.pos, FIGHT_OR_DOOR)))
            .chain(fixtures)
            .for_each(|(pos, weight)| *burdens.entry(pos).or_default() += weight);
        Self(burdens)
    }

    pub fn at(&self, pos: Pos) -> u64 {
        self.0.get(&pos).copied().unwrap_or(0)
    }
}

/// Yields the cells that the hero could come to, the cheapest first. What stands on a cell counts only beyond it.
pub struct Ways<'a> {
    state: &'a State,
    pub burdens: Burdens,
    came_from: Grid<Option<Pos>>,
    /// Each cell twice: to be arrived at, and then, with its burden, to be passed.
    waiting: BinaryHeap<Reverse<(u64, Visit, Pos)>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Visit {
    Arrive,
    Pass,
}

impl<'a> Ways<'a> {
    pub fn of(state: &'a State, data: &Registry) -> Self {
        let (tiles, hero) = (&state.level.tiles, state.hero.pos);
        let mut came_from = Grid::new(tiles.width(), tiles.height(), None);
        came_from.set(hero, Some(hero));
        Self {
            state,
            burdens: Burdens::of(state, data),
            came_from,
            waiting: [Reverse((0, Visit::Arrive, hero))].into(),
        }
    }

    /// The cells to walk onto, up to the goal that is cheapest to stand on.
    pub fn path_to(&mut self, is_goal: impl Fn(Pos) -> bool) -> Option<Vec<Pos>> {
        let (_, goal) =
            std::iter::from_fn(|| self.visit()).find(|&(visit, pos)| visit == Visit::Pass && is_goal(pos))?;
        let back = std::iter::successors(Some(goal), |&pos| self.came_from.get(pos)?);
        let mut path: Vec<Pos> = back.take_while(|&pos| pos != self.state.hero.pos).collect();
        path.reverse();
        Some(path)
    }

    fn visit(&mut self) -> Option<(Visit, Pos)> {
        let (Reverse((weight, visit, pos)), state) = (self.waiting.pop()?, self.state);
        match visit {
            Visit::Arrive if pos == state.hero.pos => self.waiting.push(Reverse((0, Visit::Pass, pos))),
            Visit::Arrive if state.tile(pos).is_stairs() => {}
            Visit::Arrive => self.waiting.push(Reverse((weight + self.burdens.at(pos), Visit::Pass, pos))),
            Visit::Pass => {
                for next in pos.neighbours() {
                    let tile = state.tile(next);
                    let is_open = tile.is_ground() || tile.is_stairs() || tile == Tile::Fixture;
                    if is_open && self.came_from.get(next) == Some(None) {
                        self.came_from.set(next, Some(pos));
                        self.waiting.push(Reverse((weight + 1, Visit::Arrive, next)));
                    }
                }
            }
        }
        Some((visit, pos))
    }
}

impl Iterator for Ways<'_> {
    type Item = Pos;

    fn next(&mut self) -> Option<Pos> {
        std::iter::from_fn(|| self.visit()).find(|&(visit, _)| visit == Visit::Arrive).map(|(_, pos)| pos)
    }
}
