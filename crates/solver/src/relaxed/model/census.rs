//! Every item, hook and buff that can come into play on some floors.

use super::floors::Floor;
use engine::content::defs::effect::{BuffDef, Effect, EffectScope, Hook, Hooks, Trigger};
use engine::content::defs::item::ItemKind;
use engine::content::defs::lexicon::{BuffId, ItemId, MonsterId};
use engine::content::registry::Registry;
use engine::game::actor::{Actor, Who};
use engine::game::item::Item;
use engine::game::state::State;
use std::collections::{BTreeMap, BTreeSet};

/// Stands for a count without a limit.
const ENDLESS: u64 = 1 << 31;

#[derive(Default)]
pub struct Census {
    pub items: BTreeMap<ItemId, u64>,
    pub monsters: BTreeSet<MonsterId>,
    /// The items that something asks for, each with the lowest count that is asked.
    pub prices: BTreeMap<ItemId, u32>,
    /// Whether any consumable is above the first tier.
    pub has_tiers: bool,
    pub hooks: Vec<Hook>,
    /// Those that may act on the hero other than once, when something is taken, used or put on.
    pub recurring_hooks: Vec<Hook>,
    pub hero_buffs: BTreeSet<BuffId>,
    pub monster_buffs: BTreeSet<BuffId>,
    /// All the HP that could ever be restored.
    pub healing: u64,
    /// The most buffs that the hero could come to have at once.
    pub buffs_given: u64,
    /// Whether one action can change the weapon in hand, and then act on the new one.
    pub changes_hands: bool,
}

/// Whether it is added to the stats for good, and so takes no place among the buffs.
pub fn is_gain(buff: &BuffDef, data: &Registry) -> bool {
    data.edition.gains_add_up && buff.only_adds() && buff.turns.is_none()
}

fn weapon_effects(hooks: &Hooks) -> usize {
    hooks.effects().filter(|effect| matches!(effect.scope(), EffectScope::Weapons(_))).count()
}

impl Census {
    pub fn of(floors: &[Floor], from: &State, data: &Registry) -> Self {
        let mut census = Self::default();
        census.count_actor(&from.hero, data);
        for floor in floors {
            census.count_floor(floor, data);
        }
        if census.has_shop(data) {
            census.prices.entry(data.rules.gold).or_insert(1);
            for &(def, _) in &data[data.shop.pool].items {
                census.count_item(Item::stack(def, 1), ENDLESS, data);
            }
        }
        census
    }

    pub fn has_shop(&self, data: &Registry) -> bool {
        self.items.contains_key(&data.rules.shop_token)
    }

    pub fn has_hook(&self, is_such: impl Fn(&Hook) -> bool) -> bool {
        self.hooks.iter().any(is_such)
    }

    fn count_floor(&mut self, floor: &Floor, data: &Registry) {
        let level = &floor.level;
        let stashed = level.stashes.iter().flat_map(|stash| &stash.items);
        let lying = level.loose.all().iter().map(|lying| &lying.item);
        for &item in stashed.chain(lying).chain(floor.brews.iter().flatten()) {
            self.count_item(item, 1, data);
        }
        for monster in &level.monsters {
            self.count_actor(monster, data);
        }
        for &terrain in level.terrain.values() {
            let times = if data[terrain].once { 1 } else { ENDLESS };
            self.count_hooks(&data[terrain].hooks, times, 1, true, data);
        }
        for (&pos, fixture) in level.fixtures.iter().filter(|(_, fixture)| fixture.guards.is_none()) {
            let times = fixture.uses_left.map_or(ENDLESS, u64::from);
            for (index, offer) in data[fixture.def].offers.iter().enumerate() {
                if let Some((item, count)) = offer.price.item {
                    let lowest = self.prices.entry(item).or_insert(count);
                    *lowest = count.min(*lowest).max(1);
                }
                self.count_hooks(&offer.hooks, times, 1, true, data);
                for &gift in &floor.gifts[&(pos, index)] {
                    self.count_item(gift, times, data);
                    // It acts after the price, which may break the weapon, and after the other gifts.
                    let def = &data[gift.def];
                    self.changes_hands |= def.kind == ItemKind::Boon && weapon_effects(&def.hooks) > 0;
                }
            }
        }
    }

