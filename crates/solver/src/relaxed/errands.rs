//! Walking and fetching in real play, within what a position of the relaxed game has in reach.

use super::bag::{Bag, Good};
use super::game::Game;
use super::position::Position;
use crate::play::Play;
use engine::base::position::Pos;
use engine::content::defs::item::ItemKind;
use engine::content::level::Tile;
use engine::game::command::Command;
use engine::game::item::Item;
use engine::game::level::LevelState;
use engine::game::rules::equipment::{Intent, room_for};
use engine::game::rules::{fixtures, transfer};
use foldhash::HashMap;
use std::collections::VecDeque;
use std::collections::hash_map::Entry;

/// A floor of the chart, and a cell of it.
pub type Spot = (usize, Pos);

pub struct Walker<'g, 'a> {
    pub game: &'g Game<'a>,
    pub at: &'g Position,
    pub play: &'g mut Play<'a>,
}

impl Walker<'_, '_> {
    pub fn spot(&self) -> Option<Spot> {
        let floor = self.game.floors.iter().position(|floor| floor.stage == self.play.state.stage)?;
        Some((floor, self.play.state.hero.pos))
    }

    pub fn level(&self, floor: usize) -> &LevelState {
        let (state, floor) = (&self.play.state, &self.game.floors[floor]);
        let left = state.elsewhere.get(&floor.stage).map(|visited| &*visited.level);
        if floor.stage == state.stage { &state.level } else { left.unwrap_or(&floor.level) }
    }

    fn is_in_reach(&self, (floor, pos): Spot) -> bool {
        self.game.chart.node_at(floor, pos).is_some_and(|node| self.at.reach.contains(node))
    }

    /// Where a step onto a cell leaves the hero.
    fn landing(&self, (floor, pos): Spot) -> Option<Spot> {
        let floors = self.game.floors;
        match self.level(floor).tile(pos) {
            _ if !self.is_in_reach((floor, pos)) => None,
            Tile::Stairs => floors.get(floor + 1).map(|below| (floor + 1, below.start)),
            Tile::StairsBack => {
                let above = floor.checked_sub(1)?;
                self.play.state.elsewhere.get(&floors[above].stage).map(|visited| (above, visited.exit))
            }
            _ => Some((floor, pos)),
        }
    }

    /// Goes to the nearest spot that will do, round any equipment that it would put on in passing if it can.
    pub fn go(&mut self, will_do: &dyn Fn(Spot) -> bool) -> Option<()> {
        let steps = self.steps(will_do, true).or_else(|| self.steps(will_do, false))?;
        let tiles: Vec<bool> =
            steps.iter().map(|&(floor, pos)| self.level(floor).tile(pos).is_stairs()).collect();
        let mut path = Vec::new();
        for (&(_, pos), is_stairs) in steps.iter().zip(tiles) {
            if is_stairs {
                self.walk(&std::mem::take(&mut path))?;
                self.enter(pos)?;
            } else {
                path.push(pos);
            }
        }
        self.walk(&path)
    }

    pub fn first_step(&self, will_do: &dyn Fn(Spot) -> bool) -> Option<Pos> {
        self.steps(will_do, false)?.first().map(|&(_, pos)| pos)
    }

    fn steps(&self, will_do: &dyn Fn(Spot) -> bool, is_fussy: bool) -> Option<Vec<Spot>> {
        let (start, data) = (self.spot()?, self.game.data);
        let is_snare = |(floor, pos): Spot| {
            self.level(floor).loose.at(pos).iter().any(|it| data[it.item.def].kind == ItemKind::Equipment)
        };
        let (mut open, mut came_by) =
            (VecDeque::from([start]), HashMap::from_iter([(start, (start, start))]));
        let goal = loop {
            let here = open.pop_front()?;
            if will_do(here) {
                break here;
            }
            for cell in here.1.neighbours().map(|pos| (here.0, pos)) {
                let landing =
                    self.landing(cell).filter(|&spot| !is_fussy || !is_snare(spot) || will_do(spot));
                if let Some(Entry::Vacant(entry)) = landing.map(|spot| came_by.entry(spot)) {
                    open.push_back(*entry.key());
                    entry.insert((here, cell));
                }
            }
        };
        self.game.search.meter.charge(came_by.len() / 4);
        let spots =
            std::iter::successors(Some(goal), |spot| Some(came_by[spot].0)).take_while(|&spot| spot != start);
        let mut steps: Vec<Spot> = spots.map(|spot| came_by[&spot].1).collect();
        steps.reverse();
        Some(steps)
    }

    /// A follower in the way is slipped by, or else fought.
    fn walk(&mut self, path: &[Pos]) -> Option<()> {
        for (nth, &pos) in path.iter().enumerate() {
            if self.play.state.monster_at(pos).is_some()
                && let Some(beyond) = self.play.slipped_along(&path[nth..])
            {
                *self.play = beyond;
                break;
            }
            self.enter(pos)?;
        }
        Some(())
    }

