//! Telling positions apart, so that a beam is not filled with one line and its near copies.

use crate::fingerprint::fingerprint;
use engine::content::defs::fixture::FixtureKind;
use engine::content::registry::Registry;
use engine::game::state::State;

/// A sip that is left counts as so many HP.
const SIP: i64 = 32;
/// Followers farther from the hero than this do not tell two positions apart.
const NEAR: u32 = 6;
/// Lines that are alike fill no more than one place in so many.
const ALIKE: usize = 5;

/// What has been done to the level's monsters and fixtures. Lines that share it are alike.
pub fn progress_key(state: &State) -> u64 {
    // Sums, because the order of things makes no difference.
    let mut key = fingerprint((state.stage, state.level.terrain.len()));
    for monster in &state.level.monsters {
        key = key.wrapping_add(fingerprint((monster.who, monster.hp)));
    }
    for &pos in state.level.fixtures.keys() {
        key = key.wrapping_add(fingerprint(pos));
    }
    if let Some(circuit) = &state.level.circuit {
        key = fingerprint((key, circuit, &state.flags));
    }
    key
}

/// All that matters of a position but HP, gold and sips.
fn position_key(state: &State, data: &Registry) -> u64 {
    let State { hero, level, .. } = state;
    let stats = (&hero.gains, hero.base_strength, hero.xp, hero.buffs.len(), hero.worn.len());
    let mut key =
        fingerprint((progress_key(state), stats, &hero.keys, hero.shop_tokens, level.loose.all().len()));
    for (_, item) in hero.holdings() {
        key = key.wrapping_add(fingerprint(item));
    }
    for relic in hero.relics(data) {
        key = key.wrapping_add(fingerprint((relic, hero.echo)));
    }
    if !state.trades.is_empty() || !state.flags.is_empty() {
        key = fingerprint((key, &state.trades, &state.flags));
    }
    // Elsewhere the hero can walk back, so their place makes little difference.
    if state.has_passages(data) || level.fixtures.values().any(|it| data[it.def].kind == FixtureKind::Boulder)
    {
        key = fingerprint((key, hero.pos));
    }
    for monster in &level.monsters {
        if data[monster.kind()].follow > 0 && monster.pos.distance(hero.pos) <= NEAR {
            key = key.wrapping_add(fingerprint((hero.pos, monster.pos)));
        }
    }
    for visited in state.elsewhere.values() {
        let left = &visited.level;
        key = fingerprint((key, left.monsters.len(), left.fixtures.len(), left.loose.all().len()));
        if let Some(circuit) = &left.circuit {
            key = fingerprint((key, circuit, &left.fixtures));
        }
    }
    key
}

/// For each position, the most healing with which a line has come to it.
#[derive(Default)]
pub struct TranspositionTable(foldhash::HashMap<u64, i64>);

impl TranspositionTable {
    /// False if this one is dominated.
    pub fn admits(&mut self, state: &State, data: &Registry) -> bool {
        let sips: i64 = state.level.fixtures.values().filter_map(|it| it.uses_left).map(i64::from).sum();
        let supplies = i64::from(state.hero.hp) + SIP * sips;
        let best = self.0.entry(position_key(state, data)).or_insert(-1);
        let is_better = supplies > *best;
        *best = supplies.max(*best);
        is_better
    }
}

/// Lets in only so many lines that are alike.
pub struct Quota {
    pub most: usize,
    counts: foldhash::HashMap<u64, usize>,
}

impl Quota {
    pub fn for_width(width: usize) -> Self {
        Self { most: (width / ALIKE).max(2), counts: Default::default() }
    }

    pub fn admits(&mut self, state: &State) -> bool {
        let count = self.counts.entry(progress_key(state)).or_default();
        *count += 1;
        *count <= self.most
    }
}
