//! What is wired to a cell, and what a deed would set off: in words, and on the map.

use super::map::Viewport;
use crate::presenter::View;
use crate::style::{faint, ink, tint};
use engine::base::position::Pos;
use engine::base::text::noun;
use engine::content::defs::fixture::FixtureKind;
use engine::content::defs::look::Hue;
use engine::content::describe;
use engine::content::level::Spawn;
use engine::content::level::wiring::{Action, Cue, Rule, RuleIndex, Wiring};
use engine::content::registry::Registry;
use engine::game::command::Command;
use engine::game::event::{Event, Feature};
use engine::game::step::rehearse_turn;
use ratatui::buffer::Buffer;
use ratatui::text::Span;

pub const HUE: Hue = Hue::Magenta;
/// Of more cells only the number is told.
const MOST_PLACES: usize = 2;
/// No panel has room for more.
const MOST_RULES: usize = 12;

/// The rules that a cell, or the monster on it, sets off or is changed by. One that has had its turn is left out.
fn rules_about<'v>(pos: Pos, view: View<'v>) -> Vec<(RuleIndex, &'v Rule)> {
    let level = &view.state.level;
    let Some(circuit) = &level.circuit else { return Vec::new() };
    let wiring = &view.content.data[circuit.wiring];
    let glyph = wiring.glyph_at(pos);
    let post = level.monster_at(pos).and_then(|at| level.monsters[at].post);
    let is_about = |&(index, rule): &(RuleIndex, &Rule)| {
        let own = if rule.cue == Cue::Kill { post } else { glyph };
        let sets_off = own.is_some_and(|glyph| rule.glyphs.contains(glyph));
        let is_changed = glyph.is_some_and(|glyph| rule.changed_glyphs().any(|it| it == glyph));
        (sets_off || is_changed || rule.destination() == Some(pos)) && !circuit.spent.contains(&index)
    };
    wiring.rules.iter().enumerate().filter(is_about).take(MOST_RULES).collect()
}

pub fn is_wired(pos: Pos, view: View) -> bool {
    !rules_about(pos, view).is_empty()
}

/// A sentence for each rule. It is faint while its conditions do not hold.
pub fn about(pos: Pos, view: View) -> Vec<Span<'static>> {
    let data = &view.content.data;
    let Some(wiring) = view.state.level.wiring(data) else { return Vec::new() };
    let words = Words { wiring, data };
    let sentence = |(index, rule): (RuleIndex, &Rule)| {
        let actions = words.actions(&rule.actions);
        let text = format!("{}{}: {}.", words.cue(rule), words.conditions(rule), actions.join(", "));
        if view.state.is_live(index, data) { tint(text, HUE) } else { faint(format!("Not now. {text}")) }
    };
    let mut sentences: Vec<_> = rules_about(pos, view).into_iter().map(sentence).collect();
    if let Some(&glyph) = view.state.level.circuit.as_ref().and_then(|circuit| circuit.waiting.get(&pos)) {
        sentences.insert(
            0,
            tint(format!("The {} appears here as soon as the cell is free.", words.name(glyph)), HUE),
        );
    }
    sentences
}

/// Lights up the other ends of a cell's rules, and of its portal.
pub fn draw_links(buf: &mut Buffer, port: Viewport, pos: Pos, view: View) {
    let (level, data) = (&view.state.level, &view.content.data);
    let mut cells = Vec::from_iter(level.portal(pos, data));
    if let Some(wiring) = level.wiring(data) {
        for (_, rule) in rules_about(pos, view) {
            if rule.cue == Cue::Kill {
                cells.extend(level.guards(&rule.glyphs).map(|monster| monster.pos));
            } else {
                cells.extend(wiring.cells(&rule.glyphs));
            }
            cells.extend(rule.changed_glyphs().flat_map(|glyph| wiring.cells_of(glyph)));
            cells.extend(rule.destination());
        }
    }
    for cell in cells.into_iter().filter(|&cell| cell != pos) {
        port.highlight(buf, cell, ink(HUE).bold().reversed().underlined());
    }
}

/// Lights up the cells that these events change.
pub fn draw_changes(buf: &mut Buffer, port: Viewport, events: &[Event]) {
    for event in events.iter().take_while(|event| !matches!(event, Event::EnteredLevel { .. })) {
        if let Event::Changed { pos, .. } | Event::Teleported(pos) = *event {
            port.highlight(buf, pos, ink(HUE).bold().reversed().underlined());
        }
    }
}

