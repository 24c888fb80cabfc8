//! Draws the chart of some floors.

mod monsters;
mod pen;

use super::act::Act;
use super::chart::{Chart, ChartedFloor, Node, Role, Stance};
use super::costs::Acts;
use super::floors::Floor;
use super::survey::Survey;
use engine::base::grid::{Flood, Grid};
use engine::base::position::Pos;
use engine::content::level::Tile;
use engine::content::registry::Registry;
use engine::game::actor::Actor;
use engine::game::item::{Item, add_to};
use engine::game::level::Fixture;
use engine::game::state::State;
use pen::{MOST_NODES, Pen, link};

/// Each use of a fixture is a node.
const MOST_USES: u32 = 32;

/// `None` if it would be too large.
pub fn draw(
    floors: &[Floor],
    from: &State,
    data: &Registry,
    survey: &Survey,
    stance: Stance,
) -> Option<Chart> {
    let mut chart = Chart {
        stance,
        nodes: Vec::new(),
        floors: Vec::new(),
        start: 0,
        acts: Acts::default(),
        has_tolls: false,
    };
    let mut stairs_above: Vec<usize> = Vec::new();
    for (number, floor) in floors.iter().enumerate() {
        let cells = Grid::new(floor.level.tiles.width(), floor.level.tiles.height(), None);
        let zone = chart.floors.last().map_or(0, |above| above.zone + usize::from(!floor.is_joined));
        let (nodes, monsters, purchases) = Default::default();
        chart.floors.push(ChartedFloor { cells, nodes, monsters, zone, purchases });
        let strain = from.strain.on(floor.stage);
        let mut pen = Pen { chart: &mut chart, floor, number, strain, data, survey, hero: &from.hero };
        let stairs = pen.draw(floors.get(number + 1))?;
        let standing_room =
            |pos| chart.node_at(number, pos).filter(|&node| chart.nodes[node].role == Role::Free);
        let start = standing_room(from.hero.pos);
        if let Some(arrival) = standing_room(floor.start) {
            for above in stairs_above {
                if floor.is_joined {
                    link(&mut chart.nodes, above, arrival);
                } else {
                    chart.nodes[above].role = Role::Stairs(arrival);
                }
            }
        } else if number > 0 {
            return None;
        }
        if floor.stage == from.stage {
            chart.start = start?;
        }
        stairs_above = stairs;
    }
    for floor in &mut chart.floors {
        floor.nodes.grow(chart.nodes.len());
        floor.monsters.grow(chart.nodes.len());
    }
    for at in 0..chart.nodes.len() {
        let Node { floor, ref role, ref needs, ref threats, terrain, .. } = chart.nodes[at];
        chart.floors[floor].nodes.insert(at);
        chart.floors[floor].monsters.set(at, matches!(role, Role::Monster { .. }));
        chart.has_tolls |= terrain.is_some() || !threats.is_empty();
        let bearers = if let Role::Monster { auras, .. } = role { auras.concat() } else { Vec::new() };
        let swaying: Vec<usize> =
            threats.iter().map(|threat| threat.monster).chain(bearers).chain(needs.clone()).collect();
        for other in swaying {
            chart.nodes[other].has_sway = true;
        }
    }
    Some(chart)
}

