//! Reads a route off a line of real play, so that the annealer can go on from what any search has found.

use super::route::{Hand, Route, Topology, VisitTactic};
use crate::play::Search;
use crate::relaxed::model::{Action, Good, GraphNode, Model, Move, Role};
use engine::base::position::Pos;
use engine::game::actor::Who;
use engine::game::command::Command;
use engine::game::event::{Event, Means};
use engine::game::state::State;
use engine::game::step::step;
use engine::game::strain::Strain;
use fixedbitset::FixedBitSet;

struct RouteReader<'a> {
    model: Model<'a>,
    route: Route,
    /// Since the last goal.
    preparations: Vec<Move>,
    used_up: FixedBitSet,
    entered: FixedBitSet,
    last_entered: usize,
}

/// The commands are played without strain, since a strained hero may not survive them.
pub fn route_of(
    model: Model,
    search: &Search,
    from: &State,
    commands: &[Command],
    topology: &Topology,
) -> Route {
    let graph = model.graph;
    let none = FixedBitSet::with_capacity(graph.nodes.len());
    let mut reader = RouteReader {
        model,
        route: topology.empty_route(),
        preparations: Vec::new(),
        used_up: none.clone(),
        entered: none,
        last_entered: graph.start,
    };
    reader.entered.insert(graph.start);
    let floor_of = |state: &State| model.floors.iter().position(|floor| floor.stage == state.stage);
    let mut state = from.strained(Strain::default());
    let mut events = Vec::new();
    search.meter.charge(commands.len());
    for &command in commands {
        let floor = floor_of(&state);
        let hand = state.hero.weapon().map_or(Hand::Bare, |weapon| Hand::Like(Good::of(weapon)));
        let pos = state.hero.pos;
        events.clear();
        let (Ok(()), Some(floor)) = (step(&mut state, search.content, command, &mut events), floor) else {
            continue;
        };
        for event in &events {
            reader.read_event(event, floor, pos, hand);
        }
        if let Command::Buy(offer) = command {
            reader.preparations.push(Move::Buy { floor, offer });
        }
        if let Some(node) = floor_of(&state).and_then(|floor| graph.node_at(floor, state.hero.pos)) {
            reader.enter(node);
        }
    }
    // What only opened the way to the next goal comes with that anyway, and would be left behind when it moves.
    let mut route = reader.route;
    let goals = std::mem::take(&mut route.goals);
    for (index, &goal) in goals.iter().enumerate() {
        let leads_on =
            goals.get(index + 1).is_some_and(|&next| route.up_from(next).skip(1).any(|up| up == goal));
        if graph.nodes[goal].pickup.is_some() || !leads_on {
            route.goals.push(goal);
        }
    }
    route
}

impl RouteReader<'_> {
    /// The hero stood at `hero` with `hand`.
    fn read_event(&mut self, event: &Event, floor: usize, hero: Pos, hand: Hand) {
        let Model { graph, analysis, .. } = self.model;
        if let Event::Used(item) | Event::Equipped { who: Who::Hero, item, granted: false } = *event
            && !analysis.only_help.contains(&item.def)
        {
            self.preparations.push(Move::Use { good: Good::of(item), weapon: None });
        }
        // The choice by which the event did a node.
        let choice_at = |node: &GraphNode| match (event, &node.role) {
            (
                Event::Killed { monster, pos, means: Means::Weapon(_) | Means::Fists { .. }, .. },
                Role::Monster { kind, follows, .. },
            ) if kind == monster && (*follows || node.pos == *pos) => Some(0),
            (Event::UsedFixture { pos, offer, .. }, Role::Fixture(offers)) if node.pos == *pos => {
                let is_it = |action: &Action| matches!(action, Action::Offer { index, .. } if *index == offer.unwrap_or(0));
                offers.iter().position(|&action| is_it(&graph.actions[action as usize].0))
            }
            _ => None,
        };
        if !matches!(event, Event::Killed { .. } | Event::UsedFixture { .. }) {
            return;
        }
        let nodes = graph.floors[floor].nodes.clone().filter(|&node| !self.used_up.contains(node));
        let visits = nodes.filter_map(|node| Some((node, choice_at(&graph.nodes[node])?)));
        if let Some((node, choice)) = visits.min_by_key(|&(node, _)| graph.nodes[node].pos.distance(hero)) {
            let preparations = std::mem::take(&mut self.preparations);
            self.route.tactics.insert(node, VisitTactic { choice, hand, preparations });
            self.route.goals.push(node);
            self.used_up.set(node, !graph.nodes[node].is_endless);
        }
    }

    fn enter(&mut self, node: usize) {
        let graph = self.model.graph;
        let last = std::mem::replace(&mut self.last_entered, node);
        if self.entered.put(node) {
            return;
        }
        if graph.successors(last).contains(&node) && self.route.up_from(last).all(|up| up != node) {
            self.route.parents[node] = Some(last as u16);
        }
        if graph.nodes[node].pickup.is_some() || matches!(graph.nodes[node].role, Role::Thing(_)) {
            self.route.goals.push(node);
        }
    }
}
