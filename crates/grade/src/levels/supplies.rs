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
    moved: BTreeMap<(ItemId, u8), u32>,
    /// Pick-ups that were counted as moved items, but may have been the place's own. Then a moved one is still about.
    doubtful: Vec<(Source, Item)>,
    /// The kind and damage of each weapon that has been seen, since a dropped one is only named.
    weapons: BTreeSet<(ItemId, u32)>,
}

impl Supplies {
    pub fn leave_stage(&mut self) {
        self.touched.clear();
        self.moved.clear();
        self.doubtful.clear();
    }

    pub fn see(&mut self, item: Item) {
        self.weapons.insert((item.def, item.damage));
    }

    pub fn add_moved(&mut self, item: Item) {
        let count = self.moved.entry((item.def, item.tier)).or_default();
        *count = count.saturating_add(item.count);
    }

    fn heap(&mut self, source: Source, stage: &Stage) -> &mut Heap {
        self.touched.entry(source).or_insert_with(|| stage.heaps.get(&source).cloned().unwrap_or_default())
    }

    /// False if it cannot be there. One stack may be part the level's and part left there.
    pub fn take(&mut self, item: Item, source: Source, stage: &Stage) -> bool {
        let is_known = item.damage == 0 || self.weapons.contains(&(item.def, item.damage));
        let moved = self.moved.entry((item.def, item.tier)).or_default();
        let found = if is_known { item.count.min(*moved) } else { 0 };
        *moved -= found;
        let mut missing = item.count - found;
        missing -= self.heap(source, stage).take_up_to(item.times(missing));
        if is_known {
            missing -= self.revise_doubtful(item.times(missing), stage);
        }
        if found > 0 && self.doubtful.len() < MOST_DOUBTFUL && self.heap(source, stage).holds(item.times(1)) {
            self.doubtful.push((source, item.times(found)));
        }
        self.see(item);
        missing == 0
    }

    /// Counts earlier pick-ups as their places' own after all. Returns how many of the wanted items this frees.
    fn revise_doubtful(&mut self, wanted: Item, stage: &Stage) -> u32 {
        let mut freed = 0;
        for at in 0..self.doubtful.len() {
            let (source, earlier) = self.doubtful[at];
            if freed < wanted.count && (earlier.def, earlier.tier) == (wanted.def, wanted.tier) {
                let most = earlier.count.min(wanted.count - freed);
                let taken = self.heap(source, stage).take_up_to(earlier.times(most));
                self.doubtful[at] = (source, earlier.times(earlier.count - taken));
                freed += taken;
            }
        }
        freed
    }

    /// Takes all that the level has put there. False if nothing is left.
    pub fn take_whatever(&mut self, source: Source, stage: &Stage) -> bool {
        !std::mem::take(self.heap(source, stage)).is_empty()
    }
}
