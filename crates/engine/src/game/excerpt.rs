//! A copy of as much of a level as one action can touch, so that trying it costs little on any size of map.

use super::actor::Actor;
use super::level::LevelState;
use super::loose::LooseItems;
use super::rules::aftermath::SPAWN_REACH;
use super::rules::{archery, following};
use super::state::State;
use crate::base::position::Pos;
use crate::content::defs::effect::EffectScope;
use crate::content::defs::hook_reader::WIDEST_BURST;
use crate::content::defs::monster::FARTHEST_FOLLOW;
use crate::content::registry::Registry;

impl State {
    /// An action of the hero's on or beside `centre` does to this what it would do to the whole, until time passes.
    pub fn excerpt(&self, centre: Pos, data: &Registry) -> Self {
        self.wide_excerpt(centre, 0, data)
    }

    /// The same, and for a fight with any monster within `radius` steps of `centre`.
    pub fn wide_excerpt(&self, centre: Pos, radius: u32, data: &Registry) -> Self {
        let level = &self.level;
        // A rule or a portal reaches any cell, and so may a chain of kills that each blast.
        let is_portal = |&pos: &Pos| level.portal(pos, data).is_some();
        if level.circuit.is_some() || data.has_far_hooks || centre.neighbours().iter().any(is_portal) {
            return self.clone();
        }
        let arrow = archery::range(&self.hero, data).unwrap_or(0);
        let harmed = radius + 1 + arrow.max(data.rules.blast_reach).max(WIDEST_BURST);
        let matters = |monster: &&Actor| {
            let def = &data[monster.kind()];
            let aura = def.aura.map_or(0, |aura| aura.reach.unwrap_or(u32::MAX));
            let cover = def.cover.map_or(0, |cover| cover.reach);
            let influence = aura.max(cover).max(SPAWN_REACH);
            let apart = monster.pos.distance(centre);
            // Guards and followers decide from afar what is refused.
            apart.saturating_sub(harmed) <= influence
                || monster.post.is_some()
                || (apart <= FARTHEST_FOLLOW + 1 && apart <= following::reach(&self.hero, monster, data))
        };
        let mut monsters: Vec<Actor> = level.monsters.iter().filter(matters).cloned().collect();
        // One burst can set off another, as far as the level goes.
        let may_burst = |monster: &Actor| {
            data[monster.kind()].hooks.effects().any(|effect| effect.scope() == EffectScope::Area)
        };
        if monsters.iter().any(|monster| monster.pos.distance(centre) <= harmed && may_burst(monster)) {
            monsters.clone_from(&level.monsters);
        }
        let mut loose = level.loose.at(centre).to_vec();
        for pos in centre.neighbours() {
            loose.extend(level.loose.at(pos));
        }
        let level = LevelState {
            monsters,
            loose: LooseItems::new(loose),
            stashes: level.stashes.clone(),
            fixtures: level.fixtures.clone(),
            terrain: level.terrain.clone(),
            tiles: level.tiles.clone(),
            kills_left: level.kills_left,
            stairs_guards: level.stairs_guards.clone(),
            circuit: None,
        };
        Self {
            level,
            hero: self.hero.clone(),
            trades: self.trades.clone(),
            flags: self.flags.clone(),
            brewed: self.brewed.clone(),
            bonuses: self.bonuses.clone(),
            elsewhere: self.elsewhere.clone(),
            ..*self
        }
    }
}
