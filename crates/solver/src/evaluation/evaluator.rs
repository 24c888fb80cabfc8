//! What a position on one level is worth: the hero, what lies within reach, and the way to the stairs.

use super::guards::{fights_with_guards, guards_stairs};
use super::tactics::{Foe, Stance};
use super::{HP, Prices, Weights, hp, percent};
use crate::play::{Paths, Play, Spring, WalkCost, tolls};
use engine::base::position::Pos;
use engine::content::level::Tile;
use engine::content::registry::Registry;
use engine::game::state::State;
use std::collections::BTreeMap;

/// On the way to the stairs one HP outweighs so many steps.
const STEPS_PER_HP: u64 = 1 << 20;
/// On a crowded level only so many fights are priced, and the rest count as usual ones.
const MOST_PRICED: usize = 64;

pub struct Evaluator {
    pub prices: Prices,
    /// The level that it was made for. Of any other floor it knows only the prices.
    pub stage: usize,
    pub spring: Option<Spring>,
    pub stairs: Vec<Pos>,
    /// What the best offer of each fixture was worth to the hero on arriving.
    pub(super) fixtures: BTreeMap<Pos, i64>,
    /// From the stairs, at the HP that each monster, door and trap on the way cost as the level was found.
    from_stairs: Option<Paths>,
}

/// An estimate of the HP that it takes to leave a level.
#[derive(Clone, Copy, Default)]
pub struct WayDown {
    /// To get to the stairs.
    pub walk: u32,
    /// For the kills that they wait for, and the most for any of them.
    pub kills: u32,
    pub hardest_kill: u32,
}

impl WayDown {
    pub fn total(self) -> u32 {
        self.walk.saturating_add(self.kills)
    }
}

impl Evaluator {
    /// For the level that a hero has come to.
    pub fn new(play: &Play, weights: Weights) -> Self {
        let state = &play.state;
        let tiles = &state.level.tiles;
        let mut evaluator = Self {
            prices: Prices::new(&state.hero, state.stage, weights, play.search),
            stage: state.stage,
            spring: Spring::find(state, play.data()),
            stairs: tiles.positions().filter(|&pos| tiles.get(pos) == Some(Tile::Stairs)).collect(),
            fixtures: BTreeMap::new(),
            from_stairs: None,
        };
        evaluator.fixtures = evaluator.price_fixtures(play);
        evaluator.from_stairs = Some(evaluator.paths_from_stairs(play));
        evaluator
    }

    fn paths_from_stairs(&self, play: &Play) -> Paths {
        let state = &play.state;
        let level = &state.level;
        let usual = (self.prices.usual_loss / HP) as u32;
        let stance = Stance::sober(play, &self.prices);
        let mut costs = tolls(level, play.data());
        costs.extend(level.fixtures.keys().map(|&pos| (pos, usual.saturating_add(usual / 3))));
        for (index, monster) in level.monsters.iter().enumerate() {
            // A follower may be got round, and the stairs' guards are counted by themselves.
            if play.data()[monster.kind()].follow == 0 && !guards_stairs(state, monster) {
                let cost = if index < MOST_PRICED {
                    stance.least_hp_needed(Foe::new(monster, level, play.data()), play, &self.prices)
                } else {
                    usual
                };
                costs.push((monster.pos, cost));
            }
        }
        let wiring = level.wiring(play.data());
        // A wall that a rule may take away counts like a door.
        let walls = level.circuit.iter().flat_map(|circuit| circuit.walls.keys());
        costs.extend(walls.map(|&pos| (pos, usual.saturating_add(usual / 3))));
        let costs: Vec<_> = costs.into_iter().map(|(pos, hp)| (pos, u64::from(hp) * STEPS_PER_HP)).collect();
        Paths::new(
            &level.tiles,
            &self.stairs,
            |pos, tile| tile.may_open() || wiring.is_some_and(|wiring| wiring.may_change(pos)),
            &costs,
            |_| false,
            &play.search.meter,
        )
    }

