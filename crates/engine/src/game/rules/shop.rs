//! The buy menu.

use super::{Cost, Scene, equipment};
use crate::base::rng::Rng;
use crate::content::defs::lexicon::ItemId;
use crate::content::defs::rules::ShopRow;
use crate::content::defs::stat::Stat;
use crate::content::registry::Registry;
use crate::game::actor::Actor;
use crate::game::event::Event;
use crate::game::item::{Item, draw_from};
use crate::game::refusal::Refusal;
use crate::game::state::State;
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WeaponOffer {
    pub weapon: Item,
    pub price: u32,
}

/// The range of damage and the two prices that this hero is offered on a dungeon level.
pub fn terms(hero: &Actor, depth: u32, data: &Registry) -> ShopRow {
    let shop = &data.shop;
    let listed = (depth as usize).clamp(1, shop.levels.len());
    let row = shop.levels[listed - 1];
    let further = depth.saturating_sub(listed as u32);
    let mut damage = row.damage.raised(shop.further_damage.saturating_mul(further));
    damage.high =
        damage.high.saturating_add(shop.damage_per_xp_level.saturating_mul(hero.xp_level.saturating_sub(1)));
    let discount = if hero.xp_level >= shop.discount_from_xp_level { shop.discount } else { 0 };
    let price = |listed: u32| {
        let price = listed.saturating_add(shop.further_price.saturating_mul(further));
        hero.stat(Stat::Price, price.saturating_sub(discount), data)
    };
    ShopRow { damage, cheap: price(row.cheap), dear: price(row.dear) }
}

pub fn price_of(damage: u32, terms: ShopRow, data: &Registry) -> u32 {
    if damage.saturating_sub(terms.damage.low) <= data.shop.cheap_within { terms.cheap } else { terms.dear }
}

/// What the next `$` buys.
pub fn stock(state: &State, data: &Registry) -> Vec<WeaponOffer> {
    let terms = terms(&state.hero, state.depth, data);
    let rng = &mut Rng::stream(state.seed, "shop", &[state.depth.into(), state.purchases.into()]);
    let deck = if data.shop.repeats { Vec::new() } else { shuffled_kinds(state, data) };
    let offers = if deck.is_empty() { data.shop.offers } else { data.shop.offers.min(deck.len()) };
    let offer = |nth: usize| {
        let def = if deck.is_empty() {
            draw_from(data.shop.pool, data, rng)
        } else {
            deck[(state.purchases as usize * offers + nth) % deck.len()]
        };
        let weapon = Item::weapon(def, rng.within(terms.damage), rng.within(data.shop.attacks));
        WeaponOffer { weapon, price: price_of(weapon.damage, terms, data) }
    };
    (0..offers).map(offer).collect()
}

/// Each kind of the menu's pool once, in the order in which this level offers them.
fn shuffled_kinds(state: &State, data: &Registry) -> Vec<ItemId> {
    let kinds: BTreeSet<ItemId> = data[data.shop.pool].items.iter().map(|&(item, _)| item).collect();
    let mut deck = Vec::from_iter(kinds);
    Rng::stream(state.seed, "shop kinds", &[state.depth.into()]).shuffle(&mut deck);
    deck
}

pub fn buy(
    state: &mut State,
    data: &Registry,
    offer: usize,
    events: &mut Vec<Event>,
) -> Result<Cost, Refusal> {
    if state.hero.shop_tokens == 0 {
        return Err(Refusal::NoShopToken);
    }
    let WeaponOffer { weapon, price } = *stock(state, data).get(offer).ok_or(Refusal::NoSuchItem)?;
    state.hero.gold = state.hero.gold.checked_sub(price).ok_or(Refusal::TooDear { price })?;
    state.hero.shop_tokens -= 1;
    state.purchases += 1;
    let scene = &mut Scene::new(data, events);
    scene.events.push(Event::Bought { item: weapon, price });
    equipment::put_on(scene, &mut state.hero, weapon, None);
    scene.drop_fallen(&state.hero, &mut state.level.loose);
    Ok(Cost::Free)
}
