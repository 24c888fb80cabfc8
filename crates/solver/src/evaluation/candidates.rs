//! Move generation: the deeds that are open in a position, each with an estimate of what it would gain.
//! Nothing walks here, so a search can rank many deeds and play only the best.

use super::bench::{Bench, TriedOffer};
use super::fights::most_hp;
use super::hidden::{HiddenRegions, View};
use super::{Evaluator, WayDown, hp, percent};
use crate::play::{Deed, Goal, Paths, Play, WalkCost};
use engine::base::position::Pos;
use engine::content::defs::effect::{Effect, Trigger};
use engine::content::defs::item::ItemKind;
use engine::content::defs::lexicon::ItemId;
use engine::content::level::Tile;
use engine::content::level::wiring::Cue;
use engine::content::registry::Registry;
use engine::game::actor::Holding;
use engine::game::item::Item;
use engine::game::rules::{shop, using};
use engine::game::state::State;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// Of monsters, of fixtures and of things to fetch, only so many of the nearest are considered.
const MOST_TARGETS: usize = 24;

/// Candidates with one target exclude each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    Cell(Pos),
    Belonging(ItemId),
    BuyMenu,
}

#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub deed: Deed,
    pub target: Target,
    pub walk: WalkCost,
    /// To survive the deed, and the walk there and back.
    pub hp_needed: u32,
    /// With what it opens up, and with its progress.
    pub gain: i64,
    /// The HP that it takes off the way down.
    pub progress: u32,
}

#[derive(Clone, Copy)]
pub struct Breadth {
    /// How many ways to fight each monster are proposed.
    pub tactics: usize,
    /// Whether those include arrows, potions and abilities.
    pub uses_aids: bool,
}

impl Evaluator {
    /// The best first. The stairs down from this evaluator's level are not among them.
    pub fn candidates(
        &self,
        play: &Play,
        paths: &Paths,
        way_down: WayDown,
        breadth: Breadth,
    ) -> Vec<Candidate> {
        let view = View { evaluator: self, search: play.search, state: &play.state, paths };
        let mut generator = Generator {
            view,
            most_hp: most_hp(view),
            play,
            bench: Bench::new(self, play),
            hidden: HiddenRegions::new(&play.state),
            way_down,
            breadth,
            found: Vec::new(),
        };
        generator.belongings();
        generator.purchases();
        generator.fixtures();
        generator.fetches();
        generator.stairs();
        generator.treads();
        generator.pushes();
        if play.search.restrictions.fighting {
            generator.fights();
        }
        generator.found.sort_by_key(|candidate| Reverse(candidate.gain));
        generator.found
    }

    pub(super) fn price_fixtures(&self, play: &Play) -> BTreeMap<Pos, i64> {
        let mut bench = Bench::new(self, play);
        let mut values = BTreeMap::new();
        for &pos in play.state.level.fixtures.keys().take(8 * MOST_TARGETS) {
            values.insert(pos, bench.offers(pos).iter().map(|offer| offer.gain).fold(0, i64::max));
        }
        values
    }
}

pub(super) struct Generator<'g> {
    pub view: View<'g>,
    pub play: &'g Play<'g>,
    pub bench: Bench<'g>,
    pub way_down: WayDown,
    pub breadth: Breadth,
    pub most_hp: u32,
    hidden: HiddenRegions,
    found: Vec<Candidate>,
}

/// Whether it only starts a timer or a blast, so that its place is just before a fight.
pub(super) fn is_boost(item: Item, data: &Registry) -> bool {
    let is_timed = |effect| matches!(effect, Effect::Buff(buff) if data[buff].turns.is_some() || data[buff].lasts_one_fight);
    using::blast_of(item, data) > 0 || data[item.def].hooks.on(Trigger::Use).any(is_timed)
}

pub(super) fn nearest<T>(mut targets: Vec<(WalkCost, T)>) -> Vec<(WalkCost, T)> {
    if targets.len() > MOST_TARGETS {
        targets.sort_by_key(|&(cost, _)| cost);
        targets.truncate(MOST_TARGETS);
    }
    targets
}

