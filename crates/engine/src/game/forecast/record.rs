//! What one command did to the hero. Whatever lasts is found by comparing the hero before and after it, so no rule
//! has to report it. Events add only what leaves no trace, such as the low point.

// A new event must not compile until it says what it means for a forecast.
#![deny(clippy::wildcard_enum_match_arm)]

use super::{Forecast, WeaponChange};
use crate::content::defs::item::ItemKind;
use crate::content::registry::Registry;
use crate::game::actor::{Actor, Who, Worn};
use crate::game::event::{Event, Feature};
use crate::game::item::Item;

impl Forecast {
    /// Adds a command that took the hero from `before` to `after`.
    pub fn record(&mut self, before: &Actor, after: &Actor, events: &[Event], data: &Registry) {
        // A new field must not compile until it is compared here, or declared to be no part of a price.
        let Actor {
            hp,
            xp,
            xp_level,
            gold,
            gains,
            buffs,
            // The belongings, which are compared below.
            worn: _,
            shop_tokens: _,
            pack: _,
            satchel: _,
            basket: _,
            keys: _,
            // Only a level-up changes these.
            base_max_hp: _,
            base_strength: _,
            who: _,
            pos: _,
            wielded: _,
            // It follows from a weapon's breaking, which is told.
            echo: _,
            strain: _,
            owed: _,
            post: _,
            phase: _,
            provoked: _,
            last_tag: _,
        } = after;
        self.hp_after = *hp;
        self.lowest_hp = self.lowest_hp.min(*hp);
        self.xp_after = *xp;
        self.levels_up |= *xp_level > before.xp_level;
        self.gold += i64::from(*gold) - i64::from(before.gold);
        for &(stat, total) in gains {
            let change = total - before.gained(stat);
            match self.gains.iter_mut().find(|(known, _)| *known == stat) {
                Some((_, sum)) => *sum += change,
                None => self.gains.push((stat, change)),
            }
        }
        self.gains.retain(|&(_, sum)| sum != 0);
        self.afflictions.retain(|known| buffs.iter().any(|buff| buff.tag == known.tag));
        for buff in buffs {
            // What an item gives by being worn is told with the item.
            let is_own = buff.source.is_none() || buff.turns_left.is_some();
            if buff.tag.0 > before.last_tag.0 && is_own && data[buff.def].weakens() {
                self.afflictions.push(*buff);
            }
        }
        self.compare_weapons(before, after, events, data);
        self.compare_items(before, after, events, data);
        for event in events {
            self.note(event, data);
        }
    }

    fn compare_weapons(&mut self, before: &Actor, after: &Actor, events: &[Event], data: &Registry) {
        let is_weapon = |worn: &&Worn| data[worn.item.def].weapon.is_some();
        for &Worn { tag, item, .. } in before.worn.iter().filter(is_weapon) {
            let now = after.worn_by_tag(tag).map(|worn| worn.item);
            if now == Some(item) {
                continue;
            }
            let broke = |event: &Event| matches!(event, Event::WeaponBroke(it) if it.def == item.def);
            let breaks = now.is_none() && events.iter().any(broke);
            match self.weapons.iter_mut().find(|change| change.tag == tag) {
                Some(change) => *change = WeaponChange { after: now, breaks, ..*change },
                None => self.weapons.push(WeaponChange { tag, before: item, after: now, breaks }),
            }
        }
        self.weapons.retain(|change| change.after != Some(change.before));
        for worn in after.worn.iter().filter(is_weapon) {
            if before.worn_by_tag(worn.tag).is_none() {
                self.found.push(worn.item);
            }
        }
    }

    fn compare_items(&mut self, before: &Actor, after: &Actor, events: &[Event], data: &Registry) {
        let mut changes: Vec<(Item, i64)> = Vec::new();
        let mut count = |item: Item, sign: i64| {
            if item.def == data.rules.gold || data[item.def].weapon.is_some() {
                return;
            }
            let change = sign * i64::from(item.count);
            match changes.iter_mut().find(|(known, _)| known.stacks_with(item)) {
                Some((_, sum)) => *sum += change,
                None => changes.push((item, change)),
            }
        };
        for (hero, sign) in [(before, -1), (after, 1)] {
            for item in hero.belongings(data) {
                count(item, sign);
            }
        }
        for event in events {
            // It is listed as destroyed, and so not as spent.
            if let Event::Destroyed { who: Who::Hero, item } = *event
                && before.worn.iter().any(|worn| worn.item == item && worn.granted_by.is_none())
            {
                count(item, 1);
            }
        }
        for (item, change) in changes {
            let item = item.times(change.unsigned_abs().min(u32::MAX.into()) as u32);
            if change > 0 {
                add_up(&mut self.found, item);
            } else if change < 0 {
                add_up(&mut self.spent, item);
            }
        }
    }

