//! Where a step leads, past one-way cells and through portals. Rules and path finders both ask here.

use super::level::LevelState;
use super::state::State;
use crate::base::position::{Dir, Pos};
use crate::content::level::wiring::Cue;
use crate::content::registry::Registry;

impl LevelState {
    /// Whether a step from a cell would go against a one-way cell.
    pub fn is_against_the_way(&self, from: Pos, dir: Dir, data: &Registry) -> bool {
        let forbids =
            |pos| self.terrain.get(&pos).is_some_and(|&it| data[it].one_way == Some(dir.opposite()));
        forbids(from) || forbids(from.step(dir))
    }

    /// Where the portal on a cell leads.
    pub fn portal(&self, pos: Pos, data: &Registry) -> Option<Pos> {
        data[*self.terrain.get(&pos)?].leads_to
    }

    /// Whether a boulder on a cell could be pushed this way.
    pub fn lets_boulder_roll(&self, from: Pos, dir: Dir, data: &Registry) -> bool {
        let to = from.step(dir);
        self.is_free(to) && !self.is_against_the_way(from, dir, data) && self.portal(to, data).is_none()
    }
}

impl State {
    /// Whether a step may end anywhere but on the cell that it is onto, or be allowed only one way.
    pub fn has_passages(&self, data: &Registry) -> bool {
        self.level.circuit.is_some() || self.level.terrain.values().any(|&terrain| data[terrain].is_passage())
    }

    /// Where a step of the hero's ends, if the cell that it is onto is open. `None` if it cannot be made even so.
    pub fn landing(&self, from: Pos, dir: Dir, data: &Registry) -> Option<Pos> {
        let level = &self.level;
        if level.is_against_the_way(from, dir, data) {
            return None;
        }
        let onto = from.step(dir);
        let mut landing = onto;
        if let Some(destination) = level.portal(onto, data) {
            landing = level.is_free(destination).then_some(destination)?;
        }
        if let Some(wiring) = level.wiring(data) {
            for &index in wiring.listeners_at(Cue::Enter, onto) {
                if let Some(destination) = wiring.rules[index].destination()
                    && self.is_live(index, data)
                    && level.is_free(destination)
                {
                    landing = destination;
                }
            }
        }
        Some(landing)
    }
}
