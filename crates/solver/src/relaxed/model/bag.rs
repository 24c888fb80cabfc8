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
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct Bag(SmallVec<[(Good, u32); 3]>);

/// The searches copy bags all the time, and `SmallVec` would do so item by item.
impl Clone for Bag {
    fn clone(&self) -> Self {
        Self(SmallVec::from_slice(&self.0))
    }

    fn clone_from(&mut self, other: &Self) {
        if self.0.len() == other.0.len() {
            self.0.copy_from_slice(&other.0);
        } else {
            self.0.clear();
            self.0.extend_from_slice(&other.0);
        }
    }
}

impl Bag {
    pub fn all(&self) -> &[(Good, u32)] {
        &self.0
    }

    pub fn count(&self, good: Good) -> u32 {
        self.0.iter().find(|&&(held, _)| held == good).map_or(0, |&(_, count)| count)
    }

    #[inline]
    pub fn add(&mut self, good: Good, count: u32) {
        let at = self.0.iter().position(|&(held, _)| held >= good).unwrap_or(self.0.len());
        match self.0.get_mut(at) {
            Some((held, total)) if *held == good => *total = total.saturating_add(count),
            _ if count > 0 => self.0.insert(at, (good, count)),
            _ => {}
        }
    }

    /// Returns how many were lacking.
    #[inline]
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
        // Both are walked from the best good down, so that each wanted one uses up the best that is left.
        let mut mine = self.0.iter().rev();
        let mut offered = None;
        let mut spare = 0;
        for &(wanted, mut count) in other.0.iter().rev() {
            while count > 0 {
                match offered {
                    Some(good) if good < wanted => return false,
                    Some(good)
                        if spare > 0 && (good == wanted || wear_only_hurts && wanted.is_like(good)) =>
                    {
                        let used = count.min(spare);
                        count -= used;
                        spare -= used;
                    }
                    _ => {
                        let Some(&(good, held)) = mine.next() else { return false };
                        offered = Some(good);
                        spare = held;
                    }
                }
            }
        }
        true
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
