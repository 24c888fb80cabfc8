//! Using a fixture or an ability: paying its price, and getting what it offers.

use super::effects::{Cause, run};
use super::equipment::{Intent, room_for};
use super::{Cost, Scene, aftermath, equipment, smithing};
use crate::base::position::Pos;
use crate::base::rng::Rng;
use crate::content::defs::effect::{Effect, Origin, Trigger};
use crate::content::defs::fixture::{Offer, Price};
use crate::content::defs::lexicon::ItemId;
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
    roll_all(
        &data[fixture.def].offers[offer].gives,
        data,
        state.depth,
        &mut Rng::stream(state.seed, "fixture", &thing),
    )
}

/// How many of an item the hero could hand over.
pub fn owned(hero: &Actor, item: ItemId, data: &Registry) -> u32 {
    match item {
        _ if item == data.rules.gold => hero.gold,
        _ if item == data.rules.shop_token => hero.shop_tokens,
        _ => [&hero.keys, &hero.pack, &hero.satchel, &hero.basket]
            .iter()
            .fold(0, |sum, bag| sum.saturating_add(count_of(bag, item))),
    }
}

/// Why the hero cannot take an offer, if they cannot.
pub fn check(hero: &Actor, offer: &Offer, data: &Registry) -> Result<(), Refusal> {
    let Price { item, hp, attacks } = offer.price;
    let has_items = item.is_none_or(|(item, count)| owned(hero, item, data) >= count);
    if !has_items || hero.hp <= hero.loss(hp).0 || hero.weapon().map_or(0, |weapon| weapon.attacks) < attacks
    {
        return Err(Refusal::CannotPay(offer.price));
    }
    // The price comes first, and may break the weapon.
    let breaks = hero.weapon().is_some_and(|weapon| weapon.attacks == attacks);
    match offer.hooks.effects().map(Effect::weapons_needed).max() {
        Some(1..) if hero.wielded.is_none() => Err(Refusal::NoWeapon),
        Some(1..) if breaks => Err(Refusal::CannotPay(offer.price)),
        Some(needed) if hero.belt(data).count() < needed => Err(Refusal::NoSecondWeapon),
        _ => Ok(()),
    }
}

pub fn use_fixture(
    state: &mut State,
    data: &Registry,
    pos: Pos,
    choice: Option<usize>,
    events: &mut Vec<Event>,
) -> Result<Cost, Refusal> {
    let fixture = state.level.fixtures.get(&pos).ok_or(Refusal::OutOfReach)?.clone();
    let (def, by) = (&data[fixture.def], Origin::Fixture(fixture.def));
    if let Some(guards) = &fixture.guards {
        return Err(Refusal::Guarded { guards_left: state.level.guards(guards).count() as u32 });
    }
    let index = match (def.has_choice, choice) {
        (false, None) => 0,
        (true, None) => return Err(Refusal::MustChoose),
        (true, Some(index)) if index < def.offers.len() => index,
        _ => return Err(Refusal::NoSuchItem),
    };
    let (offer, gifts) = (&def.offers[index], gifts(state, data, pos, index));
    check(&state.hero, offer, data)?;
    let (scene, hero) = (&mut Scene::new(data, events), &mut state.hero);
    scene.events.push(Event::UsedFixture { fixture: fixture.def, pos, offer: choice });
    pay(scene, hero, offer.price, by);
    grant(scene, hero, offer, gifts, by);
    match fixture.uses_left {
        None => {}
        Some(..=1) => state.level.remove_fixture(pos),
        Some(uses) => {
            _ = Arc::make_mut(&mut state.level.fixtures)
                .entry(pos)
                .and_modify(|it| it.uses_left = Some(uses - 1))
        }
    }
    aftermath::settle(scene, state);
    Ok(Cost::Turn)
}

/// An ability is an offer that the hero always has at hand. One that would do nothing is refused.
pub fn use_ability(scene: &mut Scene, state: &mut State, ability: ItemId) -> Result<Cost, Refusal> {
    let (data, by) = (scene.data, Origin::Item(ability));
    let offer = data.ability(ability).ok_or(Refusal::NoSuchItem)?;
    check(&state.hero, offer, data)?;
    let rng = &mut Rng::stream(state.seed, "ability", &[state.stage as u64, ability.0.into()]);
    let (gifts, before) = (roll_all(&offer.gives, data, state.depth, rng), state.hero.clone());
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
        let rest = equipment::hand_over(scene, hero, item, Event::Received);
        scene.events.extend(rest.map(Event::LeftLying));
    }
    run(scene, hero, None, &offer.hooks, Cause::of(by, Trigger::Use));
}

fn pay(scene: &mut Scene, hero: &mut Actor, Price { item, hp, attacks }: Price, by: Origin) {
    if let Some((item, count)) = item {
        scene.events.push(Event::Paid(Item::stack(item, count)));
        match item {
            _ if item == scene.data.rules.gold => hero.gold -= count,
            _ if item == scene.data.rules.shop_token => hero.shop_tokens -= count,
            _ => {
                let mut owed = count;
                for bag in [&mut hero.keys, &mut hero.pack, &mut hero.satchel, &mut hero.basket] {
                    // The lowest tiers go first.
                    while let Some(at) = (0..bag.len())
                        .filter(|&at| owed > 0 && bag[at].def == item)
                        .min_by_key(|&at| bag[at].tier)
                    {
                        let taken = owed.min(bag[at].count);
                        take_from(bag, at, taken);
                        owed -= taken;
                    }
                }
            }
        }
    }
    // A price is what it says, whatever the hero's defences.
    if hp > 0 {
        let damage = hero.lose(hp);
        scene.events.push(Event::Hurt { who: Who::Hero, by, damage, hp: hero.hp });
    }
    if attacks > 0 {
        smithing::wear(scene, hero, by, attacks);
    }
}
