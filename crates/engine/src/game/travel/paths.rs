//! The cheapest way to each cell by Dijkstra's algorithm, through monsters and doors where there is no other.

use super::spoils::{costly_cells, is_unwanted_pickup};
use crate::base::grid::{Flood, Grid};
use crate::base::position::{Dir, Pos};
use crate::content::defs::effect::{Effect, Trigger};
use crate::content::registry::Registry;
use crate::game::forecast::Encounter;
use crate::game::rules::fixtures;
use crate::game::state::State;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

// What things on the way cost, in steps. Each kind outweighs any likely number of the kinds before it.
const UNWANTED: u64 = 1 << 10;
const PRICED_FIGHT: u64 = 1 << 11;
const ONE_HP: u64 = 1 << 12;
const FIGHT_OR_DOOR: u64 = 1 << 24;
/// A way that leads through this cannot be gone now, but it shows what stands in it.
const SHUT: u64 = 1 << 32;

/// On a crowded level only so many of the nearest fights are priced.
const MOST_PRICED: usize = 100;

/// What a search is told about the way that it should find.
#[derive(Clone, Default)]
pub struct Way {
    /// What it costs to fight the monster on a cell. Any other counts like a door.
    pub fights: BTreeMap<Pos, u64>,
    pub avoided: BTreeSet<Pos>,
}

/// Each fight by the HP that it would take now.
pub fn fight_costs(state: &State, data: &Registry) -> BTreeMap<Pos, u64> {
    let monsters = &state.level.monsters;
    let mut nearest: Vec<usize> = (0..monsters.len()).collect();
    nearest.sort_by_key(|&at| monsters[at].pos.distance(state.hero.pos));
    let mut costs = BTreeMap::new();
    for at in nearest.into_iter().take(MOST_PRICED) {
        let fight = Encounter::new(state, at, data).forecast(&state.hero);
        let is_won = !fight.is_fatal() && !fight.is_futile;
        let cost = if is_won { PRICED_FIGHT + u64::from(fight.lost_in_all()) * ONE_HP } else { SHUT };
        costs.insert(monsters[at].pos, cost);
    }
    costs
}

/// What it costs to pass each cell that is not plain ground.
pub struct CellCosts(BTreeMap<Pos, u64>);

impl CellCosts {
    pub fn of(state: &State, data: &Registry, way: &Way) -> Self {
        let (level, hero) = (&state.level, &state.hero);
        let mut costs = BTreeMap::new();
        let mut add = |pos: Pos, cost: u64| *costs.entry(pos).or_default() += cost;
        for pos in costly_cells(state, data, Flood::NO_LIMIT) {
            add(pos, UNWANTED);
        }
        for lying in level.loose.all() {
            if is_unwanted_pickup(lying, hero, data) {
                add(lying.pos, UNWANTED);
            }
        }
        for (monster, hurt) in level.covering_near(hero.pos, Flood::NO_LIMIT, data) {
            for pos in level.covered_by(monster, data) {
                add(pos, u64::from(hurt) * ONE_HP);
            }
        }
        for (&pos, &terrain) in level.terrain.iter() {
            let mut hurt: u32 = 0;
            for effect in data[terrain].hooks.on(Trigger::Enter) {
                if let Effect::Hurt(amount) = effect {
                    hurt = hurt.saturating_add(amount);
                }
            }
            add(pos, u64::from(hurt) * ONE_HP);
        }
        for monster in level.monsters.iter() {
            add(monster.pos, way.fights.get(&monster.pos).copied().unwrap_or(FIGHT_OR_DOOR));
        }
        for (&pos, fixture) in level.fixtures.iter() {
            let def = &data[fixture.def];
            let opens = fixture.uses_left == Some(1) && fixture.guards.is_none() && !def.has_choice;
            let can_pay = |offer| {
                fixtures::check(hero, offer, fixtures::price(state, fixture.def, offer), data).is_ok()
            };
            let is_paid = def.offers.iter().all(can_pay);
            add(pos, if opens && is_paid { FIGHT_OR_DOOR } else { SHUT });
        }
        Self(costs)
    }

