//! Adds nodes to one floor of a chart.

use crate::relaxed::act::Act;
use crate::relaxed::chart::{Chart, Node, Role, Stance};
use crate::relaxed::costs::ActId;
use crate::relaxed::floors::Floor;
use crate::relaxed::survey::Survey;
use engine::base::position::Pos;
use engine::content::registry::Registry;
use engine::game::actor::Actor;
use engine::game::item::Item;

pub const MOST_NODES: usize = 2000;

pub fn link(nodes: &mut [Node], one: usize, other: usize) {
    if one != other && !nodes[one].links.contains(&other) {
        nodes[one].links.push(other);
        nodes[other].links.push(one);
    }
}

pub struct Pen<'a> {
    pub chart: &'a mut Chart,
    pub floor: &'a Floor,
    pub number: usize,
    pub strain: u32,
    pub data: &'a Registry,
    pub survey: &'a Survey,
    pub hero: &'a Actor,
}

impl Pen<'_> {
    pub fn at(&self, pos: Pos) -> Option<usize> {
        self.chart.node_at(self.number, pos)
    }

    pub fn act(&mut self, act: Act) -> ActId {
        self.chart.acts.number(act, self.strain)
    }

    /// With `fills` it is the node of its cell.
    pub fn add(&mut self, pos: Pos, fills: bool, node: Node) -> usize {
        let number = self.chart.nodes.len();
        self.chart.nodes.push(Node { floor: self.number, pos, is_passage: fills, ..node });
        if fills {
            self.chart.floors[self.number].cells.set(pos, Some(number.min(MOST_NODES) as u16));
        }
        number
    }

    /// The node of a cell, which is given one of its own if it has none.
    pub fn own(&mut self, pos: Pos) -> &mut Node {
        let node = self.at(pos).unwrap_or_else(|| self.add(pos, true, Node::default()));
        &mut self.chart.nodes[node]
    }

    pub fn follows(&self, monster: &Actor) -> bool {
        self.survey.follows(monster, self.hero, self.data)
    }

    pub fn is_lured(&self, monster: &Actor) -> bool {
        self.chart.stance == Stance::Hopeful && self.follows(monster)
    }

    pub fn is_harmless(&self, item: &Item) -> bool {
        self.survey.is_harmless(*item, self.data)
    }

    /// Nodes for things that the hero may take or leave, yet to be linked.
    pub fn add_things(&mut self, pos: Pos, things: &[Item]) -> Vec<usize> {
        let (items, boons): (Vec<Item>, Vec<Item>) = things.iter().partition(|item| self.is_harmless(item));
        let harmless = (!items.is_empty()).then(|| Node { items, ..Node::default() });
        let boon = |boon| Node { role: Role::Thing(self.act(Act::Take(vec![boon]))), ..Node::default() };
        let nodes: Vec<Node> = boons.into_iter().map(boon).chain(harmless).collect();
        nodes.into_iter().map(|node| self.add(pos, false, node)).collect()
    }
}
