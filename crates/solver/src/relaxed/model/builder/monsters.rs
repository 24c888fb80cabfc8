//! What monsters add to a graph: their fights, their loot and the cells that they cover.

use super::FloorBuilder;
use crate::relaxed::model::action::{Action, FOE};
use crate::relaxed::model::analysis::drop_of;
use crate::relaxed::model::graph::{GraphNode, Role, Threat};
use engine::base::position::Pos;
use engine::game::actor::Actor;
use engine::game::item::Item;
use engine::game::level::LevelState;
use std::collections::BTreeMap;

/// Each set of auras on a monster is an action.
const MOST_AURAS: usize = 5;
/// Each fixture near a monster that covers cells takes a copy of the map.
const MOST_SHIELDS: usize = 500;

impl FloorBuilder<'_> {
    fn monster_node(&self, index: usize) -> usize {
        self.graph.floors[self.number].monsters.start + index
    }

    fn follows(&self, monster: &Actor) -> bool {
        self.analysis.follows(monster, &self.from.hero, self.data)
    }

    pub(super) fn is_lured(&self, monster: &Actor) -> bool {
        self.graph.is_optimistic && self.follows(monster)
    }

    pub(super) fn guards(&self, glyphs: &str) -> Vec<usize> {
        let monsters = self.floor.level.monsters.iter().enumerate();
        let guards = monsters.filter(|(_, monster)| monster.post.is_some_and(|glyph| glyphs.contains(glyph)));
        guards.map(|(index, _)| self.monster_node(index)).collect()
    }

    /// Cover that only the opening of two fixtures would give is left out. For a bound so is all that one gives:
    /// whoever opens a door already stands in the line that it lets through, and has not been hurt for it.
    pub(super) fn add_threats(&mut self) -> Option<()> {
        let level = &self.floor.level;
        let ground = LevelState {
            monsters: Vec::new(),
            loose: Default::default(),
            stashes: Vec::new(),
            ..level.clone()
        };
        let mut shields_left = MOST_SHIELDS;
        for (index, monster) in level.monsters.iter().enumerate() {
            let Some(cover) = self.data[monster.kind()].cover else { continue };
            if self.is_lured(monster) {
                continue;
            }
            let mut shields: BTreeMap<Pos, Option<usize>> =
                level.covered_by(monster, self.data).into_iter().map(|pos| (pos, None)).collect();
            for &pos in level.fixtures.keys() {
                if !self.graph.is_optimistic
                    && pos.distance(monster.pos) <= cover.reach
                    && let Some(shield) = self.at(pos)
                {
                    shields_left = shields_left.checked_sub(1)?;
                    let mut opened = ground.clone();
                    opened.remove_fixture(pos);
                    for pos in opened.covered_by(monster, self.data) {
                        shields.entry(pos).or_insert(Some(shield));
                    }
                }
            }
            let hurt = self.intern(Action::Hurt(cover.hurt));
            let monster = self.monster_node(index);
            for (pos, shield) in shields {
                self.node_of(pos).threats.push(Threat { monster, shield, hurt });
            }
        }
        Some(())
    }

    /// For each aura on a monster, the monsters that it comes from.
    fn aura_bearers(&self, monster: &Actor) -> Vec<Vec<usize>> {
        let mut bearers = BTreeMap::<_, Vec<usize>>::new();
        for (index, bearer) in self.floor.level.monsters.iter().enumerate() {
            if let Some(aura) = self.data[bearer.kind()].aura
                && aura.reaches(bearer.pos, monster.pos)
                && !(self.is_lured(bearer) || self.is_lured(monster))
            {
                bearers.entry(aura.buff).or_default().push(index);
            }
        }
        bearers.into_values().collect()
    }

    pub(super) fn describe_monster(&mut self, index: usize) -> Option<()> {
        let level = &self.floor.level;
        let monster = &level.monsters[index];
        let node = self.monster_node(index);
        let mut auras = self.aura_bearers(monster);
        if auras.len() > MOST_AURAS {
            return None;
        }
        let (pack, boons): (Vec<Item>, Vec<Item>) =
            monster.pack.iter().partition(|item| self.is_harmless(item));
        let mut fights = Vec::new();
        for set in 0..1 << auras.len() {
            let mut monsters = vec![monster.clone()];
            for (nth, bearers) in auras.iter().enumerate() {
                if set >> nth & 1 == 1 {
                    monsters.push(level.monsters[bearers[0]].clone());
                }
            }
            let foe =
                LevelState { monsters, ..LevelState::bare(level.tiles.shared()) }.under_auras(0, self.data);
            let foe = Actor { pos: FOE, post: None, pack: pack.clone(), ..foe };
            fights.push(self.intern(Action::Fight(foe.into())));
        }
        for bearer in auras.iter_mut().flatten() {
            *bearer = self.monster_node(*bearer);
        }
        let kind = monster.kind();
        self.graph.nodes[node].role = Role::Monster { kind, fights, auras, follows: self.follows(monster) };
        let drops = self.data[kind].hooks.all().iter().filter_map(drop_of);
        let loot = monster.belongings(self.data).into_iter().filter(|item| self.is_harmless(item));
        self.graph.nodes[node].items = loot.chain(drops).collect();
        if self.is_lured(monster) {
            for other in self.meeting_places(monster.pos) {
                self.graph.link(node, other);
            }
        }
        for loot in self.add_things(monster.pos, &boons) {
            self.graph.nodes[loot].needs = vec![node];
            for other in self.graph.nodes[node].links.clone().into_iter().chain([node]) {
                self.graph.link(loot, other);
            }
        }
        Some(())
    }

    /// Where the hero might fight a follower. It crosses traps and boons that the hero would rather not.
    fn meeting_places(&self, pos: Pos) -> Vec<usize> {
        let nodes = &self.graph.nodes;
        let on_floor = self.graph.floors[self.number].nodes.start..nodes.len();
        let passages: Vec<usize> = on_floor.filter(|&node| nodes[node].is_passage).collect();
        let is_trap = |node: &GraphNode| {
            matches!(node.role, Role::Thing(_)) || node.terrain.is_some() || !node.threats.is_empty()
        };
        if passages.iter().any(|&node| is_trap(&nodes[node])) {
            return passages;
        }
        pos.neighbours().into_iter().chain([pos]).filter_map(|pos| self.at(pos)).collect()
    }
}
