//! Walks in real play, over any number of floors.

use super::{Executor, Location};
use crate::play::Paths;
use engine::base::position::Pos;
use engine::content::defs::item::ItemKind;
use engine::content::level::Tile;
use engine::game::level::LevelState;
use std::collections::VecDeque;

/// The surcharge of a cell with equipment, which would be put on in passing.
const UNPLANNED_EQUIPMENT: u64 = 1 << 20;

impl Executor<'_, '_, '_> {
    pub(super) fn location(&self) -> Option<Location> {
        let floor =
            self.model.floors.binary_search_by_key(&self.play.state.stage, |floor| floor.stage).ok()?;
        Some((floor, self.play.state.hero.pos))
    }

    pub(super) fn level(&self, floor: usize) -> &LevelState {
        let state = &self.play.state;
        let floor = &self.model.floors[floor];
        if floor.stage == state.stage {
            return &state.level;
        }
        state.elsewhere.get(&floor.stage).map_or(&floor.level, |visited| &visited.level)
    }

    pub(super) fn is_in_reach(&self, (floor, pos): Location) -> bool {
        self.model.graph.node_at(floor, pos).is_some_and(|node| self.at.reach.contains(node))
    }

    /// Where a step onto a cell leaves the hero, if it is a stairway.
    fn landing(&self, (floor, pos): Location) -> Option<Location> {
        let floors = self.model.floors;
        match self.level(floor).tile(pos) {
            _ if !self.is_in_reach((floor, pos)) => None,
            Tile::Stairs => floors.get(floor + 1).map(|below| (floor + 1, below.start)),
            Tile::StairsBack => {
                let above = floor.checked_sub(1)?;
                self.play.state.elsewhere.get(&floors[above].stage).map(|visited| (above, visited.exit))
            }
            _ => None,
        }
    }

    pub(super) fn go(&mut self, is_goal: &dyn Fn(Location) -> bool) -> Option<()> {
        let steps = self.way_to(is_goal)?;
        let mut path = Vec::new();
        for (floor, pos) in steps {
            if self.level(floor).tile(pos).is_stairs() {
                self.walk(&std::mem::take(&mut path))?;
                self.enter(pos)?;
            } else {
                path.push(pos);
            }
        }
        self.walk(&path)
    }

    /// The cells to step on to the nearest goal, on the floor that takes the fewest stairs.
    pub(super) fn way_to(&self, is_goal: &dyn Fn(Location) -> bool) -> Option<Vec<Location>> {
        let mut landings = vec![self.location()?];
        let mut ways = VecDeque::from([(landings[0], Vec::new())]);
        while let Some(((floor, start), way)) = ways.pop_front() {
            let paths = self.paths_from((floor, start), |pos| is_goal((floor, pos)));
            let way_on = |goal| {
                way.iter().copied().chain(paths.path_to(goal).into_iter().map(move |pos| (floor, pos)))
            };
            for &pos in &paths.reached {
                if is_goal((floor, pos)) {
                    return Some(way_on(pos).collect());
                }
                for stairs in pos.neighbours() {
                    if let Some(landing) = self.landing((floor, stairs))
                        && !landings.contains(&landing)
                    {
                        landings.push(landing);
                        ways.push_back((landing, way_on(pos).chain([(floor, stairs)]).collect()));
                    }
                }
            }
        }
        None
    }

    /// Over one floor, within the relaxed hero's reach.
    fn paths_from(&self, (floor, start): Location, is_goal: impl Fn(Pos) -> bool) -> Paths {
        let level = self.level(floor);
        let mut surcharges = Vec::new();
        for lying in level.loose.all() {
            let is_equipment = self.model.data[lying.item.def].kind == ItemKind::Equipment;
            if is_equipment && self.model.analysis.has_usable_goods && !is_goal(lying.pos) {
                surcharges.push((lying.pos, UNPLANNED_EQUIPMENT));
            }
        }
        let is_open = |pos, tile: Tile| !tile.is_stairs() && self.is_in_reach((floor, pos));
        Paths::new(&level.tiles, &[start], is_open, &surcharges, is_goal, &self.play.search.meter)
    }

    /// A follower in the way is slipped by, or else fought.
    fn walk(&mut self, path: &[Pos]) -> Option<()> {
        for (nth, &pos) in path.iter().enumerate() {
            if self.play.state.monster_at(pos).is_some()
                && let Some(beyond) = self.play.slipped_along(&path[nth..])
            {
                self.play = beyond;
                break;
            }
            self.enter(pos)?;
        }
        Some(())
    }

    /// A step onto a neighbouring cell, and through any wilderness that it leads to.
    pub(super) fn enter(&mut self, pos: Pos) -> Option<()> {
        while self.play.state.monster_at(pos).is_some() {
            if !self.model.may_fight {
                return None;
            }
            self.play = self.play.cheapest_kill(pos)?;
        }
        (self.play.step_to(pos) && self.play.leave_wilderness()).then_some(())
    }
}
