//! The best lines that could take a level's stairs. They walk there only once the level has been searched.

use super::transpositions::{Quota, TranspositionTable, progress_key};
use crate::evaluation::{Evaluator, HP, Prices, hp};
use crate::play::{Deed, Goal, Paths, Search, Snapshot, Stealth};
use engine::base::position::Pos;
use engine::game::score;
use engine::game::state::State;

/// So many times the beam's width are kept, as followers may bar the way of some.
const RESERVE: usize = 4;

struct Exit {
    line: Snapshot,
    stairs: Pos,
    toll: u32,
    progress_key: u64,
    /// Of the hero below the stairs.
    value: i64,
}

pub struct Exits {
    width: usize,
    /// The best first.
    all: Vec<Exit>,
    prices_below: Option<Prices>,
}

impl Exits {
    pub fn new(width: usize) -> Self {
        Self { width, all: Vec::new(), prices_below: None }
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// True if the line can take the stairs, and is the best so far that can.
    pub fn offer(&mut self, line: &Snapshot, paths: &Paths, evaluator: &Evaluator, search: &Search) -> bool {
        let state = &line.state;
        if !state.level.are_stairs_open() {
            return false;
        }
        let walk_to = |&pos: &Pos| Some((Goal::Beside(pos).cheapest(paths, state)?.0, pos));
        let Some((walk, stairs)) = evaluator.stairs.iter().filter_map(walk_to).min() else { return false };
        let value = self.value_below(state, evaluator, search) - hp(walk.toll());

        let place = self.all.partition_point(|exit| exit.value >= value);
        let progress_key = progress_key(state);
        let most_alike = 2 * Quota::for_width(self.width).most;
        let better_alike = self.all[..place].iter().filter(|exit| exit.progress_key == progress_key).count();
        if place < RESERVE * self.width && better_alike < most_alike {
            let line = line.without_paths();
            self.all.insert(place, Exit { line, stairs, toll: walk.toll(), progress_key, value });
            let mut alike = (0..self.all.len()).filter(|&index| self.all[index].progress_key == progress_key);
            if let Some(surplus) = alike.nth(most_alike) {
                self.all.remove(surplus);
            }
            self.all.truncate(RESERVE * self.width);
        }
        place == 0
    }

    /// By the next level's prices, or below the last level by the score.
    fn value_below(&mut self, state: &State, evaluator: &Evaluator, search: &Search) -> i64 {
        let data = &search.content.data;
        let hero = &state.hero;
        let wounds = hero.max_hp(data).saturating_sub(hero.hp);
        let top_up = evaluator.healing_of(evaluator.sips(state)).min(wounds);
        if state.stage + 1 == search.content.stages.len() {
            let score = state.worth(data).min(1 << 48) as i64;
            if score::counts_healing_left(state, search.content) {
                return score * HP;
            }
            // A cure that is drunk may score less as a potion.
            let cures = (evaluator.supplies(state, 0, data) - hero.hp).min(wounds - top_up);
            return score * HP + hp(top_up) + hp(cures) * 2 / 3;
        }
        let weights = evaluator.prices.weights;
        let prices =
            self.prices_below.get_or_insert_with(|| Prices::new(hero, state.stage + 1, weights, search));
        prices.hero(hero, search) + hp(top_up)
    }

    /// The best that really get down the stairs. None is left afterwards.
    pub fn take(&mut self, evaluator: &Evaluator, stealth: Stealth, search: &Search) -> Vec<Snapshot> {
        let mut table = TranspositionTable::default();
        let mut quota = Quota::for_width(self.width);
        let mut arrivals = Vec::new();
        for exit in std::mem::take(&mut self.all) {
            if arrivals.len() == self.width {
                break;
            }
            let from = &exit.line;
            let mut play = search.resume(from, stealth);
            if play.perform(Deed::Stairs(exit.stairs), exit.toll + 1, evaluator.spring)
                && play.is_allowed_since(&from.state)
                && table.admits(&play.state, play.data())
                && quota.admits(&from.state)
            {
                arrivals.push(play.into_snapshot());
            }
        }
        arrivals
    }
}
