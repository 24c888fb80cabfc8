//! The whole price of a trip, in words.

use super::forecasts;
use crate::narrate;
use crate::presenter::View;
use crate::style::{faint, plain, tint};
use engine::base::text::counted;
use engine::base::text::noun;
use engine::content::defs::look::Hue;
use engine::content::describe;
use engine::game::event::Event;
use engine::game::forecast::Forecast;
use engine::game::item::Item;
use engine::game::refusal::Refusal;
use engine::game::travel::trip::{Obstacle, Trip};
use ratatui::text::Span;

/// The hero's part in it. Their weapons are told apart from it, since several may wear.
pub fn forecast(trip: &Trip, view: View) -> Forecast {
    let forecast = Forecast::between(&view.state.hero, &trip.after.hero, &trip.events, &view.content.data);
    Forecast {
        weapon: None,
        is_futile: trip.obstacle == Some(Obstacle::Refused(Refusal::NoHarm)),
        ..forecast
    }
}

/// All the HP that it takes. With some healing between two fights, that is more than the fall to the low point.
pub fn loss(trip: &Trip, forecast: &Forecast) -> u32 {
    let harm = trip.events.iter().filter_map(Event::harm).filter(|&(who, ..)| who == trip.after.hero.who);
    harm.map(|(_, damage, _)| damage).fold(0, u32::saturating_add).max(forecast.hp_lost())
}

/// Why it cannot be made, if so.
pub fn obstacle(trip: &Trip, view: View) -> Option<String> {
    let data = &view.content.data;
    let has_spent = trip.events.iter().any(|it| matches!(it, Event::Paid(_) | Event::WeaponBroke(_)));
    let reason = match trip.obstacle? {
        Obstacle::NoWay => "No way leads there.".into(),
        Obstacle::NoLineOfFire => "No arrow of yours can reach it.".into(),
        Obstacle::InTheWay(pos) => {
            format!("The {} is in the way.", noun(&narrate::thing_at(pos, &trip.after, data)))
        }
        Obstacle::Refused(refusal) => narrate::refusal(refusal, &trip.after, data, &view.env.keys())
            .unwrap_or_else(|| "No way leads there.".into()),
    };
    Some(if has_spent { format!("{reason} That is after what the way there takes.") } else { reason })
}

/// Each kind once, with its count.
fn totals(items: Vec<Item>) -> Vec<Item> {
    let mut totals: Vec<Item> = Vec::new();
    for item in items {
        match totals.iter_mut().find(|it| it.stacks_with(item)) {
            Some(total) => total.count = total.count.saturating_add(item.count),
            None => totals.push(item),
        }
    }
    totals
}

/// What the hero gives and gets on a trip.
#[derive(Default)]
struct Balance {
    spent: Vec<Item>,
    xp: u64,
    gold: u64,
    found: Vec<Item>,
    left_lying: Vec<Item>,
}

impl Balance {
    fn of(trip: &Trip, view: View) -> Self {
        let mut balance = Self::default();
        for event in &trip.events {
            match *event {
                Event::Paid(item) | Event::Used(item) => balance.spent.push(item),
                Event::Killed { xp, gold, .. } => {
                    balance.xp += u64::from(xp);
                    balance.gold += u64::from(gold);
                }
                Event::PickedUp { who, .. } if who != view.state.hero.who => {}
                Event::PickedUp { item, .. } | Event::Looted { item, .. } | Event::Received(item) => {
                    if item.def == view.content.data.rules.gold {
                        balance.gold += u64::from(item.count);
                    } else {
                        balance.found.push(item);
                    }
                }
                Event::LeftLying(item) => balance.left_lying.push(item),
                _ => {}
            }
        }
        balance
    }
}

/// "−23 HP (80→57), Spear 3→2, −1 Iron Key, +9 XP, +3 gold, gets Ruby"
pub fn price(trip: &Trip, view: View) -> Vec<Span<'static>> {
    let data = &view.content.data;
    let forecast = forecast(trip, view);
    let mut spans = forecasts::outcome(&Forecast { killed: Vec::new(), ..forecast.clone() }, data);
    if forecast.is_fatal() || forecast.is_futile {
        return spans;
    }
    let loss = loss(trip, &forecast);
    if loss > forecast.hp_lost() {
        spans.push(tint(format!(", {loss} HP lost in all"), Hue::Orange));
    }
    for worn in view.state.hero.worn.iter().filter(|worn| data[worn.item.def].weapon.is_some()) {
        let left = trip.after.hero.worn_by_tag(worn.tag).map_or(0, |it| it.item.attacks);
        if left != worn.item.attacks {
            spans.extend(forecasts::wear(worn.item, left, data));
        }
    }
    let Balance { spent, xp, gold, found, left_lying } = Balance::of(trip, view);
    for item in totals(spent) {
        spans.push(tint(format!(", −{}", describe::amount(item.def, item.count, data)), Hue::Orange));
    }
    if xp > 0 {
        spans.push(plain(format!(", +{xp} XP")));
    }
    if gold > 0 {
        spans.push(tint(format!(", +{gold} gold"), Hue::Gold));
    }
    for item in totals(found) {
        spans.push(tint(format!(", gets {}", item.counted_name(data)), data[item.def].hue));
    }
    for item in totals(left_lying) {
        spans.push(plain(format!(", no room for {}", item.name(data))));
    }
    spans
}

/// "12 steps, through Iron Door, Kobold". `target` is the name of what it is for.
pub fn way(trip: &Trip, target: &str, view: View) -> Span<'static> {
    let data = &view.content.data;
    let met = trip.events.iter().filter_map(|event| match *event {
        Event::FightStarted { monster, .. } => Some(data[monster].name.as_str()),
        Event::UsedFixture { fixture, .. } => Some(data[fixture].name.as_str()),
        _ => None,
    });
    let mut met: Vec<&str> = met.collect();
    met.pop_if(|last| *last == target);
    let steps = counted(trip.path.len() as u32, "step");
    if met.is_empty() {
        faint(steps)
    } else {
        tint(format!("{steps}, through {}", met.join(", ")), Hue::Orange)
    }
}
