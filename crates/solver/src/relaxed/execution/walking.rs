//! Walks in real play, over any number of floors.

use super::{Executor, Location};
use engine::base::position::Pos;
use engine::content::defs::item::ItemKind;
use engine::content::level::Tile;
use engine::game::level::LevelState;
use foldhash::HashMap;
use std::collections::VecDeque;
use std::collections::hash_map::Entry;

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

    /// Where a step onto a cell leaves the hero.
    fn landing(&self, (floor, pos): Location) -> Option<Location> {
        let floors = self.model.floors;
        if !self.is_in_reach((floor, pos)) {
            return None;
        }
        match floors[floor].level.tile(pos) {
            Tile::Stairs => floors.get(floor + 1).map(|below| (floor + 1, below.start)),
            Tile::StairsBack => {
                let above = floor.checked_sub(1)?;
                self.play.state.elsewhere.get(&floors[above].stage).map(|visited| (above, visited.exit))
            }
            _ => Some((floor, pos)),
        }
    }

    /// Goes to the nearest goal, round any equipment that it would put on in passing if it can.
    pub(super) fn go(&mut self, is_goal: &dyn Fn(Location) -> bool) -> Option<()> {
        let avoids_equipment = self.model.analysis.has_usable_goods;
        let steps =
            self.shortest_path(is_goal, avoids_equipment).or_else(|| self.shortest_path(is_goal, false))?;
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

    /// The cells to step on, by a breadth-first search.
    pub(super) fn shortest_path(
        &self,
        is_goal: &dyn Fn(Location) -> bool,
        avoids_equipment: bool,
    ) -> Option<Vec<Location>> {
        let has_equipment = |(floor, pos): Location| {
            self.level(floor)
                .loose
                .at(pos)
                .iter()
                .any(|it| self.model.data[it.item.def].kind == ItemKind::Equipment)
        };
        let start = self.location()?;
        let mut open = VecDeque::from([start]);
        // For each place: the one before, and the cell that was stepped on. They differ from it at stairs.
        let mut came_by = HashMap::from_iter([(start, (start, start))]);
        let mut here = loop {
            let here = open.pop_front()?;
            if is_goal(here) {
                break here;
            }
            for cell in here.1.neighbours().map(|pos| (here.0, pos)) {
                if let Some(landing) = self.landing(cell)
                    && let Entry::Vacant(entry) = came_by.entry(landing)
                    && !(avoids_equipment && has_equipment(landing) && !is_goal(landing))
                {
                    entry.insert((here, cell));
                    open.push_back(landing);
                }
            }
        };
        self.play.search.meter.charge(came_by.len() / 4);
        let mut steps = Vec::new();
        while here != start {
            let (before, cell) = came_by[&here];
            steps.push(cell);
            here = before;
        }
        steps.reverse();
        Some(steps)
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
