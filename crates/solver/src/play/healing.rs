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

/// How many sips a search may drink from a level's spring.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ration {
    /// It drinks as few more than these as it can.
    pub free: u32,
    pub most: u32,
}

impl Ration {
    pub const ALL: Self = Self { free: u32::MAX, most: u32::MAX };
}

/// A fixture that only heals, for nothing, a number of times.
#[derive(Clone, Copy)]
pub struct Spring {
    pub pos: Pos,
    pub heals: u32,
    stage: usize,
    /// The sips that it held when it was found.
    held: u32,
    ration: Ration,
}

#[derive(Clone, Copy, Default)]
pub struct Sips {
    /// Those that the ration still allows, and the free ones among them.
    pub left: u32,
    pub free: u32,
    /// Drunk beyond the free ones.
    pub extra: u32,
}

impl Spring {
    /// The first on the hero's level. Any other is used like any fixture.
    pub fn find(state: &State, ration: Ration, data: &Registry) -> Option<Self> {
        state.level.fixtures.iter().find_map(|(&pos, fixture)| {
            let heals = data[fixture.def].sip()?;
            Some(Self { pos, heals, stage: state.stage, held: fixture.uses_left?, ration })
        })
    }

    /// None on another floor.
    pub fn sips(&self, state: &State) -> Sips {
        if state.stage != self.stage {
            return Sips::default();
        }
        let held = state.level.fixtures.get(&self.pos).and_then(|fixture| fixture.uses_left).unwrap_or(0);
        let drunk = self.held.saturating_sub(held);
        let left = held.min(self.ration.most.saturating_sub(drunk));
        let free = self.ration.free.saturating_sub(drunk).min(left);
        Sips { left, free, extra: drunk.saturating_sub(self.ration.free) }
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

    /// The potion that wastes least of what it heals, and among those the smallest. With it comes the waste.
    fn best_cure(&self) -> Option<(Item, u32)> {
        let data = self.data();
        let hero = &self.state.hero;
        // A cure of all wounds is taken to be wasted on a hero who has more than a quarter of their HP.
        let full = hero.max_hp(data) - hero.max_hp(data) / 4;
        let potions = hero.holdings().filter(|(_, item)| data[item.def].is_potion());
        let cures =
            potions.filter_map(|(_, item)| Some((item, data[item.def].hooks.healing(item.tier, full)?)));
        let waste = |amount: u32| amount.saturating_sub(self.wounds());
        let (cure, amount) = cures.min_by_key(|&(_, amount)| (waste(amount), amount))?;
        Some((cure, waste(amount)))
    }

    /// Does something, and drinks cures for as long as it is refused.
    pub fn healing_if_fatal(&mut self, deed: impl Fn(&mut Self) -> bool) -> bool {
        while !deed(self) {
            if !self.best_cure().is_some_and(|(cure, _)| self.use_item(cure)) {
                return false;
            }
        }
        true
    }

    fn sip(&mut self, spring: Spring) -> bool {
        let goal = Goal::Beside(spring.pos);
        if spring.sips(&self.state).left == 0 {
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

    /// As far as it can. Free sips come first, then cures that are not wasted, then further sips.
    pub fn heal_to(&mut self, hp: u32, spring: Option<Spring>) {
        while self.state.hero.hp < hp && self.wounds() > 0 {
            let before = self.state.hero.hp;
            let cure = self.best_cure();
            let has_sipped = spring.is_some_and(|spring| {
                let is_wanted = spring.sips(&self.state).free > 0 || cure.is_none_or(|(_, waste)| waste > 0);
                is_wanted && self.sip(spring)
            });
            if !has_sipped && let Some((cure, _)) = cure {
                self.use_item(cure);
            }
            if self.state.hero.hp <= before {
                return;
            }
        }
    }

    /// Whether the hero is weak, and something bars or may bar the way to a spring that could mend that.
    pub fn is_cut_off_from(&mut self, spring: Spring) -> bool {
        if spring.sips(&self.state).left == 0 || self.state.hero.hp >= self.wounds() {
            return false;
        }
        let paths = self.paths();
        !spring.is_in_reach(&self.state, &paths) || !following::followers(&self.state, self.data()).is_empty()
    }

    /// Drinks for as long as no sip is wasted.
    pub fn drink_deep(&mut self, spring: Spring) {
        while self.wounds() >= spring.heals && self.sip(spring) {}
    }

    /// Drinks the free sips that would be left behind, unless they score as they are.
    pub fn top_up(&mut self, spring: Spring) {
        if score::counts_healing_left(&self.state, self.search.content) {
            return;
        }
        while spring.sips(&self.state).free > 0 && self.wounds() > 0 && self.sip(spring) {}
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
