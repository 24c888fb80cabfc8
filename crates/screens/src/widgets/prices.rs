//! What a step or a fixture would cost, in words.

use super::text::prefixed;
use super::{forecasts, wiring};
use crate::narrate;
use crate::presenter::View;
use crate::style::{faint, plain, tint};
use engine::base::position::{Dir, Pos};
use engine::base::text::counted;
use engine::content::defs::effect::{Effect, Hooks};
use engine::content::defs::fixture::{FixtureDef, FixtureKind, Offer};
use engine::content::defs::look::Hue;
use engine::content::describe;
use engine::game::command::Command;
use engine::game::forecast::{Encounter, Forecast};
use engine::game::rules::equipment::{Intent, room_for};
use engine::game::rules::fixtures;
use engine::game::rules::movement::{Entry, entry};
use engine::game::step::rehearse;
use ratatui::text::{Line, Span};

/// "costs 50 gold, gives 5x Iron Key", greyed if the hero cannot take it. The HP at stake go first, and last
/// comes what its terms would mean for this hero.
pub fn offer(pos: Pos, index: usize, view: View) -> Vec<Span<'static>> {
    let state = view.state;
    let data = &view.content.data;
    let Some(fixture) = state.level.fixtures.get(&pos) else { return Vec::new() };
    let def = &data[fixture.def];
    let offer = &Offer {
        price: fixtures::price(state, fixture.def, &def.offers[index]),
        ..def.offers[index].clone()
    };
    let obstacle = fixtures::check(&state.hero, offer, offer.price, data).err();
    // From afar a trip has the price of a plain fixture, and only a choice is still to be made after it.
    let is_next = def.has_choice || state.hero.pos.distance(pos) == 1;
    let forecast = if is_next { Forecast::of_offer(state, view.content, pos, index).ok() } else { None };
    let mut spans = Vec::new();
    if let Some(forecast) = &forecast
        && (forecast.hp_lost() > 0 || forecast.hp_after > forecast.hp_before)
    {
        spans.push(forecasts::cost(forecast));
    }
    for term in offer_terms(pos, index, offer, view) {
        let text = if spans.is_empty() { term } else { format!(", {term}") };
        spans.push(if obstacle.is_none() { tint(text, Hue::Cyan) } else { faint(text) });
    }
    if spans.is_empty() {
        spans.push(tint("free", Hue::Cyan));
    }
    if let Some(forecast) = forecast.filter(|it| !it.is_fatal()) {
        spans.extend(forecasts::consequences(&beyond_terms(forecast, offer, view), data));
    }
    if state.level.circuit.is_some()
        && let Some(dir) = state.hero.pos.towards(pos)
        && let Some(outcome) = wiring::outcome_of(
            if def.has_choice { Command::Choose(dir, index) } else { Command::Move(dir) },
            view,
        )
    {
        spans.extend([faint(", "), outcome]);
    }
    if is_healing(def) && state.hero.hp == state.hero.max_hp(data) {
        spans.push(tint(" (you are at full HP)", Hue::Orange));
    }
    if let Some(refusal) = obstacle
        && let Some(reason) = narrate::refusal(refusal, state, data, &view.env.keys())
    {
        spans.push(tint(format!(" ({})", reason.trim_end_matches('.')), Hue::Orange));
    }
    spans
}

/// Without what the terms of the offer say in so many words.
fn beyond_terms(mut forecast: Forecast, offer: &Offer, view: View) -> Forecast {
    let data = &view.content.data;
    if let Some((item, count)) = offer.price.item {
        forecast.spent.retain(|spent| spent.def != item);
        if item == data.rules.gold && forecast.gold_lost == u64::from(count) {
            forecast.gold_lost = 0;
        }
    }
    for effect in offer.hooks.effects() {
        match effect {
            Effect::Buff(buff) => {
                forecast.gains.retain(|gain| !data[buff].add.contains(gain));
                forecast.afflictions.retain(|affliction| affliction.def != buff);
            }
            Effect::LeaveTerrain(terrain) => forecast.terrain.retain(|&left| left != terrain),
            _ => {}
        }
    }
    forecast
}

/// Its price, its gifts and its effects, where it has any.
fn offer_terms(pos: Pos, index: usize, offer: &Offer, view: View) -> Vec<String> {
    let data = &view.content.data;
    let mut gifts = Vec::new();
    for item in fixtures::gifts(view.state, data, pos, index) {
        let mut gift = narrate::item(item, data);
        if room_for(&view.state.hero, item, Intent::SteppedOn, data) < item.count {
            gift += " (no room: it falls to the floor)";
        }
        gifts.push(gift);
    }
    let rise = if offer.rises > 0 { format!(" (+{} with each use)", offer.rises) } else { String::new() };
    let terms = [
        ("costs ", describe::price(offer.price, data) + &rise),
        ("gives ", gifts.join(" and ")),
        ("", effects(&offer.hooks, view)),
    ];
    terms
        .into_iter()
        .filter(|(_, text)| !text.is_empty())
        .map(|(label, text)| format!("{label}{text}"))
        .collect()
}

pub fn effects(hooks: &Hooks, view: View) -> String {
    describe::hooks(hooks, 1, &view.content.data).join("; ")
}

/// "2x Kobold, 1x Zombie"
pub fn guards(glyphs: &str, view: View) -> String {
    let mut kinds: Vec<_> = view.state.level.guards(glyphs).map(|guard| guard.kind()).collect();
    kinds.sort_unstable();
    let groups = kinds.chunk_by(|a, b| a == b);
    groups
        .map(|kind| format!("{}x {}", kind.len(), view.content.data[kind[0]].name))
        .collect::<Vec<_>>()
        .join(", ")
}

