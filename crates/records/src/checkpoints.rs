//! The copies that going back starts from: close together near the present, and ever farther apart before it.
//!
//! So going back costs about as much as the way that is taken back, and the copies grow with the logarithm of the line.

/// The least distance between two.
const STRIDE: usize = 16;

#[derive(Clone, Debug)]
pub struct Checkpoints<T> {
    /// Each with its position, in order.
    kept: Vec<(usize, T)>,
    most: usize,
}

impl<T> Checkpoints<T> {
    pub fn at_most(most: usize) -> Self {
        Self { kept: Vec::new(), most }
    }

    /// The line has grown to `position`.
    pub fn offer(&mut self, position: usize, copy: impl FnOnce() -> T) {
        if !position.is_multiple_of(STRIDE) {
            return;
        }
        // This keeps the last two multiples of each power of two.
        self.kept.retain(|&(at, _)| position - at < 2 << at.trailing_zeros());
        if self.kept.len() >= self.most {
            self.kept.remove(0);
        }
        self.kept.push((position, copy()));
    }

    /// The line is cut back to `position`.
    pub fn truncate(&mut self, position: usize) {
        self.kept.retain(|&(at, _)| at <= position);
    }

    pub fn latest_first(&self) -> impl Iterator<Item = &(usize, T)> {
        self.kept.iter().rev()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn few_are_kept_and_one_is_always_near_in_proportion() {
        const END: usize = 100_003;
        let mut checkpoints = Checkpoints::at_most(usize::MAX);
        let mut scarce = Checkpoints::at_most(3);
        for position in 1..=END {
            checkpoints.offer(position, || ());
            scarce.offer(position, || ());
        }
        assert_eq!((checkpoints.kept.len(), scarce.kept.len()), (13, 3));
        for back in 1..END / 4 {
            let &(at, ()) = checkpoints.latest_first().find(|&&(at, ())| at <= END - back).unwrap();
            assert!(END - at <= 4 * back.max(STRIDE), "{back}");
        }
    }
}
