//! What one place holds: just what the seed puts there, or else whatever some seed could.

use engine::base::rng::{Rng, Span};
use engine::content::defs::lexicon::ItemId;
use engine::content::defs::loot::{Pick, Roll};
use engine::content::registry::Registry;
use engine::game::item::{Item, create, spans_of};

#[derive(Clone, Copy, Debug)]
struct Lot {
    /// Its kind, its tier, and how many there can be.
    item: Item,
    damage: Span,
    attacks: Span,
}

impl Lot {
    fn is_like(&self, item: Item) -> bool {
        (self.item.def, self.item.tier) == (item.def, item.tier)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Heap {
    lots: Vec<Lot>,
    /// A pool has a lot for each of its kinds, and gives fewer than all of them.
    total: u32,
}

fn exactly(number: u32) -> Span {
    Span { low: number, high: number }
}

fn overlap(one: Span, other: Span) -> bool {
    one.low <= other.high && other.low <= one.high
}

fn union(one: Span, other: Span) -> Span {
    Span { low: one.low.min(other.low), high: one.high.max(other.high) }
}

impl Heap {
    pub fn add(&mut self, item: Item) {
        self.add_lot(Lot { item, damage: exactly(item.damage), attacks: exactly(item.attacks) });
        self.total = self.total.saturating_add(item.count);
    }

    pub fn add_possible(&mut self, roll: &Roll, depth: u32, data: &Registry) {
        if roll.chance == 0 {
            return;
        }
        let kinds = match roll.pick {
            Pick::Item(item) => vec![item],
            Pick::Pool(pool) => data[pool].items.iter().map(|&(item, _)| item).collect(),
        };
        for def in kinds {
            let item = create(def, roll, data, depth, &mut Rng::stream(0, "any", &[])).times(roll.amount);
            let mut lot = Lot { item, damage: exactly(0), attacks: exactly(0) };
            if let Some(weapon) = data[def].weapon {
                let (damage, attacks) = spans_of(weapon, roll, depth);
                lot.damage = roll.damage.map_or(damage, exactly);
                lot.attacks = roll.attacks.map_or(attacks, exactly);
            }
            self.add_lot(lot);
        }
        self.total = self.total.saturating_add(roll.amount);
    }

    /// Lots that could give the same item become one, so that it never matters which is taken from.
    fn add_lot(&mut self, mut lot: Lot) {
        while let Some(at) =
            self.lots.iter().position(|it| it.is_like(lot.item) && overlap(it.damage, lot.damage))
        {
            let other = self.lots.swap_remove(at);
            let item = lot.item.times(lot.item.count.saturating_add(other.item.count));
            lot = Lot {
                item,
                damage: union(lot.damage, other.damage),
                attacks: union(lot.attacks, other.attacks),
            };
        }
        self.lots.push(lot);
    }

    /// Takes as many of the stack as it holds, and returns their number. `attacks` is 0 where the log does not give it.
    pub fn take_up_to(&mut self, item: Item) -> u32 {
        let has_attacks = |lot: &Lot| item.attacks == 0 || lot.attacks.contains(item.attacks);
        let fits = |lot: &&mut Lot| lot.is_like(item) && lot.damage.contains(item.damage) && has_attacks(lot);
        let Some(lot) = self.lots.iter_mut().find(fits) else { return 0 };
        let count = item.count.min(lot.item.count).min(self.total);
        lot.item.count -= count;
        self.total -= count;
        count
    }

    pub fn count_of(&self, def: ItemId) -> u32 {
        self.lots.iter().find(|lot| lot.item.def == def).map_or(0, |lot| lot.item.count)
    }

    pub fn is_empty(&self) -> bool {
        self.total == 0
    }

    pub fn holds(&self, item: Item) -> bool {
        self.clone().take_up_to(item) == item.count
    }

    /// What it held, if that is one thing.
    pub fn in_words(&self, data: &Registry) -> Option<String> {
        let [Lot { item, damage, .. }] = self.lots[..] else { return None };
        Some(match damage {
            Span { high: 0, .. } => item.counted_name(data),
            Span { low, high } if low == high => format!("{}({low} damage)", item.name(data)),
            Span { low, high } => format!("{}({low} to {high} damage)", item.name(data)),
        })
    }
}
