//! The score of a win.

use super::actor::Actor;
use super::item::Item;
use super::state::{Outcome, State};
use crate::content::campaign::Content;
use crate::content::defs::score::Measure;
use crate::content::defs::stat::Stat;
use crate::content::registry::Registry;

/// How much of one thing a hero has.
fn measure(hero: &Actor, measure: Measure, data: &Registry) -> u64 {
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
        Measure::Healing => total(&|item| {
            let def = &data[item.def];
            let heals = def.hooks.healing(item.tier, hero.max_hp(data)).filter(|_| def.is_potion());
            heals.unwrap_or(0).saturating_mul(item.count)
        }),
    }
}

fn weighted(data: &Registry, amount: impl Fn(Measure) -> u64) -> u64 {
    let term = |&(what, weight): &(Measure, u32)| amount(what).saturating_mul(weight.into());
    data.score.iter().map(term).fold(0, u64::saturating_add)
}

/// The weighted sum of what a hero has.
pub fn worth(hero: &Actor, data: &Registry) -> u64 {
    weighted(data, |what| measure(hero, what, data))
}

/// Whether the next stairs end the run, and nothing is gained by drinking before them.
pub fn counts_healing_left(state: &State, content: &Content) -> bool {
    state.stage + 1 == content.stages.len()
        && content.data.score.iter().any(|&(what, weight)| what == Measure::Healing && weight > 0)
}

impl State {
    /// How much of one thing is left.
    pub fn measure(&self, what: Measure, data: &Registry) -> u64 {
        let mut amount = measure(&self.hero, what, data);
        if what == Measure::Healing {
            for fixture in self.level.fixtures.values() {
                let (heals, sips) = (data[fixture.def].sip().unwrap_or(0), fixture.uses_left.unwrap_or(0));
                amount += u64::from(heals) * u64::from(sips);
            }
        }
        amount
    }

    /// What a win would score now.
    pub fn worth(&self, data: &Registry) -> u64 {
        weighted(data, |what| self.measure(what, data))
    }

    /// `None` without a win.
    pub fn score(&self, data: &Registry) -> Option<u64> {
        (self.outcome == Outcome::Won).then(|| self.worth(data))
    }
}
