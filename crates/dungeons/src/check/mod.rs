//! What is wrong with a level as a whole: things that the hero cannot reach, and gaps in its walls.

mod advance;
mod gaps;
mod inert;
pub mod inheritance;
#[cfg(test)]
mod lock_tests;
pub mod locks;
pub(crate) mod merged;
#[cfg(test)]
mod mutation_tests;
pub(crate) mod placed;
mod reach;
pub(crate) mod references;
#[cfg(test)]
mod setting_tests;
mod supply;
#[cfg(test)]
mod tests;
pub mod unused;
pub mod useless;
mod walls;
pub mod wiring;
#[cfg(test)]
mod wiring_tests;

use engine::base::diagnostic::{Severity, Source};
use engine::base::grid::Flood;
use engine::base::position::Pos;
use engine::base::report::Report;
use engine::base::text::{counted, noun};
use engine::content::bundle::Bundle;
use engine::content::campaign::Content;
use engine::content::defs::fixture::FixtureKind;
use engine::content::level::{Level, Spawn, Tile};
use engine::content::manifest::is_descent;
use engine::content::registry::Registry;
use std::collections::BTreeSet;
use supply::Supply;

/// Adds to `report` what loads, but does not play as it reads. The worst of that gets the severity `mistake`.
pub fn slips(content: &Content, bundle: &Bundle, mistake: Severity, report: &Report) {
    useless::examine(&bundle.data, &content.data, mistake, report);
    // A Descent's data is in layers on purpose.
    if !bundle.manifest.as_ref().is_some_and(is_descent) {
        inheritance::examine(&bundle.data, &bundle.data, mistake, report);
    }
    placed::warn(content, bundle, report);
    walls::warn(content, bundle, report);
    wiring::examine(content, bundle, mistake, report);
}

/// Adds to `report` what reading alone cannot find. `content` was read from `bundle`, and may have errors.
pub fn examine(content: &Content, bundle: &Bundle, report: &Report) {
    slips(content, bundle, Severity::Error, report);
    let mut levels = content.levels().peekable();
    while let Some(level) = levels.next() {
        let source = &bundle.levels[level.file];
        if !bundle.alone
            && let Some(place) = level.loadout_place
        {
            let message = "[start] is ignored in a campaign; it counts when this file is played alone";
            report.add(Severity::Note, source, || place, message);
        }
        // A missing map or a bad start is already reported, and nothing can be reached from there.
        let start = level.tiles.get(level.start);
        if start.is_some_and(|tile| tile.is_ground() || tile == Tile::StairsBack) && !level.is_legend_broken {
            let data = &content.data;
            let walls = reach::lasting_fixtures(level, &content.data);
            let mut check =
                LevelCheck { level, data, walk: reach::walk(level, data, &walls, false), source, report };
            check.gaps();
            // Whoever comes back stands on the stairs, and can step off on their far side.
            if levels.peek().is_some_and(|below| below.has_stairs_back) {
                check.walk = reach::walk(level, data, &walls, true);
            }
            check.stairs();
            check.kills();
            check.guards();
            check.things();
        }
    }
}

struct LevelCheck<'a> {
    level: &'a Level,
    data: &'a Registry,
    /// Wherever the hero can stand once every monster is dead and every door is open.
    walk: Flood,
    source: &'a Source,
    report: &'a Report,
}

