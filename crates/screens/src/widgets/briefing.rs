//! What a run asks of its hero from the start: its goal, the bosses, the class's standing rule and its ability.

use super::summary::score_terms;
use super::text::{folded, labelled, wrapped};
use crate::env::Env;
use crate::input::keymap::Action;
use crate::presenter::View;
use crate::style::{faint, plain, strong, tint};
use engine::base::text::counted;
use engine::content::campaign::Content;
use engine::content::defs::fixture::Price;
use engine::content::defs::lexicon::{ItemId, MonsterId};
use engine::content::defs::look::Hue;
use engine::content::describe;
use engine::content::level::Spawn;
use engine::content::medals::Medals;
use engine::content::registry::Registry;
use engine::game::state::State;
use ratatui::text::Line;

/// The width of the column of labels.
pub const LABEL: u16 = 9;

#[derive(Clone, Copy, PartialEq)]
pub struct Boss {
    pub kind: MonsterId,
    pub stage: usize,
    pub depth: u32,
}

impl Boss {
    /// In the order in which they are met.
    pub fn all(content: &Content) -> Vec<Self> {
        // Most campaigns have none, and a crowded one must not be searched for every frame.
        let stages =
            if content.data.monsters.iter().any(|def| def.is_boss) { content.stages.len() } else { 0 };
        let mut bosses = Vec::new();
        for (stage, level) in (0..stages).filter_map(|stage| Some((stage, content.level(stage)?))) {
            bosses.extend(level.things().filter_map(|(_, spawn)| match *spawn {
                Spawn::Monster(kind) if content.data[kind].is_boss => {
                    Some(Self { kind, stage, depth: level.depth })
                }
                _ => None,
            }));
        }
        bosses.dedup();
        bosses
    }

    pub fn is_ahead(self, state: &State) -> bool {
        self.stage > state.stage
            || self.stage == state.stage && state.level.monsters.iter().any(|it| it.kind() == self.kind)
    }

    /// "H Hydra, level 3"
    pub fn heading(self, data: &Registry) -> Line<'static> {
        let def = &data[self.kind];
        strong(format!("{} {}", def.glyph, def.name), def.hue) + faint(format!(", level {}", self.depth))
    }
}

pub fn exists(content: &Content) -> bool {
    content.about.descent.is_some() || content.about.medals.is_some() || !Boss::all(content).is_empty()
}

/// For under the map, until the first key. What does not fit in `rows` is left to the whole briefing.
pub fn in_brief(view: View, width: u16, rows: usize) -> Vec<Line<'static>> {
    let data = &view.content.data;
    let boss = |boss: Boss| {
        folded(boss.heading(data) + faint(": ") + plain(data[boss.kind].description.clone()), width)
    };
    let ability = view.state.hero.ability(data).map(|(_, item)| ability(item.def, data, view.env, width));
    let mut lines = goal(view.content, view.state.seed, width);
    lines.truncate(rows);
    for part in
        Boss::all(view.content).into_iter().map(boss).chain([standing_rule(data, width)]).chain(ability)
    {
        if lines.len() + part.len() <= rows {
            lines.extend(part);
        }
    }
    lines
}

/// The description of a campaign with medals, and what those take.
pub fn goal(content: &Content, seed: u64, width: u16) -> Vec<Line<'static>> {
    let description =
        Some(&content.about.description).filter(|it| !it.is_empty() && content.about.medals.is_some());
    let medals = content.about.medals_for(seed).map(|Medals { gold, silver, .. }| {
        let silver = if silver < gold { format!(", silver {silver}") } else { String::new() };
        tint(
            format!("Your score is {}. A gold medal takes {gold}{silver}.", score_terms(&content.data)),
            Hue::Gold,
        )
    });
    let parts = description.map(|it| strong(it.clone(), Hue::White)).into_iter().chain(medals);
    parts.flat_map(|part| wrapped(&part, width)).collect()
}

pub fn standing_rule(data: &Registry, width: u16) -> Vec<Line<'static>> {
    let rules = data.hero.traits.iter().map(|&id| &data[id]).filter_map(|def| {
        Some(tint(format!("{}: {}.", def.name, describe::buff(&data[def.buff?], 1, data)), Hue::Cyan))
    });
    rules.flat_map(|rule| labelled("Rule", LABEL, rule, width)).collect()
}

/// With its key and its price, and then the advice on its use.
pub fn ability(item: ItemId, data: &Registry, env: &Env, width: u16) -> Vec<Line<'static>> {
    let Some(offer) = data.ability(item) else { return Vec::new() };
    let (key, effect) = (env.keys().label(Action::Ability), describe::ability(offer, data));
    let text = format!("{} (key {key}) costs {}: {effect}.", offer.name, short_price(offer.price, data));
    let advice = Some(&data[item].description).filter(|it| !it.is_empty());
    let advice = advice.into_iter().flat_map(|it| labelled("", LABEL, faint(it.clone()), width));
    labelled("Ability", LABEL, tint(text, Hue::Cyan), width).into_iter().chain(advice).collect()
}

/// "1 attack", without saying whose.
pub fn short_price(price: Price, data: &Registry) -> String {
    let rest = Some(describe::price(Price { attacks: 0, ..price }, data)).filter(|it| !it.is_empty());
    let attacks = (price.attacks > 0).then(|| counted(price.attacks, "attack"));
    rest.into_iter().chain(attacks).collect::<Vec<_>>().join(" and ")
}
