//! Healing, which is put off until a deed needs it: no monster attacks by itself, and early healing may be wasted.

use super::{Goal, Paths, Play};
use engine::base::position::Pos;
use engine::content::registry::Registry;
use engine::game::item::Item;
use engine::game::rules::following;
use engine::game::score;
use engine::game::state::State;

/// Some potions can be drunk for ever.
const MOST_DRINKS: usize = 64;

/// A fixture that only heals, for nothing, a number of times.
#[derive(Clone, Copy)]
pub struct Spring {
    pub pos: Pos,
    pub heals: u32,
    stage: usize,
}

impl Spring {
    /// The first on the hero's level. Any other is used like any fixture.
    pub fn find(state: &State, data: &Registry) -> Option<Self> {
        state.level.fixtures.iter().find_map(|(&pos, fixture)| {
            let heals = data[fixture.def].sip()?;
            fixture.uses_left.and(Some(Self { pos, heals, stage: state.stage }))
        })
    }

    /// None on another floor.
    pub fn sips(&self, state: &State) -> u32 {
        let fixture = state.level.fixtures.get(&self.pos).filter(|_| state.stage == self.stage);
        fixture.and_then(|fixture| fixture.uses_left).unwrap_or(0)
    }

    /// Whether the walk there can be survived, and costs much less than a sip heals.
    pub fn is_in_reach(&self, state: &State, paths: &Paths) -> bool {
        Goal::Beside(self.pos).cheapest(paths, state).is_some_and(|(cost, _)| {
            !cost.is_contested() && cost.toll() < state.hero.hp && 3 * cost.toll() < self.heals
        })
    }
}

impl Play<'_> {
    pub fn wounds(&self) -> u32 {
        self.state.hero.max_hp(self.data()).saturating_sub(self.state.hero.hp)
    }

    /// The potion that wastes least of what it heals, and among those the smallest.
    fn best_cure(&self) -> Option<Item> {
        let data = self.data();
        let hero = &self.state.hero;
        // A cure of all wounds is taken to be wasted on a hero who has more than a quarter of their HP.
        let full = hero.max_hp(data) - hero.max_hp(data) / 4;
        let potions = hero.holdings().filter(|(_, item)| data[item.def].is_potion());
        let cures =
            potions.filter_map(|(_, item)| Some((item, data[item.def].hooks.healing(item.tier, full)?)));
        let waste = |amount: u32| amount.saturating_sub(self.wounds());
        cures.min_by_key(|&(_, amount)| (waste(amount), amount)).map(|(cure, _)| cure)
    }

    /// Does something, and drinks cures for as long as it is refused.
    pub fn healing_if_fatal(&mut self, deed: impl Fn(&mut Self) -> bool) -> bool {
        while !deed(self) {
            if !self.best_cure().is_some_and(|cure| self.use_item(cure)) {
                return false;
            }
        }
        true
    }

    fn sip(&mut self, spring: Spring) -> bool {
        let goal = Goal::Beside(spring.pos);
        if spring.sips(&self.state) == 0 {
            return false;
        }
        if !goal.is_reached(&self.state) {
            let paths = self.paths();
            if !spring.is_in_reach(&self.state, &paths) || !self.go(goal) {
                return false;
            }
        }
        self.use_fixture(spring.pos, None)
    }

    /// As far as it can. Sips come before cures, which can be carried on.
    pub fn heal_to(&mut self, hp: u32, spring: Option<Spring>) {
        while self.state.hero.hp < hp && self.wounds() > 0 {
            let before = self.state.hero.hp;
            let cure = self.best_cure();
            let has_sipped = spring.is_some_and(|spring| self.sip(spring));
            if !has_sipped && let Some(cure) = cure {
                self.use_item(cure);
            }
            if self.state.hero.hp <= before {
                return;
            }
        }
    }

    /// Whether the hero is weak, and something bars or may bar the way to a spring that could mend that.
    pub fn is_cut_off_from(&mut self, spring: Spring) -> bool {
        if spring.sips(&self.state) == 0 || self.state.hero.hp >= self.wounds() {
            return false;
        }
        let paths = self.paths();
        !spring.is_in_reach(&self.state, &paths) || !following::followers(&self.state, self.data()).is_empty()
    }

    /// Drinks for as long as no sip is wasted.
    pub fn drink_deep(&mut self, spring: Spring) {
        while self.wounds() >= spring.heals && self.sip(spring) {}
    }

    /// Drinks the sips that would be left behind, unless they score as they are.
    pub fn top_up(&mut self, spring: Spring) {
        if score::counts_healing_left(&self.state, self.search.content) {
            return;
        }
        while self.wounds() > 0 && self.sip(spring) {}
    }

    /// Uses whatever raises the score, as one does before the last stairs.
    pub fn cash_in(&mut self) {
        let score = |play: &Self| score::worth(&play.state.hero, play.data());
        for _ in 0..MOST_DRINKS {
            let hero = &self.state.hero;
            let uses = hero.pack.iter().chain(&hero.satchel).filter_map(|&item| {
                self.tried(|play| {
                    play.use_item(item) && !play.state.is_over() && play.is_allowed_since(&self.state)
                })
            });
            match uses.max_by_key(score) {
                Some(after) if score(&after) > score(self) => *self = after,
                _ => return,
            }
        }
    }
}
