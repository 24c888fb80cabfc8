//! The relaxed game: a dungeon contracted to a graph of its decisions, for a hero who walks for nothing and has room
//! for everything. Its best score bounds the real one, and its best routes are tried in real play.
//!
//! `model` defines the game. `exact` searches it by branch and bound, and `annealing` by simulated annealing.
//! `execution` turns the moves that either finds into real commands.

mod annealing;
mod exact;
mod execution;
mod model;
#[cfg(test)]
mod tests;

pub use annealing::Annealer;
pub use exact::BranchAndBound;

use crate::declared;
use crate::play::Search;
use crate::shortcuts::Shortcuts;
use engine::game::state::State;
use model::{Analysis, Floor, Graph, Model, Role};

/// In fights, fixtures and other decisions.
const SMALL: usize = 80;
/// In nodes. An optimistic graph may link each follower to every one of them.
const MOST_WITH_FOLLOWERS: usize = 400;

/// All that is worked out about a dungeon before the relaxed game is played. The searches share it.
pub struct Relaxation {
    floors: Vec<Floor>,
    analysis: Analysis,
    /// For plans.
    realistic: Graph,
    /// For bounds. `None` where it would be the same as the realistic one, or give no bound.
    optimistic: Option<Graph>,
}

impl Relaxation {
    /// `None` in the wilderness, and for a dungeon that is too large, or whose map reacts.
    pub fn of(search: &Search, from: &State, shortcuts: Shortcuts) -> Option<Self> {
        let data = &search.content.data;
        let is_static = |level| declared::level(level, data).contains(Shortcuts::RELAXATION);
        if !search.content.levels().all(is_static) {
            return None;
        }
        let floors = Floor::all_ahead(search, from)?;
        let mut analysis = Analysis::of(&floors, from, data, shortcuts);
        let realistic = Graph::build(&floors, from, data, &analysis, false)?;
        if analysis.has_followers && realistic.nodes.len() > MOST_WITH_FOLLOWERS {
            analysis.gives_bounds = false;
        }
        let has_shields = realistic.nodes.iter().flat_map(|node| &node.threats).any(|it| it.shield.is_some());
        let graphs_differ =
            analysis.has_followers || has_shields || analysis.has_speed && analysis.has_timers;
        let mut optimistic = None;
        if graphs_differ && analysis.gives_bounds {
            optimistic = Some(Graph::build(&floors, from, data, &analysis, true)?);
        }
        let cells: i32 = floors.iter().map(|it| it.level.tiles.width() * it.level.tiles.height()).sum();
        search.meter.charge(cells as usize / 4 + 8 * realistic.nodes.len());
        Some(Self { floors, analysis, realistic, optimistic })
    }

    fn for_plans<'a>(&'a self, search: &Search<'a>) -> Model<'a> {
        Model {
            data: &search.content.data,
            floors: &self.floors,
            analysis: &self.analysis,
            graph: &self.realistic,
            may_fight: search.restrictions.fighting,
        }
    }

    fn for_bounds<'a>(&'a self, search: &Search<'a>) -> Model<'a> {
        Model { graph: self.optimistic.as_ref().unwrap_or(&self.realistic), ..self.for_plans(search) }
    }

    /// Those that its bounds rest on; none if it gives no bound.
    #[cfg(test)]
    pub fn shortcuts(&self) -> Shortcuts {
        if self.analysis.gives_bounds { self.analysis.shortcuts } else { Shortcuts::empty() }
    }

    /// Whether real play can be expected to go just as planned.
    pub fn is_faithful(&self) -> bool {
        self.analysis.gives_bounds && !self.analysis.has_followers
    }

    /// Whether trying every order would give a bound, or at least a plan that can be followed.
    pub fn is_worth_proving(&self) -> bool {
        self.analysis.gives_bounds || !self.analysis.has_followers
    }

    /// Whether there is hope of trying every order.
    pub fn is_small(&self) -> bool {
        self.realistic.nodes.iter().filter(|node| node.role != Role::Free).count() <= SMALL
    }
}
