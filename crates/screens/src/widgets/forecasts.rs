//! Forecasts in words.

use super::danger::Danger;
use super::text::{padded, prefixed, width_of};
use crate::narrate;
use crate::style::{faint, plain, strong, tint};
use engine::content::defs::look::Hue;
use engine::content::defs::stat::Stat;
use engine::content::describe;
use engine::content::registry::Registry;
use engine::game::actor::Actor;
use engine::game::forecast::{Encounter, Forecast};
use engine::game::item::Item;
use engine::game::rules::{Scene, blows, equipment};
use engine::game::state::State;
use ratatui::text::{Line, Span};

/// Steps within which a monster counts as nearby.
pub const NEARBY: u32 = 20;
/// On a crowded level only so many of the nearest are looked at.
const MOST_WEIGHED: usize = 200;

/// Whether two monsters are equal in themselves.
fn alike(a: &Actor, b: &Actor) -> bool {
    (a.who, a.hp, &a.worn, a.wielded, &a.gains) == (b.who, b.hp, &b.worn, b.wielded, &b.gains)
}

/// The monsters nearby, nearest first, with one standing for all that would fight alike.
pub fn nearby(state: &State, data: &Registry) -> Vec<usize> {
    let close = |index: &usize| state.level.monsters[*index].pos.distance(state.hero.pos) <= NEARBY;
    let close: Vec<usize> = (0..state.level.monsters.len()).filter(close).collect();
    if close.is_empty() {
        return close;
    }
    let flood = state.around_hero(NEARBY);
    let mut reached: Vec<_> = close
        .into_iter()
        .filter_map(|at| Some((flood.distance(state.level.monsters[at].pos)?, at)))
        .collect();
    reached.sort_unstable();
    distinct(state, data, reached.into_iter().map(|(_, index)| index))
}

/// For weighing an item or a weapon: the monsters nearby, then the rest of the level's.
pub fn worth_weighing(state: &State, data: &Registry) -> Vec<usize> {
    let mut all: Vec<usize> = (0..state.level.monsters.len()).collect();
    all.sort_by_key(|&index| state.level.monsters[index].pos.distance(state.hero.pos));
    distinct(state, data, nearby(state, data).into_iter().chain(all))
}

fn distinct(state: &State, data: &Registry, candidates: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut chosen: Vec<(usize, &Actor, Option<Forecast>)> = Vec::new();
    for index in candidates.take(MOST_WEIGHED) {
        let monster = &state.level.monsters[index];
        // With bursts and cleaving blows, equal monsters in other places give other fights.
        let fight = data
            .edition
            .fights_depend_on_place
            .then(|| Encounter::new(state, index, data).forecast(&state.hero));
        if !chosen.iter().any(|(_, other, its_fight)| alike(other, monster) && *its_fight == fight) {
            chosen.push((index, monster, fight));
        }
        if chosen.len() == NEARBY as usize {
            break;
        }
    }
    chosen.into_iter().map(|(index, ..)| index).collect()
}

/// "Kobold", or "Kobold with Sword".
pub fn monster_name(monster: &Actor, data: &Registry) -> String {
    let name = &data[monster.kind()].name;
    match monster.weapon() {
        Some(weapon) => format!("{name} with {}", weapon.name(data)),
        None => name.clone(),
    }
}

pub fn glyph(monster: &Actor, data: &Registry) -> Span<'static> {
    strong(format!("{} ", data[monster.kind()].glyph), data[monster.kind()].hue)
}

/// "−75 HP (100→25)", or with a low point before some healing, "−40 HP (41→1→13)".
pub fn cost(forecast: &Forecast) -> Span<'static> {
    if forecast.is_futile {
        return strong("you cannot harm it", Hue::Orange);
    }
    let Forecast { hp_before: before, lowest_hp: lowest, hp_after: after, .. } = *forecast;
    let text = match (before - lowest, after - lowest) {
        (0, 0) if !forecast.is_fatal() => "no HP lost".into(),
        (0, healed) => format!("+{healed} HP ({before}→{after})"),
        (lost, 0) => format!("−{lost} HP ({before}→{after})"),
        (lost, _) => format!("−{lost} HP ({before}→{lowest}→{after})"),
    };
    strong(if forecast.is_fatal() { text + " FATAL" } else { text }, Danger::of(forecast).hue())
}

