//! What is worth having on a level: each thing with what it does, what guards it, and its whole price.

use super::danger::Danger;
use super::quote;
use crate::narrate;
use crate::presenter::View;
use crate::style::{faint, strong};
use engine::base::position::Pos;
use engine::base::text::counted;
use engine::content::defs::effect::Origin;
use engine::content::defs::fixture::{FixtureDef, FixtureKind};
use engine::content::defs::item::ItemKind;
use engine::content::defs::lexicon::MonsterId;
use engine::content::defs::look::Hue;
use engine::content::describe;
use engine::content::level::Tile;
use engine::content::registry::Registry;
use engine::game::actor::Who;
use engine::game::event::Event;
use engine::game::forecast::Forecast;
use engine::game::item::Item;
use engine::game::refusal::Refusal;
use engine::game::rules::fixtures;
use engine::game::state::State;
use engine::game::travel::targets::targets;
use engine::game::travel::trip::{Obstacle, Trip, TripPlan};
use ratatui::text::Span;

/// Only the nearest are listed.
const MOST_PRIZES: usize = 40;
/// Once so many ways have been played the rest go without a price, so that a crowded level still answers at once.
const MOST_TRIES: usize = 1000;

/// Something on the map, as a list names it.
#[derive(Clone, Debug, PartialEq)]
pub struct Thing {
    pub glyph: char,
    pub hue: Hue,
    pub name: String,
}

#[derive(Clone, Debug)]
pub struct Prize {
    pub pos: Pos,
    pub thing: Thing,
    /// Of a fixture that counts them.
    pub uses: Option<u32>,
    pub effect: String,
    /// What is fought, opened or crossed on the way, in order.
    pub guards: Vec<Thing>,
    /// The HP that it takes in all.
    pub hp: Span<'static>,
    /// What else it takes, or why it cannot be had.
    pub besides: Span<'static>,
}

/// What lies on a cell, is kept there, or is carried by the monster there. Gold goes last.
fn items_at(pos: Pos, state: &State, data: &Registry) -> Vec<Item> {
    let level = &state.level;
    let mut items: Vec<Item> = level.loose.at(pos).iter().map(|lying| lying.item).collect();
    items.extend(level.stashes.iter().filter(|stash| stash.pos == pos).flat_map(|stash| &stash.items));
    items.extend(state.monster_at(pos).into_iter().flat_map(|at| level.monsters[at].belongings(data)));
    items.retain(|item| item.def != data.rules.gold || item.count > 1);
    items.sort_by_key(|item| item.def == data.rules.gold);
    items
}

/// Doors and signs give nothing.
fn has_something_to_give(def: &FixtureDef) -> bool {
    let gives =
        def.offers.iter().any(|it| !it.gives.is_empty() || it.hooks.effects().any(|it| !it.is_story()));
    def.kind == FixtureKind::Offer && gives
}

pub fn is_prize(pos: Pos, state: &State, data: &Registry) -> bool {
    match state.level.fixtures.get(&pos) {
        Some(fixture) => has_something_to_give(&data[fixture.def]),
        None => state.tile(pos) == Tile::Stairs || !items_at(pos, state, data).is_empty(),
    }
}

fn effect_of_item(item: Item, data: &Registry) -> String {
    let def = &data[item.def];
    if def.kind == ItemKind::Weapon {
        return format!("{}×{}{}", narrate::damage(item, data), item.attacks, narrate::traits(item, data));
    }
    describe::hooks(&def.hooks, item.tier, data).join("; ")
}

fn effect_of_fixture(pos: Pos, def: &FixtureDef, state: &State, data: &Registry) -> String {
    let mut offers = Vec::new();
    for (index, offer) in def.offers.iter().enumerate() {
        let mut words: Vec<String> =
            fixtures::gifts(state, data, pos, index).iter().map(|it| it.counted_name(data)).collect();
        words.extend(describe::hooks(&offer.hooks, 1, data));
        offers.push(if offer.name.is_empty() { words.join(" and ") } else { offer.name.clone() });
    }
    offers.join(" / ")
}

fn described(pos: Pos, state: &State, data: &Registry) -> (Thing, String) {
    if let Some(fixture) = state.level.fixtures.get(&pos) {
        let def = &data[fixture.def];
        return (
            Thing { glyph: def.icon, hue: def.hue, name: def.name.clone() },
            effect_of_fixture(pos, def, state, data),
        );
    }
    let items = items_at(pos, state, data);
    let Some((&item, others)) = items.split_first() else {
        return (Thing { glyph: '>', hue: Hue::Lime, name: "Stairs".into() }, String::new());
    };
    let mut effects = vec![effect_of_item(item, data)];
    effects.extend(others.iter().map(|other| format!("and {}", other.counted_name(data))));
    let def = &data[item.def];
    let name = if item.def == data.rules.gold {
        describe::amount(item.def, item.count, data)
    } else {
        item.counted_name(data)
    };
    (Thing { glyph: def.icon, hue: def.hue, name }, effects.join(" ").trim().into())
}

