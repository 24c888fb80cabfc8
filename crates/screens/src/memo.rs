//! A result that is kept for as long as what it was made from stays the same.

use std::cell::RefCell;

#[derive(Clone, Debug)]
pub struct Memo<K, V>(RefCell<Option<(K, V)>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(RefCell::new(None))
    }
}

impl<K: PartialEq, V: Clone> Memo<K, V> {
    pub fn get(&self, key: K, make: impl FnOnce() -> V) -> V {
        let mut kept = self.0.borrow_mut();
        kept.take_if(|(known, _)| *known != key);
        kept.get_or_insert_with(|| (key, make())).1.clone()
    }
}