/// The HP lost, for a table or a tag: "23", "↑23" with a level-up, or "112!" if only more HP would win it.
pub fn price(hero: &Actor, fight: &Encounter, data: &Registry) -> Span<'static> {
    let forecast = fight.forecast(hero);
    let text = if forecast.is_futile {
        "never".into()
    } else if let Some(lost) = loss_if_healed(&forecast, hero, fight, data) {
        format!("{lost}!")
    } else if forecast.is_fatal() {
        "fatal".into()
    } else if forecast.levels_up {
        format!("↑{}", forecast.hp_lost())
    } else {
        forecast.hp_lost().to_string()
    };
    strong(text, Danger::of(&forecast).hue())
}

/// The cost, then the wear, the level-up and what is destroyed.
pub fn outcome(forecast: &Forecast, data: &Registry) -> Vec<Span<'static>> {
    let mut spans = vec![cost(forecast)];
    if forecast.is_fatal() || forecast.is_futile {
        return spans;
    }
    for item in &forecast.destroyed {
        spans.push(strong(format!(", {} is destroyed", item.name(data)), Hue::Orange));
    }
    spans.extend(consequences(forecast, data));
    if let Some((weapon, left)) = forecast.weapon {
        spans.extend(wear(weapon, left, data));
    }
    if forecast.levels_up {
        spans.push(tint(", level up", Hue::Yellow));
    }
    spans
}

/// ", Pike 1→0 breaks"
pub fn wear(weapon: Item, left: u32, data: &Registry) -> Vec<Span<'static>> {
    let mut spans = vec![plain(format!(", {} {}→{left}", weapon.name(data), weapon.attacks))];
    if left == 0 && data[weapon.def].is_melee() {
        spans.push(tint(" breaks", Hue::Orange));
    }
    spans
}

/// What an action leaves behind, besides HP and wear.
fn consequences(forecast: &Forecast, data: &Registry) -> Vec<Span<'static>> {
    let warn = |text: String| tint(format!(", {text}"), Hue::Orange);
    let mut spans = Vec::new();
    if forecast.gold_lost > 0 {
        spans.push(warn(format!("−{} gold", forecast.gold_lost)));
    }
    for &(stat, by) in &forecast.gains {
        let is_welcome = (by < 0) == stat.is_burden();
        let hue = if is_welcome { Hue::Cyan } else { Hue::Orange };
        spans.push(tint(format!(", {} for good", describe::addition(stat, by)), hue));
    }
    if data.edition.forecasts_are_detailed {
        for &buff in &forecast.afflictions {
            spans.push(warn(describe::buff(&data[buff], 1, data)));
        }
    }
    if forecast.killed.len() > 1 {
        spans.push(tint(format!(", kills {}", forecast.killed.len()), Hue::Lime));
    }
    for group in forecast.spawned.chunk_by(|a, b| a == b) {
        spans.push(warn(format!("{}x {} appear", group.len(), data[group[0]].name)));
    }
    spans
}

/// "armour +10": whatever changes how a monster fights.
pub fn powers(monster: &Actor, data: &Registry) -> Vec<String> {
    // A stat that has grown is told once, as its sum with what buffs add to it.
    let mut grown = monster.gains.clone();
    let mut words = Vec::new();
    for buff in &monster.buffs {
        let mut def = data[buff.def].clone();
        for (stat, by) in std::mem::take(&mut def.add) {
            match grown.iter_mut().find(|(known, _)| *known == stat) {
                Some((_, sum)) => *sum += by * i64::from(buff.tier),
                None => def.add.push((stat, by)),
            }
        }
        if !def.is_empty() {
            words.push(describe::buff(&def, buff.tier, data));
        }
    }
    words.extend(grown.into_iter().map(|(stat, sum)| describe::addition(stat, sum)));
    words
}

/// ", you deal 2×11": the hero's blows in one turn, with their strength and after the monster's defences.
fn dealt(hero: &Actor, monster: &Actor, data: &Registry) -> Span<'static> {
    let harm = |opening| blows::harm(hero, monster, blows::damage(hero, monster, opening, data), data);
    let first = harm(true);
    let later = harm(false);
    let turn = match blows::blows_a_turn(hero, data) {
        1 => later.to_string(),
        count => format!("{count}×{later}"),
    };
    faint(if first == later {
        format!(", you deal {turn}")
    } else {
        format!(", you deal {first} then {turn}")
    })
}

