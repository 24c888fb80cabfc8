//! What is wrong with a level as a whole: things that the hero cannot reach, and gaps in its walls.

mod gaps;
mod merged;
#[cfg(test)]
mod mutation_tests;
#[cfg(test)]
mod tests;
pub mod unused;
pub mod useless;
pub mod walls;

use crate::base::diagnostic::{Severity, Source};
use crate::base::grid::Flood;
use crate::base::position::Pos;
use crate::base::report::Report;
use crate::base::text::counted;
use crate::content::bundle::Bundle;
use crate::content::campaign::Content;
use crate::content::level::{Level, Spawn, Tile};
use crate::content::registry::Registry;

/// Adds to `report` what reading alone cannot find. `content` was read from `bundle`, and may have errors.
pub fn examine(content: &Content, bundle: &Bundle, report: &Report) {
    useless::warn(&bundle.data, report);
    walls::warn(content, bundle, report);
    for level in content.levels() {
        let source = &bundle.levels[level.file];
        if let (Some(place), false) = (level.loadout_place, bundle.alone) {
            let message = "[start] is ignored in a campaign; it counts when this file is played alone";
            report.add(Severity::Note, source, || place, message);
        }
        // A missing map or a bad start is already reported, and nothing can be reached from there.
        if level.terrain.get(level.start).is_some_and(Tile::is_ground) {
            let walk = Flood::new(&level.terrain, level.start, Flood::NO_LIMIT, |_, tile| tile.is_ground());
            let survey = Survey { level, walk, source, report };
            survey.stairs();
            survey.kills();
            survey.things(&content.data);
            survey.gaps();
        }
    }
}

struct Survey<'a> {
    level: &'a Level,
    /// Wherever the hero can stand once every monster is dead.
    walk: Flood,
    source: &'a Source,
    report: &'a Report,
}

impl Survey<'_> {
    fn reaches(&self, pos: Pos) -> bool {
        self.walk.distance(pos).is_some()
    }

    fn say(&self, severity: Severity, cells: impl Iterator<Item = (Pos, impl AsRef<str>)>) {
        for (pos, message) in cells.take_while(|_| self.report.has_room(severity, self.source)) {
            self.report.add(severity, self.source, || self.level.place(pos), message.as_ref());
        }
    }

    fn stairs(&self) {
        let is_open = |stairs: &Pos| stairs.neighbours().into_iter().any(|pos| self.reaches(pos));
        let severity =
            if self.level.stairs.iter().any(is_open) { Severity::Warning } else { Severity::Error };
        let message = "these stairs are unreachable; open a way to them from the hero's start";
        let shut = self.level.stairs.iter().filter(|stairs| !is_open(stairs));
        self.say(severity, shut.map(|&pos| (pos, message)));
    }

    fn kills(&self) {
        let level = self.level;
        let is_prey = |(pos, spawn): &(Pos, &Spawn)| matches!(spawn, Spawn::Monster(_)) && self.reaches(*pos);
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

    /// A chest stands on open ground, so whoever reaches its neighbour reaches it too.
    fn things(&self, data: &Registry) {
        let message =
            |spawn| format!("this {} is unreachable; open a way to it, or remove it", data.name_of(spawn));
        let cut_off = self.level.things().filter(|&(pos, _)| !self.reaches(pos));
        self.say(Severity::Warning, cut_off.map(|(pos, spawn)| (pos, message(spawn))));
    }

    fn gaps(&self) {
        let message = "a gap in the wall lets the hero walk out to the map's edge; close it with `-` or `|`";
        let gaps = gaps::find(self.level, &self.walk).into_iter();
        let drawn = gaps.filter(|gap| self.level.unread.binary_search(gap).is_err());
        self.say(Severity::Warning, drawn.map(|pos| (pos, message)));
    }
}
