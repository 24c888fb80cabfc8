//! Reads a route off a line of real play, so that the annealer can go on from what any search has found.

use super::bag::Good;
use super::chart::Role;
use super::game::Game;
use super::position::Deed;
use super::route::{Hand, Manner, Route};
use engine::game::actor::Who;
use engine::game::command::Command;
use engine::game::event::{Event, Means};
use engine::game::state::State;
use engine::game::step::step;
use engine::game::strain::Strain;

/// `like` gives the ways. The commands are played without strain, since a strained hero may not survive them.
pub fn route_of(game: &Game, from: &State, commands: &[Command], like: &Route) -> Route {
    let (chart, mut state, mut events) = (game.chart, from.strained(Strain::default()), Vec::new());
    let mut route = Route {
        goals: Vec::new(),
        ways: like.ways.clone(),
        manners: vec![Manner::default(); like.manners.len()],
    };
    let (mut before, mut last) = (Vec::new(), chart.start);
    let mut is_met = vec![false; chart.nodes.len()];
    is_met[chart.start] = true;
    for &command in commands {
        let (floor, weapon) =
            (game.floors.iter().position(|floor| floor.stage == state.stage), state.hero.weapon());
        let (hand, was_at) =
            (weapon.map_or(Hand::Bare, |weapon| Hand::Like(Good::of(weapon))), state.hero.pos);
        events.clear();
        game.search.meter.charge(1);
        let (Ok(()), Some(floor)) = (step(&mut state, game.search.content, command, &mut events), floor)
        else {
            continue;
        };
        let undone = |route: &Route, is_it: &dyn Fn(usize) -> bool| {
            let nodes = chart.floors[floor].nodes.ones().filter(|&node| is_it(node));
            nodes
                .filter(|node| chart.nodes[*node].is_endless || !route.goals.contains(node))
                .min_by_key(|&node| chart.nodes[node].pos.distance(was_at))
        };
        for event in &events {
            let role = |node: usize| &chart.nodes[node].role;
            let (node, choice) = match *event {
                Event::Killed { monster, pos, means: Means::Weapon(_) | Means::Fists { .. }, .. } => {
                    let is_it = |node| match *role(node) {
                        Role::Monster { kind, follows, .. } => {
                            kind == monster && (follows || chart.nodes[node].pos == pos)
                        }
                        _ => false,
                    };
                    (undone(&route, &is_it), 0)
                }
                Event::UsedFixture { pos, offer, .. } => (
                    undone(&route, &|node| {
                        matches!(role(node), Role::Fixture(_)) && chart.nodes[node].pos == pos
                    }),
                    offer.unwrap_or(0),
                ),
                Event::Used(item) | Event::Equipped { who: Who::Hero, item, granted: false } => {
                    before.extend(
                        (!game.survey.only_help.contains(&item.def))
                            .then_some(Deed::Use { good: Good::of(item), weapon: None }),
                    );
                    continue;
                }
                _ => continue,
            };
            if let Some(node) = node {
                route.manners[node] = Manner { choice, hand, before: std::mem::take(&mut before) };
                route.goals.push(node);
            }
        }
        if let Command::Buy(offer) = command {
            before.push(Deed::Buy { floor, offer });
        }
        let now = game.floors.iter().position(|floor| floor.stage == state.stage);
        let Some(node) = now.and_then(|floor| chart.node_at(floor, state.hero.pos)) else { continue };
        if !std::mem::replace(&mut is_met[node], true) {
            if chart.onward(last).contains(&node)
                && !std::iter::successors(Some(last), |&it| route.ways[it].map(usize::from))
                    .any(|it| it == node)
            {
                route.ways[node] = Some(last as u16);
            }
            let it = &chart.nodes[node];
            route.goals.extend((it.haul.is_some() || matches!(it.role, Role::Thing(_))).then_some(node));
        }
        last = node;
    }
    // What only opened the way to the next goal comes with that anyway, and would be left behind when it moves.
    let leads_to = |node: usize, next: usize| {
        std::iter::successors(route.ways[next], |&it| route.ways[usize::from(it)])
            .any(|it| usize::from(it) == node)
    };
    let is_implied = |at: usize| {
        chart.nodes[route.goals[at]].haul.is_none()
            && route.goals.get(at + 1).is_some_and(|&next| leads_to(route.goals[at], next))
    };
    route.goals = (0..route.goals.len()).filter(|&at| !is_implied(at)).map(|at| route.goals[at]).collect();
    route
}