    fn note(&mut self, event: &Event, data: &Registry) {
        match *event {
            Event::Blow { .. } | Event::Struck { .. } | Event::Hurt { .. } => {
                if let Some((Who::Hero, damage, hp)) = event.harm() {
                    self.harm = self.harm.saturating_add(damage);
                    self.lowest_hp = self.lowest_hp.min(hp);
                }
            }
            // A fall in max HP takes HP without an event, so the low point may show only here.
            Event::Healed { who: Who::Hero, amount, hp, .. } => {
                self.lowest_hp = self.lowest_hp.min(hp - amount)
            }
            Event::Destroyed { who: Who::Hero, item } => self.destroyed.push(item),
            Event::LostGold { amount, .. } | Event::Bought { price: amount, .. } => {
                self.gold_lost += u64::from(amount)
            }
            Event::Paid(item) if item.def == data.rules.gold => self.gold_lost += u64::from(item.count),
            Event::Killed { monster, xp, .. } => {
                self.killed.push(monster);
                self.xp += u64::from(xp);
            }
            Event::Spawned { monster, .. } | Event::Changed { to: Feature::Monster(monster), .. } => {
                self.spawned.push(monster)
            }
            Event::LeftTerrain { terrain, .. } => self.terrain.push(terrain),
            Event::LeftLying(item) => add_up(&mut self.left_lying, item),
            // A boon is gone as soon as it is taken.
            Event::PickedUp { who: Who::Hero, item, .. }
            | Event::Looted { item, .. }
            | Event::Received(item)
                if data[item.def].kind == ItemKind::Boon =>
            {
                add_up(&mut self.found, item)
            }
            // Comparing the hero shows these.
            Event::PickedUp { .. }
            | Event::Looted { .. }
            | Event::Received(_)
            | Event::Stored { .. }
            | Event::Dropped(_)
            | Event::Paid(_)
            | Event::Used(_)
            | Event::GainedGold { .. }
            | Event::Improved { .. }
            | Event::Worn { .. }
            | Event::Merged { .. }
            | Event::Melted(_)
            | Event::Shot { .. }
            | Event::WeaponBroke(_)
            | Event::BuffStarted { .. }
            | Event::BuffEnded { .. }
            | Event::Equipped { .. }
            | Event::Unequipped { .. }
            | Event::Gained { .. }
            | Event::LeveledUp { .. }
            | Event::Brewed { .. }
            | Event::BonusEarned(_)
            | Event::MixingEnded { .. }
            | Event::Died { .. } => {}
            // These cost the hero nothing.
            Event::Started
            | Event::Loadout { .. }
            | Event::StartedWith(_)
            | Event::EnteredLevel { .. }
            | Event::Wielded(_)
            | Event::Invoked(_)
            | Event::Healed { .. }
            | Event::Destroyed { .. }
            | Event::FightStarted { .. }
            | Event::Hit { .. }
            | Event::Splashed { .. }
            | Event::Parried { .. }
            | Event::PhaseBegan { .. }
            | Event::LeftItem { .. }
            | Event::StairsOpened
            | Event::UsedFixture { .. }
            | Event::FixtureOpened { .. }
            | Event::RuleRan(_)
            | Event::Changed { .. }
            | Event::Pushed { .. }
            | Event::Teleported(_)
            | Event::Said { .. }
            | Event::Flagged { .. }
            | Event::EnteredPatch(_)
            | Event::MixingBegan { .. }
            | Event::Fizzled { .. }
            | Event::TitleEarned
            | Event::Won
            | Event::GaveUp => {}
        }
    }
}

/// Keeps each kind once, with its count.
fn add_up(totals: &mut Vec<Item>, item: Item) {
    match totals.iter_mut().find(|total| total.stacks_with(item)) {
        Some(total) => total.count = total.count.saturating_add(item.count),
        None => totals.push(item),
    }
}
