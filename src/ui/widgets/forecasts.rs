//! Forecasts in words.

use super::text::padded;
use crate::content::defs::look::Hue;
use crate::content::registry::Registry;
use crate::game::actor::Actor;
use crate::game::forecast::Forecast;
use crate::game::state::State;
use crate::ui::style::{faint, plain, strong, tint};
use ratatui::text::{Line, Span};

/// Steps within which a monster counts as nearby.
const NEARBY: u32 = 20;

/// Whether two monsters would give the same fight.
fn alike(a: &Actor, b: &Actor) -> bool {
    (a.who, a.hp, &a.worn, a.wielded) == (b.who, b.hp, &b.worn, b.wielded)
}

/// The monsters nearby, nearest first, with one standing for all that would fight alike.
pub fn nearby(state: &State) -> Vec<usize> {
    let close = |index: &usize| state.monsters[*index].pos.distance(state.hero.pos) <= NEARBY;
    let close: Vec<usize> = (0..state.monsters.len()).filter(close).collect();
    if close.is_empty() {
        return close;
    }
    let flood = state.around_hero(NEARBY);
    let mut reached: Vec<_> =
        close.into_iter().filter_map(|at| Some((flood.distance(state.monsters[at].pos)?, at))).collect();
    reached.sort_unstable();
    distinct(state, reached.into_iter().map(|(_, index)| index))
}

/// For weighing an item or a weapon: the monsters nearby, then the rest of the level's.
pub fn worth_weighing(state: &State) -> Vec<usize> {
    let mut all: Vec<usize> = (0..state.monsters.len()).collect();
    all.sort_by_key(|&index| state.monsters[index].pos.distance(state.hero.pos));
    distinct(state, nearby(state).into_iter().chain(all))
}

fn distinct(state: &State, candidates: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut chosen: Vec<usize> = Vec::new();
    for index in candidates {
        if chosen.len() < NEARBY as usize
            && !chosen.iter().any(|&other| alike(&state.monsters[other], &state.monsters[index]))
        {
            chosen.push(index);
        }
    }
    chosen
}

/// "Kobold", or "Kobold with Sword".
pub fn monster_name(monster: &Actor, data: &Registry) -> String {
    let armed = monster.weapon().map(|weapon| format!(" with {}", weapon.name(data))).unwrap_or_default();
    format!("{}{armed}", data[monster.kind()].name)
}

pub fn glyph(monster: &Actor, data: &Registry) -> Span<'static> {
    strong(format!("{} ", data[monster.kind()].glyph), data[monster.kind()].hue)
}

/// "−75 HP (100→25)"
pub fn cost(forecast: &Forecast) -> Span<'static> {
    let Forecast { hp_before: before, hp_after: after, .. } = *forecast;
    let text =
        format!("{}{} HP ({before}→{after})", if after > before { '+' } else { '−' }, before.abs_diff(after));
    let is_dear = u64::from(after) * 2 < u64::from(before) || !forecast.destroyed.is_empty();
    match forecast.is_fatal() {
        true => strong(text + " FATAL", Hue::Red),
        false => strong(text, if is_dear { Hue::Orange } else { Hue::Lime }),
    }
}

/// The cost, then the wear, the level-up and what is destroyed.
pub fn outcome(forecast: &Forecast, data: &Registry) -> Vec<Span<'static>> {
    let mut spans = vec![cost(forecast)];
    if forecast.is_fatal() {
        return spans;
    }
    if let Some((weapon, left)) = forecast.weapon {
        spans.push(plain(format!(", {} {}→{left}", weapon.name(data), weapon.attacks)));
        spans.extend((left == 0).then(|| tint(" breaks", Hue::Orange)));
    }
    spans.extend(
        forecast
            .destroyed
            .iter()
            .map(|item| strong(format!(", {} is destroyed", item.name(data)), Hue::Orange)),
    );
    spans.extend(forecast.levels_up.then(|| tint(", level up", Hue::Yellow)));
    spans
}

/// Fatal fights all look alike, so this tells what one would cost at full HP, if that is survived.
pub fn if_healed(
    forecast: &Forecast,
    hero: &Actor,
    monster: &Actor,
    data: &Registry,
) -> Option<Span<'static>> {
    let healed = || Forecast::of(&Actor { hp: hero.max_hp(data), ..hero.clone() }, monster, data);
    let healed = forecast.is_fatal().then(healed).filter(|healed| !healed.is_fatal())?;
    Some(faint(format!(", −{} at full HP", healed.hp_before.saturating_sub(healed.hp_after))))
}

/// The outcome, for setting beside others.
pub fn compared(hero: &Actor, monster: &Actor, data: &Registry) -> Vec<Span<'static>> {
    let forecast = Forecast::of(hero, monster, data);
    let mut spans = outcome(&forecast, data);
    spans.extend(if_healed(&forecast, hero, monster, data));
    spans
}

/// Without what a table says elsewhere: the weapon, and the HP that a fatal fight takes.
pub fn brief(hero: &Actor, monster: &Actor, data: &Registry) -> Vec<Span<'static>> {
    let forecast = Forecast { weapon: None, ..Forecast::of(hero, monster, data) };
    let outcome =
        if forecast.is_fatal() { vec![strong("FATAL", Hue::Red)] } else { outcome(&forecast, data) };
    outcome.into_iter().chain(if_healed(&forecast, hero, monster, data)).collect()
}

/// "Z Zombie: −75 HP (100→25), Pike 3→2, +3 damage saves 15 HP"
pub fn line(hero: &Actor, monster: &Actor, data: &Registry) -> Line<'static> {
    let forecast = Forecast::of(hero, monster, data);
    let mut spans = vec![glyph(monster, data), plain(format!("{}: ", monster_name(monster, data)))];
    spans.extend(outcome(&forecast, data));
    spans.extend(forecast.saving(hero, monster, data).map(|saving| match forecast.is_fatal() {
        true => faint(format!(", +{} damage would win it", saving.extra_damage)),
        false => faint(format!(", +{} damage saves {} HP", saving.extra_damage, saving.hp)),
    }));
    spans.into()
}

/// One line for each weapon on the belt, and one for fists.
pub fn by_weapon(hero: &Actor, monster: &Actor, data: &Registry) -> Vec<Line<'static>> {
    let weapons = hero
        .belt(data)
        .map(|worn| (Some(worn.tag), format!("{} {}", worn.item.name(data), worn.item.damage)));
    let line = |(wielded, name): (_, String)| {
        let label =
            plain(format!("{} {} ", if wielded == hero.wielded { '►' } else { ' ' }, padded(&name, 13)));
        [label].into_iter().chain(compared(&Actor { wielded, ..hero.clone() }, monster, data)).collect()
    };
    weapons.chain([(None, format!("Fists {}", hero.strength(data)))]).map(line).collect()
}
