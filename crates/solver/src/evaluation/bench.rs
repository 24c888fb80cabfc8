//! Trying an offer or an item on a copy of the hero, to see what it would gain.

use super::{Evaluator, hp};
use crate::play::{Aid, Deed, Play};
use engine::base::position::Pos;
use engine::content::defs::effect::{Effect, Hooks};
use engine::content::defs::fixture::Price;
use engine::content::level::wiring::Cue;
use engine::content::registry::Registry;
use engine::game::actor::{Actor, Holding, Tag};
use engine::game::item::Item;
use engine::game::level::LevelState;
use engine::game::refusal::Refusal;
use engine::game::rules::{Cost, fixtures, using};
use engine::game::state::State;
use std::collections::{BTreeMap, BTreeSet};

/// Tries things on the hero with the real rules, on a level that holds nothing but its fixtures.
pub struct Bench<'b> {
    evaluator: &'b Evaluator,
    play: &'b Play<'b>,
    state: State,
    /// Of the hero before any trial.
    value: i64,
}

pub struct TriedOffer {
    pub deed: Deed,
    pub gain: i64,
    pub hp_needed: u32,
}

fn needs_weapon(hooks: &Hooks, price: Price) -> bool {
    price.attacks > 0 || hooks.effects().any(|effect| effect.weapons_needed() > 0)
}

impl<'b> Bench<'b> {
    pub fn new(evaluator: &'b Evaluator, play: &'b Play<'b>) -> Self {
        let state = State {
            hero: Actor::default(),
            level: LevelState::bare(play.state.level.tiles.shared()),
            elsewhere: BTreeMap::new(),
            trades: BTreeMap::new(),
            flags: BTreeSet::new(),
            brewed: Vec::new(),
            bonuses: Vec::new(),
            ..play.state
        };
        Self { evaluator, play, state, value: evaluator.prices.hero(&play.state.hero, play.search) }
    }

    /// The hero as the last trial has left them.
    pub fn take_hero(&mut self) -> Actor {
        std::mem::take(&mut self.state.hero)
    }

    /// What this hero is worth after `act`, less the real one. `None` if it is refused or fatal.
    pub fn trial(
        &mut self,
        hero: Actor,
        act: impl FnOnce(&mut State, &Registry) -> Result<Cost, Refusal>,
    ) -> Option<i64> {
        let real = &self.play.state;
        self.play.search.meter.charge(2);
        self.state.hero = hero;
        self.state.purchases = real.purchases;
        self.state.trades.clone_from(&real.trades);
        self.state.level.tiles = real.level.tiles.clone();
        self.state.level.fixtures = real.level.fixtures.clone();
        act(&mut self.state, self.play.data()).ok()?;
        if self.state.hero.hp == 0 {
            return None;
        }
        Some(self.evaluator.prices.hero(&self.state.hero, self.play.search) - self.value)
    }

    pub fn holding(&self, weapon: Option<Tag>) -> Actor {
        Actor { wielded: weapon, ..self.play.state.hero.clone() }
    }

    /// The weapons worth holding for something that may work on one.
    fn hands(&self, needs_weapon: bool) -> Vec<Option<Tag>> {
        let hero = &self.play.state.hero;
        if needs_weapon {
            hero.belt(self.play.data()).map(|worn| Some(worn.tag)).collect()
        } else {
            vec![hero.wielded]
        }
    }

    /// Each offer of a fixture that can be paid, if need be after healing, with the best weapon for it.
    pub fn offers(&mut self, pos: Pos) -> Vec<TriedOffer> {
        let state = &self.play.state;
        let mut tried = Vec::new();
        let is_spring =
            self.evaluator.sips(state) > 1 && self.evaluator.spring.is_some_and(|it| it.pos == pos);
        let Some(fixture) = state.level.fixtures.get(&pos) else { return tried };
        if is_spring || fixture.guards.is_some() {
            return tried;
        }
        let def = &self.play.data()[fixture.def];
        let is_wired = !self.play.rules_at(Cue::Use, pos).is_empty();
        for (index, offer) in def.offers.iter().enumerate() {
            let choice = def.has_choice.then_some(index);
            let hp_needed = fixtures::price(state, fixture.def, offer).hp.saturating_add(1);
            let lent = hp_needed.saturating_sub(state.hero.hp);
            let mut best: Option<TriedOffer> = None;
            for weapon in self.hands(needs_weapon(&offer.hooks, offer.price)) {
                let hero = Actor { hp: state.hero.hp + lent, ..self.holding(weapon) };
                let used = self.trial(hero, |state, data| {
                    fixtures::use_fixture(state, data, pos, choice, &mut Vec::new())
                });
                let Some(gain) = used.map(|gain| gain - hp(lent)) else { continue };
                if best.as_ref().is_none_or(|best| gain > best.gain) {
                    best = Some(TriedOffer { deed: Deed::Fixture { pos, choice, weapon }, gain, hp_needed });
                }
            }
            // What is free for ever, such as a sign, would be used for ever unless it had to help.
            let is_endless = fixture.uses_left.is_none() && offer.price == Price::default();
            let has_consequences =
                is_wired || offer.hooks.effects().any(|it| matches!(it, Effect::Set(_) | Effect::Clear(_)));
            tried.extend(best.filter(|best| !is_endless || has_consequences || best.gain > 0));
        }
        tried
    }

    /// The best way to use something of the hero's: what it gains, and the hero afterwards.
    pub fn best_use(&mut self, hero: &Actor, holding: Holding, item: Item) -> Option<(i64, Aid, Actor)> {
        let data = self.play.data();
        let price = data.ability(item.def).map_or(Price::default(), |offer| offer.price);
        let mut best: Option<(i64, Aid, Actor)> = None;
        for weapon in self.hands(needs_weapon(&data[item.def].hooks, price)) {
            let armed = Actor { wielded: weapon, ..hero.clone() };
            let used =
                self.trial(armed, |state, data| using::use_item(state, data, holding, &mut Vec::new()));
            if let Some(gain) = used
                && best.as_ref().is_none_or(|best| gain > best.0)
            {
                best = Some((gain, Aid { item, weapon }, self.take_hero()));
            }
        }
        best
    }
}
