//! What is wrong with a level as a whole: things that the hero cannot reach, and gaps in its walls.

mod gaps;
pub mod locks;
mod merged;
#[cfg(test)]
mod mutation_tests;
mod reach;
#[cfg(test)]
mod tests;
pub mod unused;
pub mod useless;
pub mod walls;

use engine::base::diagnostic::{Severity, Source};
use engine::base::grid::Flood;
use engine::base::position::Pos;
use engine::base::report::Report;
use engine::base::text::counted;
use engine::content::bundle::Bundle;
use engine::content::campaign::Content;
use engine::content::defs::effect::{Brings, Hooks};
use engine::content::defs::loot::{Pick, Roll};
use engine::content::level::{Level, Spawn, Tile};
use engine::content::registry::Registry;
use std::collections::BTreeSet;

/// Adds to `report` what reading alone cannot find. `content` was read from `bundle`, and may have errors.
pub fn examine(content: &Content, bundle: &Bundle, report: &Report) {
    useless::warn(&bundle.data, report);
    walls::warn(content, bundle, report);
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
        if level.tiles.get(level.start).is_some_and(|tile| tile.is_ground() || tile == Tile::StairsBack) {
            let data = &content.data;
            let walls = reach::lasting_fixtures(level, &content.data);
            let mut check =
                LevelCheck { level, data, walk: reach::walk(level, &walls, false), source, report };
            check.gaps();
            // Whoever comes back stands on the stairs, and can step off on their far side.
            if levels.peek().is_some_and(|below| below.has_stairs_back) {
                check.walk = reach::walk(level, &walls, true);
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
        let has_doors = self.level.things().any(|(_, spawn)| matches!(spawn, Spawn::Fixture { .. }));
        let even = if has_doors { ", even with every door open" } else { "" };
        let message =
            &format!("these stairs are unreachable{even}; open a way to them from the hero's start");
        let shut = self.level.stairs.iter().filter(|stairs| !is_open(stairs));
        self.say(severity, shut.map(|&pos| (pos, message)));
    }

    fn kills(&self) {
        let level = self.level;
        if level.kills == 0 || level.things().any(|(_, spawn)| self.spawns_monsters(spawn)) {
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

    fn spawns_monsters(&self, spawn: &Spawn) -> bool {
        let spawns =
            |hooks: &Hooks| hooks.effects().any(|effect| matches!(effect.brings(), Brings::Monsters(_)));
        match *spawn {
            Spawn::Monster(kind) => spawns(&self.data[kind].hooks),
            Spawn::Fixture { def, .. } => self.data[def].offers.iter().any(|offer| spawns(&offer.hooks)),
            Spawn::Terrain(terrain) => spawns(&self.data[terrain].hooks),
            Spawn::Item(Roll { pick: Pick::Item(item), .. }) => spawns(&self.data[item].hooks),
            _ => false,
        }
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
