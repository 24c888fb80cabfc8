//! Tries one act with the real rules, on a level that holds nothing else. Every cost of the relaxed game comes
//! from here.

use super::act::Act;
use super::bag::{Bag, Good};
use super::health::{Health, ONE_HP, health, whole_hp};
use super::survey::{Survey, is_idle};
use crate::exhaustive::identity::renumbered;
use engine::base::grid::Grid;
use engine::base::position::Pos;
use engine::content::defs::effect::{Origin, Trigger};
use engine::content::defs::item::ItemKind;
use engine::content::level::Tile;
use engine::content::registry::Registry;
use engine::game::actor::{Actor, Holding, Tag, Worn};
use engine::game::event::Event;
use engine::game::item::Item;
use engine::game::level::{Fixture, LevelState};
use engine::game::refusal::Refusal;
use engine::game::rules::effects::{self, Cause};
use engine::game::rules::equipment::{self, Intent};
use engine::game::rules::{Cost, Scene, aftermath, fixtures, movement, shop, using};
use engine::game::state::State;
use std::collections::BTreeMap;
use std::sync::Arc;

/// A trial begins with this much gold, so that a price or a theft shows in full.
const FLOAT: u32 = 1 << 30;

/// The hero without HP and without what is in the bag.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Body {
    pub actor: Actor,
    pub purchases: u32,
}

pub struct Tried {
    pub body: Body,
    pub health: Health,
    pub takes: Bag,
    pub gives: Bag,
    pub stolen: u32,
    pub was_healed: bool,
}

pub struct Trial {
    /// Whether turns other than fights age timed buffs.
    counts_turns: bool,
    state: State,
    pub events: Vec<Event>,
}

impl Trial {
    pub fn new(from: &State, counts_turns: bool) -> Self {
        let level = LevelState::bare(Arc::new(Grid::new(2, 1, Tile::Floor)));
        let state = State { level, elsewhere: BTreeMap::new(), ..from.clone() };
        Self { counts_turns, state, events: Vec::new() }
    }

    /// The refusal is `Fatal` if the hero dies of it.
    pub fn run(
        &mut self,
        (data, survey): (&Registry, &Survey),
        body: &Body,
        health: Health,
        (act, strain, weapon): (&Act, u32, Option<Good>),
    ) -> Result<Tried, Refusal> {
        let (hp, state) = (whole_hp(health), &mut self.state);
        let owed = (hp as Health * ONE_HP - health) as u32;
        state.hero = Actor { hp, owed, strain, pos: Pos::default(), ..body.actor.clone() };
        state.hero.gold = state.hero.gold.saturating_add(FLOAT);
        (state.level, state.purchases) = (LevelState::bare(state.level.tiles.shared()), body.purchases);
        self.events.clear();
        let mut takes = Bag::default();
        if let Some(weapon) = weapon {
            let tag = state.hero.new_tag();
            state.hero.worn.push(Worn { tag, item: weapon.item(1), granted_by: None });
            state.hero.wielded = Some(tag);
            takes.add(weapon, 1);
        }
        let cost = self.carry_out(data, act, &mut takes)?;
        if self.state.hero.hp == 0 {
            return Err(Refusal::Fatal);
        } else if cost == Cost::Turn && self.counts_turns {
            effects::age_buffs(&mut Scene::new(data, &mut self.events), &mut self.state.hero, 1);
        }
        Ok(self.result(data, survey, takes))
    }

