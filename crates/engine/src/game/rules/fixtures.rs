//! Using a fixture or an ability: paying its price, and getting what it offers.

use super::effects::{Cause, fire, run};
use super::equipment::{Intent, room_for};
use super::{Cost, Scene, aftermath, equipment, smithing};
use crate::base::position::Pos;
use crate::base::rng::Rng;
use crate::content::defs::effect::{Effect, Origin, Trigger};
use crate::content::defs::fixture::{FixtureKind, Offer, Price};
use crate::content::defs::lexicon::{FixtureId, ItemId};
use crate::content::level::wiring::Cue;
use crate::content::registry::Registry;
use crate::game::actor::{Actor, Who};
use crate::game::event::Event;
use crate::game::item::{Item, count_of, roll_all, take_from};
use crate::game::refusal::Refusal;
use crate::game::state::State;
use std::sync::Arc;

/// What an offer gives. That is rolled once, so it can be shown beforehand.
pub fn gifts(state: &State, data: &Registry, pos: Pos, offer: usize) -> Vec<Item> {
    let Some(fixture) = state.level.fixtures.get(&pos) else { return Vec::new() };
    let thing = [state.stage as u64, pos.x as u64, pos.y as u64, offer as u64];
    let rng = &mut Rng::stream(state.seed, "fixture", &thing);
    roll_all(&data[fixture.def].offers[offer].gives, data, state.depth, rng)
}

/// How many of an item the hero could hand over.
pub fn owned(hero: &Actor, item: ItemId, data: &Registry) -> u32 {
    if item == data.rules.gold {
        hero.gold
    } else if item == data.rules.shop_token {
        hero.shop_tokens
    } else {
        let bags = [&hero.keys, &hero.pack, &hero.satchel, &hero.basket];
        bags.iter().map(|bag| count_of(bag, item)).fold(0, u32::saturating_add)
    }
}

/// What an offer of a fixture costs by now.
pub fn price(state: &State, def: FixtureId, offer: &Offer) -> Price {
    offer.price_after(state.trades.get(&def).copied().unwrap_or(0))
}

/// Why the hero cannot take an offer at a price, if they cannot.
pub fn check(hero: &Actor, offer: &Offer, price: Price, data: &Registry) -> Result<(), Refusal> {
    let Price { item, hp, attacks } = price;
    let has_items = item.is_none_or(|(item, count)| owned(hero, item, data) >= count);
    let attacks_left = hero.weapon().map_or(0, |weapon| weapon.attacks);
    if !has_items || hero.hp <= hp || attacks_left < attacks {
        return Err(Refusal::CannotPay(price));
    }
    let weapons_needed = offer.hooks.effects().map(Effect::weapons_needed).max().unwrap_or(0);
    if weapons_needed == 0 {
        return Ok(());
    }
    if hero.wielded.is_none() {
        return Err(Refusal::NoWeapon);
    }
    // The price comes first, and would break the weapon.
    if hero.weapon().is_some_and(|weapon| weapon.attacks == attacks) {
        return Err(Refusal::CannotPay(price));
    }
    if hero.belt(data).count() < weapons_needed {
        return Err(Refusal::NoSecondWeapon);
    }
    Ok(())
}

