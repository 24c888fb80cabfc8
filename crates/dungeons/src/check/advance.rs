//! How far a hero who wins every fight gets on one level, as locks give way.
//!
//! Wherever it is in doubt it gives the hero more, so what it does not reach no game reaches.

use super::supply::{PLENTY, Supply};
use engine::base::grid::Grid;
use engine::base::position::Pos;
use engine::content::defs::fixture::{FixtureDef, FixtureKind, Price};
use engine::content::defs::lexicon::FixtureId;
use engine::content::level::wiring::{Rule, Wiring};
use engine::content::level::{Level, Passage, Spawn};
use engine::content::registry::Registry;
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    None,
    /// Monsters there may be shot, or caught in what a shot sets off.
    Arrow,
    Foot,
}

/// What a cell waits for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lock {
    /// A fixture that goes once it is used up.
    Door(FixtureId),
    /// One of a fixture's offers.
    Offer(FixtureId, usize),
    Guards(Arc<str>),
    Gap,
    /// Arrows cross open stairs, and whoever comes back to them can step off on their far side.
    Stairs(Reach),
}

pub struct Advance<'a> {
    pub level: &'a Level,
    data: &'a Registry,
    /// The level below has stairs back.
    has_return: bool,
    /// In reading order.
    things: Vec<(Pos, char, &'a Spawn)>,
    reached: Grid<Reach>,
    pub waiting: BTreeMap<Lock, Vec<(Pos, Reach)>>,
    /// How many monsters of each glyph are out of reach.
    alive: BTreeMap<char, u32>,
    pub kills: u32,
    pub is_at_stairs: bool,
}

impl<'a> Advance<'a> {
    pub fn begin(level: &'a Level, data: &'a Registry, has_return: bool, supply: &mut Supply) -> Self {
        let mut advance = Self {
            level,
            data,
            has_return,
            things: level.placings().collect(),
            reached: Grid::new(level.tiles.width(), level.tiles.height(), Reach::None),
            waiting: BTreeMap::new(),
            alive: BTreeMap::new(),
            kills: 0,
            is_at_stairs: false,
        };
        for &(pos, glyph, spawn) in &advance.things {
            // A rule may take a monster away.
            if matches!(spawn, Spawn::Monster(_)) && !advance.may_change(pos) {
                *advance.alive.entry(glyph).or_default() += 1;
            }
        }
        supply.take_from_rules(level);
        let teleports =
            advance.wiring().into_iter().flat_map(|wiring| &wiring.rules).filter_map(Rule::destination);
        for start in [level.start].into_iter().chain(teleports) {
            advance.touch(start, Reach::Foot, supply);
            advance.spread(start, Reach::Foot, supply);
        }
        advance
    }

