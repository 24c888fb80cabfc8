//! All that is worked out about a dungeon before the relaxed game is played. The lanes share it.

use super::chart::{Chart, Role, Stance};
use super::charting;
use super::floors::{self, Floor};
use super::survey::Survey;
use crate::play::Search;
use crate::shortcuts::Shortcuts;
use engine::game::state::State;

/// In fights, fixtures and other decisions.
const SMALL: usize = 80;
/// In nodes. A hopeful chart may link each follower to every one of them.
const MOST_HOPEFUL: usize = 400;

pub struct Relaxation {
    pub(super) floors: Vec<Floor>,
    pub(super) survey: Survey,
    /// `None` where it would be the same as the wary one, or give no bound.
    pub(super) hopeful: Option<Chart>,
    pub(super) wary: Chart,
}

impl Relaxation {
    /// `None` in the wilderness, and for a dungeon that is too large.
    pub fn of(search: &Search, from: &State, shortcuts: Shortcuts) -> Option<Self> {
        let (data, floors) = (&search.content.data, floors::ahead_of(search, from)?);
        let mut survey = Survey::of(&floors, from, data, shortcuts);
        let wary = charting::draw(&floors, from, data, &survey, Stance::Wary)?;
        survey.gives_bounds &= !survey.has_followers || wary.nodes.len() <= MOST_HOPEFUL;
        // Whoever opens such a door already stands in the line that it lets through, and has paid no toll.
        survey.gives_bounds &= wary.nodes.iter().flat_map(|node| &node.threats).all(|it| it.shield.is_none());
        let draw = |stance| charting::draw(&floors, from, data, &survey, stance);
        let stances_differ = survey.has_followers || survey.has_speed && survey.has_timers;
        let hopeful = if stances_differ && survey.gives_bounds { Some(draw(Stance::Hopeful)?) } else { None };
        let cells =
            floors.iter().map(|floor| (floor.level.tiles.width() * floor.level.tiles.height()) as usize);
        search.meter.charge(cells.sum::<usize>() / 4 + 8 * wary.nodes.len());
        Some(Self { floors, survey, hopeful, wary })
    }

    /// Those that its bounds rest on; none if it gives no bound.
    #[cfg(test)]
    pub fn shortcuts(&self) -> Shortcuts {
        if self.survey.gives_bounds { self.survey.shortcuts } else { Shortcuts::empty() }
    }

    /// Whether real play can be expected to go just as planned.
    pub fn is_faithful(&self) -> bool {
        self.survey.gives_bounds && !self.survey.has_followers
    }

    /// Whether trying every order would give a bound, or at least a plan that can be followed.
    pub fn is_worth_proving(&self) -> bool {
        self.survey.gives_bounds || !self.survey.has_followers
    }

    /// Whether there is hope of trying every order.
    pub fn is_small(&self) -> bool {
        self.wary.nodes.iter().filter(|node| node.role != Role::Free).count() <= SMALL
    }
}
