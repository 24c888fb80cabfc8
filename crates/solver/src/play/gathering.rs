//! Picking up what costs nothing, which is never a decision.

use super::{Goal, Play, WalkCost};
use crate::evaluation::Prices;
use engine::base::position::Pos;
use engine::content::defs::item::ItemKind;
use engine::game::actor::{Holding, Tag};
use engine::game::command::{Command, Place};
use engine::game::item::Item;
use engine::game::rules::equipment::{Intent, room_for};
use engine::game::rules::{following, transfer};

const MOST_PICKUPS: usize = 32;

impl Play<'_> {
    pub fn drop_worn(&mut self, tag: Tag) -> bool {
        let index = self.state.hero.worn.iter().position(|worn| worn.tag == tag);
        index.is_some_and(|index| self.act(Command::Drop(Holding::Worn(index))))
    }

    fn wants(&self, item: Item, prices: &Prices) -> bool {
        let hero = &self.state.hero;
        let value = prices.item(item, self.search);
        match prices.weakest_rival(hero, item, self.search) {
            Some((_, rival)) => value > rival,
            None => value > 0 && room_for(hero, item, Intent::Swept, self.data()) > 0,
        }
    }

    /// What lies on the level, or in its chests and corpses, and would be of use.
    pub fn wanted(&self, prices: &Prices) -> Vec<(Pos, Item)> {
        let level = &self.state.level;
        let mut wanted = Vec::new();
        for lying in level.loose.all() {
            let is_cast_off = lying.dropped && self.data()[lying.item.def].kind == ItemKind::Equipment;
            if !is_cast_off && self.wants(lying.item, prices) {
                wanted.push((lying.pos, lying.item));
            }
        }
        for stash in &level.stashes {
            for &item in stash.items.iter().filter(|&&item| self.wants(item, prices)) {
                wanted.push((stash.pos, item));
            }
        }
        self.search.meter.charge(1 + level.loose.all().len() / 8);
        wanted
    }

    /// Fetches all that is wanted and free, the nearest first.
    pub fn gather(&mut self, prices: &Prices) {
        // Stepping off a plate is a decision.
        if self.state.level.feels_weight(self.state.hero.pos, self.data()) {
            return self.take_within_reach(prices);
        }
        let mut visited = Vec::new();
        while visited.len() < MOST_PICKUPS && !self.state.is_over() {
            self.take_within_reach(prices);
            visited.push(self.state.hero.pos);
            let paths = self.paths();
            let cells = self.wanted(prices).into_iter().map(|(pos, _)| pos);
            let Some((cost, pos)) = paths.cheapest(cells.filter(|pos| !visited.contains(pos))) else {
                return;
            };
            let cost = WalkCost(cost);
            // A follower might shut the hero into a dead end.
            let is_risky = || {
                cost.steps() > self.stealth.raid_steps
                    && !following::followers(&self.state, self.data()).is_empty()
            };
            if !cost.is_free() || is_risky() {
                return;
            }
            let stealth = self.stealth;
            self.stealth.dodges = 0;
            let has_arrived = self.go(Goal::On(pos));
            self.stealth = stealth;
            if !has_arrived {
                self.paths = None;
                return;
            }
        }
    }

    /// A better weapon takes the place of the worst.
    fn take_within_reach(&mut self, prices: &Prices) {
        for _ in 0..MOST_PICKUPS {
            let Some((place, item)) = self.wanted_within_reach(prices) else { return };
            if let Some((rival, _)) = prices.weakest_rival(&self.state.hero, item, self.search) {
                self.drop_worn(rival);
            }
            let items = transfer::items_in(&self.state, place).unwrap_or_default();
            let index = items.iter().position(|&other| other == item);
            if !index.is_some_and(|index| self.act(Command::Take(place, index))) {
                return;
            }
        }
    }

    fn wanted_within_reach(&self, prices: &Prices) -> Option<(Place, Item)> {
        for place in transfer::places_in_reach(&self.state) {
            for item in transfer::items_in(&self.state, place).unwrap_or_default() {
                let is_cast_off = place == Place::Floor
                    && self.data()[item.def].kind == ItemKind::Equipment
                    && self.state.level.loose.at(self.state.hero.pos).iter().any(|lying| lying.dropped);
                if !is_cast_off && self.wants(item, prices) {
                    return Some((place, item));
                }
            }
        }
        None
    }
}