fn guards(target: Pos, trip: &Trip, state: &State, data: &Registry) -> Vec<Thing> {
    let monster = |kind: MonsterId| Thing {
        glyph: data[kind].glyph,
        hue: data[kind].hue,
        name: data[kind].name.clone(),
    };
    let fixture = |def: &FixtureDef| Thing { glyph: def.icon, hue: def.hue, name: def.name.clone() };
    let spring = trip.sips.map(|sips| sips.spring);
    let mut guards = Vec::new();
    for event in &trip.events {
        let hazard = match *event {
            Event::FightStarted { monster: kind, .. } => {
                // Its reach was crossed to get at it.
                guards.pop_if(|last| *last == monster(kind));
                guards.push(monster(kind));
                continue;
            }
            Event::UsedFixture { fixture: def, pos, .. } if pos != target && Some(pos) != spring => {
                guards.push(fixture(&data[def]));
                continue;
            }
            Event::Hurt { who: Who::Hero, by: Origin::Monster(kind), .. } => monster(kind),
            Event::Hurt { who: Who::Hero, by: Origin::Terrain(def), .. } => {
                Thing { glyph: data[def].icon, hue: data[def].hue, name: data[def].name.clone() }
            }
            _ => continue,
        };
        if !guards.contains(&hazard) {
            guards.push(hazard);
        }
    }
    // What stopped the trip has left no event.
    if trip.obstacle.is_some() && !trip.forecast.is_fatal() {
        let last = trip
            .tolls
            .last()
            .filter(|&&pos| pos != target)
            .and_then(|pos| trip.after.level.fixtures.get(pos));
        guards.extend(last.map(|it| fixture(&data[it.def])));
        if state.tile(target) == Tile::Stairs {
            let waited_for =
                trip.after.level.guards(state.level.stairs_guards.as_deref().unwrap_or_default());
            guards.extend(waited_for.map(|it| monster(it.kind())));
        }
    }
    guards
}

fn attacks_lost(forecast: &Forecast) -> u32 {
    forecast.weapons.iter().map(|change| change.attacks_lost()).sum()
}

/// "2 sips, 1 attack, 1 Iron Key"
fn besides_hp(trip: &Trip, data: &Registry) -> Vec<String> {
    let forecast = &trip.forecast;
    let mut parts = Vec::from_iter(trip.sips.map(|sips| counted(sips.count, "sip")));
    if attacks_lost(forecast) > 0 {
        parts.push(counted(attacks_lost(forecast), "attack"));
    }
    parts.extend(forecast.spent.iter().map(|item| describe::amount(item.def, item.count, data)));
    if forecast.gold_lost > 0 {
        parts.push(format!("{} gold", forecast.gold_lost));
    }
    parts.extend(forecast.lasting_losses().map(|(stat, by)| describe::addition(stat, by)));
    parts.extend(forecast.destroyed.iter().map(|item| item.name(data)));
    parts.extend(forecast.afflictions.iter().map(|buff| describe::buff(&data[buff.def], buff.tier, data)));
    parts
}

/// With what it is sorted by: what can be had, then what is fatal, then what is shut.
fn priced(pos: Pos, trip: &Trip, view: View) -> ((u8, u32, usize), Prize) {
    let (state, data) = (view.state, &view.content.data);
    let forecast = &trip.forecast;
    let guards = guards(pos, trip, state, data);
    let (rank, hp, besides) = if forecast.is_fatal() && trip.later_obstacle.is_none() {
        let mark = |hp| if hp < state.hero.max_hp(data) { '!' } else { '†' };
        let price = forecast.fatal_price.map_or("fatal".into(), |hp| format!("{hp}{}", mark(hp)));
        ((1, forecast.fatal_price.unwrap_or(u32::MAX), 0), strong(price, Hue::Red), strong("fatal", Hue::Red))
    } else if let Some(why) = quote::obstacle(trip, view) {
        let why = match trip.later_obstacle.or(trip.obstacle) {
            Some(Obstacle::Refused(Refusal::CannotPay(price))) => {
                format!("needs {}", describe::price(price, data))
            }
            _ => why,
        };
        ((2, 0, 0), faint("shut"), faint(why))
    } else {
        let (lost, parts) = (forecast.lost_in_all(), besides_hp(trip, data));
        let hp = match lost {
            0 if parts.is_empty() => strong("0", Hue::Lime),
            _ if trip.sips.is_some() && lost >= state.hero.hp => strong(format!("{lost}!"), Hue::Orange),
            _ if forecast.levels_up => strong(format!("↑{lost}"), Danger::of(forecast).hue()),
            _ => strong(lost.to_string(), Danger::of(forecast).hue()),
        };
        ((0, lost, parts.len()), hp, faint(parts.join(", ")))
    };
    (rank, Prize { guards, hp, besides, ..unpriced(pos, state, data) })
}

fn unpriced(pos: Pos, state: &State, data: &Registry) -> Prize {
    let (thing, effect) = described(pos, state, data);
    let fixture = state.level.fixtures.get(&pos);
    let uses = fixture.and_then(|it| it.uses_left.filter(|&left| left > 1 || data[it.def].sip().is_some()));
    Prize { pos, thing, uses, effect, guards: Vec::new(), hp: faint("?"), besides: faint("choose it to see") }
}

/// The cheapest first.
pub fn all(view: View) -> Vec<Prize> {
    let (state, data) = (view.state, &view.content.data);
    view.prizes.get(state.clone(), || {
        let cells = targets(state, data).into_iter().filter(|&pos| is_prize(pos, state, data));
        let (mut prizes, mut tries) = (Vec::new(), 0);
        for pos in cells.take(MOST_PRIZES) {
            if tries < MOST_TRIES {
                let trip = Trip::in_full(&TripPlan::with_sips(pos), state, view.content);
                tries += trip.tries;
                prizes.push(priced(pos, &trip, view));
            } else {
                prizes.push(((u8::MAX, 0, 0), unpriced(pos, state, data)));
            }
        }
        // Equals stay in place while the hero walks.
        prizes.sort_by_key(|(rank, prize)| (*rank, prize.pos));
        prizes.into_iter().map(|(_, prize)| prize).collect()
    })
}
