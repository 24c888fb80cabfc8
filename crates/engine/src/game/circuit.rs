//! What a level's rules remember between commands, and which of them have been set off.

use super::level::LevelState;
use super::rules::fixtures;
use super::state::State;
use crate::base::position::Pos;
use crate::content::defs::fixture::FixtureKind;
use crate::content::defs::lexicon::{FixtureId, WiringId};
use crate::content::level::wiring::{Cue, RuleIndex, Wiring};
use crate::content::level::{Spawn, Tile};
use crate::content::registry::Registry;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Circuit {
    pub wiring: WiringId,
    /// The rules with `once` that have run.
    pub spent: BTreeSet<RuleIndex>,
    /// The rules about plates whose cells all bear something.
    pub pressed: BTreeSet<RuleIndex>,
    /// The changes that would have buried someone, each as the glyph to place.
    pub waiting: BTreeMap<Pos, char>,
    /// The cells that rules change and that are wall now. Tiles are not hashed, so this stands for them.
    pub walls: BTreeMap<Pos, Tile>,
    /// Set off, and not yet run.
    pub(super) due: BTreeSet<RuleIndex>,
    /// Someone has come to these cells or left them since the rules last ran.
    pub(super) touched: BTreeSet<Pos>,
}

impl LevelState {
    pub fn wiring<'d>(&self, data: &'d Registry) -> Option<&'d Wiring> {
        self.circuit.as_ref().map(|circuit| &data[circuit.wiring])
    }

    pub(super) fn set_off(&mut self, rules: impl IntoIterator<Item = RuleIndex>) {
        if let Some(circuit) = &mut self.circuit {
            circuit.due.extend(rules);
        }
    }

    /// Whether a plate or a waiting change depends on who stands there.
    pub fn feels_weight(&self, pos: Pos, data: &Registry) -> bool {
        self.circuit.as_ref().is_some_and(|circuit| {
            circuit.waiting.contains_key(&pos) || data[circuit.wiring].plate_rules(pos).next().is_some()
        })
    }

    /// Notes that someone has come to a cell or left it.
    pub(super) fn touch(&mut self, pos: Pos, data: &Registry) {
        if self.feels_weight(pos, data)
            && let Some(circuit) = &mut self.circuit
        {
            circuit.touched.insert(pos);
        }
    }

    /// The gate that the map has on a cell which is floor now.
    pub fn open_gate(&self, pos: Pos, data: &Registry) -> Option<FixtureId> {
        let wiring = self.wiring(data)?;
        let Spawn::Fixture { def, .. } = *wiring.spawn(wiring.glyph_at(pos)?) else { return None };
        (data[def].kind == FixtureKind::Gate && self.tile(pos).is_ground()).then_some(def)
    }

    /// Whether a step onto a cell, or off it, may matter to a rule.
    pub fn is_wired(&self, pos: Pos, data: &Registry) -> bool {
        let Some(circuit) = &self.circuit else { return false };
        let mut on_entering = data[circuit.wiring].listeners_at(Cue::Enter, pos).iter();
        on_entering.any(|rule| !circuit.spent.contains(rule)) || self.feels_weight(pos, data)
    }
}

impl State {
    /// Whether a rule of this level would run if it were set off now.
    pub fn is_live(&self, index: RuleIndex, data: &Registry) -> bool {
        let Some(circuit) = &self.level.circuit else { return false };
        let rule = &data[circuit.wiring].rules[index];
        let hero = &self.hero;
        let has =
            |item| fixtures::owned(hero, item, data) > 0 || hero.worn.iter().any(|it| it.item.def == item);
        !circuit.spent.contains(&index)
            && rule.has.is_none_or(has)
            && rule.flag.is_none_or(|flag| self.flags.contains(&flag))
            && rule.unless.is_none_or(|flag| !self.flags.contains(&flag))
    }

    /// The cells on which a step of the hero's may set off a rule now.
    pub fn live_cells(&self, data: &Registry) -> BTreeSet<Pos> {
        let Some(wiring) = self.level.wiring(data) else { return BTreeSet::new() };
        let mut glyphs = BTreeSet::new();
        for (index, rule) in wiring.rules.iter().enumerate() {
            if matches!(rule.cue, Cue::Enter | Cue::Held | Cue::Released) && self.is_live(index, data) {
                glyphs.extend(rule.glyphs.chars());
            }
        }
        glyphs.into_iter().flat_map(|glyph| wiring.cells_of(glyph)).copied().collect()
    }

    /// Whether the hero, a monster or a boulder is there.
    pub fn bears_weight(&self, pos: Pos, data: &Registry) -> bool {
        self.hero.pos == pos || self.level.has_boulder(pos, data) || self.monster_at(pos).is_some()
    }
}
