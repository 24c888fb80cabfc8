//! Builds the graph of some floors.

mod monsters;

use super::action::{Action, ActionId};
use super::analysis::Analysis;
use super::floors::Floor;
use super::graph::{Graph, GraphNode, Role, Subgraph};
use engine::base::grid::{Flood, Grid};
use engine::base::position::Pos;
use engine::content::defs::effect::Effect;
use engine::content::defs::fixture::Price;
use engine::content::level::Tile;
use engine::content::registry::Registry;
use engine::game::item::{Item, add_to};
use engine::game::level::Fixture;
use engine::game::state::State;

const MOST_NODES: usize = 10_000;
/// Each use of a fixture is a node.
const MOST_USES: u32 = 32;

impl Graph {
    /// `None` if it would be too large.
    pub fn build(
        floors: &[Floor],
        from: &State,
        data: &Registry,
        analysis: &Analysis,
        is_optimistic: bool,
    ) -> Option<Self> {
        let mut graph = Self { is_optimistic, ..Self::default() };
        for (number, floor) in floors.iter().enumerate() {
            let has_way_back = floors.get(number + 1).is_some_and(|below| below.is_joined);
            let builder =
                FloorBuilder { graph: &mut graph, floor, number, from, data, analysis, on_cells: Vec::new() };
            builder.build(has_way_back)?;
            if floor.stage == from.stage {
                graph.start = graph.ground_at(number, from.hero.pos)?;
            }
            let Some(above) = number.checked_sub(1) else { continue };
            let arrival = graph.ground_at(number, floor.start)?;
            for stairs in graph.floors[above].stairs.clone() {
                if floor.is_joined {
                    graph.link(stairs, arrival);
                } else {
                    graph.nodes[stairs].role = Role::Stairs(arrival);
                }
            }
        }
        let mut influential = Vec::new();
        graph.free.grow(graph.nodes.len());
        for (number, node) in graph.nodes.iter().enumerate() {
            graph.free.set(number, node.role == Role::Free);
            graph.has_hazards |= node.terrain.is_some() || !node.threats.is_empty();
            influential.extend(node.threats.iter().map(|threat| threat.monster));
            influential.extend(&node.needs);
            if let Role::Monster { auras, .. } = &node.role {
                influential.extend(auras.iter().flatten());
            }
        }
        for node in influential {
            graph.nodes[node].affects_others = true;
        }
        Some(graph)
    }

    fn ground_at(&self, floor: usize, pos: Pos) -> Option<usize> {
        self.node_at(floor, pos).filter(|&node| self.nodes[node].role == Role::Free)
    }
}

struct FloorBuilder<'a> {
    graph: &'a mut Graph,
    floor: &'a Floor,
    number: usize,
    from: &'a State,
    data: &'a Registry,
    analysis: &'a Analysis,
    /// Nodes that fill no cell, each with a cell from which it can be done.
    on_cells: Vec<(usize, Pos)>,
}

