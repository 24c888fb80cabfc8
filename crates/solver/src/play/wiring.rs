//! The deeds that only a level with rules or boulders has.

use super::{Goal, Play};
use engine::base::position::{Dir, Pos};
use engine::content::level::wiring::{Cue, Rule};
use engine::game::command::Command;
use engine::game::travel::boulders;

impl<'a> Play<'a> {
    /// Those that would run if this came about on a cell.
    pub fn rules_at(&self, cue: Cue, pos: Pos) -> Vec<&'a Rule> {
        let glyph = self.state.level.wiring(self.data()).and_then(|wiring| wiring.glyph_at(pos));
        glyph.map(|glyph| self.rules_for(cue, glyph)).unwrap_or_default()
    }

    pub fn rules_for(&self, cue: Cue, glyph: char) -> Vec<&'a Rule> {
        let data = self.data();
        let Some(wiring) = self.state.level.wiring(data) else { return Vec::new() };
        let live = wiring.listeners(cue, glyph).iter().filter(|&&rule| self.state.is_live(rule, data));
        live.map(|&rule| &wiring.rules[rule]).collect()
    }

    /// Steps onto a cell, wherever that leaves the hero.
    pub(super) fn tread(&mut self, pos: Pos) -> bool {
        self.go(Goal::Beside(pos)) && self.healing_if_fatal(|play| play.step_to(pos))
    }

    /// One push of the boulder on a cell.
    pub(super) fn push(&mut self, boulder: Pos, dir: Dir) -> bool {
        self.go(Goal::On(boulder.step(dir.opposite())))
            && self.state.level.has_boulder(boulder, self.data())
            && self.healing_if_fatal(|play| play.act(Command::Move(dir)))
    }

    /// All the pushes that take it to another cell.
    pub(super) fn send(&mut self, boulder: Pos, goal: Pos) -> bool {
        let (steps, work) = boulders::pushes_with_work(&self.state, boulder, goal, self.data());
        self.search.meter.charge(1 + work / 24);
        steps.is_some_and(|steps| self.walk(&steps))
    }
}
