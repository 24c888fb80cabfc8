//! Every item, hook and buff that can come into play on some floors.

use super::floors::Floor;
use engine::content::defs::effect::{BuffDef, Effect, EffectScope, Hook, Hooks, Trigger};
use engine::content::defs::item::ItemKind;
use engine::content::defs::lexicon::{BuffId, ItemId};
use engine::content::registry::Registry;
use engine::game::actor::{Actor, Who};
use engine::game::item::Item;
use engine::game::rules::fixtures;
use engine::game::state::State;
use std::collections::{BTreeMap, BTreeSet};

/// Stands for a count without a limit.
const ENDLESS: u64 = 1 << 31;

#[derive(Default)]
pub struct Census {
    pub items: BTreeMap<ItemId, u64>,
    /// The items that some fixture asks for.
    pub prices: BTreeSet<ItemId>,
    /// Whether any consumable is above the first tier.
    pub has_tiers: bool,
    pub hooks: Vec<Hook>,
    pub hero_buffs: BTreeSet<BuffId>,
    pub monster_buffs: BTreeSet<BuffId>,
    /// All the HP that could ever be restored.
    pub healing: u64,
    /// The most buffs that the hero could come to have at once.
    pub buffs_given: u64,
    /// Whether one act can change the weapon in hand, and then act on the new one.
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
        census.actor(&from.hero, data);
        for Floor { stage, depth, level, brews, .. } in floors {
            let stashed = level.stashes.iter().flat_map(|stash| &stash.items);
            let lying = level.loose.all().iter().map(|lying| &lying.item);
            for &item in stashed.chain(lying).chain(brews.iter().flatten()) {
                census.item(item, 1, data);
            }
            for monster in &level.monsters {
                census.actor(monster, data);
            }
            for &terrain in level.terrain.values() {
                census.hooks(
                    &data[terrain].hooks,
                    (if data[terrain].once { 1 } else { ENDLESS }, 1),
                    true,
                    data,
                );
            }
            let there = State { stage: *stage, depth: *depth, level: level.clone(), ..from.clone() };
            for (&pos, fixture) in level.fixtures.iter().filter(|(_, fixture)| fixture.guards.is_none()) {
                let times = fixture.uses_left.map_or(ENDLESS, u64::from);
                for (index, offer) in data[fixture.def].offers.iter().enumerate() {
                    census.prices.extend(offer.price.item.map(|(item, _)| item));
                    census.hooks(&offer.hooks, (times, 1), true, data);
                    for &gift in fixtures::gifts(&there, data, pos, index).iter() {
                        census.item(gift, times, data);
                        // It acts after the price, which may break the weapon, and after the other gifts.
                        let def = &data[gift.def];
                        census.changes_hands |= def.kind == ItemKind::Boon && weapon_effects(&def.hooks) > 0;
                    }
                }
            }
        }
        if census.items.contains_key(&data.rules.shop_token) {
            census.prices.insert(data.rules.gold);
            for &(def, _) in &data[data.shop.pool].items {
                census.item(Item::stack(def, 1), ENDLESS, data);
            }
        }
        census
    }

    fn actor(&mut self, actor: &Actor, data: &Registry) {
        let granted = actor.worn.iter().filter(|worn| worn.granted_by.is_some()).map(|worn| worn.item);
        for item in actor.belongings(data).into_iter().chain(granted) {
            self.item(item, 1, data);
        }
        for buff in &actor.buffs {
            self.buff(buff.def, actor.who == Who::Hero, data);
        }
        if let Who::Monster(kind) = actor.who {
            self.hooks(&data[kind].hooks, (1, 1), false, data);
            if let Some(aura) = &data[kind].aura {
                self.buff(aura.buff, false, data);
            }
        }
    }

    fn item(&mut self, item: Item, times: u64, data: &Registry) {
        let count = times.saturating_mul(item.count.into()).min(ENDLESS);
        let total = self.items.entry(item.def).or_default();
        if std::mem::replace(total, *total + count) < ENDLESS {
            self.hooks(&data[item.def].hooks, (count, item.tier), true, data);
            for buff in data.buffs_of(&data[item.def].traits) {
                self.buff(buff, true, data);
            }
        }
        self.has_tiers |= item.tier > 1;
    }

    fn buff(&mut self, buff: BuffId, on_hero: bool, data: &Registry) {
        if if on_hero { &mut self.hero_buffs } else { &mut self.monster_buffs }.insert(buff) {
            self.hooks(&data[buff].hooks, (ENDLESS, 1), on_hero, data);
        }
    }

    fn hooks(&mut self, hooks: &Hooks, (times, tier): (u64, u8), on_hero: bool, data: &Registry) {
        let melts = hooks.effects().any(|effect| matches!(effect, Effect::Melt(..)));
        self.changes_hands |= melts && weapon_effects(hooks) > 1;
        let copies = times;
        for &hook in hooks.all() {
            let is_once =
                matches!(hook.trigger, Trigger::Use | Trigger::Pickup | Trigger::Enter | Trigger::Death);
            let (times, on_hero) = (if is_once { times } else { ENDLESS }, on_hero != hook.on_foe);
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
                    self.buff(buff, on_hero, data);
                }
                Effect::Equip(item) => self.item(Item::stack(item, 1), ENDLESS, data),
                Effect::LeaveItem(item, count) => self.item(Item::stack(item, count), times, data),
                _ => {}
            }
            if !self.hooks.contains(&hook) {
                self.hooks.push(hook);
            }
        }
    }
}
