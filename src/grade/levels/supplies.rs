//! What has been taken from a stage so far, and what has been left about on it.

use super::heap::Heap;
use super::stock::{Source, Stage};
use crate::content::defs::lexicon::ItemId;
use crate::game::item::Item;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct Supplies {
    /// The heaps that have been taken from, as they are now.
    touched: BTreeMap<Source, Heap>,
    /// What the hero has put down or a monster has carried off, by kind and tier. A log does not say where it ends up.
    astray: BTreeMap<(ItemId, u8), u32>,
    /// The kind and damage of each weapon that has been seen, since a dropped one is only named.
    weapons: BTreeSet<(ItemId, u32)>,
}

impl Supplies {
    pub fn leave_stage(&mut self) {
        self.touched.clear();
        self.astray.clear();
    }

    pub fn see(&mut self, item: Item) {
        self.weapons.insert((item.def, item.damage));
    }

    pub fn put_astray(&mut self, item: Item) {
        let count = self.astray.entry((item.def, item.tier)).or_default();
        *count = count.saturating_add(item.count);
    }

    /// False if it cannot be there. One stack may be part the level's and part left there.
    pub fn take(&mut self, item: Item, source: Source, stage: &Stage) -> bool {
        let heap = self
            .touched
            .entry(source)
            .or_insert_with(|| stage.heaps.get(&source).cloned().unwrap_or_default());
        let is_known = item.damage == 0 || self.weapons.contains(&(item.def, item.damage));
        let astray = self.astray.entry((item.def, item.tier)).or_default();
        let missing = item.count - heap.take_up_to(item);
        if missing > 0 && (!is_known || missing > *astray) {
            return false;
        }
        *astray -= missing;
        self.see(item);
        true
    }
}