/// The hero with a weapon in hand that they do not have yet.
pub fn wielding(hero: &Actor, weapon: Item, data: &Registry) -> Actor {
    let mut hero = hero.clone();
    equipment::put_on(&mut Scene::new(data, &mut Vec::new()), &mut hero, weapon, None);
    hero.wielded = hero.belt(data).last().map(|worn| worn.tag);
    hero
}

/// Fatal fights all look alike, so this tells what one would cost at full HP, if that is survived.
fn loss_if_healed(forecast: &Forecast, hero: &Actor, fight: &Encounter, data: &Registry) -> Option<u32> {
    if !forecast.is_fatal() {
        return None;
    }
    let healed = fight.forecast(&Actor { hp: hero.max_hp(data), ..hero.clone() });
    if healed.is_fatal() { None } else { Some(healed.hp_lost()) }
}

fn if_healed(forecast: &Forecast, hero: &Actor, fight: &Encounter, data: &Registry) -> Option<Span<'static>> {
    loss_if_healed(forecast, hero, fight, data).map(|lost| faint(format!(", −{lost} at full HP")))
}

/// "Z Zombie: −75 HP (100→25), Pike 3→2, +3 damage saves 15 HP"
pub fn line(hero: &Actor, fight: &Encounter, data: &Registry) -> Line<'static> {
    let forecast = fight.forecast(hero);
    let monster = &fight.monster();
    let mut spans = vec![glyph(monster, data), plain(format!("{}: ", monster_name(monster, data)))];
    spans.extend(outcome(&forecast, data));
    let is_won = !forecast.is_fatal() && !forecast.is_futile;
    if data.edition.forecasts_are_detailed {
        let xp = hero.stat(Stat::Xp, data[monster.kind()].xp, data);
        if is_won && xp > 0 && !forecast.levels_up {
            spans.push(faint(format!(", +{xp} XP")));
        }
        spans.push(dealt(hero, monster, data));
        spans.extend(powers(monster, data).into_iter().map(|power| faint(format!(", {power}"))));
    }
    if let Some(saving) = fight.saving(hero, &forecast) {
        if is_won {
            spans.push(faint(format!(", +{} damage saves {} HP", saving.extra_damage, saving.hp)));
        } else {
            spans.push(faint(format!(", +{} damage would win it", saving.extra_damage)));
        }
    }
    spans.into()
}

/// One line for each weapon on the belt, and one for fists.
pub fn by_weapon(hero: &Actor, fight: &Encounter, data: &Registry) -> Vec<Line<'static>> {
    let mut weapons = Vec::new();
    for worn in hero.belt(data) {
        weapons
            .push((Some(worn.tag), format!("{} {}", worn.item.name(data), narrate::damage(worn.item, data))));
    }
    weapons.push((None, format!("Fists {}", hero.strength(data))));
    let widest =
        weapons.iter().map(|(_, name)| width_of(&name.as_str().into())).max().unwrap_or(0).clamp(13, 20);
    let mut lines = Vec::new();
    for (wielded, name) in weapons {
        let mark = if wielded == hero.wielded { '►' } else { ' ' };
        let label = plain(format!("{mark} {} ", padded(&name, widest.into())));
        lines.push(prefixed(label, weapon_row(&Actor { wielded, ..hero.clone() }, fight, data)));
    }
    lines
}

/// How the fight goes with what the hero has in hand.
fn weapon_row(hero: &Actor, fight: &Encounter, data: &Registry) -> Vec<Span<'static>> {
    let forecast = fight.forecast(hero);
    if !data.edition.forecasts_are_detailed {
        let mut spans = outcome(&forecast, data);
        spans.extend(if_healed(&forecast, hero, fight, data));
        return spans;
    }
    // The label has named the weapon, and the row is short.
    let mut spans = outcome(&Forecast { weapon: None, ..forecast.clone() }, data);
    let is_won = !forecast.is_fatal() && !forecast.is_futile;
    if is_won && let Some((weapon, left)) = forecast.weapon {
        spans.push(match left {
            0 => tint(", it breaks", Hue::Orange),
            _ => plain(format!(", {}→{left} left", weapon.attacks)),
        });
    }
    spans.extend(if_healed(&forecast, hero, fight, data));
    spans.push(dealt(hero, &fight.monster(), data));
    if let Some(weapon) = hero.weapon() {
        spans.push(faint(narrate::traits(weapon, data)));
    }
    spans
}
