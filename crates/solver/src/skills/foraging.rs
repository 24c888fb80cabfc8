//! The wilderness: a route that gathers every recipe in time, and what to brew afterwards.

use crate::play::Play;
use engine::base::position::Pos;
use engine::content::defs::brewing::PatchDef;
use engine::content::defs::lexicon::ItemId;
use engine::game::command::Command;
use engine::game::item::{Item, count_of};
use engine::game::rules::{brewing, time};
use engine::game::state::Phase;
use std::collections::{BTreeMap, BTreeSet};

/// Partial routes that are kept; the second width is for the few patches that defeat the first.
const WIDTHS: [usize; 2] = [24, 1000];
/// From each plant, this many of the nearest of each kind are tried next.
const CHOICES: usize = 3;

#[derive(Clone)]
struct HarvestRoute {
    steps: u32,
    stops: Vec<Pos>,
    missing: Vec<(ItemId, u32)>,
}

impl<'a> Play<'a> {
    fn steps_left(&self) -> u32 {
        let Phase::Forage { turns_left } = self.state.phase else { return 0 };
        let speed = u64::from(time::speed(&self.state, self.data()));
        (u64::from(turns_left) * speed / u64::from(time::NORMAL_SPEED)).min(u32::MAX.into()) as u32
    }

    /// The plants to visit, in order: enough for all the recipes, or else as many as time allows.
    pub fn plan_harvest(&self) -> Vec<Pos> {
        let state = &self.state;
        let data = self.data();
        let Some(patch) = self.patch() else { return Vec::new() };
        let lacking =
            |(kind, needed): (ItemId, u32)| (kind, needed.saturating_sub(count_of(&state.hero.basket, kind)));
        let missing = patch.needs(&data.recipes).into_iter().map(lacking).collect();
        let mut best = HarvestRoute { steps: 0, stops: Vec::new(), missing };
        let mut distances = BTreeMap::new();
        let start = best.clone();
        for width in WIDTHS {
            let mut routes = vec![start.clone()];
            while !routes.is_empty() && !self.search.meter.is_spent() {
                best = routes.swap_remove(0);
                routes.push(best.clone());
                routes = self.longer_routes(&routes, width, &mut distances);
            }
            if best.missing.iter().all(|&(_, count)| count == 0) {
                break;
            }
        }
        best.stops
    }

    /// The shortest routes with one more plant. `distances` remembers the plants around each stop, nearest first.
    fn longer_routes(
        &self,
        routes: &[HarvestRoute],
        width: usize,
        distances: &mut BTreeMap<Pos, Vec<(u32, Pos, ItemId)>>,
    ) -> Vec<HarvestRoute> {
        let state = &self.state;
        let time = self.steps_left();
        let mut next = Vec::new();
        for route in routes {
            if self.search.meter.is_spent() {
                break;
            }
            let here = route.stops.last().copied().unwrap_or(state.hero.pos);
            let plants = distances.entry(here).or_insert_with(|| {
                let flood = self.search.flood(&state.level.tiles, here, time);
                let plants = state.level.loose.all().iter();
                let mut plants: Vec<_> = plants
                    .filter_map(|plant| Some((flood.distance(plant.pos)?, plant.pos, plant.item.def)))
                    .collect();
                plants.sort();
                plants
            });
            for (need, &(kind, _)) in route.missing.iter().enumerate().filter(|(_, (_, count))| *count > 0) {
                let fresh = plants.iter().filter(|(_, pos, def)| *def == kind && !route.stops.contains(pos));
                let timely = fresh.take(CHOICES).filter(|(steps, ..)| route.steps + steps <= time);
                next.extend(timely.map(|&(steps, pos, _)| (route.steps + steps, pos, need, route)));
            }
        }
        self.search.meter.charge(next.len() / 4);
        next.sort_by_key(|&(steps, ..)| steps);
        let extended = next.into_iter().map(|(steps, pos, need, route)| {
            let mut route = HarvestRoute { steps, ..route.clone() };
            route.stops.push(pos);
            route.missing[need].1 -= 1;
            route
        });
        let mut seen = BTreeSet::new();
        extended
            .filter(|route| seen.insert((route.stops.last().copied(), route.missing.clone())))
            .take(width)
            .collect()
    }

    /// Walks to the nearest plant that `wanted` accepts.
    fn pick(&mut self, wanted: impl Fn(Pos) -> bool) -> bool {
        let state = &self.state;
        let plant = |pos| {
            (wanted(pos) && pos != state.hero.pos && !state.level.loose.at(pos).is_empty()).then_some(())
        };
        let found = self.nearest(&state.level.tiles, 1, self.steps_left(), plant).pop();
        found.is_some_and(|((), path)| self.walk(&path))
    }

    /// Walks to each stop in turn, unless its plant was picked on the way to another.
    pub fn harvest(&mut self, stops: &[Pos]) {
        for &stop in stops {
            if !self.state.level.loose.at(stop).is_empty() {
                self.pick(|pos| pos == stop);
            }
        }
    }

    /// The wilderness that the hero is in, if brewing is allowed.
    pub fn patch(&self) -> Option<&'a PatchDef> {
        if !self.search.restrictions.brewing {
            return None;
        }
        self.search.content.patch(self.state.stage).map(|patch| &self.data()[patch])
    }

    /// Gathers along `stops` and then whatever is near, and goes to the cauldron.
    pub fn forage(&mut self, stops: &[Pos]) {
        if self.patch().is_some() && self.data().hero.picks_up {
            self.harvest(stops);
            while self.pick(|_| true) {}
        }
        if self.state.phase != Phase::Mixing {
            self.act(Command::Leave);
        }
    }

    /// Crosses all the wilderness before the next level, if the hero is in any. False if the line is stuck there.
    pub fn leave_wilderness(&mut self) -> bool {
        while self.state.phase != Phase::Dungeon && !self.state.is_over() {
            let stops = self.plan_harvest();
            if !self.cross_wilderness(&stops) {
                return false;
            }
        }
        true
    }

    /// Forages, brews, and goes on to the next stage.
    pub fn cross_wilderness(&mut self, stops: &[Pos]) -> bool {
        self.forage(stops);
        if let Some(patch) = self.patch() {
            self.brew(patch);
        }
        self.act(Command::Leave)
    }

    /// One of each, for the bonus, and then as many as there can be; the dearest first.
    fn brew(&mut self, patch: &PatchDef) {
        let data = self.data();
        let valuation = self.valuation();
        let mut recipes = patch.recipes.clone();
        recipes.sort_by_key(|&recipe| -valuation.potion(Item::stack(data[recipe].potion, 1)));
        let brew = |recipe| Command::Brew(brewing::mix_for(recipe, patch, data));
        for &recipe in &recipes {
            if !self.state.brewed.contains(&recipe) {
                self.act(brew(recipe));
            }
        }
        for &recipe in &recipes {
            while self.act(brew(recipe)) {}
        }
    }
}
