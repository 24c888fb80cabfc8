//! Charts what monsters do: their fights, their loot and the cells that they cover.

use super::pen::{Pen, link};
use crate::relaxed::act::{Act, FOE};
use crate::relaxed::chart::{Node, Role, Threat};
use crate::relaxed::survey::drop_of;
use engine::base::position::Pos;
use engine::game::actor::Actor;
use engine::game::item::Item;
use engine::game::level::LevelState;
use std::collections::BTreeMap;

/// Each set of auras on a monster is an act.
const MOST_AURAS: usize = 5;
/// Each fixture near a monster that covers cells takes a copy of the map.
const MOST_SHIELDS: usize = 500;

impl Pen<'_> {
    /// Cover that only the opening of two fixtures would give is left out.
    pub fn add_threats(&mut self, monsters: &[usize]) -> Option<()> {
        let (level, data, mut shields_left) = (&self.floor.level, self.data, MOST_SHIELDS);
        let ground = LevelState {
            monsters: Vec::new(),
            loose: Default::default(),
            stashes: Vec::new(),
            ..level.clone()
        };
        for (monster, &node) in level.monsters.iter().zip(monsters) {
            let Some(cover) = data[monster.kind()].cover.filter(|_| !self.is_lured(monster)) else {
                continue;
            };
            let mut shields: BTreeMap<Pos, Option<usize>> =
                level.covered_by(monster, data).into_iter().map(|pos| (pos, None)).collect();
            for &pos in level.fixtures.keys().filter(|pos| pos.distance(monster.pos) <= cover.reach) {
                let Some(shield) = self.at(pos) else { continue };
                let mut opened = ground.clone();
                shields_left = shields_left.checked_sub(1)?;
                opened.remove_fixture(pos);
                for pos in opened.covered_by(monster, data) {
                    shields.entry(pos).or_insert(Some(shield));
                }
            }
            let hurt = self.act(Act::Hurt(cover.hurt));
            for (pos, shield) in shields {
                self.own(pos).threats.push(Threat { monster: node, shield, hurt });
            }
        }
        Some(())
    }

    pub fn describe_monster(&mut self, index: usize, nodes: &[usize]) -> Option<()> {
        let (level, data, node) = (&self.floor.level, self.data, nodes[index]);
        let (monster, mut bearers) = (&level.monsters[index], BTreeMap::<_, Vec<usize>>::new());
        for (other, bearer) in level.monsters.iter().enumerate() {
            if let Some(aura) = data[bearer.kind()].aura
                && aura.reaches(bearer.pos, monster.pos)
                && !(self.is_lured(bearer) || self.is_lured(monster))
            {
                bearers.entry(aura.buff).or_default().push(other);
            }
        }
        let (pack, boons): (Vec<Item>, Vec<Item>) =
            monster.pack.iter().partition(|item| self.is_harmless(item));
        let fight = |set: usize| {
            let alive = bearers
                .values()
                .enumerate()
                .filter(|(nth, _)| set >> nth & 1 == 1)
                .map(|(_, alike)| alike[0]);
            let monsters = [index].into_iter().chain(alive).map(|at| level.monsters[at].clone()).collect();
            let foe = LevelState { monsters, ..LevelState::bare(level.tiles.shared()) }.under_auras(0, data);
            Act::Fight(Actor { pos: FOE, post: None, pack: pack.clone(), ..foe }.into())
        };
        let fights: Vec<Act> =
            (bearers.len() <= MOST_AURAS).then(|| (0..1 << bearers.len()).map(fight).collect())?;
        let fights = fights.into_iter().map(|act| self.act(act)).collect();
        let auras =
            bearers.into_values().map(|alike| alike.into_iter().map(|at| nodes[at]).collect()).collect();
        self.chart.nodes[node].role =
            Role::Monster { kind: monster.kind(), fights, auras, follows: self.follows(monster) };
        let drops = data[monster.kind()].hooks.all().iter().filter_map(drop_of);
        let loot = monster.belongings(data).into_iter().filter(|item| self.is_harmless(item));
        self.chart.nodes[node].items = loot.chain(drops).collect();
        if self.is_lured(monster) {
            for other in self.meeting_places(monster.pos) {
                link(&mut self.chart.nodes, node, other);
            }
        }
        for loot in self.add_things(monster.pos, &boons) {
            self.chart.nodes[loot].needs = vec![node];
            for other in self.chart.nodes[node].links.clone().into_iter().chain([node]) {
                link(&mut self.chart.nodes, loot, other);
            }
        }
        Some(())
    }

    /// Where the hero might fight a follower. It crosses traps and boons that the hero would rather not.
    fn meeting_places(&self, pos: Pos) -> Vec<usize> {
        let places =
            || self.chart.nodes.iter().enumerate().filter(|(_, it)| it.floor == self.number && it.is_passage);
        let is_trap = |node: &Node| {
            matches!(node.role, Role::Thing(_)) || node.terrain.is_some() || !node.threats.is_empty()
        };
        if places().any(|(_, node)| is_trap(node)) {
            places().map(|(at, _)| at).collect()
        } else {
            pos.neighbours().into_iter().chain([pos]).filter_map(|pos| self.at(pos)).collect()
        }
    }
}
