//! Does one action with the real rules, on a level that holds nothing else. Every cost of the relaxed game comes
//! from here.

use super::action::{Action, TieredBuff};
use super::analysis::is_idle;
use super::bag::{Bag, Good};
use super::census::is_gain;
use super::game::Model;
use super::position::{Health, ONE_HP, whole_hp};
use crate::exhaustive::identity::renumbered;
use engine::base::grid::Grid;
use engine::base::position::Pos;
use engine::content::defs::effect::{Origin, Trigger};
use engine::content::defs::item::ItemKind;
use engine::content::defs::stat::Stat;
use engine::content::level::Tile;
use engine::content::registry::Registry;
use engine::content::toml::LARGEST;
use engine::game::actor::{Actor, Buff, Holding, Tag, Who, Worn};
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

/// The hero begins an action with this much gold, so that a price or a theft shows in full.
const FLOAT: u32 = 1 << 30;

/// The hero without HP, XP and what is in the bag.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Body {
    pub actor: Actor,
    pub purchases: u32,
}

/// What an action does to the bag.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Transfer {
    pub takes: Bag,
    pub gives: Bag,
    /// Gold that is lost if the hero has it.
    pub stolen: u32,
}

/// The hero that an action is done to.
#[derive(Clone, Copy)]
pub struct SimulatedHero<'a> {
    pub body: &'a Body,
    pub health: Health,
    pub xp: u32,
    pub weapon: Option<Good>,
    pub strain: u32,
}

pub struct Simulated {
    pub body: Body,
    pub health: Health,
    pub xp: u32,
    pub xp_earned: u32,
    pub transfer: Transfer,
    pub was_healed: bool,
}

pub struct Simulator {
    state: State,
    events: Vec<Event>,
    /// What its work has cost, in steps.
    pub steps: usize,
}

pub fn health_of(hero: &Actor) -> Health {
    hero.hp as Health * ONE_HP - hero.owed as Health
}

impl Simulator {
    pub fn new(from: &State) -> Self {
        let level = LevelState::bare(Arc::new(Grid::new(2, 1, Tile::Floor)));
        Self {
            state: State { level, elsewhere: BTreeMap::new(), ..from.clone() },
            events: Vec::new(),
            steps: 0,
        }
    }

    /// The refusal is `Fatal` if the hero dies of it.
    pub fn run(
        &mut self,
        model: Model,
        subject: SimulatedHero,
        action: &Action,
    ) -> Result<Simulated, Refusal> {
        let SimulatedHero { body, health, xp, weapon, strain } = subject;
        let hp = whole_hp(health);
        let owed = (hp as Health * ONE_HP - health) as u32;
        let state = &mut self.state;
        state.hero = Actor { hp, owed, xp, strain, pos: Pos::default(), ..body.actor.clone() };
        state.hero.gold = state.hero.gold.saturating_add(FLOAT);
        state.level = LevelState::bare(state.level.tiles.shared());
        state.purchases = body.purchases;
        self.events.clear();
        let mut takes = Bag::default();
        if let Some(weapon) = weapon {
            let tag = state.hero.new_tag();
            state.hero.worn.push(Worn { tag, item: weapon.item(1), granted_by: None });
            state.hero.wielded = Some(tag);
            takes.add(weapon, 1);
        }
        let turns = self.carry_out(model.data, action, &mut takes);
        self.steps += 4 + self.events.len() / 3 + body.actor.buffs.len() / 2;
        let turns = turns?;
        if self.state.hero.hp == 0 {
            return Err(Refusal::Fatal);
        }
        // With enough speed no turn but a fight need age a timer.
        if turns > 0 && !(model.graph.is_optimistic && model.analysis.has_speed) {
            effects::age_buffs(&mut Scene::new(model.data, &mut self.events), &mut self.state.hero, turns);
        }
        Ok(self.result(model, takes))
    }