impl LevelCheck<'_> {
    fn reaches(&self, pos: Pos) -> bool {
        self.walk.distance(pos).is_some()
    }

    fn say(&self, severity: Severity, cells: impl Iterator<Item = (Pos, impl AsRef<str>)>) {
        for (pos, message) in cells {
            if !self.report.has_room(severity, self.source) {
                break;
            }
            self.report.add(severity, self.source, || self.level.place(pos), message.as_ref());
        }
    }

    fn stairs(&self) {
        let is_open = |stairs: &Pos| stairs.neighbours().into_iter().any(|pos| self.reaches(pos));
        let severity =
            if self.level.stairs.iter().any(is_open) { Severity::Warning } else { Severity::Error };
        if severity == Severity::Error
            && let Some(&stairs) = self.level.stairs.first()
            && let Some((pos, obstacle)) = reach::obstacle(self.level, &self.walk, stairs)
        {
            let (name, (line, column)) = (noun(self.data.name_of(obstacle)), self.level.place(stairs));
            let cause = match *obstacle {
                Spawn::Fixture { def, .. } if self.data[def].kind == FixtureKind::Gate => {
                    "is never opened; add a rule that can be set off from this side, and toggles it"
                }
                Spawn::Fixture { .. } => "stays for ever, as its `uses` is 0; move it, or give it `uses = 1`",
                _ => "is in the way; move it, or open a way round",
            };
            let message = format!(
                "the stairs at {line}:{column} are unreachable, even with every door open: this {name} {cause}"
            );
            return self.report.error(self.source, self.level.place(pos), &message);
        }
        let has_doors = self.level.things().any(|(_, spawn)| matches!(spawn, Spawn::Fixture { .. }));
        let even = if has_doors { ", even with every door open" } else { "" };
        let message =
            &format!("these stairs are unreachable{even}; open a way to them from the hero's start");
        let shut = self.level.stairs.iter().filter(|stairs| !is_open(stairs));
        self.say(severity, shut.map(|&pos| (pos, message)));
    }

    fn kills(&self) {
        let level = self.level;
        if level.kills == 0 || self.may_have_spawns() {
            return;
        }
        // Arrows cross terrain that nobody can walk on.
        let has_gaps = level.things().any(|(pos, _)| level.tiles.get(pos) == Some(Tile::Gap));
        let is_prey = |(pos, spawn): &(Pos, &Spawn)| {
            matches!(spawn, Spawn::Monster(_)) && (has_gaps || self.reaches(*pos))
        };
        let monsters = level.things().filter(is_prey).take(level.kills as usize).count();
        // A glyph that could not be read may have been meant as a monster.
        if level.kills as usize > monsters + level.unread.len() {
            let message = format!(
                "`kills` is {}, but the level has {}; lower it, or add monsters",
                level.kills,
                counted(monsters, "reachable monster")
            );
            self.report.error(self.source, level.kills_place, &message);
        }
    }

    /// Any item may have been brought along.
    fn may_have_spawns(&self) -> bool {
        let mut supply = Supply::everything(self.data);
        for (_, spawn) in self.level.things() {
            supply.take_for_free(spawn);
        }
        supply.take_from_rules(self.level);
        supply.has_spawner
    }

    fn guards(&self) {
        let level = self.level;
        // A glyph that could not be read may have been meant as a guard.
        if level.guard_lists.is_empty() || !level.unread.is_empty() {
            return;
        }
        let monsters = level.placings().filter(|(.., spawn)| matches!(spawn, Spawn::Monster(_)));
        let placed: BTreeSet<char> = monsters.map(|(_, glyph, _)| glyph).collect();
        for (guards, place) in &level.guard_lists {
            for glyph in guards.chars().filter(|glyph| !placed.contains(glyph)) {
                let message = format!(
                    "the guard `{glyph}` is no monster on this level; put one on the map, or take it out of `guards`"
                );
                self.report.error(self.source, *place, &message);
            }
        }
    }

    /// A chest stands on open ground, so whoever reaches its neighbour reaches it too.
    fn things(&self) {
        let data = self.data;
        let message =
            |spawn| format!("this {} is unreachable; open a way to it, or remove it", data.name_of(spawn));
        let is_of_use = |pos: Pos, spawn: &Spawn| match *spawn {
            Spawn::Terrain(_) => true,
            Spawn::Fixture { .. } => pos.neighbours().into_iter().any(|next| self.reaches(next)),
            // It acts from afar, so it may be out of reach on purpose.
            Spawn::Monster(kind) if data[kind].cover.is_some() || data[kind].aura.is_some() => true,
            _ => false,
        };
        let cut_off =
            self.level.things().filter(|&(pos, spawn)| !self.reaches(pos) && !is_of_use(pos, spawn));
        self.say(Severity::Warning, cut_off.map(|(pos, spawn)| (pos, message(spawn))));
    }

    fn gaps(&self) {
        let message = "a gap in the wall lets the hero walk out to the map's edge; close it with `-` or `|`";
        let gaps = gaps::find(self.level, &self.walk).into_iter();
        let drawn = gaps.filter(|gap| self.level.unread.binary_search(gap).is_err());
        self.say(Severity::Warning, drawn.map(|pos| (pos, message)));
    }
}
