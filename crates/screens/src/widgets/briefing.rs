//! What a run asks of its hero from the start: its goal, the bosses, the class's standing rule and its ability.

use super::relics;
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
use std::iter::successors;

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
        if !content.data.monsters.iter().any(|def| def.is_boss) {
            return Vec::new();
        }
        let mut bosses = Vec::new();
        for stage in 0..content.stages.len() {
            let Some(level) = content.level(stage) else { continue };
            for (_, spawn) in level.things() {
                if let Spawn::Monster(kind) = *spawn
                    && content.data[kind].is_boss
                {
                    bosses.push(Self { kind, stage, depth: level.depth });
                }
            }
        }
        bosses.dedup();
        bosses
    }

    pub fn is_ahead(self, state: &State, data: &Registry) -> bool {
        self.stage > state.stage || self.among_monsters(state, data).is_some()
    }

    /// Its index, in whichever form it now has.
    pub fn among_monsters(self, state: &State, data: &Registry) -> Option<usize> {
        let next = |&kind: &MonsterId| data[kind].next_form().map(|(kind, _)| kind);
        let forms: Vec<_> = successors(Some(self.kind), next).take(data.monsters.len()).collect();
        state.level.monsters.iter().position(|it| self.stage == state.stage && forms.contains(&it.kind()))
    }

    /// "H Hydra, level 3"
    pub fn heading(self, data: &Registry) -> Line<'static> {
        let def = &data[self.kind];
        strong(format!("{} {}", def.glyph, def.name), def.hue) + faint(format!(", level {}", self.depth))
    }
}

pub fn exists(content: &Content) -> bool {
    content.about.descent.is_some()
        || content.about.medals.is_some()
        || !Boss::all(content).is_empty()
        || content.levels().any(|level| !level.traits.is_empty())
}

/// For under the map, until the first key. What does not fit in `rows` is left to the whole briefing.
pub fn in_brief(view: View, width: u16, rows: usize) -> Vec<Line<'static>> {
    let data = &view.content.data;
    let mut parts = Vec::new();
    let offered: usize = view.content.levels().map(|level| relics::on_offer(level, data).len()).sum();
    if offered > 0 {
        let key = view.env.keys().label(Action::Briefing);
        let text =
            format!("{key} shows the {} on offer below, and each level's rule.", counted(offered, "relic"));
        parts.push(wrapped(&tint(text, Hue::Gold), width));
    }
    for boss in Boss::all(view.content) {
        let description = plain(data[boss.kind].description.clone());
        parts.push(folded(boss.heading(data) + faint(": ") + description, width));
    }
    parts.push(standing_rule(data, width));
    if let Some((_, item)) = view.state.hero.ability(data) {
        parts.push(ability(item.def, data, view.env, width));
    }
    let mut lines = goal(view.content, view.state.seed, view.env, width);
    lines.truncate(rows);
    for part in parts {
        if lines.len() + part.len() <= rows {
            lines.extend(part);
        }
    }
    lines
}

/// The description of a campaign with medals, and what those take.
pub fn goal(content: &Content, seed: u64, env: &Env, width: u16) -> Vec<Line<'static>> {
    let about = &content.about;
    let mut lines = Vec::new();
    if about.medals.is_some() && !about.description.is_empty() {
        lines.extend(wrapped(
            &strong(env.with_own_keys(&about.description, content, seed), Hue::White),
            width,
        ));
    }
    if let Some(Medals { gold, silver, .. }) = about.medals_for(seed) {
        let silver = if silver < gold { format!(", silver {silver}") } else { String::new() };
        let text =
            format!("Your score is {}. A gold medal takes {gold}{silver}.", score_terms(&content.data));
        lines.extend(wrapped(&tint(text, Hue::Gold), width));
    }
    lines
}

pub fn standing_rule(data: &Registry, width: u16) -> Vec<Line<'static>> {
    let rules = data.hero.traits.iter().filter_map(|&id| relics::rule(id, data));
    rules.flat_map(|rule| labelled("Rule", LABEL, rule, width)).collect()
}

/// With its key and its price, and then the advice on its use.
pub fn ability(item: ItemId, data: &Registry, env: &Env, width: u16) -> Vec<Line<'static>> {
    let Some(offer) = data.ability(item) else { return Vec::new() };
    let key = env.keys().label(Action::Ability);
    let effect = describe::ability(offer, data);
    let text = format!("{} (key {key}) costs {}: {effect}.", offer.name, short_price(offer.price, data));
    let mut lines = labelled("Ability", LABEL, tint(text, Hue::Cyan), width);
    let advice = &data[item].description;
    if !advice.is_empty() {
        lines.extend(labelled("", LABEL, faint(advice.clone()), width));
    }
    lines
}

/// "1 attack", without saying whose.
pub fn short_price(price: Price, data: &Registry) -> String {
    let mut parts = Vec::new();
    let rest = describe::price(Price { attacks: 0, ..price }, data);
    if !rest.is_empty() {
        parts.push(rest);
    }
    if price.attacks > 0 {
        parts.push(counted(price.attacks, "attack"));
    }
    parts.join(" and ")
}
