//! What a walk costs the hero, and walking to a goal while monsters move.

use super::{Paths, Play};
use engine::base::position::Pos;
use engine::content::defs::effect::{Effect, Trigger};
use engine::content::registry::Registry;
use engine::game::command::Command;
use engine::game::level::LevelState;
use engine::game::rules::following;
use engine::game::state::State;
use engine::game::travel::spoils::is_unwanted_pickup;
use std::sync::Arc;

// The surcharges of cells. Each kind outweighs any likely number of the kinds before it.
/// It wakes a monster, takes something other than HP, picks up what is better left, or may not be taken back.
const UNWANTED: u64 = 1 << 21;
const ONE_HP: u64 = 1 << 33;
/// A follower stands there, and may be led away.
const CONTESTED: u64 = 1 << 55;
const MOST_TOLL: u32 = 1 << 16;

/// How often a walk is planned anew when a follower steps in the way.
const MOST_DETOURS: usize = 4;
/// Monsters farther off than this are taken to be asleep.
const WATCH_RANGE: u32 = 192;

/// The cost of a path of the hero's, taken apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct WalkCost(pub u64);

impl WalkCost {
    pub fn steps(self) -> u32 {
        (self.0 % UNWANTED) as u32
    }

    /// The HP that it takes.
    pub fn toll(self) -> u32 {
        (self.0 % CONTESTED / ONE_HP) as u32
    }

    /// Whether it takes nothing but time.
    pub fn is_free(self) -> bool {
        self.0 < UNWANTED
    }