    pub fn at(&self, pos: Pos) -> u64 {
        self.0.get(&pos).copied().unwrap_or(0)
    }
}

/// Yields the cells that the hero could come to, the cheapest first. What stands on a cell counts only beyond it.
/// A portal may come several times.
pub struct CheapestPaths<'a> {
    state: &'a State,
    data: &'a Registry,
    pub costs: CellCosts,
    came_from: Grid<Option<Pos>>,
    /// For each cell that is come to by a portal or a teleport, the cell that is stepped onto.
    doorways: BTreeMap<Pos, Pos>,
    has_passages: bool,
    /// Each cell twice: to be arrived at, and then, with its cost, to be passed.
    waiting: BinaryHeap<Reverse<(u64, Visit, Pos)>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Visit {
    Arrive,
    /// Beside a doorway, which leads elsewhere.
    See,
    Pass,
}

impl<'a> CheapestPaths<'a> {
    pub fn of(state: &'a State, data: &'a Registry) -> Self {
        Self::along(&Way::default(), state, data)
    }

    pub fn along(way: &Way, state: &'a State, data: &'a Registry) -> Self {
        let (tiles, hero) = (&state.level.tiles, state.hero.pos);
        let mut came_from = Grid::new(tiles.width(), tiles.height(), None);
        // A cell that has been come to is not entered again.
        for &pos in way.avoided.iter().chain([&hero]) {
            came_from.set(pos, Some(pos));
        }
        Self {
            state,
            costs: CellCosts::of(state, data, way),
            data,
            came_from,
            doorways: BTreeMap::new(),
            has_passages: state.has_passages(data),
            waiting: [Reverse((0, Visit::Arrive, hero))].into(),
        }
    }

    /// The cells to walk onto, up to the goal that is cheapest to stand on.
    pub fn path_to(&mut self, is_goal: impl Fn(Pos) -> bool) -> Option<Vec<Pos>> {
        let (_, goal) =
            std::iter::from_fn(|| self.visit()).find(|&(visit, pos)| visit == Visit::Pass && is_goal(pos))?;
        let back = std::iter::successors(Some(goal), |&pos| self.came_from.get(pos)?);
        let stepped_onto = |pos| self.doorways.get(&pos).copied().unwrap_or(pos);
        let mut path: Vec<Pos> =
            back.take_while(|&pos| pos != self.state.hero.pos).map(stepped_onto).collect();
        path.reverse();
        Some(path)
    }

    fn visit(&mut self) -> Option<(Visit, Pos)> {
        let Reverse((cost, visit, pos)) = self.waiting.pop()?;
        let state = self.state;
        match visit {
            Visit::Arrive if pos == state.hero.pos => self.waiting.push(Reverse((0, Visit::Pass, pos))),
            Visit::Arrive if state.tile(pos).is_stairs() => {}
            Visit::Arrive => self.waiting.push(Reverse((cost + self.costs.at(pos), Visit::Pass, pos))),
            Visit::See => {}
            Visit::Pass => {
                for dir in Dir::ALL {
                    self.step(pos, dir, cost);
                }
            }
        }
        Some((visit, pos))
    }

    fn step(&mut self, from: Pos, dir: Dir, cost: u64) {
        let next = from.step(dir);
        let tile = self.state.tile(next);
        if !(tile.may_open() || tile.is_stairs()) {
            return;
        }
        let mut landing = Some(next);
        if self.has_passages {
            landing = self.state.landing(from, dir, self.data);
        }
        let Some(landing) = landing else { return };
        let mut cost = cost + 1;
        if landing != next {
            self.waiting.push(Reverse((cost, Visit::See, next)));
            cost += self.costs.at(next);
        }
        if self.came_from.get(landing) == Some(None) {
            self.came_from.set(landing, Some(from));
            self.waiting.push(Reverse((cost, Visit::Arrive, landing)));
            if landing != next {
                self.doorways.insert(landing, next);
            }
        }
    }
}

impl Iterator for CheapestPaths<'_> {
    type Item = Pos;

    fn next(&mut self) -> Option<Pos> {
        std::iter::from_fn(|| self.visit()).find(|&(visit, _)| visit != Visit::Pass).map(|(_, pos)| pos)
    }
}
