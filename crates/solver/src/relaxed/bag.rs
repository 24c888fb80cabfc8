//! What the relaxed hero carries: gold, keys, potions and weapons alike, and without a limit.

use engine::content::defs::lexicon::ItemId;
use engine::game::item::Item;
use smallvec::SmallVec;

/// One item, without a count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Good {
    pub def: ItemId,
    pub tier: u8,
    pub damage: u32,
    pub attacks: u32,
}

impl Good {
    pub fn of(Item { def, tier, damage, attacks, .. }: Item) -> Self {
        Self { def, tier, damage, attacks }
    }

    pub fn plain(def: ItemId) -> Self {
        Self::of(Item::stack(def, 1))
    }

    pub fn item(self, count: u32) -> Item {
        Item { tier: self.tier, damage: self.damage, attacks: self.attacks, ..Item::stack(self.def, count) }
    }

    /// The same but for wear.
    pub fn is_like(self, other: Self) -> bool {
        (self.def, self.tier, self.damage) == (other.def, other.tier, other.damage)
    }
}

/// Goods with their counts, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bag(SmallVec<[(Good, u32); 3]>);

impl Bag {
    pub fn all(&self) -> &[(Good, u32)] {
        &self.0
    }

    pub fn copy(&mut self, other: &Self) {
        self.0.clear();
        self.0.extend_from_slice(&other.0);
    }

    pub fn count(&self, good: Good) -> u32 {
        self.0.iter().find(|&&(held, _)| held == good).map_or(0, |&(_, count)| count)
    }

    pub fn add(&mut self, good: Good, count: u32) {
        let at = self.0.iter().position(|&(held, _)| held >= good).unwrap_or(self.0.len());
        match self.0.get_mut(at) {
            Some((held, total)) if *held == good => *total = total.saturating_add(count),
            _ if count > 0 => self.0.insert(at, (good, count)),
            _ => {}
        }
    }

    /// Returns how many were lacking.
    pub fn take(&mut self, good: Good, count: u32) -> u32 {
        let Some(at) = self.0.iter().position(|&(held, _)| held == good) else { return count };
        if self.0[at].1 > count {
            self.0[at].1 -= count;
            return 0;
        }
        count - self.0.remove(at).1
    }

    /// Whether it has all that `other` has. With `wear_only_hurts` a weapon stands in for a more worn one.
    pub fn covers(&self, other: &Self, wear_only_hurts: bool) -> bool {
        let mut mine = self.0.iter().rev().copied();
        let mut spare = None;
        other.0.iter().rev().all(|&(wanted, mut count)| {
            while let Some((good, held)) =
                spare.take().or_else(|| mine.next()).filter(|&(good, _)| good >= wanted)
            {
                if good == wanted || wear_only_hurts && good.is_like(wanted) {
                    if held >= count {
                        spare = (held > count).then_some((good, held - count));
                        return true;
                    }
                    count -= held;
                }
            }
            false
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bag(attacks: &[u32]) -> Bag {
        let mut bag = Bag::default();
        for &attacks in attacks {
            bag.add(Good::of(Item::weapon(ItemId(1), 20, attacks)), 1);
        }
        bag
    }

    #[test]
    fn each_weapon_stands_in_for_one_other_at_most() {
        assert!(bag(&[3, 2]).covers(&bag(&[2, 2]), true));
        assert!(!bag(&[3, 2]).covers(&bag(&[2, 2]), false));
        assert!(!bag(&[3, 1]).covers(&bag(&[2, 2]), true));
        assert!(!bag(&[9]).covers(&bag(&[1, 1]), true));
    }
}