    /// Returns the turns that it takes. A fight ages the timers by itself.
    fn carry_out(&mut self, data: &Registry, action: &Action, takes: &mut Bag) -> Result<u32, Refusal> {
        let Self { state, events, .. } = self;
        let mut lend = |hero: &mut Actor, good: Good, count: u32| {
            takes.add(good, count);
            if good.def == data.rules.gold {
                hero.gold += count;
            } else if good.def == data.rules.shop_token {
                hero.shop_tokens = count;
            } else {
                hero.pack.push(good.item(count));
            }
        };
        let mut cost = Cost::Free;
        match *action {
            Action::Fight(ref monster) => {
                state.level.monsters.push((**monster).clone());
                movement::attack(state, data, 0, false, events)?;
            }
            Action::Offer { def, index, place: (stage, depth, pos), .. } => {
                state.stage = stage;
                state.depth = depth;
                state.level.fixtures =
                    Arc::new([(pos, Fixture { def, uses_left: None, guards: None })].into());
                if let Some((item, count)) = data[def].offers[index].price.item {
                    lend(&mut state.hero, Good::plain(item), count);
                }
                cost =
                    fixtures::use_fixture(state, data, pos, data[def].has_choice.then_some(index), events)?;
            }
            Action::Use(good) => {
                lend(&mut state.hero, good, 1);
                let real_cost = using::use_item(state, data, Holding::Pack(0), events)?;
                // Equipment may have gone on in passing, which takes no time of its own.
                if data[good.def].kind == ItemKind::Consumable {
                    cost = real_cost;
                }
            }
            Action::TakeOff(at) => {
                using::drop_item(state, data, Holding::Worn(at), events)?;
            }
            Action::Buy { depth, offer } => {
                state.depth = depth;
                let price = shop::stock(state, data).get(offer).ok_or(Refusal::NoSuchItem)?.price;
                lend(&mut state.hero, Good::plain(data.rules.shop_token), 1);
                lend(&mut state.hero, Good::plain(data.rules.gold), price);
                shop::buy(state, data, offer, events)?;
            }
            Action::Take(ref items) => {
                let scene = &mut Scene::new(data, events);
                for &item in items {
                    match data[item.def].kind {
                        ItemKind::Boon => equipment::receive(scene, &mut state.hero, item, Intent::Swept),
                        _ => scene.fallen.push(item),
                    }
                }
                aftermath::settle(scene, state);
            }
            Action::Hurt(damage) => {
                effects::hurt(&mut Scene::new(data, events), &mut state.hero, Origin::Hero, damage)
            }
            Action::Enter(terrain) => {
                let scene = &mut Scene::new(data, events);
                let cause = Cause::of(Origin::Terrain(terrain), Trigger::Enter);
                effects::run(scene, &mut state.hero, None, &data[terrain].hooks, cause);
                aftermath::settle(scene, state);
            }
            Action::Wait(turns) => return Ok(turns),
            Action::Grow { ref boosts, levels } => grow(&mut state.hero, boosts, levels, data),
        }
        Ok(u32::from(cost == Cost::Turn))
    }

    /// Uses what can only help, and bags the rest of what the hero holds or could pick up.
    fn result(&mut self, model: Model, takes: Bag) -> Simulated {
        let Model { data, analysis, .. } = model;
        let State { hero, level, purchases, .. } = &mut self.state;
        let mut loose: Vec<Item> = level.loose.all().iter().map(|lying| lying.item).collect();
        loose.extend(level.stashes.drain(..).flat_map(|stash| stash.items));
        for bag in [&mut hero.pack, &mut hero.satchel, &mut hero.basket, &mut hero.keys] {
            loose.append(bag);
        }
        loose.extend(hero.worn.extract_if(.., |worn| data[worn.item.def].is_melee()).map(|worn| worn.item));
        hero.wielded = None;
        let mut gives = Bag::default();
        let scene = &mut Scene::new(data, &mut self.events);
        for item in loose {
            if item.def == data.rules.gold {
                hero.gold = hero.gold.saturating_add(item.count);
            } else if analysis.only_help.contains(&item.def) {
                use_at_once(scene, hero, item);
            } else {
                gives.add(Good::of(item), item.count);
            }
        }
        let mut stolen: u32 = 0;
        let mut xp_earned = 0;
        let mut was_healed = false;
        for event in &self.events {
            match *event {
                Event::LostGold { amount, .. } => stolen = stolen.saturating_add(amount),
                Event::Killed { xp, .. } => xp_earned = xp,
                Event::Healed { who: Who::Hero, .. } => was_healed = true,
                _ => {}
            }
        }
        if analysis.gold_matters {
            gives.add(Good::plain(data.rules.gold), hero.gold.saturating_add(stolen).saturating_sub(FLOAT));
        }
        gives.add(Good::plain(data.rules.shop_token), hero.shop_tokens);
        Simulated {
            health: health_of(hero),
            xp: hero.xp,
            xp_earned,
            body: Body { actor: canonical(std::mem::take(hero), model), purchases: *purchases },
            transfer: Transfer { takes, gives, stolen },
            was_healed,
        }
    }
}

