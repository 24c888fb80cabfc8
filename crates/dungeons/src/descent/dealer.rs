//! Random choices without needless repeats.

use engine::base::rng::Rng;
use std::collections::BTreeMap;

/// Remembers how often it has dealt each name.
#[derive(Clone, Default)]
pub struct Dealer(BTreeMap<String, u32>);

impl Dealer {
    /// One of the cards that have been dealt least. `about` gives a card's name and its weight, which may be 0 for never.
    pub fn deal<T>(
        &mut self,
        cards: impl IntoIterator<Item = T>,
        about: impl Fn(&T) -> (String, u32),
        rng: &mut Rng,
    ) -> Option<T> {
        let mut cards: Vec<_> = cards.into_iter().map(|card| (about(&card), card)).collect();
        cards.retain(|((_, weight), _)| *weight > 0);
        let dealt = |name: &str| self.0.get(name).copied().unwrap_or(0);
        let least = cards.iter().map(|((name, _), _)| dealt(name)).min()?;
        cards.retain(|((name, _), _)| dealt(name) == least);
        let ((name, _), card) =
            cards.swap_remove(rng.weighted(cards.iter().map(|((_, weight), _)| *weight))?);
        self.0.insert(name, least + 1);
        Some(card)
    }

    pub fn deal_word<'w>(&mut self, words: &'w [String], rng: &mut Rng) -> Option<&'w String> {
        self.deal(words, |word| (word.to_string(), 1), rng)
    }
}