impl Generator<'_> {
    fn add_here(&mut self, deed: Deed, target: Target, gain: i64) {
        self.found.push(Candidate {
            deed,
            target,
            walk: WalkCost::default(),
            hp_needed: 1,
            gain,
            progress: 0,
        });
    }

    /// The walk's toll is reckoned twice, for the way back.
    pub fn add_at(&mut self, deed: Deed, pos: Pos, walk: WalkCost, hp_needed: u32, gain: i64, progress: u32) {
        let prices = &self.view.evaluator.prices;
        let mut gain = gain - 2 * hp(walk.toll()) + percent(hp(progress), prices.weights.way_down);
        if walk.is_contested() {
            gain -= prices.usual_loss / 4;
        }
        let hp_needed = hp_needed.saturating_add(2 * walk.toll());
        self.found.push(Candidate { deed, target: Target::Cell(pos), walk, hp_needed, gain, progress });
    }

    pub fn walk_to(&self, goal: Goal) -> Option<WalkCost> {
        goal.cheapest(self.view.paths, self.view.state).map(|(cost, _)| cost)
    }

    /// The value of what something hides, and the HP that its removal takes off the way down.
    pub fn opening(&mut self, gate: Pos) -> (i64, u32) {
        let (value, walk) = self.hidden.behind(gate, &self.view);
        (percent(value, self.view.evaluator.prices.weights.in_reach), self.way_down.walk.saturating_sub(walk))
    }

    /// Potions that last, abilities and changes of equipment.
    fn belongings(&mut self) {
        let hero = &self.view.state.hero;
        let data = self.play.data();
        for (holding, item) in hero.holdings() {
            let def = &data[item.def];
            let target = Target::Belonging(item.def);
            let is_equipment = def.kind == ItemKind::Equipment;
            if matches!(holding, Holding::Worn(_)) {
                let drop = |state: &mut State, data: &Registry| {
                    using::drop_item(state, data, holding, &mut Vec::new())
                };
                if is_equipment
                    && self.view.evaluator.prices.item(item, self.view.search) < 0
                    && let Some(gain) = self.bench.trial(hero.clone(), drop)
                {
                    self.add_here(Deed::Drop(item), target, gain);
                }
                continue;
            }
            let is_aid = def.kind == ItemKind::Consumable && def.hooks.healing(1, 1).is_none();
            // A boost is a deed by itself only for a broad search, which may then add another.
            let is_proposed =
                is_aid && self.breadth.uses_aids && (self.breadth.tactics > 2 || !is_boost(item, data));
            if (is_equipment || is_proposed)
                && let Some((gain, aid, _)) = self.bench.best_use(hero, holding, item)
            {
                self.add_here(Deed::Use(aid), target, gain);
            }
        }
    }

    fn purchases(&mut self) {
        let View { evaluator, search, state, .. } = self.view;
        if state.hero.shop_tokens == 0 {
            return;
        }
        for (offer, ware) in shop::stock(state, self.play.data()).into_iter().enumerate() {
            let replaced =
                evaluator.prices.weakest_rival(&state.hero, ware.weapon, search).map(|(tag, _)| tag);
            let mut hero = self.bench.holding(None);
            hero.worn.retain(|worn| Some(worn.tag) != replaced);
            if let Some(gain) =
                self.bench.trial(hero, |state, data| shop::buy(state, data, offer, &mut Vec::new()))
            {
                self.add_here(Deed::Buy { offer, replaced }, Target::BuyMenu, gain);
            }
        }
    }

    fn fixtures(&mut self) {
        let standing = &self.view.state.level.fixtures;
        let in_reach = standing.keys().filter_map(|&pos| Some((self.walk_to(Goal::Beside(pos))?, pos)));
        for (walk, pos) in nearest(in_reach.collect()) {
            let offers = self.bench.offers(pos);
            let is_cleared = !offers.is_empty() && standing[&pos].uses_left.is_some();
            let (mut hidden, mut progress) = if is_cleared { self.opening(pos) } else { (0, 0) };
            let (by_rules, onward) = self.opening_by(&self.play.rules_at(Cue::Use, pos));
            let (to_monsters, relief) = self.relief_by_rules(Cue::Use, pos);
            hidden += by_rules + to_monsters;
            progress = progress.max(onward).saturating_add(relief);
            let is_spring = self.view.evaluator.spring.is_some_and(|spring| spring.pos == pos);
            if is_spring && hidden == 0 && progress == 0 {
                continue;
            }
            for TriedOffer { deed, gain, hp_needed } in offers {
                self.add_at(deed, pos, walk, hp_needed, gain + hidden, progress);
            }
        }
    }

    /// Things that gathering has left, and terrain that may do some good.
    fn fetches(&mut self) {
        let View { evaluator, search, state, .. } = self.view;
        let data = self.play.data();
        let mut values: BTreeMap<Pos, i64> = BTreeMap::new();
        for (pos, item) in self.play.wanted(&evaluator.prices) {
            let mut value = evaluator.prices.item(item, search);
            if data[item.def].kind == ItemKind::Boon
                && let Some(heals) = data[item.def].hooks.healing(item.tier, state.hero.base_max_hp)
            {
                value = hp(heals.min(self.play.wounds()));
            }
            *values.entry(pos).or_default() += value;
        }
        for (&pos, &terrain) in state.level.terrain.iter() {
            if data[terrain].hooks.effects().any(Effect::only_gives) {
                values.entry(pos).or_default();
            }
        }
        let mut targets = Vec::new();
        for (pos, value) in values {
            if let Some(walk) = self.walk_to(Goal::On(pos))
                && pos != state.hero.pos
            {
                targets.push((walk, (pos, value)));
            }
        }
        for (walk, (pos, mut value)) in nearest(targets) {
            if walk.toll() == 0 && !walk.is_contested() {
                // The position's value holds that much of it already.
                value -= percent(value, evaluator.prices.weights.in_reach);
            }
            self.add_at(Deed::Fetch(pos), pos, walk, 1, value, 0);
        }
    }

    /// Those that lead to a floor on which the hero has been.
    fn stairs(&mut self) {
        let View { evaluator, state, paths, .. } = self.view;
        if state.elsewhere.is_empty() {
            return;
        }
        let knows_below =
            state.stage < evaluator.stage || state.elsewhere.keys().any(|&stage| stage > state.stage);
        for (tile, is_known) in [(Tile::StairsBack, true), (Tile::Stairs, knows_below)] {
            let mut beside = paths.reached.iter().flat_map(|pos| pos.neighbours());
            if is_known
                && let Some(pos) = beside.find(|&pos| state.tile(pos) == tile)
                && let Some(walk) = self.walk_to(Goal::Beside(pos))
            {
                self.add_at(Deed::Stairs(pos), pos, walk, 1, 0, 0);
            }
        }
    }
}
