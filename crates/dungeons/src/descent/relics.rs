//! The relics that one run offers. They come from a few builds, so that several of one can be had together.

use super::catalogue::Catalogue;
use super::dealer::Dealer;
use super::tables::TABLES;
use engine::base::rng::Rng;
use std::collections::BTreeSet;

/// The core build, and others by chance.
pub fn draw_builds<'c>(catalogue: &'c Catalogue, rng: &mut Rng) -> Vec<&'c str> {
    let offered = catalogue.relics.values().filter(|relic| relic.weight > 0);
    let mut builds = Vec::from_iter(BTreeSet::from_iter(offered.map(|relic| relic.build.as_str())));
    rng.shuffle(&mut builds);
    builds.sort_by_key(|&build| build != TABLES.core_build);
    builds.truncate(TABLES.builds);
    builds
}

/// For each level, the ids of its choices: each of another build while that has any left, and none twice in a run.
pub fn draw_offers<'c>(catalogue: &'c Catalogue, builds: &[&str], rng: &mut Rng) -> Vec<Vec<&'c str>> {
    let mut left: Vec<_> = catalogue.relics.iter().collect();
    // The first level has none.
    let mut offers = vec![Vec::new()];
    for level in 2..=TABLES.depths.len() as u32 {
        let mut builds = builds.to_vec();
        rng.shuffle(&mut builds);
        let mut offer = Vec::new();
        for nth in 0..TABLES.choices {
            let mut deal = |build: Option<&&str>| {
                let fitting = left.iter().filter(|(_, it)| {
                    it.levels.contains(level) && build.is_none_or(|&build| it.build == build)
                });
                Dealer::default().deal(fitting.copied(), |(id, relic)| (id.to_string(), relic.weight), rng)
            };
            if let Some((id, _)) = deal(builds.get(nth)).or_else(|| deal(None)) {
                left.retain(|(other, _)| *other != id);
                offer.push(id.as_str());
            }
        }
        offers.push(offer);
    }
    offers
}
