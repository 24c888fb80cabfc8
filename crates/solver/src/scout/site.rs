//! What the scout works out once for a level: what its things are worth, and how far each cell is from the stairs.

use super::fights::{Foe, Ring, Stance};
use super::tastes::{Scales, healing};
use super::terms::{Line, Terms};
use super::ways::{Ways, tolls};
use crate::play::{Play, Search};
use engine::base::grid::Grid;
use engine::base::position::Pos;
use engine::content::level::Tile;
use engine::game::actor::Actor;
use engine::game::item::Item;
use engine::game::rules::Scene;
use engine::game::rules::equipment::{Intent, receive};
use engine::game::state::State;
use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

/// What a door or a wall on the way counts as, in HP.
const OBSTACLE: u32 = 40;

/// A fixture that only heals, for nothing, a number of times.
#[derive(Clone, Copy)]
pub struct Spring {
    pub pos: Pos,
    pub heals: u32,
    sips: u32,
    free: u32,
    most: u32,
}

#[derive(Clone, Copy, Default)]
pub struct Sips {
    pub left: u32,
    pub free: u32,
    /// Drunk beyond the free ones.
    pub extra: u32,
}

impl Spring {
    fn find(state: &State, search: &Search, (free, most): (u32, u32)) -> Option<Self> {
        state.level.fixtures.iter().find_map(|(&pos, fixture)| {
            let [offer] = &search.content.data[fixture.def].offers[..] else { return None };
            let heals = healing(&offer.hooks, 0).filter(|_| offer.price == Default::default())?;
            Some(Self { pos, heals, sips: fixture.uses_left?, free, most })
        })
    }

    pub fn sips(&self, state: &State) -> Sips {
        let left = state.level.fixtures.get(&self.pos).and_then(|it| it.uses_left).unwrap_or(0);
        let (drunk, left) = (self.sips - left, left.min(self.most.saturating_sub(self.sips - left)));
        Sips { left, free: self.free.saturating_sub(drunk).min(left), extra: drunk.saturating_sub(self.free) }
    }
}

pub struct Site<'t, 'a> {
    pub search: &'a Search<'a>,
    pub scales: Scales<'t>,
    /// Those of the level after it.
    pub scales_below: Scales<'t>,
    pub ring: Ring,
    pub spring: Option<Spring>,
    pub stairs: Vec<Pos>,
    /// The HP that the way down from each cell cost as the level was found. The stairs' guards are not counted.
    to_stairs: Grid<u32>,
    /// A hero with empty hands, who sizes things up.
    valuer: Actor,
    items: RefCell<foldhash::HashMap<Item, i64>>,
    pub fixtures: BTreeMap<Pos, i64>,
}

