//! Relics and the rules of levels: what each does, and which are on offer.

use super::briefing::LABEL;
use super::details::powers;
use super::text::{folded, labelled, padded};
use crate::presenter::View;
use crate::style::{faint, plain, strong, tint};
use engine::content::campaign::Content;
use engine::content::defs::lexicon::{ItemId, TraitId};
use engine::content::defs::look::Hue;
use engine::content::describe;
use engine::content::level::{Level, Spawn};
use engine::content::registry::Registry;
use engine::game::item::Item;
use ratatui::text::{Line, Span};

/// "Shrapnel (Breaker): When a weapon breaks, …", after `lead`, and then the advice on it.
pub fn told(lead: Span<'static>, relic: ItemId, data: &Registry, width: u16) -> Vec<Line<'static>> {
    let def = &data[relic];
    let build = def.relic.as_ref().map(|it| &it.build).filter(|build| !build.is_empty());
    let indent = lead.width() as u16;
    let line = strong(def.name.clone(), def.hue)
        + faint(build.map_or(": ".into(), |build| format!(" ({build}): ")))
        + plain(powers(Item::stack(relic, 1), data))
        + faint(format!(" {}", def.description));
    let mut lines = folded(line, width.saturating_sub(indent));
    for (row, line) in lines.iter_mut().enumerate() {
        line.spans.insert(0, if row == 0 { lead.clone() } else { plain(padded("", indent.into())) });
    }
    lines
}

/// "Sap: on a kill with bare hands, heals 10 HP."
pub fn rule(id: TraitId, data: &Registry) -> Option<Span<'static>> {
    let effect = describe::buff(&data[data[id].buff?], 1, data);
    Some(tint(format!("{}: {effect}.", data[id].name), Hue::Cyan))
}

/// A level's rules, but for those that the level before it has too.
pub fn new_rules(content: &Content, level: &Level) -> Vec<Span<'static>> {
    let before = content.levels().find(|it| it.depth + 1 == level.depth).map_or(&[][..], |it| &it.traits);
    level.traits.iter().filter(|id| !before.contains(id)).filter_map(|&id| rule(id, &content.data)).collect()
}

pub fn on_offer(level: &Level, data: &Registry) -> Vec<ItemId> {
    let mut relics = Vec::new();
    for (_, spawn) in level.things() {
        if let Spawn::Fixture { def: fixture, .. } = *spawn {
            relics.extend(data[fixture].offers.iter().filter_map(|offer| offer.relic(data)));
        }
    }
    relics
}

/// The relics that the hero has, and then each level from here on with its rule and its offer.
pub fn briefing(view: View, width: u16) -> Vec<Vec<Line<'static>>> {
    let (state, data) = (view.state, &view.content.data);
    let label = |text: &str| faint(padded(text, LABEL.into()));
    let own: Vec<_> = state.hero.relics(data).collect();
    let mut parts = vec![own.iter().flat_map(|&relic| told(label("Yours"), relic, data, width)).collect()];
    for level in view.content.levels().filter(|level| level.depth >= state.depth) {
        let mut lines = Vec::new();
        for rule in new_rules(view.content, level) {
            lines.extend(labelled("  Rule", LABEL, rule, width));
        }
        let offer = on_offer(level, data);
        if !offer.iter().any(|relic| own.contains(relic)) {
            for (nth, relic) in offer.into_iter().enumerate() {
                lines.extend(told(label(if nth == 0 { "  Relic" } else { "  or" }), relic, data, width));
            }
        }
        if !lines.is_empty() {
            lines
                .insert(0, label(&format!("Level {}", level.depth)) + strong(level.name.clone(), Hue::White));
        }
        parts.push(lines);
    }
    parts
}
