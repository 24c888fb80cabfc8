//! Seeded chance. Only PCG's raw output is stable between versions of `rand`, so ranges are drawn here.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng as _;

/// The numbers from `low` to `high`, both included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub low: u32,
    pub high: u32,
}

impl Span {
    pub fn contains(self, number: u32) -> bool {
        (self.low..=self.high).contains(&number)
    }

    pub fn raised(self, by: u32) -> Self {
        Self { low: self.low.saturating_add(by), high: self.high.saturating_add(by) }
    }
}

#[derive(Clone, Debug)]
pub struct Rng(Pcg32);

impl Rng {
    /// The stream that belongs to one thing of one run; no other roll can disturb it.
    pub fn stream(seed: u64, purpose: &str, thing: &[u64]) -> Self {
        let words = purpose.bytes().map(u64::from).chain(thing.iter().copied());
        let state = words.fold(scramble(seed), |state, word| scramble(state ^ word));
        Self(Pcg32::new(state, scramble(state)))
    }

    /// A number from 0 to `count - 1`, or 0 if `count` is 0.
    pub fn below(&mut self, count: usize) -> usize {
        self.below_wide(count as u64) as usize
    }

    pub fn within(&mut self, span: Span) -> u32 {
        // The widest span has one number too many for a browser's `usize`.
        span.low + self.below_wide(u64::from(span.high.saturating_sub(span.low)) + 1) as u32
    }

    fn below_wide(&mut self, count: u64) -> u64 {
        ((u128::from(self.0.next_u64()) * u128::from(count)) >> 64) as u64
    }

    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        choices.get(self.below(choices.len()))
    }

    /// The index of one of the weights, each as likely as it is large. `None` if all are 0.
    pub fn weighted(&mut self, weights: impl Iterator<Item = u32> + Clone) -> Option<usize> {
        let mut ticket = self.below_wide(weights.clone().map(u64::from).sum());
        for (index, weight) in weights.map(u64::from).enumerate() {
            if ticket < weight {
                return Some(index);
            }
            ticket -= weight;
        }
        None
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// The SplitMix64 finaliser: neighbouring seeds give unrelated streams.
fn scramble(word: u64) -> u64 {
    let word = word.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every stored run depends on these numbers.
    #[test]
    fn streams_never_change() {
        let mut rng = Rng::stream(1, "thing", &[0, 5, 5]);
        assert_eq!([(); 4].map(|()| rng.below(1000)), [110, 476, 409, 334]);
    }
}
