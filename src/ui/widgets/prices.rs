//! What a step or a fixture would cost, in words.

use super::forecasts;
use crate::base::position::{Dir, Pos};
use crate::content::defs::effect::Hooks;
use crate::content::defs::look::Hue;
use crate::content::describe;
use crate::game::command::Command;
use crate::game::forecast::Forecast;
use crate::game::rules::fixtures;
use crate::game::rules::movement::{Entry, entry};
use crate::ui::input::keymap::Action;
use crate::ui::narrate;
use crate::ui::presenter::View;
use crate::ui::style::{faint, plain, strong, tint};
use ratatui::text::{Line, Span};

/// "costs 50 gold, gives 5x Iron Key", greyed if the hero cannot take it.
pub fn offer(pos: Pos, index: usize, view: View) -> Span<'static> {
    let (state, data) = (view.state, &view.content.data);
    let Some(fixture) = state.level.fixtures.get(&pos) else { return plain("") };
    let offer = &data[fixture.def].offers[index];
    let gifts: Vec<_> = fixtures::gifts(state, data, pos, index).into_iter().map(|it| narrate::item(it, data)).collect();
    let labelled = |label, text: String| (!text.is_empty()).then(|| format!("{label}{text}"));
    let parts = [
        labelled("costs ", describe::price(offer.price, data)),
        labelled("gives ", gifts.join(" and ")),
        labelled("", effects(&offer.hooks, view)),
    ];
    let text = parts.into_iter().flatten().collect::<Vec<_>>().join(", ");
    let text = if text.is_empty() { "free".into() } else { text };
    match fixtures::check(&state.hero, offer, data) {
        Ok(()) => tint(text, Hue::Cyan),
        Err(_) => faint(text + " (you cannot yet)"),
    }
}

pub fn effects(hooks: &Hooks, view: View) -> String {
    describe::hooks(hooks, 1, &view.content.data).join("; ")
}

/// "2x Kobold, 1x Zombie"
pub fn guards(glyphs: &str, view: View) -> String {
    let mut kinds: Vec<_> = view.state.level.guards(glyphs).map(|guard| guard.kind()).collect();
    kinds.sort_unstable();
    let groups = kinds.chunk_by(|a, b| a == b);
    groups.map(|kind| format!("{}x {}", kind.len(), view.content.data[kind[0]].name)).collect::<Vec<_>>().join(", ")
}

/// What walking into the fixture there would do.
pub fn terms(pos: Pos, view: View) -> Span<'static> {
    let Some(fixture) = view.state.level.fixtures.get(&pos) else { return plain("") };
    let def = &view.content.data[fixture.def];
    match &fixture.guards {
        Some(glyphs) => tint(format!("guarded by {}", guards(glyphs, view)), Hue::Red),
        None if def.has_choice => tint(format!("choose one of {}", def.offers.len()), Hue::Cyan),
        None => offer(pos, 0, view),
    }
}

/// The HP and whatever else a command would cost, if anything.
pub fn toll(command: Command, view: View) -> Vec<Span<'static>> {
    let forecast = Forecast::of_command(view.state, view.content, command).ok().filter(Forecast::costs_anything);
    let worn = |it: Forecast| Forecast { weapon: it.weapon.filter(|&(weapon, left)| left < weapon.attacks), ..it };
    forecast.map(|it| forecasts::outcome(&worn(it), &view.content.data)).unwrap_or_default()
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

/// A line for each side of the hero with a fixture, or with a step that costs something.
pub fn around_hero(view: View) -> Vec<Line<'static>> {
    let (state, data) = (view.state, &view.content.data);
    let line = |dir: Dir| {
        let pos = state.hero.pos.step(dir);
        let (name, mut spans) = match entry(&state.level, pos, data) {
            Entry::Fixture => (data[state.level.fixtures.get(&pos)?.def].name.clone(), vec![terms(pos, view)]),
            Entry::Eventful => (hazards(pos, view), Some(toll(Command::Move(dir), view)).filter(|it| !it.is_empty())?),
            _ => return None,
        };
        let key = strong(format!("{} ", view.env.keys().label(Action::Move(dir))), Hue::Yellow);
        spans.splice(..0, [key, plain(format!("{name}: "))]);
        Some(spans.into())
    };
    Dir::ALL.into_iter().filter_map(line).collect()
}