/// "opens the Gate (×2), leads to (9, 1)": what rules and portals do in these events, beyond their price.
pub fn outcome(events: &[Event], data: &Registry) -> Option<Span<'static>> {
    let is_gate = |it| matches!(it, Feature::Fixture(def) if data[def].kind == FixtureKind::Gate);
    let mut phrases: Vec<(String, usize)> = Vec::new();
    for event in events {
        let phrase = match *event {
            Event::Changed { from, to: Feature::Floor, .. } => {
                format!("{} the {}", if is_gate(from) { "opens" } else { "removes" }, noun(from.name(data)))
            }
            Event::Changed { to, .. } if is_gate(to) => format!("shuts the {}", noun(to.name(data))),
            // The price has it.
            Event::Changed { to: Feature::Monster(_), .. } => continue,
            Event::Changed { to, .. } => format!("brings a new {}", noun(to.name(data))),
            Event::Teleported(pos) => format!("leads to {pos}"),
            Event::Flagged { flag, is_set } => {
                format!("{} \"{}\"", if is_set { "sets" } else { "clears" }, &data.story[flag])
            }
            _ => continue,
        };
        match phrases.iter_mut().find(|(known, _)| *known == phrase) {
            Some((_, times)) => *times += 1,
            None => phrases.push((phrase, 1)),
        }
    }
    let told =
        |(phrase, times): (String, usize)| if times > 1 { format!("{phrase} (×{times})") } else { phrase };
    let phrases: Vec<String> = phrases.into_iter().map(told).collect();
    (!phrases.is_empty()).then(|| tint(phrases.join(", "), HUE))
}

/// The same for a command that could be given now.
pub fn outcome_of(command: Command, view: View) -> Option<Span<'static>> {
    let (_, events) = rehearse_turn(view.state, view.content, command).ok()?;
    outcome(&events, &view.content.data)
}

struct Words<'w> {
    wiring: &'w Wiring,
    data: &'w Registry,
}

impl Words<'_> {
    fn name(&self, glyph: char) -> &str {
        match self.wiring.spawn(glyph) {
            Spawn::Tile(tile) if tile.is_stairs() => "stairs",
            Spawn::Tile(tile) if tile.is_ground() => "floor",
            Spawn::Tile(_) => "wall",
            spawn => noun(self.data.name_of(spawn)),
        }
    }

    /// "the Gate at (4, 1)", or "6x Gate".
    fn cells(&self, glyph: char) -> String {
        let cells = self.wiring.cells_of(glyph);
        if cells.len() > MOST_PLACES {
            return format!("{}x {}", cells.len(), self.name(glyph));
        }
        let places: Vec<String> = cells.iter().map(Pos::to_string).collect();
        format!("the {} at {}", self.name(glyph), places.join(" and "))
    }

    fn each(&self, glyphs: &str, words: impl Fn(char) -> String) -> String {
        glyphs.chars().map(words).collect::<Vec<_>>().join(" and ")
    }

    fn cue(&self, rule: &Rule) -> String {
        let cells = self.each(&rule.glyphs, |glyph| self.cells(glyph));
        let is_one = self.wiring.cells(&rule.glyphs).nth(1).is_none();
        let (any, all) = if is_one { ("", "") } else { ("any of ", "all of ") };
        match (rule.cue, rule.choice) {
            (Cue::Use, Some(choice)) => format!("Choice {} of {any}{cells}", choice + 1),
            (Cue::Use, None) => format!("Using {any}{cells}"),
            (Cue::Enter, _) => format!("A step on {any}{cells}"),
            (Cue::Held, _) => format!("Weight on {all}{cells}"),
            (Cue::Released, _) if is_one => format!("No more weight on {cells}"),
            (Cue::Released, _) => format!("No more weight on all of {cells}"),
            (Cue::Kill, _) => {
                let last = if is_one { "" } else { "last " };
                format!(
                    "The death of {}",
                    self.each(&rule.glyphs, |glyph| format!("the {last}{}", self.name(glyph)))
                )
            }
            (Cue::Arrive, _) => "Coming to this level".into(),
        }
    }

    fn conditions(&self, rule: &Rule) -> String {
        let story = &self.data.story;
        let conditions = [
            rule.has.map(|item| format!(", with the {}", noun(&self.data[item].name))),
            rule.flag.map(|flag| format!(", if \"{}\" is set", &story[flag])),
            rule.unless.map(|flag| format!(", unless \"{}\" is set", &story[flag])),
            rule.once.then(|| ", once".into()),
        ];
        conditions.into_iter().flatten().collect()
    }

    /// What is put back and then toggled is gone, whether it was there or not.
    fn actions(&self, actions: &[Action]) -> Vec<String> {
        let mut phrases = Vec::new();
        let mut actions = actions.iter().peekable();
        while let Some(action) = actions.next() {
            phrases.push(match action {
                Action::Place { glyphs, like } if glyphs.chars().eq([*like]) => {
                    let toggle = actions
                        .next_if(|next| matches!(next, Action::Toggle { glyphs: same } if same == glyphs));
                    format!("{} {}", if toggle.is_some() { "removes" } else { "restores" }, self.cells(*like))
                }
                _ => self.action(action),
            });
        }
        phrases
    }

    fn action(&self, action: &Action) -> String {
        match action {
            Action::Toggle { glyphs } => {
                self.each(glyphs, |glyph| format!("{} {}", self.toggling(glyph), self.cells(glyph)))
            }
            Action::Place { glyphs, like } => {
                format!("turns {} into {}", self.each(glyphs, |glyph| self.cells(glyph)), self.name(*like))
            }
            Action::Teleport(pos) => format!("takes you to {pos}"),
            Action::Effects(hooks) => describe::hooks(hooks, 1, self.data).join(", "),
        }
    }

    fn toggling(&self, glyph: char) -> &'static str {
        match *self.wiring.spawn(glyph) {
            Spawn::Fixture { def, .. } if self.data[def].kind == FixtureKind::Gate => "opens or shuts",
            _ => "removes or restores",
        }
    }
}
