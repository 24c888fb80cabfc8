//! Forecasts in words.

use super::danger::Danger;
use super::text::{padded, prefixed, width_of};
use crate::narrate;
use crate::style::{faint, plain, strong, tint};
use engine::content::defs::look::Hue;
use engine::content::describe;
use engine::content::registry::Registry;
use engine::game::actor::Actor;
use engine::game::forecast::{Encounter, Forecast, WeaponChange};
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
    (a.who, a.hp, a.phase, &a.worn, a.wielded, &a.gains)
        == (b.who, b.hp, b.phase, &b.worn, b.wielded, &b.gains)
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

/// "−75 HP (100→25)", or with a low point before some healing, "−40 HP (41→1→13)". What is fatal has its whole
/// price: "−45 HP (30→0) FATAL".
pub fn cost(forecast: &Forecast) -> Span<'static> {
    if forecast.is_futile {
        return strong("you cannot harm it", Hue::Orange);
    }
    let Forecast { hp_before: before, lowest_hp: lowest, hp_after: after, .. } = *forecast;
    let text = match (before - lowest, after - lowest) {
        _ if forecast.is_fatal() => match forecast.fatal_price {
            Some(price) => format!("−{price} HP ({before}→0) FATAL"),
            None => format!("all your HP ({before}→0) FATAL"),
        },
        (0, 0) => "no HP lost".into(),
        (0, healed) => format!("+{healed} HP ({before}→{after})"),
        (lost, 0) => format!("−{lost} HP ({before}→{after})"),
        (lost, _) => format!("−{lost} HP ({before}→{lowest}→{after})"),
    };
    strong(text, Danger::of(forecast).hue())
}

/// The HP lost, for a table or a tag: "23", "↑23" with a level-up, "112!" if only more HP would win it, or else "340†".
pub fn price(hero: &Actor, fight: &Encounter, data: &Registry) -> Span<'static> {
    let forecast = fight.forecast(hero);
    let text = if forecast.is_futile {
        "never".into()
    } else if let Some(lost) = loss_if_healed(&forecast, hero, fight, data) {
        format!("{lost}!")
    } else if forecast.is_fatal() {
        fight.in_full(hero).fatal_price.map_or("fatal".into(), |hp| format!("{hp}†"))
    } else if forecast.levels_up {
        format!("↑{}", forecast.hp_lost())
    } else {
        forecast.hp_lost().to_string()
    };
    strong(text, Danger::of(&forecast).hue())
}

/// The cost in HP, and all that comes with it.
pub fn outcome(forecast: &Forecast, data: &Registry) -> Vec<Span<'static>> {
    let mut spans = vec![cost(forecast)];
    if !forecast.is_fatal() && !forecast.is_futile {
        spans.extend(consequences(forecast, data));
    }
    spans
}

/// ", Pike 1→0 breaks", or ", Pike 3→5 (damage 17→24)"
fn weapon_change(change: WeaponChange, data: &Registry) -> Vec<Span<'static>> {
    let before = change.before;
    let name = before.name(data);
    let attacks = |left: u32| plain(format!(", {name} {}→{left}", before.attacks));
    match change.after {
        Some(after) if after.damage == before.damage => vec![attacks(after.attacks)],
        Some(after) if after.attacks == before.attacks => {
            vec![plain(format!(", {name} damage {}→{}", before.damage, after.damage))]
        }
        Some(after) => vec![plain(format!(
            ", {name} {}→{} (damage {}→{})",
            before.attacks, after.attacks, before.damage, after.damage
        ))],
        None if !change.breaks => vec![tint(format!(", gives up {name}"), Hue::Orange)],
        None if data[before.def].is_melee() => vec![attacks(0), tint(" breaks", Hue::Orange)],
        None => vec![attacks(0)],
    }
}

