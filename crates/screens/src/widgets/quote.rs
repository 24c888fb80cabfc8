//! The whole price of a trip, in words.

use super::{forecasts, wiring};
use crate::narrate;
use crate::presenter::View;
use crate::style::{faint, tint};
use engine::base::text::counted;
use engine::base::text::noun;
use engine::content::defs::look::Hue;
use engine::game::event::Event;
use engine::game::forecast::Forecast;
use engine::game::travel::trip::{Obstacle, Trip};
use ratatui::text::Span;

/// Why it cannot be made, if so.
pub fn obstacle(trip: &Trip, view: View) -> Option<String> {
    let data = &view.content.data;
    let has_spent = trip.events.iter().any(|it| matches!(it, Event::Paid(_) | Event::WeaponBroke(_)));
    let reason = match trip.obstacle? {
        Obstacle::NoWay => "No way leads there.".into(),
        Obstacle::NoLineOfFire => "No arrow of yours can reach it.".into(),
        Obstacle::CannotSend => "No pushes were found that take it there.".into(),
        Obstacle::InTheWay(pos) => {
            format!("The {} is in the way.", noun(&narrate::thing_at(pos, &trip.after, data)))
        }
        Obstacle::Refused(refusal) => narrate::refusal(refusal, &trip.after, data, &view.env.keys())
            .unwrap_or_else(|| "No way leads there.".into()),
    };
    Some(if has_spent { format!("{reason} That is after what the way there takes.") } else { reason })
}

/// "−23 HP (80→57), Spear 3→2, −1 Iron Key, +9 XP, +3 gold, gets Ruby"
pub fn price(trip: &Trip, view: View) -> Vec<Span<'static>> {
    let data = &view.content.data;
    let forecast = &trip.forecast;
    let mut spans = vec![forecasts::cost(forecast)];
    if forecast.is_fatal() || forecast.is_futile {
        return spans;
    }
    if forecast.lost_in_all() > forecast.hp_lost() {
        spans.push(tint(format!(", {} HP lost in all", forecast.lost_in_all()), Hue::Orange));
    }
    // The way names whom it fights, so only kills beyond those are news.
    let fights = trip.events.iter().filter(|it| matches!(it, Event::FightStarted { .. })).count();
    let killed = if forecast.killed.len() > fights { forecast.killed.clone() } else { Vec::new() };
    spans.extend(forecasts::consequences(&Forecast { killed, ..forecast.clone() }, data));
    spans.extend(forecasts::rewards(forecast, data));
    if let Some(outcome) = wiring::outcome(&trip.events, data) {
        spans.extend([faint(", "), outcome]);
    }
    spans
}

/// "12 steps, through Iron Door, Kobold". `target` is the name of what it is for.
pub fn way(trip: &Trip, target: &str, view: View) -> Span<'static> {
    let data = &view.content.data;
    let met = trip.events.iter().filter_map(|event| match *event {
        Event::FightStarted { monster, .. } => Some(data[monster].name.as_str()),
        Event::UsedFixture { fixture, pos, .. } if trip.sips.is_none_or(|it| it.spring != pos) => {
            Some(data[fixture].name.as_str())
        }
        _ => None,
    });
    let mut met: Vec<&str> = met.collect();
    met.pop_if(|last| *last == target);
    let mut steps = counted(trip.path.len() as u32, "step");
    if let Some(sips) = trip.sips {
        steps = format!(
            "{} at the spring (HP {}→{}), {steps}",
            counted(sips.count, "sip"),
            view.state.hero.hp,
            trip.forecast.hp_before
        );
    }
    if met.is_empty() && trip.sips.is_some() {
        tint(steps, Hue::Cyan)
    } else if met.is_empty() {
        faint(steps)
    } else {
        tint(format!("{steps}, through {}", met.join(", ")), Hue::Orange)
    }
}
