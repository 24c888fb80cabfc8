//! The score of the relaxed hero, summed from the real score of each part.

use super::bag::Good;
use super::game::Game;
use super::health::whole_hp;
use super::position::Position;
use engine::content::defs::item::ItemKind;
use engine::content::defs::score::Measure;
use engine::game::actor::Actor;
use engine::game::score;

impl Game<'_> {
    /// What a win from here would score.
    pub fn score(&self, at: &Position) -> u64 {
        let hp = u64::from(whole_hp(at.health)) * self.weight(Measure::Hp);
        let of_goods =
            at.bag.all().iter().map(|&(good, count)| self.worth(good).saturating_mul(count.into()));
        of_goods.fold(self.costs.build(at.body).score + hp, u64::saturating_add)
    }

    pub fn weight(&self, measure: Measure) -> u64 {
        self.data
            .score
            .iter()
            .filter(|&&(what, _)| what == measure)
            .map(|&(_, weight)| u64::from(weight))
            .sum()
    }

    pub fn scores_hp_alone(&self) -> bool {
        self.data.score.iter().all(|&(what, weight)| what == Measure::Hp || weight == 0)
    }

    fn worth(&self, good: Good) -> u64 {
        if self.scores_hp_alone() {
            return 0;
        }
        let (item, mut holder) = (good.item(1), Actor::default());
        match self.data[good.def].kind {
            _ if good.def == self.data.rules.gold => holder.gold = 1,
            ItemKind::Key => holder.keys.push(item),
            _ => holder.pack.push(item),
        }
        score::worth(&holder, self.data) - score::worth(&Actor::default(), self.data)
    }
}
