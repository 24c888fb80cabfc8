//! What has been taken from a stage so far, and what has been left about on it.

use super::heap::Heap;
use super::stock::{Source, Stage};
use engine::content::defs::lexicon::ItemId;
use engine::game::item::Item;
use std::collections::{BTreeMap, BTreeSet};

const MOST_DOUBTFUL: usize = 1000;

#[derive(Default)]
pub struct Supplies {
    /// The heaps that have been taken from, as they are now.
    touched: BTreeMap<Source, Heap>,
    /// What the hero has put down or a monster has carried off, by kind and tier. A log does not say where it ends up.
    astray: BTreeMap<(ItemId, u8), u32>,
    /// What was taken for astray, but may have been that place's own and so have left a stray one for later.
    doubtful: Vec<(Source, Item)>,
    /// The kind and damage of each weapon that has been seen, since a dropped one is only named.
    weapons: BTreeSet<(ItemId, u32)>,
}

impl Supplies {
    pub fn leave_stage(&mut self) {
        self.touched.clear();
        self.astray.clear();
        self.doubtful.clear();
    }

    pub fn see(&mut self, item: Item) {
        self.weapons.insert((item.def, item.damage));
    }

    pub fn put_astray(&mut self, item: Item) {
        let count = self.astray.entry((item.def, item.tier)).or_default();
        *count = count.saturating_add(item.count);
    }

    fn heap(&mut self, source: Source, stage: &Stage) -> &mut Heap {
        self.touched.entry(source).or_insert_with(|| stage.heaps.get(&source).cloned().unwrap_or_default())
    }

    /// False if it cannot be there. One stack may be part the level's and part left there.
    pub fn take(&mut self, item: Item, source: Source, stage: &Stage) -> bool {
        let is_known = item.damage == 0 || self.weapons.contains(&(item.def, item.damage));
        let astray = self.astray.entry((item.def, item.tier)).or_default();
        let found = if is_known { item.count.min(*astray) } else { 0 };
        *astray -= found;
        let mut missing = item.count - found;
        missing -= self.heap(source, stage).take_up_to(item.times(missing));
        for at in (0..self.doubtful.len()).filter(|_| is_known) {
            let (source, earlier) = self.doubtful[at];
            if missing > 0 && (earlier.def, earlier.tier) == (item.def, item.tier) {
                let own = self.heap(source, stage).take_up_to(earlier.times(earlier.count.min(missing)));
                (self.doubtful[at].1.count, missing) = (earlier.count - own, missing - own);
            }
        }
        if found > 0 && self.doubtful.len() < MOST_DOUBTFUL && self.heap(source, stage).holds(item.times(1)) {
            self.doubtful.push((source, item.times(found)));
        }
        self.see(item);
        missing == 0
    }

    /// Takes all that the level has put there. False if nothing is left.
    pub fn take_whatever(&mut self, source: Source, stage: &Stage) -> bool {
        !std::mem::take(self.heap(source, stage)).is_empty()
    }
}