/// What an action leaves behind besides HP, each after a comma.
pub fn consequences(forecast: &Forecast, data: &Registry) -> Vec<Span<'static>> {
    // Whatever a forecast comes to know must be told here, or be declared to be told elsewhere.
    let Forecast {
        destroyed,
        gold_lost,
        gains,
        afflictions,
        killed,
        spawned,
        terrain,
        weapons,
        levels_up,
        spent,
        // `cost` tells these.
        hp_before: _,
        hp_after: _,
        lowest_hp: _,
        harm: _,
        fatal_price: _,
        is_futile: _,
        // `rewards` tells these.
        xp: _,
        xp_after: _,
        gold: _,
        found: _,
        left_lying: _,
    } = forecast;
    let warn = |text: String| tint(format!(", {text}"), Hue::Orange);
    let mut spans = Vec::new();
    for item in destroyed {
        spans.push(strong(format!(", {} is destroyed", item.name(data)), Hue::Orange));
    }
    if *gold_lost > 0 {
        spans.push(warn(format!("−{gold_lost} gold")));
    }
    for &(stat, by) in gains {
        let is_welcome = (by < 0) == stat.is_burden();
        let hue = if is_welcome { Hue::Cyan } else { Hue::Orange };
        spans.push(tint(format!(", {} for good", describe::addition(stat, by)), hue));
    }
    for like in afflictions.chunk_by(|a, b| (a.def, a.tier) == (b.def, b.tier)) {
        let times = if like.len() > 1 { format!(" ({} times)", like.len()) } else { String::new() };
        spans.push(warn(describe::buff(&data[like[0].def], like[0].tier, data) + &times));
    }
    if killed.len() > 1 {
        spans.push(tint(format!(", kills {}", killed.len()), Hue::Lime));
    }
    for group in spawned.chunk_by(|a, b| a == b) {
        let def = &data[group[0]];
        spans.push(warn(if def.is_boss {
            format!("{} rises", def.name)
        } else {
            format!("{}x {} appear", group.len(), def.name)
        }));
    }
    for group in terrain.chunk_by(|a, b| a == b) {
        spans.push(warn(format!("leaves {}", data[group[0]].name)));
    }
    for &change in weapons {
        spans.extend(weapon_change(change, data));
    }
    if *levels_up {
        spans.push(tint(", level up", Hue::Yellow));
    }
    for item in spent {
        spans.push(warn(format!("−{}", describe::amount(item.def, item.count, data))));
    }
    spans
}

/// ", +9 XP, +3 gold, gets Ruby"
pub fn rewards(forecast: &Forecast, data: &Registry) -> Vec<Span<'static>> {
    let mut spans = Vec::new();
    if forecast.xp > 0 {
        spans.push(plain(format!(", +{} XP", forecast.xp)));
    }
    if forecast.gold_gained() > 0 {
        spans.push(tint(format!(", +{} gold", forecast.gold_gained()), Hue::Gold));
    }
    for item in &forecast.found {
        spans.push(tint(format!(", gets {}", item.counted_name(data)), data[item.def].hue));
    }
    for item in &forecast.left_lying {
        spans.push(plain(format!(", no room for {}", item.name(data))));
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
        words.push(describe::monster_buff(&def, buff.tier, data));
    }
    words.retain(|power| !power.is_empty());
    grown.retain(|(stat, _)| !stat.scope().is_heros_alone());
    words.extend(grown.into_iter().map(|(stat, sum)| describe::addition(stat, sum)));
    words
}

/// ", you deal 2×11": the hero's blows in one turn, with their strength and after the monster's defences.
fn dealt(hero: &Actor, fight: &Encounter, data: &Registry) -> Span<'static> {
    let (hero, monster) = &fight.fighters(hero);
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

/// The damage of the monster's blows at this hero, before armour.
pub fn hits(hero: &Actor, fight: &Encounter, data: &Registry) -> u32 {
    let (hero, monster) = fight.fighters(hero);
    blows::damage(&monster, &hero, false, data)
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

/// "Z Zombie: −75 HP (100→25), Pike 3→2, +3 damage saves 15 HP"
pub fn line(hero: &Actor, fight: &Encounter, data: &Registry) -> Line<'static> {
    let forecast = fight.in_full(hero);
    let monster = &fight.monster();
    let mut spans = vec![glyph(monster, data), plain(format!("{}: ", monster_name(monster, data)))];
    spans.extend(outcome(&forecast, data));
    let is_won = !forecast.is_fatal() && !forecast.is_futile;
    // Beside a loss, the reward has to be named, or the loss would be taken for the whole change.
    if is_won && forecast.gold_lost > 0 && forecast.gold_gained() > 0 {
        spans.push(tint(format!(", +{} gold", forecast.gold_gained()), Hue::Gold));
    }
    if data.edition.forecasts_are_detailed {
        if is_won && forecast.xp > 0 && !forecast.levels_up {
            spans.push(faint(format!(", +{} XP", forecast.xp)));
        }
        spans.push(dealt(hero, fight, data));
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
    let mut forecast = fight.in_full(hero);
    if !data.edition.forecasts_are_detailed {
        return outcome(&forecast, data);
    }
    // The label has named the weapon, and the row is short.
    let is_mere_wear = |change: &WeaponChange| {
        Some(change.tag) == hero.wielded
            && change.after.map_or(change.breaks, |it| it.damage == change.before.damage)
    };
    let wear = forecast.weapons.iter().position(is_mere_wear).map(|at| forecast.weapons.remove(at));
    let mut spans = outcome(&forecast, data);
    if !forecast.is_fatal()
        && let Some(WeaponChange { before, after, .. }) = wear
    {
        spans.push(match after {
            None => tint(", it breaks", Hue::Orange),
            Some(after) => plain(format!(", {}→{} left", before.attacks, after.attacks)),
        });
    }
    spans.push(dealt(hero, fight, data));
    if let Some(weapon) = hero.weapon() {
        spans.push(faint(narrate::traits(weapon, data)));
    }
    spans
}
