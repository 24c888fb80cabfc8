//! Random choices without needless repeats.

use engine::base::rng::Rng;
use std::collections::BTreeMap;

/// Remembers how often it has dealt each name.
#[derive(Clone, Default)]
pub struct Dealer(BTreeMap<String, u32>);

impl Dealer {
    /// One of the cards that have been dealt least.
    pub fn deal<T>(
        &mut self,
        cards: impl IntoIterator<Item = T>,
        name: impl Fn(&T) -> String,
        rng: &mut Rng,
    ) -> Option<T> {
        let mut cards: Vec<(u32, T)> =
            cards.into_iter().map(|card| (self.0.get(&name(&card)).copied().unwrap_or(0), card)).collect();
        let least = cards.iter().map(|&(dealt, _)| dealt).min()?;
        cards.retain(|&(dealt, _)| dealt == least);
        let (_, card) = cards.swap_remove(rng.below(cards.len()));
        self.0.insert(name(&card), least + 1);
        Some(card)
    }

    pub fn deal_word<'w>(&mut self, words: &'w [String], rng: &mut Rng) -> Option<&'w String> {
        self.deal(words, |word| word.to_string(), rng)
    }
}