    pub fn is_contested(self) -> bool {
        self.0 >= CONTESTED
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Goal {
    On(Pos),
    Beside(Pos),
    /// Beside the monster with this index, wherever it has got to.
    Monster(usize),
}

impl Goal {
    pub fn pos(self, state: &State) -> Option<Pos> {
        match self {
            Self::On(pos) | Self::Beside(pos) => Some(pos),
            Self::Monster(index) => state.level.monsters.get(index).map(|monster| monster.pos),
        }
    }

    fn includes(self, cell: Pos, state: &State) -> bool {
        let apart = if matches!(self, Self::On(_)) { 0 } else { 1 };
        self.pos(state).is_some_and(|pos| pos.distance(cell) == apart)
    }

    pub fn is_reached(self, state: &State) -> bool {
        self.includes(state.hero.pos, state)
    }

    /// The cheapest of its cells.
    pub fn cheapest(self, paths: &Paths, state: &State) -> Option<(WalkCost, Pos)> {
        let pos = self.pos(state)?;
        let (cost, cell) = match self {
            Self::On(_) => paths.cheapest([pos])?,
            Self::Beside(_) | Self::Monster(_) => paths.cheapest(pos.neighbours())?,
        };
        Some((WalkCost(cost), cell))
    }
}

/// The cells that hurt, each with its HP. One may come several times.
pub fn tolls(level: &LevelState, data: &Registry) -> Vec<(Pos, u32)> {
    let mut tolls = Vec::new();
    for (&pos, &terrain) in level.terrain.iter() {
        for effect in data[terrain].hooks.on(Trigger::Enter) {
            if let Effect::Hurt(hp) = effect {
                tolls.push((pos, hp));
            }
        }
    }
    for monster in &level.monsters {
        if let Some(cover) = data[monster.kind()].cover {
            tolls.extend(level.covered_by(monster, data).into_iter().map(|pos| (pos, cover.hurt)));
        }
    }
    tolls
}

impl Play<'_> {
    fn surcharges(&self) -> Vec<(Pos, u64)> {
        let State { hero, level, .. } = &self.state;
        let data = self.data();
        let mut surcharges = Vec::with_capacity(64);
        for (pos, toll) in tolls(level, data) {
            surcharges.push((pos, u64::from(hero.loss(toll).0.min(MOST_TOLL)) * ONE_HP));
        }
        for (&pos, &terrain) in level.terrain.iter() {
            let def = &data[terrain];
            if def.is_passage() || def.hooks.effects().any(|effect| !matches!(effect, Effect::Hurt(_))) {
                surcharges.push((pos, UNWANTED));
            }
        }
        if let Some(wiring) = level.wiring(data).filter(|wiring| !wiring.is_only_story) {
            surcharges.extend(self.state.live_cells(data).into_iter().map(|pos| (pos, UNWANTED)));
            self.search.meter.charge(wiring.rules.len() / 16);
        }
        for lying in level.loose.all() {
            if lying.item.def != data.rules.gold && is_unwanted_pickup(lying, hero, data) {
                surcharges.push((lying.pos, UNWANTED));
            }
        }
        for monster in &level.monsters {
            // One that notices only a neighbour has nowhere to go.
            let reach = following::reach(hero, monster, data);
            let may_move = reach > 1;
            let may_yield = may_move && self.stealth.dodges > 0;
            surcharges.push((monster.pos, if may_yield { CONTESTED } else { Paths::BLOCKED }));
            if may_move && self.stealth.keeps_out_of_sight && monster.pos.distance(hero.pos) <= WATCH_RANGE {
                let watched = self.search.flood(&level.tiles, monster.pos, reach);
                if watched.distance(hero.pos).is_none() {
                    surcharges.extend(watched.reached().iter().map(|&pos| (pos, UNWANTED)));
                }
            }
        }
        self.search.meter.charge((level.loose.all().len() + level.terrain.len()) / 16);
        surcharges
    }

    /// From where the hero stands, as far as the cheapest goal.
    pub fn find_paths(&self, is_goal: impl Fn(Pos) -> bool) -> Paths {
        let State { hero, level, .. } = &self.state;
        let landing = |from, dir| self.state.landing(from, dir, self.data());
        Paths::through(
            self.state.has_passages(self.data()).then_some(&landing),
            &level.tiles,
            &[hero.pos],
            |_, tile| tile.is_ground(),
            &self.surcharges(),
            is_goal,
            &self.search.meter,
        )
    }

    /// To all that the hero can reach without a fight.
    pub fn paths(&mut self) -> Arc<Paths> {
        let paths = self.paths.take().unwrap_or_else(|| Arc::new(self.find_paths(|_| false)));
        self.paths.insert(paths).clone()
    }

    /// The cheapest path to any cell that will do.
    pub fn path_to(&self, is_goal: impl Fn(Pos) -> bool) -> Option<Vec<Pos>> {
        let fresh;
        let paths = match &self.paths {
            Some(known) => known,
            None => {
                fresh = self.find_paths(&is_goal);
                &fresh
            }
        };
        let goal = paths.reached.iter().find(|&&pos| is_goal(pos))?;
        Some(paths.path_to(*goal))
    }

    /// A step onto a neighbouring cell. It never starts a fight.
    pub fn step_to(&mut self, pos: Pos) -> bool {
        self.state.free_step_to(pos).is_some_and(|dir| self.act(Command::Move(dir)))
    }

    /// Follows a path until a monster bars it.
    pub fn walk(&mut self, path: &[Pos]) -> bool {
        path.iter().all(|&pos| self.step_to(pos))
    }

    /// Walks round or past any followers, and drinks cures where a step would be fatal.
    pub fn go(&mut self, goal: Goal) -> bool {
        for _ in 0..MOST_DETOURS {
            if goal.is_reached(&self.state) {
                return true;
            }
            let Some(path) = self.path_to(|pos| goal.includes(pos, &self.state)) else { return false };
            let before = self.state.turn;
            for pos in path {
                // A rule may have shut the way, or moved the hero.
                let is_open = self.state.level.is_free(pos) && self.state.hero.pos.distance(pos) == 1;
                if goal.is_reached(&self.state) || !is_open {
                    break;
                }
                if !self.healing_if_fatal(|play| play.step_to(pos)) {
                    return false;
                }
            }
            if self.state.turn == before {
                break;
            }
        }
        goal.is_reached(&self.state) || self.slip_past(goal)
    }
}
