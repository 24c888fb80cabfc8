//! An item as it lies or is carried, and how one comes to be.

use crate::base::rng::{Rng, Span};
use crate::content::defs::item::{ItemKind, WeaponDef};
use crate::content::defs::lexicon::{ItemId, PoolId};
use crate::content::defs::loot::{Pick, Roll};
use crate::content::registry::Registry;
use crate::content::toml::CERTAIN;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Item {
    pub def: ItemId,
    pub count: u32,
    pub tier: u8,
    /// Both 0 unless it is a weapon.
    pub damage: u32,
    pub attacks: u32,
    /// A weapon whose numbers a reader of the log could not know from its name.
    pub unusual: bool,
}

impl Item {
    pub fn stack(def: ItemId, count: u32) -> Self {
        Self { def, count, tier: 1, damage: 0, attacks: 0, unusual: false }
    }

    pub fn weapon(def: ItemId, damage: u32, attacks: u32) -> Self {
        Self { damage, attacks, ..Self::stack(def, 1) }
    }

    pub fn times(self, count: u32) -> Self {
        Self { count, ..self }
    }

    pub fn stacks_with(self, other: Item) -> bool {
        self.times(0) == other.times(0)
    }

    pub fn name(self, data: &Registry) -> String {
        crate::content::describe::with_tier(&data[self.def].name, self.tier)
    }

    /// The name, after the count if there are several: "3x Gold Coin".
    pub fn counted_name(self, data: &Registry) -> String {
        match self.count {
            1 => self.name(data),
            count => format!("{count}x {}", self.name(data)),
        }
    }
}

pub fn draw_from(pool: PoolId, data: &Registry, rng: &mut Rng) -> ItemId {
    let items = &data[pool].items;
    let drawn = rng.weighted(items.iter().map(|&(_, weight)| weight));
    drawn.map_or(data.rules.plain_weapon, |index| items[index].0)
}

/// Rolls each row once, on dungeon level `depth`.
pub fn roll_all(rolls: &[Roll], data: &Registry, depth: u32, rng: &mut Rng) -> Vec<Item> {
    let mut items = Vec::new();
    for roll in rolls {
        if rng.below(CERTAIN as usize) >= roll.chance as usize {
            continue;
        }
        let mut left = roll.amount;
        while left > 0 {
            let (def, count) = match roll.pick {
                Pick::Item(item) => (item, left.min(data[item].stack)),
                Pick::Pool(pool) => (draw_from(pool, data, rng), 1),
            };
            add_to(&mut items, create(def, roll, data, depth, rng).times(count), usize::MAX, data);
            left -= count;
        }
    }
    items
}

/// The damage and the attacks that a weapon of this kind has on dungeon level `depth`, unless the row fixes them.
pub fn spans_of(weapon: WeaponDef, roll: &Roll, depth: u32) -> (Span, Span) {
    let level = roll.tier.map_or(depth, u32::from);
    (weapon.damage.raised(weapon.damage_per_level * (level - 1)), weapon.attacks)
}

pub fn create(id: ItemId, roll: &Roll, data: &Registry, depth: u32, rng: &mut Rng) -> Item {
    let def = &data[id];
    let Some(weapon) = def.weapon else {
        let tier = if def.kind == ItemKind::Consumable { roll.tier.unwrap_or(1) } else { 1 };
        return Item { tier, ..Item::stack(id, 1) };
    };
    let (damage, attacks) = spans_of(weapon, roll, depth);
    // Both are drawn even if the row fixes them. Stored runs depend on that.
    let damage = roll.damage.unwrap_or(rng.within(damage));
    let attacks = roll.attacks.unwrap_or(rng.within(attacks));
    let usual = !def.named_by_level && weapon.damage.contains(damage) && weapon.attacks.contains(attacks);
    Item { unusual: !usual, ..Item::weapon(id, damage, attacks) }
}

/// How many of `item` a container with this many places still takes.
pub fn room_in(items: &[Item], item: Item, places: usize, data: &Registry) -> u32 {
    let limit = u64::from(data[item.def].stack);
    let on_stacks = items.iter().filter(|held| held.stacks_with(item));
    let on_stacks: u64 = on_stacks.map(|held| limit.saturating_sub(held.count.into())).sum();
    let in_free_places = limit.saturating_mul(places.saturating_sub(items.len()) as u64);
    on_stacks.saturating_add(in_free_places).min(item.count.into()) as u32
}

/// Tops up equal stacks, then opens new ones, as far as there is room.
pub fn add_to(items: &mut Vec<Item>, item: Item, places: usize, data: &Registry) {
    let limit = data[item.def].stack;
    let mut left = item.count;
    for held in items.iter_mut().filter(|held| held.stacks_with(item)) {
        let added = left.min(limit.saturating_sub(held.count));
        held.count += added;
        left -= added;
    }
    while left > 0 && items.len() < places {
        items.push(item.times(left.min(limit)));
        left -= left.min(limit);
    }
}

/// Takes `count` off one stack, and frees its place if that empties it.
pub fn take_from(items: &mut Vec<Item>, index: usize, count: u32) {
    items[index].count -= count;
    if items[index].count == 0 {
        items.remove(index);
    }
}

pub fn count_of(items: &[Item], def: ItemId) -> u32 {
    items.iter().filter(|item| item.def == def).fold(0, |sum, item| sum.saturating_add(item.count))
}