    /// The HP that the walk to the stairs takes from a cell, with that cell's own.
    pub(super) fn walk_from(&self, pos: Pos, state: &State) -> u32 {
        match &self.from_stairs {
            Some(paths) if state.stage == self.stage => {
                paths.cost(pos).map_or(u32::MAX, |cost| (cost / STEPS_PER_HP).min(1 << 28) as u32)
            }
            _ => 0,
        }
    }

    pub fn way_down(&self, play: &Play, paths: &Paths) -> WayDown {
        let state = &play.state;
        let mut way = WayDown { walk: u32::MAX, ..WayDown::default() };
        for &pos in &paths.reached {
            if paths.cost(pos).is_some_and(|cost| WalkCost(cost).is_contested()) {
                break;
            }
            way.walk = way.walk.min(self.walk_from(pos, state));
        }
        if way.walk == u32::MAX {
            way.walk = 0;
        }
        if state.level.are_stairs_open() {
            return way;
        }
        let stance = Stance::sober(play, &self.prices);
        let kills = fights_with_guards(state, &stance, play, &self.prices);
        let mut others = Vec::new();
        if state.level.kills_left > 0 {
            let monsters = state.level.monsters.iter().filter(|monster| !guards_stairs(state, monster));
            for monster in monsters.take(MOST_PRICED) {
                others.push(stance.least_hp_needed(
                    Foe::new(monster, &state.level, play.data()),
                    play,
                    &self.prices,
                ));
            }
        }
        others.sort_unstable();
        others.truncate((state.level.kills_left as usize).saturating_sub(kills.len()));
        for needed in kills.into_iter().chain(others) {
            way.kills = way.kills.saturating_add(needed);
            way.hardest_kill = way.hardest_kill.max(needed);
        }
        way
    }

    pub fn sips(&self, state: &State) -> u32 {
        self.spring.map(|spring| spring.sips(state)).unwrap_or_default()
    }

    pub fn healing_of(&self, sips: u32) -> u32 {
        self.spring.map_or(0, |spring| spring.heals.saturating_mul(sips))
    }

    /// All the HP that a hero has, in the body, in cures and in so many sips.
    pub fn supplies(&self, state: &State, sips: u32, data: &Registry) -> u32 {
        let hero = &state.hero;
        let mut supplies = hero.hp.saturating_add(self.healing_of(sips));
        for item in hero.pack.iter().chain(&hero.satchel) {
            let heals = data[item.def].hooks.healing(item.tier, hero.base_max_hp).unwrap_or(0);
            supplies = supplies.saturating_add(heals.saturating_mul(item.count));
        }
        supplies
    }

    pub fn evaluate(&self, play: &Play, paths: &Paths, way_down: WayDown) -> i64 {
        let state = &play.state;
        let weights = &self.prices.weights;
        let sips = self.sips(state);
        // A spring that is cut off may be reached again, but cannot be counted on.
        let is_cut_off = self.spring.is_some_and(|spring| !spring.is_in_reach(state, paths));
        let (likely_sips, sure_sips) = if is_cut_off { (sips / 2, 0) } else { (sips, sips) };
        let mut in_reach = hp(self.healing_of(likely_sips));
        for lying in state.level.loose.all() {
            let cost = paths.cost(lying.pos).map(WalkCost);
            if !lying.dropped && cost.is_some_and(|cost| cost.toll() == 0 && !cost.is_contested()) {
                in_reach += self.prices.item(lying.item, play.search).max(0);
            }
        }
        let shortfall = hp(way_down.total().saturating_sub(self.supplies(state, sure_sips, play.data())) / 2)
            + hp(way_down.hardest_kill.saturating_sub(state.hero.max_hp(play.data())));
        self.prices.hero(&state.hero, play.search) + percent(in_reach, weights.in_reach)
            - percent(hp(way_down.total()), weights.way_down)
            - shortfall
            - hp(state.turn) / weights.turns_per_hp
    }
}
