//! The score of a win.

use super::actor::Actor;
use super::item::Item;
use super::state::{Outcome, State};
use crate::content::defs::score::Measure;
use crate::content::defs::stat::Stat;
use crate::content::registry::Registry;

/// How much of one thing a hero has.
pub fn measure(hero: &Actor, measure: Measure, data: &Registry) -> u64 {
    let total = |amount: &dyn Fn(Item) -> u32| hero.holdings().map(|(_, item)| u64::from(amount(item))).sum();
    match measure {
        Measure::Hp => hero.hp.into(),
        Measure::MaxHp => hero.max_hp(data).into(),
        Measure::Strength => hero.strength(data).into(),
        Measure::Armour => hero.stat(Stat::Armour, 0, data).into(),
        Measure::XpLevel => hero.xp_level.into(),
        Measure::Gold => hero.gold.into(),
        Measure::Keys => hero.keys.iter().map(|key| u64::from(key.count)).sum(),
        Measure::Attacks => total(&|item| item.attacks),
        Measure::Potions => total(&|item| if data[item.def].is_potion() { item.count } else { 0 }),
    }
}

/// The weighted sum of what a hero has.
pub fn worth(hero: &Actor, data: &Registry) -> u64 {
    data.score.iter().fold(0, |sum, &(what, weight)| {
        sum.saturating_add(measure(hero, what, data).saturating_mul(weight.into()))
    })
}

impl State {
    /// `None` without a win.
    pub fn score(&self, data: &Registry) -> Option<u64> {
        (self.outcome == Outcome::Won).then(|| worth(&self.hero, data))
    }
}