impl<'t, 'a: 't> Site<'t, 'a> {
    pub fn new(play: &Play<'a>, terms: Terms<'t>) -> Self {
        let (state, data, tiles) = (&play.state, play.data(), &play.state.level.tiles);
        let scales = |depth| Scales::new(terms.tastes, depth, state.hero.strain, data);
        let sips = terms.sips.get(state.depth as usize - 1).copied().unwrap_or((u32::MAX, u32::MAX));
        let (hp, base_max_hp) = (state.hero.hp / 2 + 1, state.hero.base_max_hp);
        let mut site = Self {
            search: play.search,
            scales: scales(state.depth),
            scales_below: scales(state.depth + 1),
            ring: Ring::default(),
            spring: Spring::find(state, play.search, sips),
            stairs: tiles.positions().filter(|&pos| tiles.get(pos) == Some(Tile::Stairs)).collect(),
            to_stairs: Grid::new(tiles.width(), tiles.height(), u32::MAX),
            valuer: Actor { hp, base_max_hp, ..Actor::default() },
            items: RefCell::default(),
            fixtures: BTreeMap::new(),
        };
        site.measure(state);
        site
    }

    fn measure(&mut self, state: &State) {
        let (data, level) = (&self.search.content.data, &state.level);
        let mut prices = BTreeMap::<Pos, u32>::new();
        let stance = Stance::of(state.hero.clone(), data);
        let stays = |at: &usize| data[level.monsters[*at].kind()].follow == 0 && !holds_stairs(state, *at);
        let fight = |at: usize| (level.monsters[at].pos, self.least_danger(&stance, state, at));
        let fights = (0..level.monsters.len()).filter(stays).map(fight);
        let fixtures = level.fixtures.keys().map(|&pos| (pos, OBSTACLE));
        for (pos, price) in fights.chain(fixtures).chain(tolls(level, data)) {
            *prices.entry(pos).or_default() += price;
        }
        let mut waiting: BinaryHeap<_> = self.stairs.iter().map(|&pos| Reverse((0, pos))).collect();
        while let Some(Reverse((price, pos))) = waiting.pop() {
            if self.to_stairs.get(pos) == Some(u32::MAX) {
                self.to_stairs.set(pos, price);
                let beyond = price + prices.get(&pos).unwrap_or(&0);
                let open = pos.neighbours().into_iter().filter(|&next| level.tile(next).may_open());
                waiting.extend(open.map(|next| Reverse((beyond, next))));
            }
        }
    }

    pub fn least_danger(&self, stance: &Stance, state: &State, monster: usize) -> u32 {
        let (data, mut plans) = (&self.search.content.data, Vec::new());
        let foe = Foe::of(state.level.under_auras(monster, data), data);
        self.ring.plans((self.search, &self.scales), stance, &foe, true, &mut plans);
        plans.iter().map(|plan| plan.danger).min().unwrap_or(0)
    }

    pub fn to_stairs<'p>(&self, cells: impl IntoIterator<Item = &'p Pos>) -> u32 {
        cells.into_iter().filter_map(|&pos| self.to_stairs.get(pos)).min().unwrap_or(0).min(u16::MAX.into())
    }

    /// What it would be worth to pick an item up.
    pub fn item(&self, item: Item) -> i64 {
        *self.items.borrow_mut().entry(item).or_insert_with(|| {
            let (mut hero, events) = (self.valuer.clone(), &mut Vec::new());
            receive(&mut Scene::new(&self.search.content.data, events), &mut hero, item, Intent::SteppedOn);
            self.scales.hero(&hero) - self.scales.hero(&self.valuer)
        })
    }

    pub fn sips(&self, state: &State) -> Sips {
        self.spring.map(|spring| spring.sips(state)).unwrap_or_default()
    }

    /// The spring's cell, if the walk there can be survived and costs much less than a sip heals.
    pub fn way_to_spring(&self, state: &State, ways: &Ways) -> Option<Pos> {
        let spring = self.spring?;
        let toll = u32::from(ways.beside(spring.pos)?.0.toll);
        (toll < state.hero.hp && 3 * toll < spring.heals).then_some(spring.pos)
    }

    /// All the HP that a hero has, in the body, in potions and in these sips.
    pub fn supplies(&self, hero: &Actor, sips: Sips) -> u32 {
        let data = &self.search.content.data;
        let cures = hero.holdings().filter_map(|(_, it)| {
            Some(healing(&data[it.def].hooks, hero.base_max_hp)?.saturating_mul(it.count))
        });
        cures.fold(hero.hp + sips.left * self.sip(), u32::saturating_add)
    }

    pub fn sip(&self) -> u32 {
        self.spring.map_or(0, |spring| spring.heals)
    }

    /// What all the sips weigh that a line has drunk beyond the free ones.
    pub fn debt(&self, line: &Line) -> i64 {
        line.debt + self.scales.extra_healing(self.sips(&line.play.state).extra * self.sip())
    }

    /// What lies on the cells that a hero could reach if `gate` were gone, and the way down from there.
    pub fn behind(&self, gate: Pos, state: &State, ways: &Ways) -> (i64, u32) {
        let (level, mut cells, mut worth, mut next) = (&state.level, vec![gate], 0, 0);
        let mut seen = Grid::new(level.tiles.width(), level.tiles.height(), false);
        seen.set(gate, true);
        for monster in &level.monsters {
            seen.set(monster.pos, true);
        }
        while let Some(&from) = cells.get(next) {
            next += 1;
            for pos in from.neighbours() {
                if seen.get(pos) == Some(false) && ways.to(pos).is_none() {
                    seen.set(pos, true);
                    match level.tile(pos) {
                        Tile::Fixture if ways.beside(pos).is_none() => {
                            worth += self.fixtures.get(&pos).unwrap_or(&0)
                        }
                        tile if tile.is_ground() => cells.push(pos),
                        _ => {}
                    }
                }
            }
        }
        let is_there = |pos: Pos| seen.get(pos) == Some(true) && ways.to(pos).is_none();
        worth +=
            level.loose.all().iter().filter(|it| is_there(it.pos)).map(|it| self.item(it.item)).sum::<i64>();
        (worth, self.to_stairs(&cells))
    }
}

pub fn holds_stairs(state: &State, monster: usize) -> bool {
    let guards = state.level.stairs_guards.as_deref().unwrap_or("");
    state.level.monsters[monster].post.is_some_and(|post| guards.contains(post))
}
