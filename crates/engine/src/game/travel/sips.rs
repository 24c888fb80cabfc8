//! The sips from a spring that a trip begins with, so that drinking is no errand of its own.

use super::trip::{Obstacle, Trip, TripPlan};
use super::ways::gives_up_more;
use crate::base::position::Pos;
use crate::content::campaign::Content;
use crate::content::level::Tile;
use crate::content::registry::Registry;
use crate::game::refusal::Refusal;
use crate::game::score;
use crate::game::state::State;

/// However little a sip heals, no trip takes more.
const MOST_SIPS: u32 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sips {
    pub spring: Pos,
    pub count: u32,
}

/// As many as would heal anything, at the nearest spring.
fn deepest_draught(state: &State, data: &Registry) -> Option<Sips> {
    let wounds = state.hero.max_hp(data).saturating_sub(state.hero.hp);
    let open = state.level.fixtures.iter().filter(|(_, fixture)| fixture.guards.is_none());
    let springs = open.filter_map(|(&spring, fixture)| {
        let useful = wounds.div_ceil(data[fixture.def].sip()?).min(MOST_SIPS);
        Some(Sips { spring, count: useful.min(fixture.uses_left.unwrap_or(useful)) })
    });
    springs.min_by_key(|sips| sips.spring.distance(state.hero.pos)).filter(|sips| sips.count > 0)
}

/// Whether these stairs of a Descent would leave its spring behind unused.
fn leaves_the_spring(target: Pos, state: &State, content: &Content) -> bool {
    content.about.descent.is_some()
        && state.tile(target) == Tile::Stairs
        && !score::counts_healing_left(state, content)
}

impl<'a> Trip<'a> {
    /// This trip, or the same after the fewest sips with which it is survived. Before stairs, after all that heal.
    pub(super) fn with_sips(self, plan: &TripPlan, state: &State, content: &'a Content) -> Self {
        let lacks_hp = match self.obstacle {
            Some(Obstacle::Refused(Refusal::Fatal)) => true,
            Some(Obstacle::Refused(Refusal::CannotPay(price))) => price.hp >= self.after.hero.hp,
            _ => false,
        };
        let is_farewell = leaves_the_spring(plan.target, state, content);
        let Some(most) = deepest_draught(state, &content.data) else { return self };
        if most.spring == plan.target || !(lacks_hp || is_farewell && self.obstacle.is_none()) {
            return self;
        }
        if !lacks_hp {
            // More HP must not tempt it onto another way.
            let refreshed = Self::along(self.way.clone(), Some(most), plan, state, content);
            return if refreshed.is_healthier_than(&self) { refreshed } else { self };
        }
        let after_sips = |count| Self::cheapest(Some(Sips { count, ..most }), plan, state, content);
        let refreshed = after_sips(most.count);
        if refreshed.obstacle.is_some() {
            self
        } else if is_farewell {
            refreshed
        } else {
            (1..most.count).map(after_sips).find(|trip| trip.obstacle.is_none()).unwrap_or(refreshed)
        }
    }

    /// It ends with more HP, and takes nothing else for that.
    fn is_healthier_than(&self, other: &Self) -> bool {
        let (mine, theirs) = (&self.forecast, &other.forecast);
        self.obstacle.is_none()
            && mine.hp_after > theirs.hp_after
            && mine.killed.len() == theirs.killed.len()
            && !gives_up_more(mine, theirs)
    }
}
