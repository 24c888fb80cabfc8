//! The wilderness: a tour of the plants for some recipes within the time, and what to brew from them.

use super::Play;
use engine::base::position::Pos;
use engine::content::defs::brewing::PatchDef;
use engine::content::defs::lexicon::{ItemId, RecipeId};
use engine::game::command::Command;
use engine::game::item::count_of;
use engine::game::rules::{brewing, time};
use engine::game::state::Phase;
use std::collections::{BTreeMap, BTreeSet};

/// Partial tours that are kept. The second width is for the few patches that defeat the first.
const WIDTHS: [usize; 2] = [24, 1000];
/// From each plant, this many of the nearest of each kind are tried next.
const CHOICES: usize = 3;

/// A way through one patch.
#[derive(Clone, Default)]
pub struct Harvest {
    /// These are brewed before any others.
    recipes: Vec<RecipeId>,
    stops: Vec<Pos>,
}

#[derive(Clone)]
struct Tour {
    steps: u32,
    stops: Vec<Pos>,
    missing: BTreeMap<ItemId, u32>,
}

impl Tour {
    fn is_complete(&self) -> bool {
        self.missing.values().all(|&count| count == 0)
    }
}

/// For each cell, the plants round it with their distances, the nearest first.
type Neighbourhoods = BTreeMap<Pos, Vec<(u32, Pos, ItemId)>>;

