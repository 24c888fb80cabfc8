//! What a seed generates never changes: logs name it, and players share it.

use super::*;
use crate::content::campaign::Content;
use crate::descent::generate;

#[test]
fn seeds_give_the_text_that_they_always_gave() {
    let digest = |(seed, class, rank)| {
        let proven = generate(&order(seed, class, rank), &Mods::default()).unwrap();
        format!("{:08x}", Content::load(&proven.bundle).unwrap().digest)
    };
    let orders = [(20261226, "knight", 0), (7, "smith", 3), (u64::MAX, "archer", 6), (0, "potioneer", 10)];
    assert_eq!(orders.map(digest), ["a94c9c2c", "43cc0429", "16fb9a44", "e50f2209"]);
}
