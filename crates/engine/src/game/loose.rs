//! What lies about on a level: loose items, chests and corpses.

use super::item::Item;
use crate::base::position::Pos;
use crate::content::defs::lexicon::MonsterId;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lying {
    pub pos: Pos,
    pub item: Item,
    /// Somebody put it here; the level did not.
    pub dropped: bool,
}

/// Loose items in reading order; those on one cell, newest first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct LooseItems(Vec<Lying>);

impl LooseItems {
    pub fn new(mut items: Vec<Lying>) -> Self {
        items.sort_by_key(|lying| lying.pos);
        Self(items)
    }

    pub fn all(&self) -> &[Lying] {
        &self.0
    }

    fn span(&self, first: Pos, last: Pos) -> Range<usize> {
        self.0.partition_point(|lying| lying.pos < first)..self.0.partition_point(|lying| lying.pos <= last)
    }

    /// Everything from one cell to another, in reading order.
    pub fn between(&self, first: Pos, last: Pos) -> &[Lying] {
        self.0.get(self.span(first, last)).unwrap_or(&[])
    }

    pub fn at(&self, pos: Pos) -> &[Lying] {
        self.between(pos, pos)
    }

    pub fn put(&mut self, pos: Pos, item: Item) {
        self.0.insert(self.span(pos, pos).start, Lying { pos, item, dropped: true });
    }

    /// As if the level had put it there.
    pub fn place(&mut self, pos: Pos, item: Item) {
        self.0.insert(self.span(pos, pos).start, Lying { pos, item, dropped: false });
    }

    /// Removes what the level has put on a cell, and leaves what somebody dropped.
    pub fn clear_placed(&mut self, pos: Pos) {
        let span = self.span(pos, pos);
        self.0.extract_if(span, |lying| !lying.dropped).count();
    }

    /// Takes `count` off the stack that is `index`th on its cell.
    pub fn take(&mut self, pos: Pos, index: usize, count: u32) {
        let at = self.span(pos, pos).start + index;
        self.0[at].item.count -= count;
        if self.0[at].item.count == 0 {
            self.0.remove(at);
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Container {
    Chest,
    Corpse(MonsterId),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Stash {
    pub pos: Pos,
    pub container: Container,
    pub items: Vec<Item>,
    /// The hero has put something into it.
    pub is_store: bool,
}
