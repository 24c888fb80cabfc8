//! Heroes of many kinds who have come to each stage. A pass that begins with one of them alone gives a chance to what
//! the evaluation function underrates, which in a beam would be crowded out.

use crate::play::{MEMORY, Snapshot, bulk};
use engine::base::rng::Rng;
use engine::content::registry::Registry;
use engine::game::actor::Actor;
use std::collections::BTreeMap;

/// For each stage.
const MOST_KINDS: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct HeroKind {
    xp_level: u32,
    xp: u32,
    tokens_and_keys: (u32, usize),
    best_damage: u32,
    potions: u32,
}

impl HeroKind {
    fn of(hero: &Actor, data: &Registry) -> Self {
        Self {
            xp_level: hero.xp_level,
            xp: hero.xp,
            tokens_and_keys: (hero.shop_tokens, hero.keys.len()),
            best_damage: hero.belt(data).map(|worn| worn.item.damage).max().unwrap_or(0),
            potions: hero.potions(data),
        }
    }
}

struct Entry {
    snapshot: Snapshot,
    tries: u32,
}

#[derive(Default)]
pub struct Archive(BTreeMap<usize, BTreeMap<HeroKind, Entry>>);

impl Archive {
    /// Of each kind the richest stays.
    pub fn add(&mut self, snapshot: &Snapshot, data: &Registry) {
        let riches =
            |snapshot: &Snapshot| u64::from(snapshot.state.hero.hp) + u64::from(snapshot.state.hero.gold);
        let room = (MEMORY / (self.0.len() + 1) / bulk(&snapshot.state)).clamp(1, MOST_KINDS);
        let kinds = self.0.entry(snapshot.state.stage).or_default();
        let kind = HeroKind::of(&snapshot.state.hero, data);
        if kinds.get(&kind).is_some_and(|known| riches(&known.snapshot) >= riches(snapshot)) {
            return;
        }
        kinds.insert(kind, Entry { snapshot: snapshot.clone(), tries: 0 });
        while kinds.len() > room
            && let Some((&stalest, _)) = kinds.iter().max_by_key(|(_, entry)| entry.tries)
        {
            kinds.remove(&stalest);
        }
    }

    /// On a stage that is drawn by chance, one of those that have been tried least.
    pub fn draw(&mut self, rng: &mut Rng) -> Option<Snapshot> {
        let nth = rng.below(self.0.len());
        let kinds = self.0.values_mut().nth(nth)?;
        let entry = kinds.values_mut().rev().min_by_key(|entry| entry.tries)?;
        entry.tries += 1;
        Some(entry.snapshot.clone())
    }
}