impl Pen<'_> {
    /// Returns the nodes of its stairs.
    fn draw(&mut self, below: Option<&Floor>) -> Option<Vec<usize>> {
        let (level, data, first) = (&self.floor.level, self.data, self.chart.nodes.len());
        let monsters: Vec<usize> = level
            .monsters
            .iter()
            .map(|monster| self.add(monster.pos, !self.is_lured(monster), Node::default()))
            .collect();
        let guards = |glyphs: &str| -> Vec<usize> {
            let is_guard = |monster: &Actor| monster.post.is_some_and(|glyph| glyphs.contains(glyph));
            level
                .monsters
                .iter()
                .zip(&monsters)
                .filter(|(monster, _)| is_guard(monster))
                .map(|(_, &node)| node)
                .collect()
        };
        let (mut stairs, mut within_reach) = (Vec::new(), Vec::new());
        for (&pos, fixture) in level.fixtures.iter() {
            match &fixture.guards {
                Some(glyphs) => _ = self.add(pos, true, Node { needs: guards(glyphs), ..Node::default() }),
                None => within_reach.extend(self.add_fixture(pos, fixture)?),
            }
        }
        for pos in level.tiles.positions().filter(|&pos| level.tile(pos).is_stairs()) {
            let node = self.add(pos, true, Node::default());
            if level.tile(pos) == Tile::Stairs {
                let stairs_node = &mut self.chart.nodes[node];
                stairs_node.needs = level.stairs_guards.as_deref().map(guards).unwrap_or_default();
                (stairs_node.kills, stairs_node.items) =
                    (level.kills_left, self.floor.brews.clone().unwrap_or_default());
                if !below.is_some_and(|below| below.is_joined) {
                    (stairs_node.role, stairs_node.is_passage) = (Role::Exit, false);
                }
                stairs.push(node);
            }
        }
        for &node in monsters.iter().filter(|_| level.kills_left > 0) {
            self.chart.nodes[node].has_sway = true;
        }
        self.add_threats(&monsters)?;
        self.add_terrain();
        self.add_ground(&mut within_reach);
        for pos in level.tiles.positions() {
            let (Some(here), beside) = (self.at(pos), pos.neighbours().map(|next| self.at(next))) else {
                continue;
            };
            for other in beside.into_iter().flatten() {
                link(&mut self.chart.nodes, here, other);
            }
        }
        for stash in &level.stashes {
            let things = self.add_things(stash.pos, &stash.items);
            within_reach.extend(things.into_iter().map(|node| (node, true)));
        }
        for (node, is_also_beside) in within_reach {
            let pos = self.chart.nodes[node].pos;
            let cells = pos.neighbours().into_iter().filter(|_| is_also_beside).chain([pos]);
            let others: Vec<usize> = cells.filter_map(|cell| self.at(cell)).collect();
            for other in others {
                link(&mut self.chart.nodes, node, other);
            }
        }
        (0..monsters.len()).try_for_each(|index| self.describe_monster(index, &monsters))?;
        for node in first..self.chart.nodes.len() {
            let Node { role, items, .. } = &mut self.chart.nodes[node];
            if !items.is_empty() && !matches!(role, Role::Monster { .. }) {
                items.sort_by_key(|item| item.def);
                let haul = Act::Take(items.clone());
                self.chart.nodes[node].haul = Some(self.act(haul));
            }
        }
        let offers = (0..data.shop.offers).map(|offer| Act::Buy { depth: self.floor.depth, offer });
        self.chart.floors[self.number].purchases = offers.map(|act| self.act(act)).collect();
        (self.chart.nodes.len() <= MOST_NODES).then_some(stairs)
    }

    /// A node for each use, of which the last clears the cell. Returns the others.
    fn add_fixture(&mut self, pos: Pos, fixture: &Fixture) -> Option<Vec<(usize, bool)>> {
        let (def, &Floor { stage, depth, .. }) = (fixture.def, self.floor);
        let offer = |index: usize| {
            if self.data[def].offers[index].gives.is_empty() {
                Act::Offer { def, index, stage: 0, depth: 1, pos: Pos::default() }
            } else {
                Act::Offer { def, index, stage, depth, pos }
            }
        };
        let offers: Vec<Act> = (0..self.data[def].offers.len()).map(offer).collect();
        let role = Role::Fixture(offers.into_iter().map(|act| self.act(act)).collect());
        let (uses, is_endless) = (fixture.uses_left.unwrap_or(1), fixture.uses_left.is_none());
        let (mut earlier, mut needs) = (Vec::new(), Vec::new());
        for nth in (uses <= MOST_USES).then_some(1..=uses)? {
            let clears = nth == uses && !is_endless;
            let node =
                self.add(pos, clears, Node { role: role.clone(), needs, is_endless, ..Node::default() });
            earlier.extend((!clears).then_some((node, true)));
            needs = vec![node];
        }
        Some(earlier)
    }

    fn add_terrain(&mut self) {
        let (level, data) = (&self.floor.level, self.data);
        for (&pos, &terrain) in level.terrain.iter().filter(|&(_, &it)| !data[it].hooks.all().is_empty()) {
            let act = self.act(Act::Enter(terrain));
            match self.own(pos) {
                node if data[terrain].once => node.role = Role::Thing(act),
                node => node.terrain = Some(act),
            }
        }
    }

    /// The boons that bar the way, then the free ground between all the rest, with what lies on it.
    fn add_ground(&mut self, within_reach: &mut Vec<(usize, bool)>) {
        let (level, mut on_ground) = (&self.floor.level, Vec::new());
        for pile in level.loose.all().chunk_by(|one, other| one.pos == other.pos) {
            let (pos, items): (Pos, Vec<Item>) = (pile[0].pos, pile.iter().map(|lying| lying.item).collect());
            if self.at(pos).is_none() && items.iter().all(|item| self.is_harmless(item)) {
                on_ground.push((pos, items));
            } else if self.at(pos).is_none() && items.len() == 1 && pos != self.hero.pos {
                self.own(pos).role = Role::Thing(self.act(Act::Take(items)));
            } else {
                within_reach.extend(self.add_things(pos, &items).into_iter().map(|node| (node, false)));
            }
        }
        for pos in level.tiles.positions().filter(|&pos| level.tile(pos).is_ground()) {
            if self.at(pos).is_none() && self.chart.nodes.len() <= MOST_NODES {
                let is_free = |pos, tile: Tile| tile.is_ground() && self.at(pos).is_none();
                let region = Flood::new(&level.tiles, pos, Flood::NO_LIMIT, is_free);
                let node = self.add(pos, true, Node::default()) as u16;
                for &pos in region.reached() {
                    self.chart.floors[self.number].cells.set(pos, Some(node));
                }
            }
        }
        for (pos, items) in on_ground {
            let (data, node) = (self.data, self.own(pos));
            for item in items {
                add_to(&mut node.items, item, usize::MAX, data);
            }
        }
    }
}