    fn wiring(&self) -> Option<&'a Wiring> {
        self.level.wiring.map(|wiring| &self.data[wiring])
    }

    fn may_change(&self, pos: Pos) -> bool {
        self.wiring().is_some_and(|wiring| wiring.may_change(pos))
    }

    pub fn reach(&self, pos: Pos) -> Reach {
        self.reached.get(pos).unwrap_or(Reach::None)
    }

    /// What stands on a cell, with its glyph.
    pub fn thing(&self, pos: Pos) -> Option<(char, &'a Spawn)> {
        let index = self.things.binary_search_by_key(&pos, |&(pos, ..)| pos).ok()?;
        let (_, glyph, spawn) = self.things[index];
        Some((glyph, spawn))
    }

    fn are_dead(&self, guards: &str) -> bool {
        guards.chars().all(|glyph| self.alive.get(&glyph).is_none_or(|&count| count == 0))
    }

    /// One of these guards that is out of reach.
    pub fn survivor(&self, guards: &str) -> Option<(Pos, &'a Spawn)> {
        let survives = |&&(pos, glyph, spawn): &&(Pos, char, &Spawn)| {
            matches!(spawn, Spawn::Monster(_)) && self.reach(pos) == Reach::None && guards.contains(glyph)
        };
        self.things.iter().find(survives).map(|&(pos, _, spawn)| (pos, spawn))
    }

    fn are_stairs_open(&self, supply: &Supply) -> bool {
        self.are_dead(&self.level.guards) && (self.kills >= self.level.kills || supply.has_spawner)
    }

    pub fn is_through(&self, supply: &Supply) -> bool {
        self.is_at_stairs && self.are_stairs_open(supply)
    }

    fn gives_way(&self, lock: &Lock, supply: &Supply) -> bool {
        match lock {
            &Lock::Door(def) => prices(&self.data[def]).any(|(price, times)| supply.can_pay(price, times)),
            &Lock::Offer(def, index) => supply.can_pay(self.data[def].offers[index].price, 1),
            Lock::Guards(guards) => self.are_dead(guards),
            Lock::Gap => supply.has_bow,
            Lock::Stairs(Reach::Foot) => self.has_return && self.are_stairs_open(supply),
            Lock::Stairs(_) => supply.has_bow && self.are_stairs_open(supply),
        }
    }

    /// The locks that would give way now.
    pub fn ready(&self, supply: &Supply) -> Vec<Lock> {
        self.waiting.keys().filter(|lock| self.gives_way(lock, supply)).cloned().collect()
    }

    pub fn pass(&mut self, lock: &Lock, supply: &mut Supply) {
        for (pos, reach) in self.waiting.remove(lock).unwrap_or_default() {
            if let &Lock::Offer(def, index) = lock {
                let def = &self.data[def];
                supply.accept(&def.offers[index], def.uses.unwrap_or(PLENTY));
            } else {
                self.spread(pos, reach, supply);
            }
        }
    }

    fn spread(&mut self, from: Pos, reach: Reach, supply: &mut Supply) {
        let mut open = vec![from];
        while let Some(pos) = open.pop() {
            let beyond_a_portal = match self.thing(pos) {
                Some((_, &Spawn::Terrain(terrain))) => self.data[terrain].leads_to,
                _ => None,
            };
            for next in pos.neighbours().into_iter().chain(beyond_a_portal) {
                if self.touch(next, reach, supply) {
                    open.push(next);
                }
            }
        }
    }

    /// Takes what a cell holds, or notes its locks. True if the way goes on from there.
    fn touch(&mut self, pos: Pos, reach: Reach, supply: &mut Supply) -> bool {
        let before = self.reach(pos);
        let Some(tile) = self.level.tiles.get(pos).filter(|_| reach > before) else { return false };
        self.reached.set(pos, reach);
        let thing = self.thing(pos);
        let is_boulder = matches!(thing, Some((_, &Spawn::Fixture { def, .. })) if self.data[def].kind == FixtureKind::Boulder);
        if is_boulder || self.may_change(pos) {
            if let Some((_, spawn)) = thing {
                self.kills += u32::from(before == Reach::None && matches!(spawn, Spawn::Monster(_)));
                supply.take_for_free(spawn);
            }
            return true;
        }
        let mut wait = |lock, reach| self.waiting.entry(lock).or_default().push((pos, reach));
        match thing {
            Some((glyph, spawn @ Spawn::Monster(_))) if before == Reach::None => {
                self.alive.entry(glyph).and_modify(|count| *count -= 1);
                self.kills += 1;
                supply.take(spawn);
            }
            Some((_, Spawn::Fixture { guards: Some(guards), .. })) => {
                wait(Lock::Guards(guards.clone()), reach)
            }
            Some((_, &Spawn::Fixture { def, .. })) if reach == Reach::Foot => {
                for offer in 0..self.data[def].offers.len() {
                    wait(Lock::Offer(def, offer), reach);
                }
                if self.data[def].uses.is_some() {
                    wait(Lock::Door(def), reach);
                }
            }
            Some((_, Spawn::Monster(_))) => {}
            Some((_, spawn)) if reach == Reach::Foot => supply.take(spawn),
            _ => {}
        }
        match tile.passage() {
            Passage::Ground | Passage::StairsBack => return true,
            Passage::Gap => wait(Lock::Gap, Reach::Arrow),
            Passage::Stairs => {
                self.is_at_stairs |= reach == Reach::Foot;
                wait(Lock::Stairs(reach), reach);
                wait(Lock::Stairs(Reach::Arrow), Reach::Arrow);
            }
            Passage::Fixture | Passage::Solid => {}
        }
        false
    }
}

/// Each price of a door, with how often it must at least be paid if the door is to open by it.
pub fn prices(door: &FixtureDef) -> impl Iterator<Item = (Price, u32)> {
    let times = if door.offers.len() == 1 { door.uses.unwrap_or(1) } else { 1 };
    door.offers.iter().map(move |offer| (offer.price, times))
}