/// Whether it is a spring, or the like.
pub fn is_healing(def: &FixtureDef) -> bool {
    let mut effects = def.offers.iter().flat_map(|offer| offer.hooks.effects());
    !def.has_choice && effects.any(|effect| matches!(effect, Effect::Heal(_) | Effect::HealFully))
}

/// What walking into the fixture there would do.
pub fn terms(pos: Pos, view: View) -> Vec<Span<'static>> {
    let Some(fixture) = view.state.level.fixtures.get(&pos) else { return Vec::new() };
    let def = &view.content.data[fixture.def];
    if let Some(glyphs) = &fixture.guards {
        return vec![tint(format!("guarded by {}", guards(glyphs, view)), Hue::Red)];
    }
    if def.kind == FixtureKind::Gate {
        return vec![faint("shut")];
    }
    let mut spans = if def.has_choice {
        vec![tint(format!("choose one of {}", def.offers.len()), Hue::Cyan)]
    } else {
        offer(pos, 0, view)
    };
    if let Some(uses) = fixture.uses_left
        && (def.uses > Some(1) || is_healing(def))
    {
        spans.push(plain(format!(", {} left", counted(uses, "use"))));
    }
    spans
}

/// The HP and whatever else a command would cost, if anything.
pub fn cost_of(command: Command, view: View) -> Vec<Span<'static>> {
    match Forecast::of_command(view.state, view.content, command) {
        Ok(forecast) if forecast.costs_anything() => forecasts::outcome(&forecast, &view.content.data),
        _ => Vec::new(),
    }
}

/// What a step costs and sets off, if anything.
fn step(dir: Dir, view: View) -> Vec<Span<'static>> {
    let mut spans = cost_of(Command::Move(dir), view);
    if view.state.has_passages(&view.content.data)
        && let Some(outcome) = wiring::outcome_of(Command::Move(dir), view)
    {
        if !spans.is_empty() {
            spans.push(faint(", "));
        }
        spans.push(outcome);
    }
    spans
}

/// The names of all that makes a step there cost something.
fn hazards(pos: Pos, view: View) -> String {
    let level = &view.state.level;
    let data = &view.content.data;
    let mut names = Vec::new();
    if let Some(&terrain) = level.terrain.get(&pos) {
        names.push(data[terrain].name.as_str());
    }
    names.extend(level.covering(pos, data).map(|(monster, _)| data[monster.kind()].name.as_str()));
    if names.is_empty() {
        names.extend(level.loose.at(pos).iter().map(|lying| data[lying.item.def].name.as_str()));
    }
    names.dedup();
    if names.is_empty() { "Floor".into() } else { names.join(", ") }
}

/// Where a fight depends on its place, each monster beside the hero has a line of its own.
pub fn is_listed(monster: Pos, view: View) -> bool {
    view.content.data.edition.fights_depend_on_place && monster.distance(view.state.hero.pos) == 1
}

/// A line for each side of the hero with a fight, a fixture, or a step that costs something, and one for
/// the turn itself if that does.
pub fn around_hero(view: View) -> Vec<Line<'static>> {
    let state = view.state;
    let data = &view.content.data;
    // Leaving a plate sets off rules, and so may a monster that follows.
    let is_wired = state.level.circuit.is_some();
    let line = |dir: Dir| {
        let pos = state.hero.pos.step(dir);
        let named = |name: &str, spans| prefixed(plain(format!("{name}: ")), spans);
        let line = match entry(&state.level, pos, data) {
            Entry::Fight(at) if is_listed(pos, view) => {
                forecasts::line(&state.hero, &Encounter::new(state, at, data), data)
            }
            Entry::Fixture => named(&data[state.level.fixtures.get(&pos)?.def].name, terms(pos, view)),
            Entry::Boulder => {
                let mut spans = step(dir, view);
                if spans.is_empty() {
                    let rolls = rehearse(state, view.content, Command::Move(dir)).is_ok();
                    spans.push(if rolls {
                        tint("a push moves it", Hue::Cyan)
                    } else {
                        faint("it will not budge")
                    });
                }
                named(&data[state.level.fixtures.get(&pos)?.def].name, spans)
            }
            Entry::Stairs | Entry::StairsBack if !state.level.wiring(data).is_some_and(|it| it.may_harm) => {
                return None;
            }
            Entry::Stairs | Entry::StairsBack => {
                let spans = cost_of(Command::Move(dir), view);
                (!spans.is_empty()).then(|| named("Stairs", spans))?
            }
            Entry::Quiet if state.level.loose.at(pos).is_empty() && !is_wired => return None,
            Entry::Eventful | Entry::Quiet => {
                let spans = step(dir, view);
                if spans.is_empty() {
                    return None;
                }
                named(&hazards(pos, view), spans)
            }
            _ => return None,
        };
        Some(prefixed(faint(format!("{dir:?}, ")), line))
    };
    Dir::ALL.into_iter().filter_map(line).chain(next_turn(view)).collect()
}

/// What any other step or a wait would cost, when a buff that runs out takes HP with it or a monster comes to a plate.
fn next_turn(view: View) -> Option<Line<'static>> {
    let label = if view.state.level.wiring(&view.content.data).is_some_and(|wiring| wiring.has_plates) {
        "Next turn, if you wait: "
    } else if view.state.hero.buffs.iter().any(|buff| buff.turns_left.is_some()) {
        "Next turn, as a buff ends: "
    } else {
        return None;
    };
    let cost = cost_of(Command::Wait, view);
    (!cost.is_empty()).then(|| prefixed(plain(label), cost))
}
