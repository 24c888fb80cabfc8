//! Rules that can never run or never end, and gates, levers and portals that lead to nothing.

use engine::base::diagnostic::{Severity, Source};
use engine::base::position::Pos;
use engine::base::report::Report;
use engine::base::text::{counted, noun};
use engine::content::bundle::Bundle;
use engine::content::campaign::Content;
use engine::content::defs::effect::{Effect, Hooks};
use engine::content::defs::fixture::{FixtureKind, Offer};
use engine::content::defs::lexicon::FixtureId;
use engine::content::defs::lexicon::FlagId;
use engine::content::level::wiring::{Action, Cue, Rule, RuleIndex, Wiring};
use engine::content::level::{Level, Spawn};
use engine::content::registry::Registry;
use engine::game::event::Event;
use engine::game::item::Item;
use engine::game::rules::stages;
use engine::game::rules::wiring::{MOST_RUNS, try_rule};
use engine::game::state::State;
use std::collections::{BTreeMap, BTreeSet};

/// Trying a rule takes a copy of its level, so no more are tried on one.
const MOST_TRIED: usize = 200;

/// What surely does not play as it was meant gets the severity `mistake`.
pub fn examine(content: &Content, bundle: &Bundle, mistake: Severity, report: &Report) {
    // What has an error may be the very rule that is missed.
    if report.has_errors() {
        return;
    }
    let no_rules = Wiring::default();
    for stage in 0..content.stages.len() {
        let Some(level) = content.level(stage) else { continue };
        let wiring = level.wiring.map_or(&no_rules, |wiring| &content.data[wiring]);
        let source = &bundle.levels[level.file];
        let check = WiringCheck { level, wiring, data: &content.data, source, mistake, report };
        check.cells();
        check.rules();
        if !wiring.is_only_story && level.wiring.is_some() {
            check.loops(content, stage);
        }
    }
}

/// Flags cross levels, so `content` must be a whole campaign.
pub fn unset_flags(content: &Content, bundle: &Bundle, report: &Report) {
    let data = &content.data;
    let set_flag = |effect| if let Effect::Set(flag) = effect { Some(flag) } else { None };
    let ever_set: BTreeSet<FlagId> = data.all_hooks().flat_map(Hooks::effects).filter_map(set_flag).collect();
    for level in content.levels() {
        for rule in level.wiring.iter().flat_map(|&wiring| &data[wiring].rules) {
            let conditions = [
                (rule.flag, Severity::Error, "never runs"),
                (rule.unless, Severity::Warning, "is never held back"),
            ];
            for (flag, severity, consequence) in conditions {
                if let Some(flag) = flag.filter(|flag| !ever_set.contains(flag)) {
                    let name = &data.story[flag];
                    let message = format!(
                        "nothing sets the flag `{name}`, so this rule {consequence}; \
                         check the spelling, or add {{ set = \"{name}\" }} to a rule"
                    );
                    report.add(severity, &bundle.levels[level.file], || rule.place, &message);
                }
            }
        }
    }
}

struct WiringCheck<'a> {
    level: &'a Level,
    wiring: &'a Wiring,
    data: &'a Registry,
    source: &'a Source,
    mistake: Severity,
    report: &'a Report,
}