impl<'a> Play<'a> {
    /// The wilderness that the hero is in, if brewing is allowed.
    pub fn patch(&self) -> Option<&'a PatchDef> {
        if !self.search.restrictions.brewing {
            return None;
        }
        self.search.content.patch(self.state.stage).map(|patch| &self.data()[patch])
    }

    fn steps_left(&self) -> u32 {
        let Phase::Forage { turns_left } = self.state.phase else { return 0 };
        let speed = u64::from(time::speed(&self.state, self.data()));
        (u64::from(turns_left) * speed / u64::from(time::NORMAL_SPEED)).min(u32::MAX.into()) as u32
    }

    /// One for each bonus, with as many other recipes as there is time for. There is always at least one.
    pub fn plan_harvests(&self) -> Vec<Harvest> {
        let Some(patch) = self.patch() else { return vec![Harvest::default()] };
        let mut aims: Vec<&[RecipeId]> = patch.bonuses.iter().map(|bonus| &bonus.recipes[..]).collect();
        if aims.is_empty() {
            aims.push(&[]);
        }
        let mut neighbourhoods = Neighbourhoods::new();
        let mut harvests = Vec::new();
        for aim in aims {
            let mut recipes = aim.to_vec();
            let mut tour = self.shortest_tour(&recipes, &WIDTHS, &mut neighbourhoods);
            for &other in patch.recipes.iter().filter(|recipe| !aim.contains(recipe)) {
                let more = [&recipes[..], &[other]].concat();
                let longer = self.shortest_tour(&more, &WIDTHS[..1], &mut neighbourhoods);
                if longer.is_complete() {
                    recipes = more;
                    tour = longer;
                }
            }
            harvests.push(Harvest { recipes, stops: tour.stops });
        }
        harvests
    }

    /// Enough plants for these recipes, or else as many as time allows.
    fn shortest_tour(&self, recipes: &[RecipeId], widths: &[usize], known: &mut Neighbourhoods) -> Tour {
        let mut missing = BTreeMap::new();
        for &(kind, count) in recipes.iter().flat_map(|&recipe| &self.data()[recipe].ingredients) {
            *missing.entry(kind).or_insert(0) += count;
        }
        for (&kind, count) in &mut missing {
            *count = count.saturating_sub(count_of(&self.state.hero.basket, kind));
        }
        let start = Tour { steps: 0, stops: Vec::new(), missing };
        let mut best = start.clone();
        for &width in widths {
            let mut tours = vec![start.clone()];
            while let Some(first) = tours.first()
                && !self.search.meter.is_spent()
            {
                best = first.clone();
                tours = self.longer_tours(&tours, width, known);
            }
            if best.is_complete() {
                break;
            }
        }
        best
    }

    /// The shortest tours with one more plant.
    fn longer_tours(&self, tours: &[Tour], width: usize, known: &mut Neighbourhoods) -> Vec<Tour> {
        let level = &self.state.level;
        let time = self.steps_left();
        let mut extensions = Vec::new();
        for tour in tours {
            let here = tour.stops.last().copied().unwrap_or(self.state.hero.pos);
            let plants = known.entry(here).or_insert_with(|| {
                let flood = self.search.flood(&level.tiles, here, time);
                let plants = level.loose.all().iter();
                let mut plants: Vec<_> =
                    plants.filter_map(|it| Some((flood.distance(it.pos)?, it.pos, it.item.def))).collect();
                plants.sort();
                plants
            });
            for (&kind, _) in tour.missing.iter().filter(|(_, count)| **count > 0) {
                let fresh = plants.iter().filter(|(_, pos, def)| *def == kind && !tour.stops.contains(pos));
                for &(steps, pos, _) in fresh.take(CHOICES).filter(|(steps, ..)| tour.steps + steps <= time) {
                    extensions.push((tour.steps + steps, pos, kind, tour));
                }
            }
        }
        self.search.meter.charge(extensions.len() / 4);
        extensions.sort_by_key(|&(steps, ..)| steps);
        let mut seen = BTreeSet::new();
        let mut longer = Vec::new();
        for (steps, pos, kind, tour) in extensions {
            let mut missing = tour.missing.clone();
            missing.entry(kind).and_modify(|count| *count -= 1);
            if seen.insert((pos, missing.clone())) {
                longer.push(Tour { steps, stops: [&tour.stops[..], &[pos]].concat(), missing });
            }
            if longer.len() == width {
                break;
            }
        }
        longer
    }

    /// Walks to the nearest plant that `is_wanted` accepts.
    fn pick(&mut self, is_wanted: impl Fn(Pos) -> bool) -> bool {
        let state = &self.state;
        let is_plant = |pos| is_wanted(pos) && pos != state.hero.pos && !state.level.loose.at(pos).is_empty();
        let path = if self.steps_left() > 0 { self.path_to(is_plant) } else { None };
        path.is_some_and(|path| self.walk(&path))
    }

    /// Walks to each stop in turn, unless its plant was picked on the way to another.
    pub fn harvest(&mut self, harvest: &Harvest) {
        for &stop in &harvest.stops {
            if !self.state.level.loose.at(stop).is_empty() {
                self.pick(|pos| pos == stop);
            }
        }
    }

    /// Forages, brews, and goes on to the next stage. What is left over goes first to the `favourite` recipe.
    pub fn cross_wilderness(&mut self, harvest: &Harvest, favourite: usize) -> bool {
        if self.patch().is_some() && self.data().hero.picks_up {
            self.harvest(harvest);
            while self.pick(|_| true) {}
        }
        if self.state.phase != Phase::Mixing {
            self.act(Command::Leave);
        }
        if let Some(patch) = self.patch() {
            let brew = |recipe| Command::Brew(brewing::mix_for(recipe, patch, &self.search.content.data));
            for &recipe in &harvest.recipes {
                if !self.state.brewed.contains(&recipe) {
                    self.act(brew(recipe));
                }
            }
            let count = patch.recipes.len();
            for nth in 0..count {
                while self.act(brew(patch.recipes[(favourite + nth) % count])) {}
            }
        }
        self.act(Command::Leave)
    }

    /// Crosses all the wilderness before the next level, if the hero is in any. False if the line is stuck there.
    pub fn leave_wilderness(&mut self) -> bool {
        while self.state.phase != Phase::Dungeon && !self.state.is_over() {
            let harvests = self.plan_harvests();
            if !self.cross_wilderness(&harvests[0], 0) {
                return false;
            }
        }
        true
    }
}