impl FloorBuilder<'_> {
    /// `has_way_back` is about the stairs down from it.
    fn build(mut self, has_way_back: bool) -> Option<()> {
        let level = &self.floor.level;
        let first = self.graph.nodes.len();
        let depth = self.floor.depth;
        let purchases =
            (0..self.data.shop.offers).map(|offer| self.intern(Action::Buy { depth, offer })).collect();
        self.graph.floors.push(Subgraph {
            cells: Grid::new(level.tiles.width(), level.tiles.height(), None),
            nodes: first..first,
            monsters: first..first + level.monsters.len(),
            stairs: Vec::new(),
            zone: self.graph.floors.last().map_or(0, |above| above.zone + usize::from(!self.floor.is_joined)),
            purchases,
        });
        for monster in &level.monsters {
            let node = GraphNode { affects_others: level.kills_left > 0, ..GraphNode::default() };
            self.add(monster.pos, !self.is_lured(monster), node);
        }
        for (&pos, fixture) in level.fixtures.iter() {
            self.add_fixture(pos, fixture)?;
        }
        self.add_stairs(has_way_back);
        self.add_threats()?;
        self.add_terrain();
        self.add_ground();
        for stash in &level.stashes {
            for node in self.add_things(stash.pos, &stash.items) {
                self.place_in_reach(node, stash.pos);
            }
        }
        if self.graph.nodes.len() > MOST_NODES {
            return None;
        }
        self.link_neighbours();
        for index in 0..level.monsters.len() {
            self.describe_monster(index)?;
        }
        for node in first..self.graph.nodes.len() {
            let GraphNode { role, items, .. } = &mut self.graph.nodes[node];
            if !items.is_empty() && !matches!(role, Role::Monster { .. }) {
                items.sort_by_key(|item| item.def);
                let pickup = Action::Take(items.clone());
                self.graph.nodes[node].pickup = Some(self.intern(pickup));
            }
        }
        self.graph.floors[self.number].nodes.end = self.graph.nodes.len();
        (self.graph.nodes.len() <= MOST_NODES).then_some(())
    }

    fn at(&self, pos: Pos) -> Option<usize> {
        self.graph.node_at(self.number, pos)
    }

    fn intern(&mut self, action: Action) -> ActionId {
        self.graph.actions.insert_full((action, self.from.strain.on(self.floor.stage))).0 as ActionId
    }

    /// With `fills` it is the node of its cell.
    fn add(&mut self, pos: Pos, fills: bool, node: GraphNode) -> usize {
        let number = self.graph.nodes.len();
        self.graph.nodes.push(GraphNode { floor: self.number, pos, is_passage: fills, ..node });
        if fills {
            self.graph.floors[self.number].cells.set(pos, Some(number.min(MOST_NODES) as u16));
        }
        number
    }

    /// The node of a cell, which is given one of its own if it has none.
    fn node_of(&mut self, pos: Pos) -> &mut GraphNode {
        let node = self.at(pos).unwrap_or_else(|| self.add(pos, true, GraphNode::default()));
        &mut self.graph.nodes[node]
    }

    /// Lets a node be done from a cell and from its neighbours.
    fn place_in_reach(&mut self, node: usize, pos: Pos) {
        self.on_cells.extend(pos.neighbours().map(|beside| (node, beside)));
        self.on_cells.push((node, pos));
    }

    fn is_harmless(&self, item: &Item) -> bool {
        self.analysis.is_harmless(*item, self.data)
    }

    /// Nodes for things that the hero may take or leave, yet to be linked.
    fn add_things(&mut self, pos: Pos, things: &[Item]) -> Vec<usize> {
        let (items, boons): (Vec<Item>, Vec<Item>) = things.iter().partition(|item| self.is_harmless(item));
        let mut nodes = Vec::new();
        for boon in boons {
            let role = Role::Thing(self.intern(Action::Take(vec![boon])));
            nodes.push(self.add(pos, false, GraphNode { role, ..GraphNode::default() }));
        }
        if !items.is_empty() {
            nodes.push(self.add(pos, false, GraphNode { items, ..GraphNode::default() }));
        }
        nodes
    }

    /// A node for each use, of which the last clears the cell; or, if it is never used up, for each offer.
    fn add_fixture(&mut self, pos: Pos, fixture: &Fixture) -> Option<()> {
        if let Some(glyphs) = &fixture.guards {
            self.add(pos, true, GraphNode { needs: self.guards(glyphs), ..GraphNode::default() });
            return Some(());
        }
        let mut offers = Vec::new();
        for (index, offer) in self.data[fixture.def].offers.iter().enumerate() {
            let gifts = self.floor.gifts[&(pos, index)].clone();
            let is_free = matches!(offer.price, Price { item: None, hp: 0, attacks: 0 });
            let is_sign = is_free && gifts.is_empty() && offer.hooks.effects().all(Effect::is_story);
            if is_sign && fixture.uses_left.is_none() {
                continue;
            }
            // Where nothing is rolled, all doors of a kind are one action.
            let place = if offer.gives.is_empty() {
                (0, 1, Pos::default())
            } else {
                (self.floor.stage, self.floor.depth, pos)
            };
            offers.push(self.intern(Action::Offer { def: fixture.def, index, gifts, place }));
        }
        let Some(uses) = fixture.uses_left else {
            for offer in offers {
                let role = Role::Fixture(vec![offer]);
                let node = self.add(pos, false, GraphNode { role, is_endless: true, ..GraphNode::default() });
                self.place_in_reach(node, pos);
            }
            return Some(());
        };
        if uses > MOST_USES {
            return None;
        }
        let mut needs = Vec::new();
        for nth in 1..=uses {
            let node = self.add(
                pos,
                nth == uses,
                GraphNode { role: Role::Fixture(offers.clone()), needs, ..GraphNode::default() },
            );
            if nth < uses {
                self.place_in_reach(node, pos);
            }
            needs = vec![node];
        }
        Some(())
    }

    fn add_stairs(&mut self, has_way_back: bool) {
        let level = &self.floor.level;
        for pos in level.tiles.positions().filter(|&pos| level.tile(pos).is_stairs()) {
            let number = self.add(pos, true, GraphNode::default());
            if level.tile(pos) != Tile::Stairs {
                continue;
            }
            let needs = level.stairs_guards.as_deref().map(|glyphs| self.guards(glyphs));
            let node = &mut self.graph.nodes[number];
            node.needs = needs.unwrap_or_default();
            node.kills = level.kills_left;
            node.items = self.floor.brews.clone().unwrap_or_default();
            if !has_way_back {
                node.role = Role::Exit;
                node.is_passage = false;
            }
            self.graph.floors[self.number].stairs.push(number);
        }
    }

    fn add_terrain(&mut self) {
        for (&pos, &terrain) in self.floor.level.terrain.iter() {
            if self.data[terrain].hooks.all().is_empty() {
                continue;
            }
            let action = self.intern(Action::Enter(terrain));
            if self.data[terrain].once {
                self.node_of(pos).role = Role::Thing(action);
            } else {
                self.node_of(pos).terrain = Some(action);
            }
        }
    }

    /// The boons that bar the way, then the free ground between all the rest, with what lies on it.
    fn add_ground(&mut self) {
        let level = &self.floor.level;
        let mut on_ground = Vec::new();
        for pile in level.loose.all().chunk_by(|one, other| one.pos == other.pos) {
            let pos = pile[0].pos;
            let items: Vec<Item> = pile.iter().map(|lying| lying.item).collect();
            if self.at(pos).is_none() && items.iter().all(|item| self.is_harmless(item)) {
                on_ground.extend_from_slice(pile);
            } else if self.at(pos).is_none() && items.len() == 1 && pos != self.from.hero.pos {
                self.node_of(pos).role = Role::Thing(self.intern(Action::Take(items)));
            } else {
                for node in self.add_things(pos, &items) {
                    self.on_cells.push((node, pos));
                }
            }
        }
        for pos in level.tiles.positions().filter(|&pos| level.tile(pos).is_ground()) {
            if self.at(pos).is_none() && self.graph.nodes.len() <= MOST_NODES {
                let is_free = |pos, tile: Tile| tile.is_ground() && self.at(pos).is_none();
                let region = Flood::new(&level.tiles, pos, Flood::NO_LIMIT, is_free);
                let node = self.add(pos, true, GraphNode::default()) as u16;
                for &pos in region.reached() {
                    self.graph.floors[self.number].cells.set(pos, Some(node));
                }
            }
        }
        let data = self.data;
        for lying in on_ground {
            add_to(&mut self.node_of(lying.pos).items, lying.item, usize::MAX, data);
        }
    }

    fn link_neighbours(&mut self) {
        for pos in self.floor.level.tiles.positions() {
            let Some(here) = self.at(pos) else { continue };
            for other in pos.neighbours().map(|beside| self.at(beside)).into_iter().flatten() {
                self.graph.link(here, other);
            }
        }
        for (node, pos) in std::mem::take(&mut self.on_cells) {
            if let Some(other) = self.at(pos) {
                self.graph.link(node, other);
            }
        }
    }
}
