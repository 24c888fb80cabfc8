//! What a step or a fixture would cost, in words.

use super::forecasts;
use crate::narrate;
use crate::presenter::View;
use crate::style::{faint, plain, tint};
use engine::base::position::{Dir, Pos};
use engine::base::text::counted;
use engine::content::defs::effect::{Effect, Hooks};
use engine::content::defs::fixture::FixtureDef;
use engine::content::defs::look::Hue;
use engine::content::describe;
use engine::game::command::Command;
use engine::game::forecast::{Encounter, Forecast};
use engine::game::rules::equipment::{Intent, room_for};
use engine::game::rules::fixtures;
use engine::game::rules::movement::{Entry, entry};
use ratatui::text::{Line, Span};

/// "costs 50 gold, gives 5x Iron Key", greyed if the hero cannot take it. From beside it, the HP at stake go first.
pub fn offer(pos: Pos, index: usize, view: View) -> Vec<Span<'static>> {
    let (state, data) = (view.state, &view.content.data);
    let Some(def) = state.level.fixtures.get(&pos).map(|fixture| &data[fixture.def]) else {
        return Vec::new();
    };
    let offer = &def.offers[index];
    let gift = |item| match room_for(&state.hero, item, Intent::SteppedOn, data) < item.count {
        true => narrate::item(item, data) + " (no room: it falls to the floor)",
        false => narrate::item(item, data),
    };
    let gifts: Vec<_> = fixtures::gifts(state, data, pos, index).into_iter().map(gift).collect();
    let labelled = |label, text: String| (!text.is_empty()).then(|| format!("{label}{text}"));
    let terms = [
        labelled("costs ", describe::price(offer.price, data)),
        labelled("gives ", gifts.join(" and ")),
        labelled("", effects(&offer.hooks, view)),
    ];
    let obstacle = fixtures::check(&state.hero, offer, data).err();
    let is_possible = obstacle.is_none();
    let side = Dir::ALL.into_iter().find(|&dir| state.hero.pos.step(dir) == pos);
    let command =
        side.map(|dir| if def.has_choice { Command::Choose(dir, index) } else { Command::Move(dir) });
    let forecast = command.and_then(|command| Forecast::of_command(state, view.content, command).ok());
    let mut spans = forecast
        .filter(|it| it.lowest_hp < it.hp_before || is_healing(def) && it.hp_after > it.hp_before)
        .map(|it| costs(it, view))
        .unwrap_or_default();
    for term in terms.into_iter().flatten() {
        let text = if spans.is_empty() { term } else { format!(", {term}") };
        spans.push(if is_possible { tint(text, Hue::Cyan) } else { faint(text) });
    }
    spans.extend(spans.is_empty().then(|| tint("free", Hue::Cyan)));
    let is_wasted = is_healing(def) && state.hero.hp == state.hero.max_hp(data);
    spans.extend(is_wasted.then(|| tint(" (you are at full HP)", Hue::Orange)));
    let reason = obstacle.and_then(|refusal| narrate::refusal(refusal, state, data, &view.env.keys()));
    spans.extend(reason.map(|reason| tint(format!(" ({})", reason.trim_end_matches('.')), Hue::Orange)));
    spans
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
    let left = fixture.uses_left.filter(|_| def.uses > Some(1) || is_healing(def));
    let left = left.map(|uses| plain(format!(", {} left", counted(uses, "use"))));
    match &fixture.guards {
        Some(glyphs) => vec![tint(format!("guarded by {}", guards(glyphs, view)), Hue::Red)],
        None if def.has_choice => {
            [tint(format!("choose one of {}", def.offers.len()), Hue::Cyan)].into_iter().chain(left).collect()
        }
        None => offer(pos, 0, view).into_iter().chain(left).collect(),
    }
}

/// The HP and whatever else a command would cost, if anything.
pub fn toll(command: Command, view: View) -> Vec<Span<'static>> {
    let forecast = Forecast::of_command(view.state, view.content, command).ok();
    forecast.filter(Forecast::costs_anything).map(|it| costs(it, view)).unwrap_or_default()
}

/// A weapon is named only if it wears.
fn costs(forecast: Forecast, view: View) -> Vec<Span<'static>> {
    let weapon = forecast.weapon.filter(|&(weapon, left)| left < weapon.attacks);
    forecasts::outcome(&Forecast { weapon, ..forecast }, &view.content.data)
}

/// Everything that makes the ground there dear.
fn hazards(pos: Pos, view: View) -> String {
    let (level, data) = (&view.state.level, &view.content.data);
    let terrain = level.terrain.get(&pos).map(|&terrain| data[terrain].name.as_str());
    let monsters = level.covering(pos, data).map(|(monster, _)| data[monster.kind()].name.as_str());
    let mut names: Vec<_> = terrain.into_iter().chain(monsters).collect();
    if names.is_empty() {
        names.extend(level.loose.at(pos).iter().map(|lying| data[lying.item.def].name.as_str()));
    }
    names.dedup();
    names.join(", ")
}

/// Where a fight depends on its place, each monster beside the hero has a line of its own.
pub fn is_listed(monster: Pos, view: View) -> bool {
    view.content.data.edition.fights_depend_on_place && monster.distance(view.state.hero.pos) == 1
}

/// A line for each side of the hero with a fight, a fixture, or a step that costs something.
pub fn around_hero(view: View) -> Vec<Line<'static>> {
    let (state, data) = (view.state, &view.content.data);
    let line = |dir: Dir| {
        let pos = state.hero.pos.step(dir);
        let named = |name: &str, spans: Vec<_>| [vec![plain(format!("{name}: "))], spans].concat();
        let spans = match entry(&state.level, pos, data) {
            Entry::Fight(at) if is_listed(pos, view) => {
                forecasts::line(&state.hero, &Encounter::new(state, at, data), data).spans
            }
            Entry::Fixture => named(&data[state.level.fixtures.get(&pos)?.def].name, terms(pos, view)),
            Entry::Eventful => {
                named(&hazards(pos, view), Some(toll(Command::Move(dir), view)).filter(|it| !it.is_empty())?)
            }
            _ => return None,
        };
        Some([faint(format!("{dir:?}, "))].into_iter().chain(spans).collect())
    };
    Dir::ALL.into_iter().filter_map(line).collect()
}