pub fn use_fixture(
    state: &mut State,
    data: &Registry,
    pos: Pos,
    choice: Option<usize>,
    events: &mut Vec<Event>,
) -> Result<Cost, Refusal> {
    let fixture = state.level.fixtures.get(&pos).ok_or(Refusal::OutOfReach)?.clone();
    let def = &data[fixture.def];
    let by = Origin::Fixture(fixture.def);
    if let Some(guards) = &fixture.guards {
        return Err(Refusal::Guarded { guards_left: state.level.guards(guards).count() as u32 });
    }
    if def.kind != FixtureKind::Offer {
        return Err(Refusal::Gate);
    }
    let index = match choice {
        None if def.has_choice => return Err(Refusal::MustChoose),
        None => 0,
        Some(index) if def.has_choice && index < def.offers.len() => index,
        Some(_) => return Err(Refusal::NoSuchItem),
    };
    let offer = &def.offers[index];
    let price = price(state, fixture.def, offer);
    check(&state.hero, offer, price, data)?;
    let gifts = gifts(state, data, pos, index);
    if def.has_rising_price() {
        let uses = state.trades.entry(fixture.def).or_default();
        *uses = uses.saturating_add(1);
    }
    if let Some(wiring) = state.level.wiring(data) {
        let listeners = wiring.listeners_at(Cue::Use, pos).iter().copied();
        state.level.set_off(listeners.filter(|&rule| wiring.rules[rule].choice.is_none_or(|it| it == index)));
    }
    let scene = &mut Scene::new(data, events);
    let hero = &mut state.hero;
    scene.events.push(Event::UsedFixture { fixture: fixture.def, pos, offer: choice });
    pay(scene, hero, price, by);
    grant(scene, hero, offer, gifts, by);
    if price != Price::default() {
        fire(scene, hero, None, Trigger::Pay);
    } else if def.sip().is_some() {
        fire(scene, hero, None, Trigger::Sip);
    }
    match fixture.uses_left {
        None => {}
        Some(..=1) => state.level.remove_fixture(pos),
        Some(uses) => {
            if let Some(fixture) = Arc::make_mut(&mut state.level.fixtures).get_mut(&pos) {
                fixture.uses_left = Some(uses - 1);
            }
        }
    }
    aftermath::settle(scene, state);
    Ok(Cost::Turn)
}

/// An ability is an offer that the hero always has at hand. One that would do nothing is refused.
pub fn use_ability(scene: &mut Scene, state: &mut State, ability: ItemId) -> Result<Cost, Refusal> {
    let data = scene.data;
    let by = Origin::Item(ability);
    let offer = data.ability(ability).ok_or(Refusal::NoSuchItem)?;
    check(&state.hero, offer, offer.price, data)?;
    let rng = &mut Rng::stream(state.seed, "ability", &[state.stage as u64, ability.0.into()]);
    let gifts = roll_all(&offer.gives, data, state.depth, rng);
    let before = state.hero.clone();
    scene.events.push(Event::Invoked(ability));
    pay(scene, &mut state.hero, offer.price, by);
    let paid = scene.events.len();
    if gifts.iter().all(|&item| room_for(&state.hero, item, Intent::SteppedOn, data) == item.count) {
        grant(scene, &mut state.hero, offer, gifts, by);
        aftermath::do_harm(scene, state);
    }
    if scene.events.len() == paid && scene.pending.is_empty() && scene.newcomers.is_empty() {
        state.hero = before;
        return Err(Refusal::NoEffect(ability));
    }
    aftermath::settle(scene, state);
    Ok(Cost::Turn)
}

fn grant(scene: &mut Scene, hero: &mut Actor, offer: &Offer, gifts: Vec<Item>, by: Origin) {
    for item in gifts {
        if let Some(rest) = equipment::hand_over(scene, hero, item, Event::Received) {
            scene.events.push(Event::LeftLying(rest));
        }
    }
    run(scene, hero, None, &offer.hooks, Cause::of(by, Trigger::Use));
}

fn pay(scene: &mut Scene, hero: &mut Actor, Price { item, hp, attacks }: Price, by: Origin) {
    if let Some((item, count)) = item {
        scene.events.push(Event::Paid(Item::stack(item, count)));
        if item == scene.data.rules.gold {
            hero.gold -= count;
        } else if item == scene.data.rules.shop_token {
            hero.shop_tokens -= count;
        } else {
            take_from_bags(hero, item, count);
        }
    }
    // A price is what it says, whatever the hero's defences.
    if hp > 0 {
        let damage = hero.pay(hp);
        scene.events.push(Event::Hurt { who: Who::Hero, by, damage, hp: hero.hp });
    }
    if attacks > 0 {
        smithing::wear(scene, hero, by, attacks);
    }
}

/// In each bag the lowest tiers go first.
fn take_from_bags(hero: &mut Actor, item: ItemId, count: u32) {
    let mut owed = count;
    for bag in [&mut hero.keys, &mut hero.pack, &mut hero.satchel, &mut hero.basket] {
        while owed > 0 {
            let stacks = (0..bag.len()).filter(|&at| bag[at].def == item);
            let Some(at) = stacks.min_by_key(|&at| bag[at].tier) else { break };
            let taken = owed.min(bag[at].count);
            take_from(bag, at, taken);
            owed -= taken;
        }
    }
}
