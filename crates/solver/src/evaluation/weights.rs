//! The weights of the evaluation function. `data/solver/weights.toml` explains each.

use super::percent;
use engine::base::rng::Rng;
use serde::Deserialize;
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weights {
    pub(crate) fights: i64,
    pub(crate) fists: i64,
    pub(crate) fatal: i64,
    pub(crate) max_hp: i64,
    pub(crate) xp: i64,
    pub(crate) attack: i64,
    pub(crate) arrow: i64,
    pub(crate) potion: i64,
    pub(crate) cure: i64,
    pub(crate) purchase: i64,
    pub(crate) key: i64,
    pub(crate) token: i64,
    pub(crate) reserve: i64,
    pub(crate) least_potion: i64,
    pub(crate) bystander: i64,
    pub(crate) relic: i64,
    pub(crate) in_reach: i64,
    pub(crate) way_down: i64,
    pub(crate) lookahead: [i64; 3],
    pub(crate) score: i64,
    pub(crate) endgame_fights: i64,
    pub(crate) turns_per_hp: i64,
}

impl Weights {
    /// For the highest score.
    pub fn for_score() -> Self {
        static TABLE: LazyLock<Weights> = LazyLock::new(|| {
            toml::from_str(include_str!("../../../../data/solver/weights.toml")).expect("the tests read it")
        });
        *TABLE
    }

    /// For staying alive.
    pub fn for_survival() -> Self {
        Self { score: 0, ..Self::for_score() }
    }

    /// For a player who saves nothing for later.
    pub(crate) fn thriftless() -> Self {
        Self { attack: 2, reserve: 0, purchase: 0, token: 0, xp: 0, ..Self::for_survival() }
    }

    /// Each is changed by chance, up to a factor of 1 + `spread` percent, so that no misjudgement is made every time.
    pub fn varied(mut self, spread: usize, rng: &mut Rng) -> Self {
        let of_stats = [
            &mut self.fights,
            &mut self.fists,
            &mut self.max_hp,
            &mut self.xp,
            &mut self.way_down,
            &mut self.endgame_fights,
        ];
        let of_weapons = [&mut self.attack, &mut self.reserve, &mut self.arrow, &mut self.token];
        let of_others = [&mut self.potion, &mut self.least_potion, &mut self.purchase, &mut self.key];
        for weight in of_stats.into_iter().chain(of_weapons).chain(of_others) {
            let factor = 100 + rng.below(spread + 1) as i64;
            *weight = if rng.below(2) == 0 { percent(*weight, factor) } else { *weight * 100 / factor };
        }
        self.fists = self.fists.min(100);
        self.endgame_fights = self.endgame_fights.max(1);
        self.cure = self.cure * 100 / (100 + rng.below(spread / 2 + 1) as i64);
        self
    }
}