fn use_at_once(scene: &mut Scene, hero: &mut Actor, item: Item) {
    let kind = scene.data[item.def].kind;
    if kind == ItemKind::Boon {
        return equipment::receive(scene, hero, item, Intent::Swept);
    }
    for _ in 0..item.count {
        if kind == ItemKind::Equipment {
            equipment::put_on(scene, hero, item.times(1), None);
        } else {
            effects::run_hook(scene, hero, item, Cause::loose(item, Trigger::Use));
        }
    }
}

/// Every boost lasts for ever, whatever it comes from.
fn grow(hero: &mut Actor, boosts: &[(TieredBuff, u32)], levels: u32, data: &Registry) {
    for &((def, tier), count) in boosts {
        if is_gain(&data[def], data) {
            for &(stat, each) in &data[def].add {
                hero.gain(stat, each * i64::from(tier) * i64::from(count));
            }
            continue;
        }
        for _ in 0..count {
            let tag = hero.new_tag();
            hero.buffs.push(Buff { tag, def, tier, turns_left: None, source: None });
        }
    }
    hero.xp_level += levels;
    hero.base_max_hp = hero.base_max_hp.saturating_add(levels.saturating_mul(data.hero.max_hp_per_level));
    hero.base_strength =
        hero.base_strength.saturating_add(levels.saturating_mul(data.hero.strength_per_level));
}

/// Turns the buffs that add to stats for good into gains, as edition 2 does itself. Every blow reads every buff, so a
/// hundred potions would slow each fight down.
fn sum_up_buffs(hero: &mut Actor, data: &Registry) {
    for buff in std::mem::take(&mut hero.buffs) {
        let def = &data[buff.def];
        // Gains are clamped, and buffs are not.
        let is_modest = |&(stat, each): &(Stat, i64)| {
            (hero.gained(stat) + each * i64::from(buff.tier)).abs() <= LARGEST.into()
        };
        if buff.source.is_none()
            && buff.turns_left.is_none()
            && def.only_adds()
            && def.add.iter().all(is_modest)
        {
            for &(stat, each) in &def.add {
                hero.gain(stat, each * i64::from(buff.tier));
            }
        } else {
            hero.buffs.push(buff);
        }
    }
}

/// In an order that does not tell how the hero came by things, wherever the order makes no difference.
fn canonical(mut hero: Actor, Model { data, analysis, .. }: Model) -> Actor {
    hero.worn.sort_by_key(|worn| analysis.only_help.get(&worn.item.def));
    hero.buffs.retain(|buff| !is_idle(&data[buff.def]));
    if analysis.has_room_for_buffs {
        sum_up_buffs(&mut hero, data);
    }
    hero.buffs.sort_by_key(|buff| {
        data[buff.def].hooks.all().is_empty().then_some((buff.def, buff.tier, buff.turns_left))
    });
    let last_tag = Tag((hero.worn.len() + hero.buffs.len()) as u32);
    Actor { hp: 0, owed: 0, xp: 0, strain: 0, gold: 0, shop_tokens: 0, last_tag, ..renumbered(&hero) }
}
