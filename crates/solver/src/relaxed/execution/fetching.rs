//! Fetches in real play what the relaxed hero picked up in passing.

use super::{Executor, Location};
use crate::play::Play;
use crate::relaxed::model::{Good, Model};
use engine::content::defs::item::ItemKind;
use engine::game::command::Command;
use engine::game::item::Item;
use engine::game::rules::equipment::{Intent, room_for};
use engine::game::rules::{fixtures, transfer};

impl Executor<'_, '_, '_> {
    /// The places from which something that is wanted can be taken.
    fn sources(&self, is_wanted: &dyn Fn(Item) -> bool) -> Vec<Location> {
        let mut sources = Vec::new();
        for (floor, it) in self.model.graph.floors.iter().enumerate() {
            if !self.at.reach.contains_any_in_range(it.nodes.clone()) {
                continue;
            }
            let level = self.level(floor);
            let lying = level.loose.all().iter().filter(|lying| is_wanted(lying.item)).map(|lying| lying.pos);
            let stashes =
                level.stashes.iter().filter(|stash| stash.items.iter().any(|&item| is_wanted(item)));
            let beside = stashes.flat_map(|stash| stash.pos.neighbours().into_iter().chain([stash.pos]));
            sources.extend(lying.chain(beside).map(|pos| (floor, pos)).filter(|&it| self.is_in_reach(it)));
        }
        sources
    }

    /// Takes one wanted thing within arm's length. To make room it puts down what it need not keep.
    pub(super) fn take(&mut self, is_wanted: &dyn Fn(Item) -> bool) -> Option<()> {
        let data = self.model.data;
        let find = |play: &Play| {
            transfer::places_in_reach(&play.state).into_iter().find_map(|place| {
                let items = transfer::items_in(&play.state, place).ok()?;
                items.iter().position(|&item| is_wanted(item)).map(|index| (place, index, items[index]))
            })
        };
        let (.., item) = find(&self.play)?;
        let hero = &self.play.state.hero;
        if room_for(hero, item, Intent::Swept, data) == 0 {
            let is_rival = |held: Item| match data[item.def].weapon {
                Some(_) => data[held.def].slot == data[item.def].slot,
                None => hero.pack.contains(&held),
            };
            let is_spare =
                |held: Item| !is_wanted(held) && self.held(Good::of(held)) > self.keep.count(Good::of(held));
            let (spare, _) = hero.holdings().find(|&(_, held)| is_rival(held) && is_spare(held))?;
            self.play.act(Command::Drop(spare));
        }
        let (place, index, _) = find(&self.play)?;
        self.play.act(Command::Take(place, index)).then_some(())
    }

    fn held(&self, good: Good) -> u32 {
        let hero = &self.play.state.hero;
        let count = |item: &Item| if Good::of(*item) == good { item.count } else { 0 };
        match self.model.data[good.def].kind {
            ItemKind::Weapon => hero.worn.iter().map(|worn| count(&worn.item)).sum(),
            ItemKind::Consumable | ItemKind::Equipment => {
                hero.pack.iter().chain(&hero.satchel).map(count).sum()
            }
            _ => fixtures::owned(hero, good.def, self.model.data),
        }
    }

    /// Fetches a good from wherever it was left, unless the hero has that many.
    pub(super) fn obtain(&mut self, good: Good, count: u32) -> Option<()> {
        let is_it = |item| Good::of(item) == good;
        let worn_count = |play: &Play| play.state.hero.worn.iter().filter(|worn| is_it(worn.item)).count();
        while let held = self.held(good)
            && held < count
        {
            let sources = self.sources(&is_it);
            let worn = worn_count(&self.play);
            if sources.is_empty() {
                return None;
            }
            self.go(&|location| sources.contains(&location))?;
            if self.held(good) == held {
                // Equipment that went on in passing is as good as fetched.
                if worn_count(&self.play) > worn {
                    break;
                }
                self.take(&is_it)?;
            }
        }
        Some(())
    }

    /// Takes and uses all that can only help, and with `may_walk` fetches it too.
    pub(super) fn collect(&mut self, may_walk: bool) {
        let Model { analysis, data, .. } = self.model;
        let is_wanted = |item: Item| match data[item.def].kind {
            _ if item.def == data.rules.gold => analysis.gold_matters,
            ItemKind::Key | ItemKind::Currency => true,
            _ => analysis.only_help.contains(&item.def),
        };
        let mut tried = Vec::new();
        loop {
            let hero = &self.play.state.hero;
            let helpful = hero.pack.iter().chain(&hero.satchel).copied().find(|&item| is_wanted(item));
            if helpful.is_some_and(|item| self.play.use_item(item)) || self.take(&is_wanted).is_some() {
                continue;
            }
            tried.extend(self.location());
            let mut sources = if may_walk { self.sources(&is_wanted) } else { Vec::new() };
            sources.retain(|location| !tried.contains(location));
            if sources.is_empty() || self.go(&|location| sources.contains(&location)).is_none() {
                return;
            }
        }
    }
}