    /// A step onto a neighbouring cell, and through any wilderness that it leads to.
    pub fn enter(&mut self, pos: Pos) -> Option<()> {
        while self.play.state.monster_at(pos).is_some() {
            self.play.search.restrictions.fighting.then_some(())?;
            *self.play = self.play.cheapest_kill(pos)?;
        }
        (self.play.step_to(pos) && self.play.leave_wilderness()).then_some(())
    }

    /// The spots from which something that is wanted can be taken.
    fn sources(&self, is_wanted: &dyn Fn(Item) -> bool) -> Vec<Spot> {
        let mut spots = Vec::new();
        for floor in 0..self.game.floors.len() {
            let level = self.level(floor);
            let lying = level.loose.all().iter().filter(|lying| is_wanted(lying.item)).map(|lying| lying.pos);
            let stashes =
                level.stashes.iter().filter(|stash| stash.items.iter().any(|&item| is_wanted(item)));
            let beside = stashes.flat_map(|stash| stash.pos.neighbours().into_iter().chain([stash.pos]));
            spots.extend(lying.chain(beside).map(|pos| (floor, pos)).filter(|&spot| self.is_in_reach(spot)));
        }
        spots
    }

    /// Takes one wanted thing within arm's length. To make room it puts down what is not in `keep`.
    pub fn take(&mut self, is_wanted: &dyn Fn(Item) -> bool, keep: &Bag) -> Option<()> {
        let data = self.game.data;
        let find = |play: &Play| {
            transfer::places_in_reach(&play.state).into_iter().find_map(|place| {
                let items = transfer::items_in(&play.state, place).ok()?;
                items.iter().position(|&item| is_wanted(item)).map(|index| (place, index, items[index]))
            })
        };
        let (hero, (.., item)) = (&self.play.state.hero, find(self.play)?);
        if room_for(hero, item, Intent::Swept, data) == 0 {
            let is_rival = |held: Item| match data[item.def].weapon {
                Some(_) => data[held.def].slot == data[item.def].slot,
                None => hero.pack.contains(&held),
            };
            let is_spare =
                |held: Item| !is_wanted(held) && self.held(Good::of(held)) > keep.count(Good::of(held));
            let (spare, _) = hero.holdings().find(|&(_, held)| is_rival(held) && is_spare(held))?;
            self.play.act(Command::Drop(spare));
        }
        let (place, index, _) = find(self.play)?;
        self.play.act(Command::Take(place, index)).then_some(())
    }

    fn held(&self, good: Good) -> u32 {
        let (hero, data) = (&self.play.state.hero, self.game.data);
        let count = |items: &mut dyn Iterator<Item = Item>| {
            items.filter(|&item| Good::of(item) == good).map(|item| item.count).sum()
        };
        match data[good.def].kind {
            ItemKind::Weapon => count(&mut hero.worn.iter().map(|worn| worn.item)),
            ItemKind::Consumable | ItemKind::Equipment => {
                count(&mut hero.pack.iter().chain(&hero.satchel).copied())
            }
            _ => fixtures::owned(hero, good.def, data),
        }
    }

    /// Fetches a good from wherever it was left, unless the hero has that many.
    pub fn obtain(&mut self, good: Good, count: u32, keep: &Bag) -> Option<()> {
        let is_it = |item| Good::of(item) == good;
        while let held = self.held(good)
            && held < count
        {
            let (sources, worn) = (self.sources(&is_it), self.play.state.hero.worn.len());
            self.go(&|spot| sources.contains(&spot))?;
            if self.held(good) == held {
                // Equipment that went on in passing is as good as fetched.
                let is_worn = self.game.data[good.def].kind == ItemKind::Equipment
                    && self.play.state.hero.worn.len() > worn;
                if is_worn {
                    break;
                }
                self.take(&is_it, keep)?;
            }
        }
        Some(())
    }

    /// Takes and uses all that can only help, and with `may_walk` fetches it too.
    pub fn collect(&mut self, may_walk: bool) {
        let (survey, data, mut tried) = (self.game.survey, self.game.data, Vec::new());
        let is_wanted = |item: Item| match data[item.def].kind {
            _ if item.def == data.rules.gold => survey.gold_matters,
            ItemKind::Key | ItemKind::Currency => true,
            _ => survey.only_help.contains(&item.def),
        };
        loop {
            let hero = &self.play.state.hero;
            let helpful = hero.pack.iter().chain(&hero.satchel).copied().find(|&item| is_wanted(item));
            if helpful.is_some_and(|item| self.play.use_item(item))
                || self.take(&is_wanted, &Bag::default()).is_some()
            {
                continue;
            }
            tried.extend(self.spot());
            let mut sources = if may_walk { self.sources(&is_wanted) } else { Vec::new() };
            sources.retain(|spot| !tried.contains(spot));
            if sources.is_empty() || self.go(&|spot| sources.contains(&spot)).is_none() {
                return;
            }
        }
    }
}
