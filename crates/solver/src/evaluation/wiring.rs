//! Move generation for plates and boulders, and what setting off a rule would open up.

use super::candidates::{Generator, nearest};
use crate::play::{Deed, Goal};
use engine::base::position::{Dir, Pos};
use engine::content::defs::fixture::FixtureKind;
use engine::content::level::wiring::{Cue, Rule};

/// Of the cells that a rule changes, only so many are looked behind.
const MOST_CELLS: usize = 8;
/// A boulder is sent to so many of the nearest plates.
const MOST_PLATES: usize = 4;

impl Generator<'_> {
    /// As [`Self::opening`], for all that these rules may take out of the way.
    pub fn opening_by(&mut self, rules: &[&Rule]) -> (i64, u32) {
        let level = &self.view.state.level;
        let Some(wiring) = level.wiring(self.play.data()) else { return (0, 0) };
        let changed =
            rules.iter().flat_map(|rule| rule.changed_glyphs()).flat_map(|glyph| wiring.cells_of(glyph));
        let (mut value, mut progress) = (0, 0);
        for &pos in changed.filter(|&&pos| !level.tile(pos).is_ground()).take(MOST_CELLS) {
            let (hidden, beyond) = self.opening(pos);
            value = value.max(hidden);
            progress = progress.max(beyond);
        }
        (value, progress)
    }

    pub(super) fn treads(&mut self) {
        let cells = self.view.state.live_cells(self.play.data()).into_iter();
        let free = cells.filter(|&pos| self.view.state.level.is_free(pos));
        for (walk, pos) in
            nearest(free.filter_map(|pos| Some((self.walk_to(Goal::Beside(pos))?, pos))).collect())
        {
            let rules =
                [Cue::Enter, Cue::Held, Cue::Released].map(|cue| self.play.rules_at(cue, pos)).concat();
            let (hidden, progress) = self.opening_by(&rules);
            let (to_monsters, relief) = self.relief_by_rules(Cue::Enter, pos);
            self.add_at(
                Deed::Tread(pos),
                pos,
                walk,
                1,
                hidden + to_monsters,
                progress.saturating_add(relief),
            );
        }
    }

    /// Each single push, and each boulder to each plate.
    pub(super) fn pushes(&mut self) {
        let (state, data) = (self.view.state, self.play.data());
        let level = &state.level;
        let boulders = level.fixtures.iter().filter(|(_, it)| data[it.def].kind == FixtureKind::Boulder);
        let boulders = boulders.filter_map(|(&pos, _)| Some((self.walk_to(Goal::Beside(pos))?, pos)));
        for (walk, boulder) in nearest(boulders.collect()) {
            let (hidden, progress) = self.opening(boulder);
            for dir in Dir::ALL.into_iter().filter(|&dir| level.lets_boulder_roll(boulder, dir, data)) {
                if let Some(walk) = self.walk_to(Goal::On(boulder.step(dir.opposite()))) {
                    self.add_at(Deed::Push { boulder, dir }, boulder, walk, 1, hidden, progress);
                }
            }
            let mut plates: Vec<Pos> = state.live_cells(data).into_iter().collect();
            plates.retain(|&pos| level.is_free(pos) && !self.play.rules_at(Cue::Held, pos).is_empty());
            plates.sort_by_key(|pos| pos.distance(boulder));
            for plate in plates.into_iter().take(MOST_PLATES) {
                let (hidden, progress) = self.opening_by(&self.play.rules_at(Cue::Held, plate));
                let (to_monsters, relief) = self.relief_by_rules(Cue::Held, plate);
                let deed = Deed::Send { boulder, plate };
                self.add_at(deed, boulder, walk, 1, hidden + to_monsters, progress.saturating_add(relief));
            }
        }
    }
}