    fn carry_out(&mut self, data: &Registry, act: &Act, takes: &mut Bag) -> Result<Cost, Refusal> {
        let (state, events) = (&mut self.state, &mut self.events);
        let mut lend = |hero: &mut Actor, good: Good, count: u32| {
            takes.add(good, count);
            match good.def {
                def if def == data.rules.gold => hero.gold += count,
                def if def == data.rules.shop_token => hero.shop_tokens = count,
                _ => hero.pack.push(good.item(count)),
            }
        };
        match *act {
            Act::Fight(ref monster) => {
                state.level.monsters.push((**monster).clone());
                return movement::attack(state, data, 0, false, events);
            }
            Act::Offer { def, index, stage, depth, pos } => {
                (state.stage, state.depth) = (stage, depth);
                state.level.fixtures =
                    Arc::new([(pos, Fixture { def, uses_left: None, guards: None })].into());
                if let Some((item, count)) = data[def].offers[index].price.item {
                    lend(&mut state.hero, Good::plain(item), count);
                }
                return fixtures::use_fixture(
                    state,
                    data,
                    pos,
                    data[def].has_choice.then_some(index),
                    events,
                );
            }
            Act::Use(good) => {
                lend(&mut state.hero, good, 1);
                let cost = using::use_item(state, data, Holding::Pack(0), events)?;
                // Equipment may have gone on in passing, which takes no time of its own.
                return Ok(if data[good.def].kind == ItemKind::Consumable { cost } else { Cost::Free });
            }
            Act::TakeOff(at) => _ = using::drop_item(state, data, Holding::Worn(at), events)?,
            Act::Buy { depth, offer } => {
                state.depth = depth;
                let price = shop::stock(state, data).get(offer).ok_or(Refusal::NoSuchItem)?.price;
                lend(&mut state.hero, Good::plain(data.rules.shop_token), 1);
                lend(&mut state.hero, Good::plain(data.rules.gold), price);
                shop::buy(state, data, offer, events)?;
            }
            Act::Take(ref items) => {
                let scene = &mut Scene::new(data, events);
                for &item in items {
                    match data[item.def].kind {
                        ItemKind::Boon => equipment::receive(scene, &mut state.hero, item, Intent::Swept),
                        _ => scene.fallen.push(item),
                    }
                }
                aftermath::settle(scene, state);
            }
            Act::Hurt(damage) => {
                effects::hurt(&mut Scene::new(data, events), &mut state.hero, Origin::Hero, damage)
            }
            Act::Enter(terrain) => {
                let (scene, cause) =
                    (&mut Scene::new(data, events), Cause::of(Origin::Terrain(terrain), Trigger::Enter));
                effects::run(scene, &mut state.hero, None, &data[terrain].hooks, cause);
                aftermath::settle(scene, state);
            }
            Act::Wait(turns) if self.counts_turns => {
                effects::age_buffs(&mut Scene::new(data, events), &mut state.hero, turns)
            }
            Act::Wait(_) => {}
        }
        Ok(Cost::Free)
    }

    /// Uses what can only help, and bags the rest of what the hero holds or could pick up.
    fn result(&mut self, data: &Registry, survey: &Survey, takes: Bag) -> Tried {
        let State { hero, level, purchases, .. } = &mut self.state;
        let mut loose: Vec<Item> = level.loose.all().iter().map(|lying| lying.item).collect();
        loose.extend(level.stashes.drain(..).flat_map(|stash| stash.items));
        for bag in [&mut hero.pack, &mut hero.satchel, &mut hero.basket, &mut hero.keys] {
            loose.append(bag);
        }
        loose.extend(hero.worn.extract_if(.., |worn| data[worn.item.def].is_melee()).map(|worn| worn.item));
        hero.wielded = None;
        let (mut gives, scene) = (Bag::default(), &mut Scene::new(data, &mut self.events));
        for item in loose {
            match data[item.def].kind {
                _ if item.def == data.rules.gold => hero.gold = hero.gold.saturating_add(item.count),
                _ if !survey.only_help.contains(&item.def) => gives.add(Good::of(item), item.count),
                ItemKind::Equipment => {
                    for _ in 0..item.count {
                        equipment::put_on(scene, hero, item.times(1), None);
                    }
                }
                ItemKind::Boon => equipment::receive(scene, hero, item, Intent::Swept),
                _ => {
                    for _ in 0..item.count {
                        effects::run_hook(scene, hero, item, Cause::loose(item, Trigger::Use));
                    }
                }
            }
        }
        let theft = |event: &Event| if let Event::LostGold { amount, .. } = *event { amount } else { 0 };
        let stolen = self.events.iter().map(theft).fold(0, u32::saturating_add);
        if survey.gold_matters {
            gives.add(Good::plain(data.rules.gold), hero.gold.saturating_add(stolen).saturating_sub(FLOAT));
        }
        gives.add(Good::plain(data.rules.shop_token), hero.shop_tokens);
        let (health, purchases) = (health(hero), *purchases);
        let was_healed = self.events.iter().any(|event| matches!(event, Event::Healed { .. }));
        Tried {
            body: Body { actor: self.bare_hero(data, survey), purchases },
            health,
            takes,
            gives,
            stolen,
            was_healed,
        }
    }

    /// In an order that does not tell how the hero came by things, wherever the order makes no difference.
    fn bare_hero(&mut self, data: &Registry, survey: &Survey) -> Actor {
        let mut hero = std::mem::take(&mut self.state.hero);
        hero.worn.sort_by_key(|worn| survey.only_help.get(&worn.item.def));
        hero.buffs.retain(|buff| !is_idle(&data[buff.def]));
        hero.buffs.sort_by_key(|buff| {
            data[buff.def].hooks.all().is_empty().then_some((buff.def, buff.tier, buff.turns_left))
        });
        let last_tag = Tag((hero.worn.len() + hero.buffs.len()) as u32);
        Actor { hp: 0, owed: 0, strain: 0, gold: 0, shop_tokens: 0, last_tag, ..renumbered(&hero) }
    }
}