    fn count_actor(&mut self, actor: &Actor, data: &Registry) {
        let granted = actor.worn.iter().filter(|worn| worn.granted_by.is_some()).map(|worn| worn.item);
        for item in actor.belongings(data).into_iter().chain(granted) {
            self.count_item(item, 1, data);
        }
        for buff in &actor.buffs {
            self.count_buff(buff.def, actor.who == Who::Hero, data);
        }
        if let Who::Monster(kind) = actor.who {
            self.monsters.insert(kind);
            self.count_hooks(&data[kind].hooks, 1, 1, false, data);
            if let Some(aura) = &data[kind].aura {
                self.count_buff(aura.buff, false, data);
            }
        }
    }

    fn count_item(&mut self, item: Item, times: u64, data: &Registry) {
        self.has_tiers |= item.tier > 1;
        let count = times.saturating_mul(item.count.into()).min(ENDLESS);
        let total = self.items.entry(item.def).or_default();
        if *total >= ENDLESS {
            return;
        }
        *total += count;
        self.count_hooks(&data[item.def].hooks, count, item.tier, true, data);
        for buff in data.buffs_of(&data[item.def].traits) {
            self.count_buff(buff, true, data);
        }
    }

    fn count_buff(&mut self, buff: BuffId, on_hero: bool, data: &Registry) {
        let buffs = if on_hero { &mut self.hero_buffs } else { &mut self.monster_buffs };
        if buffs.insert(buff) {
            self.count_hooks(&data[buff].hooks, ENDLESS, 1, on_hero, data);
        }
    }

    /// Of so many `copies` of something that the hero, or else a monster, may come to bear.
    fn count_hooks(&mut self, hooks: &Hooks, copies: u64, tier: u8, hero_bears: bool, data: &Registry) {
        let melts = hooks.effects().any(|effect| matches!(effect, Effect::Melt(..)));
        self.changes_hands |= melts && weapon_effects(hooks) > 1;
        for &hook in hooks.all() {
            let is_once =
                matches!(hook.trigger, Trigger::Use | Trigger::Pickup | Trigger::Enter | Trigger::Death);
            let times = if is_once { copies } else { ENDLESS };
            let on_hero = hero_bears != hook.on_foe;
            match hook.effect.at_tier(tier) {
                Effect::Heal(hp) if on_hero => {
                    self.healing = self.healing.saturating_add(times * u64::from(hp))
                }
                Effect::HealFully if on_hero => self.healing = u64::MAX,
                Effect::Buff(buff) => {
                    if hook.trigger == Trigger::Equip {
                        self.buffs_given = self.buffs_given.saturating_add(copies);
                    } else if on_hero && !is_gain(&data[buff], data) {
                        self.buffs_given = self.buffs_given.saturating_add(times);
                    }
                    self.count_buff(buff, on_hero, data);
                }
                Effect::Equip(item) => self.count_item(Item::stack(item, 1), ENDLESS, data),
                Effect::LeaveItem(item, count) => self.count_item(Item::stack(item, count), times, data),
                _ => {}
            }
            if !self.hooks.contains(&hook) {
                self.hooks.push(hook);
            }
            let recurs = match hook.trigger {
                Trigger::Use | Trigger::Pickup => false,
                Trigger::Enter => copies == ENDLESS,
                // A lasting buff goes when its item does, but a timed one can be had again and again.
                Trigger::Equip => !matches!(hook.effect, Effect::Buff(buff) if data[buff].turns.is_none()),
                _ => hero_bears || hook.on_foe,
            };
            if recurs && !self.recurring_hooks.contains(&hook) {
                self.recurring_hooks.push(hook);
            }
        }
    }
}
