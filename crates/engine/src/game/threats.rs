//! What monsters do to the cells and the monsters around them. None of it is stored: it follows from where they stand.

use super::actor::{Actor, Tag};
use super::level::LevelState;
use crate::base::position::{Dir, Pos};
use crate::content::defs::monster::{Aura, Cover};
use crate::content::registry::Registry;

impl Aura {
    pub fn reaches(self, from: Pos, to: Pos) -> bool {
        from != to && self.reach.is_none_or(|reach| from.distance(to) <= reach)
    }
}

impl LevelState {
    /// The ground that a monster covers.
    pub fn covered_by(&self, monster: &Actor, data: &Registry) -> Vec<Pos> {
        let mut cells = match data[monster.kind()].cover {
            None => Vec::new(),
            Some(Cover { reach, is_line: true, .. }) => Dir::ALL
                .into_iter()
                .flat_map(|dir| self.line(monster.pos, dir).take(reach as usize))
                .collect(),
            Some(Cover { reach, .. }) => self.walks(monster.pos, reach).reached()[1..].to_vec(),
        };
        cells.retain(|&pos| self.tile(pos).is_ground());
        cells
    }

    /// The monsters that may cover any cell within `radius` steps of `centre`, each with the HP that it takes.
    pub fn covering_near(
        &self,
        centre: Pos,
        radius: u32,
        data: &Registry,
    ) -> impl Iterator<Item = (&Actor, u32)> {
        let monsters = if data.has_covers { &self.monsters[..] } else { &[] };
        monsters.iter().filter_map(move |monster| {
            let cover = data[monster.kind()].cover?;
            (monster.pos.distance(centre) <= cover.reach + radius).then_some((monster, cover.hurt))
        })
    }

    /// The monsters that cover one cell, each with the HP that it takes.
    pub fn covering(&self, pos: Pos, data: &Registry) -> impl Iterator<Item = (&Actor, u32)> {
        self.covering_near(pos, 0, data)
            .filter(move |(monster, _)| self.covered_by(monster, data).contains(&pos))
    }

    /// The living monsters whose auras reach a cell.
    pub fn auras_at(&self, pos: Pos, data: &Registry) -> impl Iterator<Item = (&Actor, Aura)> {
        let monsters = if data.has_auras { &self.monsters[..] } else { &[] };
        monsters.iter().filter_map(move |monster| {
            let aura = data[monster.kind()].aura?;
            (monster.hp > 0 && aura.reaches(monster.pos, pos)).then_some((monster, aura))
        })
    }

    /// A copy of a monster with the buffs of the auras that reach it. Those of one kind of monster count once.
    pub fn under_auras(&self, index: usize, data: &Registry) -> Actor {
        self.with_auras(self.monsters[index].clone(), data)
    }

    /// The same for one that need not be on the level yet.
    pub fn with_auras(&self, mut monster: Actor, data: &Registry) -> Actor {
        for (_, aura) in self.auras_at(monster.pos, data) {
            if !monster.buffs.iter().any(|buff| buff.def == aura.buff) {
                monster.add_lasting_buff(aura.buff, Some(Tag::AURA));
            }
        }
        monster
    }

    /// Puts such a copy in its monster's place, after something has happened to it.
    pub fn put_back(&mut self, index: usize, mut monster: Actor) {
        monster.buffs.retain(|buff| buff.source != Some(Tag::AURA));
        self.monsters[index] = monster;
    }
}