impl WiringCheck<'_> {
    fn say(&self, severity: Severity, place: (usize, usize), message: &str) {
        self.report.add(severity, self.source, || place, message);
    }

    /// Gates, levers and portals, once for each glyph.
    fn cells(&self) {
        let Self { level, wiring, data, .. } = *self;
        let mut seen = BTreeSet::new();
        for (pos, glyph, spawn) in level.placings().filter(|&(_, glyph, _)| seen.insert(glyph)) {
            let name = noun(data.name_of(spawn));
            let is_idle = !wiring.changed.contains(&glyph) && wiring.listeners(Cue::Use, glyph).is_empty();
            match *spawn {
                Spawn::Fixture { def, guards: None } if is_idle && data[def].kind == FixtureKind::Gate => {
                    let message =
                        format!("nothing opens this {name}; add a rule that does {{ toggle = \"{glyph}\" }}");
                    self.say(Severity::Warning, level.place(pos), &message);
                }
                Spawn::Fixture { def, guards: None } if is_idle && is_a_bare_lever(def, data) => {
                    let message = format!("this {name} does nothing; add a rule with `use = \"{glyph}\"`");
                    self.say(Severity::Warning, level.place(pos), &message);
                }
                Spawn::Terrain(terrain) => {
                    if let Some(destination) = data[terrain].leads_to {
                        self.destination(destination, level.place(pos), &format!("this {name}"));
                    }
                }
                _ => {}
            }
        }
    }

    fn destination(&self, pos: Pos, place: (usize, usize), subject: &str) {
        let Self { level, data, .. } = *self;
        let thing = level.things().find(|&(at, _)| at == pos).map(|(_, spawn)| spawn);
        let is_shut = match thing {
            Some(&Spawn::Fixture { def, guards: None }) => {
                data[def].uses.is_none() && data[def].kind != FixtureKind::Boulder
            }
            _ => !level.tiles.get(pos).is_some_and(|tile| tile.may_open()),
        };
        if is_shut && !self.wiring.may_change(pos) {
            let obstacle = thing.map_or("wall", |spawn| noun(data.name_of(spawn)));
            let (line, column) = level.place(pos);
            let message =
                format!("{subject} leads into the {obstacle} at {line}:{column}; name a cell of floor");
            self.say(self.mistake, place, &message);
        }
    }

    fn rules(&self) {
        let Self { wiring, data, .. } = *self;
        // What each glyph's cells may come to hold, and the glyphs that rules place.
        let mut holds: BTreeMap<char, BTreeSet<char>> = BTreeMap::new();
        for action in wiring.rules.iter().flat_map(|rule| &rule.actions) {
            if let Action::Place { glyphs, like } = action {
                for glyph in glyphs.chars() {
                    holds.entry(glyph).or_default().insert(*like);
                }
            }
        }
        let placed: BTreeSet<char> = holds.values().flatten().copied().collect();
        for rule in &wiring.rules {
            for glyph in rule.glyphs.chars() {
                let own = [glyph].into_iter().chain(holds.get(&glyph).into_iter().flatten().copied());
                let offers = own.filter_map(|glyph| match *wiring.spawn(glyph) {
                    Spawn::Fixture { def, guards: None } if data[def].kind == FixtureKind::Offer => {
                        Some(data[def].offers.len())
                    }
                    _ => None,
                });
                let is_monster = matches!(wiring.spawn(glyph), Spawn::Monster(_))
                    && (placed.contains(&glyph) || !wiring.cells_of(glyph).is_empty());
                let problem = match (rule.cue, offers.max(), rule.choice) {
                    (Cue::Use, None, _) => {
                        format!("`{glyph}` is no fixture that can be used; name a lever, or write `enter`")
                    }
                    (Cue::Use, Some(offers), Some(choice)) if choice >= offers => {
                        format!("`{glyph}` has only {}; lower `choice`", counted(offers, "choice"))
                    }
                    (Cue::Kill, ..) if !is_monster => {
                        format!("`{glyph}` is no monster on this level; put one on the map")
                    }
                    _ => continue,
                };
                self.say(self.mistake, rule.place, &problem);
            }
            self.actions(rule, &holds);
        }
    }

    fn actions(&self, rule: &Rule, holds: &BTreeMap<char, BTreeSet<char>>) {
        for action in &rule.actions {
            match action {
                Action::Toggle { glyphs } => {
                    let is_floor = |glyph: &char| matches!(self.wiring.spawn(*glyph), Spawn::Tile(tile) if tile.is_ground());
                    for glyph in glyphs.chars().filter(|glyph| is_floor(glyph) && !holds.contains_key(glyph))
                    {
                        let message = format!(
                            "`{glyph}` is floor, so toggling it does nothing; put something there with `place`"
                        );
                        self.say(Severity::Warning, rule.place, &message);
                    }
                }
                &Action::Teleport(pos) => self.destination(pos, rule.place, "this rule's teleport"),
                Action::Place { .. } | Action::Effects(_) => {}
            }
        }
    }

    /// Sets off each rule that may set off another, on the level as it is found.
    fn loops(&self, content: &Content, stage: usize) {
        let Self { wiring, data, .. } = *self;
        let mut found = State::new(content, 1, &mut Vec::new());
        found.elsewhere.clear();
        stages::enter(&mut found, content, stage, &mut Vec::new());
        found.hero = found.hero.with_hp_to_spare(data);
        let is_a_plate = |glyph| {
            [Cue::Held, Cue::Released].into_iter().any(|cue| !wiring.listeners(cue, glyph).is_empty())
        };
        let may_go_on = |rule: &Rule| {
            !rule.once
                && (rule.destination().is_some()
                    || rule.changed_glyphs().any(is_a_plate)
                    || rule.cue == Cue::Kill)
        };
        let mut reported: BTreeSet<RuleIndex> = BTreeSet::new();
        for (index, rule) in
            wiring.rules.iter().enumerate().filter(|(_, rule)| may_go_on(rule)).take(MOST_TRIED)
        {
            let mut state = found.clone();
            state.flags.extend(rule.flag);
            state.hero.keys.extend(rule.has.map(|item| Item::stack(item, 1)));
            if matches!(rule.cue, Cue::Enter | Cue::Held)
                && let Some(pos) = wiring.cells(&rule.glyphs).find(|&pos| state.level.is_free(pos))
            {
                state.hero.pos = pos;
            }
            let mut runs: BTreeMap<RuleIndex, u32> = BTreeMap::new();
            for event in try_rule(&mut state, data, index) {
                if let Event::RuleRan(index) = event {
                    *runs.entry(index).or_default() += 1;
                }
            }
            runs.retain(|&index, times| *times == MOST_RUNS && reported.insert(index));
            let lines: Vec<String> =
                runs.keys().map(|&index| wiring.rules[index].place.0.to_string()).collect();
            let Some((&first, _)) = runs.first_key_value() else { continue };
            let subject = match &lines[..] {
                [_] => "this rule sets itself off".into(),
                _ => format!("the rules on lines {} set each other off", lines.join(" and ")),
            };
            let message =
                format!("{subject} for ever, and the game cuts that short; add `once = true` or a condition");
            self.say(self.mistake, wiring.rules[first].place, &message);
        }
    }
}

/// The built-in one, unless a mod has given it something to do.
fn is_a_bare_lever(id: FixtureId, data: &Registry) -> bool {
    let def = &data[id];
    Some(id) == data.lexicon.fixtures.find("lever")
        && def.uses.is_none()
        && def.text.is_empty()
        && def.offers.iter().all(Offer::is_empty)
}
