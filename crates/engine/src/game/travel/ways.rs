//! Choosing among the ways of a trip by what each really costs.
//!
//! A path search can only guess at that: weapons wear, keys run out, and a level-up heals. So the ways that it
//! suggests are played, and each suggests more: those that avoid one of the cells at which it paid.

use super::paths::{Way, fight_costs};
use super::sips::Sips;
use super::trip::{Trip, TripPlan};
use crate::base::position::Pos;
use crate::content::campaign::Content;
use crate::game::forecast::Forecast;
use crate::game::state::State;
use std::collections::{BTreeSet, VecDeque};

/// So many ways are tried at most, and on a large level only as many as search so many cells in all.
const MOST_WAYS: usize = 64;
const MOST_CELLS: usize = 100_000;

impl<'a> Trip<'a> {
    pub fn of(plan: &TripPlan, state: &State, content: &'a Content) -> Self {
        let dry = Self::cheapest(None, plan, state, content);
        if plan.may_sip { dry.with_sips(plan, state, content) } else { dry }
    }

    /// By the cheapest way that is survived, if any is found.
    pub(super) fn cheapest(sips: Option<Sips>, plan: &TripPlan, state: &State, content: &'a Content) -> Self {
        let mut best = Self::along(Way::default(), sips, plan, state, content);
        if best.tolls.is_empty() {
            return best;
        }
        let fights = fight_costs(state, &content.data);
        let cells = state.level.tiles.width() as usize * state.level.tiles.height() as usize;
        let mut waiting = VecDeque::from([BTreeSet::new()]);
        let mut known = BTreeSet::new();
        for _ in 0..(MOST_CELLS / cells).clamp(1, MOST_WAYS) {
            let Some(avoided) = waiting.pop_front() else { break };
            let way = Way { fights: fights.clone(), avoided: avoided.clone() };
            let trip = Self::along(way, sips, plan, state, content);
            let is_better = trip.is_better_than(&best);
            // A field of spikes has countless ways that cost alike, and the search has found the best of them.
            let tries_all = is_better || avoided.is_empty() || trip.obstacle.is_some();
            let is_barrier = |pos: &Pos| fights.contains_key(pos) || state.level.fixtures.contains_key(pos);
            for &toll in trip.tolls.iter().filter(|pos| tries_all || is_barrier(pos)) {
                let mut more = avoided.clone();
                more.insert(toll);
                if known.insert(more.clone()) {
                    waiting.push_back(more);
                }
            }
            let tries = best.tries + 1;
            if is_better {
                best = trip;
            }
            best.tries = tries;
        }
        best
    }

    /// The same, but a fatal trip has the whole way and the whole price that it would have with HP enough.
    pub fn in_full(plan: &TripPlan, state: &State, content: &'a Content) -> Self {
        let mut trip = Self::of(plan, state, content);
        if !trip.forecast.is_fatal() {
            return trip;
        }
        let hardy = State { hero: state.hero.with_hp_to_spare(&content.data), ..state.clone() };
        let whole = Self::cheapest(None, plan, &hardy, content);
        trip.forecast = trip.forecast.with_price_of(&whole.forecast);
        trip.tries += whole.tries;
        trip.later_obstacle = whole.obstacle;
        trip.events = whole.events;
        trip.path = whole.path;
        trip.tolls = whole.tolls;
        trip
    }

    /// HP is not weighed against what cannot be had back, so a way that gives up more of that is never the better.
    pub fn is_better_than(&self, other: &Self) -> bool {
        if self.obstacle.is_some() || other.obstacle.is_some() {
            return self.obstacle.is_none();
        }
        let (mine, theirs) = (&self.forecast, &other.forecast);
        if gives_up_more(mine, theirs) {
            return false;
        }
        let costs =
            |it: &Forecast| (it.lost_in_all(), it.weapons.iter().map(|it| it.attacks_lost()).sum::<u32>());
        costs(mine) < costs(theirs) || costs(mine) == costs(theirs) && gives_up_more(theirs, mine)
    }
}

pub(super) fn gives_up_more(one: &Forecast, other: &Forecast) -> bool {
    let spends_more = one
        .spent
        .iter()
        .any(|&item| !other.spent.iter().any(|spent| spent.stacks_with(item) && spent.count >= item.count));
    let is_weaker = one
        .lasting_losses()
        .any(|(stat, by)| !other.lasting_losses().any(|(lost, loss)| lost == stat && loss.abs() >= by.abs()));
    spends_more
        || is_weaker
        || one.gold_lost > other.gold_lost
        || one.destroyed.len() > other.destroyed.len()
        || one.afflictions.len() > other.afflictions.len()
}
