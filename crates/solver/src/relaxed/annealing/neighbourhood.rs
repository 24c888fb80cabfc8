//! The random changes that lead from a route to its neighbours.

use super::evaluator::WindowEvaluator;
use super::route::{Hand, Route, Topology, is_prize, is_task};
use crate::relaxed::model::{Graph, Position, RelaxedGame, Role};
use engine::base::rng::Rng;
use smallvec::SmallVec;

/// A goal more nodes than this behind a door does not count as part of its branch.
const BRANCH: usize = 12;
const MOST_PREPARATIONS: usize = 4;

/// The nodes whose tactic or parent was changed. The goals may have been too.
#[derive(Default)]
pub struct Change {
    pub tactics: SmallVec<[usize; 2]>,
    pub parents: SmallVec<[usize; 4]>,
}

impl Change {
    /// Makes two routes equal that differ by no more than this.
    pub fn copy(&self, from: &Route, to: &mut Route) {
        to.goals.clone_from(&from.goals);
        for &node in &self.parents {
            to.parents[node] = from.parents[node];
        }
        for &node in &self.tactics {
            match from.tactics.get(&node) {
                Some(tactic) => to.tactics.insert(node, tactic.clone()),
                None => to.tactics.remove(&node),
            };
        }
    }
}

/// What the changes to one window draw from. Each list is in the order of the floors.
pub struct Neighbourhood {
    prizes: Vec<usize>,
    tasks: Vec<usize>,
    /// The nodes that can be come to from several sides.
    forks: Vec<usize>,
    /// The first node of the floor on which the window begins.
    first_recent: usize,
    /// For each floor, the goal that first leads there.
    arrivals: Vec<usize>,
    has_tactics: bool,
}

fn deepest_floor(graph: &Graph, at: &Position) -> usize {
    graph.nodes[at.reach.maximum().unwrap_or(at.here)].floor
}

impl Neighbourhood {
    pub fn of(game: &RelaxedGame, topology: &Topology, evaluator: &WindowEvaluator) -> Self {
        let graph = game.model.graph;
        let nodes = &graph.nodes;
        let start = &evaluator.checkpoints[0];
        let end = &evaluator.checkpoints[evaluator.route.goals.len()];
        let last_floor =
            if evaluator.has_tail() { deepest_floor(graph, end) } else { evaluator.horizon.floor };
        let in_play = || (0..graph.floors[last_floor].nodes.end).filter(|&node| topology.reaches(node));
        let ahead = || in_play().filter(|&node| !start.done.contains(node));
        let is_fork = |&node: &usize| {
            topology.predecessors[node].len() > 1
                && graph.zone(node) >= graph.zone(start.here)
                && !is_behind(graph, start, node)
        };
        let has_choice = |node: usize| matches!(&nodes[node].role, Role::Fixture(offers) if offers.len() > 1);
        Self {
            prizes: ahead().filter(|&node| is_prize(&nodes[node])).collect(),
            tasks: ahead().filter(|&node| is_task(&nodes[node])).collect(),
            forks: in_play().filter(is_fork).collect(),
            first_recent: graph.floors[deepest_floor(graph, start)].nodes.start,
            arrivals: Vec::new(),
            has_tactics: game.model.analysis.has_tactics || ahead().any(has_choice),
        }
    }

    /// The number of things to decide, roughly.
    pub fn size(&self) -> usize {
        8 + self.tasks.iter().filter(|&&node| node >= self.first_recent).count() / 2
    }

    /// Notes when the route comes to each floor, so that goals are mostly put where they make sense.
    pub fn note_arrivals(&mut self, graph: &Graph, evaluator: &WindowEvaluator) {
        let count = evaluator.route.goals.len();
        self.arrivals.clear();
        for (index, at) in evaluator.checkpoints[..=count].iter().enumerate() {
            self.arrivals
                .resize(self.arrivals.len().max(deepest_floor(graph, at) + 1), index.saturating_sub(1));
        }
        self.arrivals.resize(graph.floors.len(), count);
    }

    /// Changes the evaluator's candidate by chance.
    pub fn change(
        &self,
        game: &RelaxedGame,
        topology: &Topology,
        evaluator: &mut WindowEvaluator,
        rng: &mut Rng,
    ) -> Change {
        let graph = game.model.graph;
        let mut change = Change::default();
        let WindowEvaluator { candidate: route, checkpoints, .. } = evaluator;
        if self.has_tactics && rng.below(4) == 0 {
            change_tactic(game, route, checkpoints, rng, &mut change);
            if !change.tactics.is_empty() {
                return change;
            }
        }
        let at = rng.below(route.goals.len());
        match rng.below(if route.goals.is_empty() { 33 } else { 100 }) {
            0..20 => explore(graph, route, checkpoints, rng.below(route.goals.len() + 1), rng, &mut change),
            20..29 => self.insert(graph, route, rng, &mut change),
            29..33 => self.change_parent(graph, topology, route, &checkpoints[0], rng, &mut change),
            33..38 => self.move_branch(graph, route, at, rng, &mut change),
            38..70 => shift(&mut route.goals, at, rng),
            roll => {
                // The goal is dropped, replaced, or moved.
                let goal = route.goals.remove(at);
                match roll {
                    ..75 => {}
                    75..81 => explore(graph, route, checkpoints, at, rng, &mut change),
                    81..85 => {
                        explore(graph, route, checkpoints, rng.below(route.goals.len() + 1), rng, &mut change)
                    }
                    85..91 => self.insert(graph, route, rng, &mut change),
                    _ => route.goals.insert(self.place_for(graph, goal, route.goals.len(), rng), goal),
                }
            }
        }
        change
    }

    /// Mostly from the window's own floors.
    fn draw(&self, nodes: &[usize], rng: &mut Rng) -> Option<usize> {
        let recent = &nodes[nodes.partition_point(|&node| node < self.first_recent)..];
        let among = if recent.is_empty() || rng.below(4) == 0 { nodes } else { recent };
        rng.pick(among).copied()
    }

    /// An index among so many goals: not long before a node's floor is come to, and before it is left for good.
    fn place_for(&self, graph: &Graph, node: usize, count: usize, rng: &mut Rng) -> usize {
        let floor = graph.nodes[node].floor;
        let zone = graph.zone(node);
        let earlier = floor.saturating_sub([0, 0, 1, 3][rng.below(4)]);
        let first = self.arrivals[if graph.floors[earlier].zone == zone { earlier } else { floor }];
        let next_zone = graph.floors.partition_point(|it| it.zone <= zone);
        let last = self.arrivals.get(next_zone).map_or(count, |&arrival| arrival.min(count));
        last - rng.below(last.saturating_sub(first) + 1)
    }

    fn insert(&self, graph: &Graph, route: &mut Route, rng: &mut Rng, change: &mut Change) {
        let among = if self.prizes.is_empty() || rng.below(3) == 0 { &self.tasks } else { &self.prizes };
        if let Some(node) = self.draw(among, rng) {
            let index = self.place_for(graph, node, route.goals.len(), rng);
            put_goal(graph, route, node, index, rng, change);
        }
    }

    /// Drops or moves all the goals behind one door or guard, since only then is its price saved or put off.
    fn move_branch(&self, graph: &Graph, route: &mut Route, at: usize, rng: &mut Rng, change: &mut Change) {
        let gates = route.up_from(route.goals[at]).filter(|&node| graph.nodes[node].role != Role::Free);
        let Some(gate) = gates.take(1 + rng.below(5)).last() else { return };
        let mut goals = std::mem::take(&mut route.goals);
        let is_behind = |goal: &mut usize| route.up_from(*goal).take(BRANCH).any(|node| node == gate);
        let branch: Vec<usize> = goals.extract_if(.., is_behind).collect();
        route.goals = goals;
        if rng.below(2) == 0 {
            let at = self.place_for(graph, gate, route.goals.len(), rng);
            route.goals.splice(at..at, branch);
        } else if rng.below(2) == 0 {
            self.insert(graph, route, rng, change);
        }
    }

    /// Comes to a node from another side, and turns some of the old way to it round.
    fn change_parent(
        &self,
        graph: &Graph,
        topology: &Topology,
        route: &mut Route,
        start: &Position,
        rng: &mut Rng,
        change: &mut Change,
    ) {
        for _ in 0..8 {
            let Some(node) = self.draw(&self.forks, rng) else { return };
            let Some(&parent) = rng.pick(&topology.predecessors[node]) else { return };
            if route.parents[node] == Some(parent as u16) || route.up_from(parent).any(|up| up == node) {
                continue;
            }
            let mut old_way = vec![node];
            for up in route.up_from(node).skip(1).take(BRANCH) {
                let can_turn = topology.predecessors[up].contains(&old_way[old_way.len() - 1]);
                if !can_turn || is_behind(graph, start, up) || route.up_from(parent).any(|it| it == up) {
                    break;
                }
                old_way.push(up);
            }
            old_way.truncate(1 + rng.below(old_way.len()));
            let mut new_parent = parent;
            for node in old_way {
                route.parents[node] = Some(new_parent as u16);
                change.parents.push(node);
                new_parent = node;
            }
            return;
        }
    }
}

/// Makes a node the goal at an index, and no other unless it is endless.
fn put_goal(
    graph: &Graph,
    route: &mut Route,
    node: usize,
    mut index: usize,
    rng: &mut Rng,
    change: &mut Change,
) {
    if !graph.nodes[node].is_endless
        && let Some(old) = route.goals.iter().position(|&goal| goal == node)
    {
        route.goals.remove(old);
        index -= usize::from(old < index);
    }
    if route.goals.len() < 2 * graph.nodes.len() + 32 {
        route.goals.insert(index, node);
    }
    if let Role::Fixture(offers) = &graph.nodes[node].role
        && offers.len() > 1
    {
        route.tactics.entry(node).or_default().choice = rng.below(offers.len());
        change.tactics.push(node);
    }
}

/// Inserts a goal that is close at hand at its time. A random walk from the edge of what is in reach finds both the
/// goal and the way to it.
fn explore(
    graph: &Graph,
    route: &mut Route,
    checkpoints: &[Position],
    index: usize,
    rng: &mut Rng,
    change: &mut Change,
) {
    let at = &checkpoints[index];
    // What was passed by on earlier floors would crowd out what is new.
    let first_floor = deepest_floor(graph, at).saturating_sub([1, 4, usize::MAX][rng.below(3)]);
    let count = at.near.count_ones(graph.floors[first_floor].nodes.start..);
    let Some(mut goal) = at.near.ones().nth_back(rng.below(count)) else { return };
    if graph.nodes[goal].is_way_out() {
        return;
    }
    for _ in 0..BRANCH {
        let is_ahead = |&next: &usize| {
            let is_met =
                at.near.contains(next) || at.reach.contains(next) || route.parents[goal] == Some(next as u16);
            !is_met && !graph.nodes[next].is_way_out()
        };
        let ahead: SmallVec<[usize; 8]> = graph.successors(goal).iter().copied().filter(is_ahead).collect();
        let Some(&next) = rng.pick(&ahead) else { break };
        if route.parents[next] != Some(goal as u16) {
            if graph.has_hazards || route.up_from(goal).any(|up| up == next) {
                break;
            }
            route.parents[next] = Some(goal as u16);
            change.parents.push(next);
        }
        goal = next;
        if is_prize(&graph.nodes[goal]) && rng.below(3) > 0 {
            break;
        }
    }
    let goal = route.up_from(goal).find(|&node| !graph.nodes[node].is_bare());
    if let Some(goal) = goal {
        put_goal(graph, route, goal, index, rng, change);
    }
}

/// Whether the way to a node is settled by the time of a position.
fn is_behind(graph: &Graph, at: &Position, node: usize) -> bool {
    !graph.has_hazards && (at.reach.contains(node) || at.done.contains(node) && !graph.nodes[node].is_bare())
}

/// Moves a goal, or a run of them, a short way; or swaps two.
fn shift(goals: &mut [usize], at: usize, rng: &mut Rng) {
    let reach = [2, 6, 20][rng.below(3)];
    let distance = 1 + rng.below(reach);
    let is_later = rng.below(2) == 0;
    let last = goals.len() - 1;
    let span = if is_later {
        &mut goals[at..=last.min(at + distance)]
    } else {
        &mut goals[at.saturating_sub(distance)..=at]
    };
    let moved = match rng.below(10) {
        0 => return span.swap(0, span.len() - 1),
        1..6 => 1,
        _ => 1 + rng.below(span.len().min(8)),
    };
    if is_later { span.rotate_left(moved) } else { span.rotate_right(moved) }
}

/// A task that the window does, with the position just before or just after the goal that it belongs to.
fn draw_visit<'p>(
    graph: &Graph,
    route: &Route,
    checkpoints: &'p [Position],
    rng: &mut Rng,
) -> Option<(usize, &'p Position)> {
    let has_tail = checkpoints.len() > route.goals.len() + 2;
    // Most of a short route's fights may be on its way to the horizon.
    let index = rng.below(route.goals.len() + if has_tail { 0 } else { 3 }).min(route.goals.len());
    let done = checkpoints[index + 1].done.difference(&checkpoints[index].done);
    let mut tasks: SmallVec<[usize; 8]> = done.filter(|&node| is_task(&graph.nodes[node])).collect();
    tasks.extend(route.goals.get(index).copied().filter(|&goal| graph.nodes[goal].is_endless));
    Some((*rng.pick(&tasks)?, &checkpoints[index + usize::from(rng.below(3) == 0)]))
}

fn change_tactic(
    game: &RelaxedGame,
    route: &mut Route,
    checkpoints: &[Position],
    rng: &mut Rng,
    change: &mut Change,
) {
    let graph = game.model.graph;
    let Some((node, at)) = draw_visit(graph, route, checkpoints, rng) else { return };
    let other = draw_visit(graph, route, checkpoints, rng).map_or(node, |(other, _)| other);
    let old = [node, other].map(|node| route.tactics.get(&node).cloned().unwrap_or_default());
    let [mut tactic, mut others] = old.clone();
    let mut hands: SmallVec<[Hand; 4]> = game.weapons(at).map(Hand::Like).collect();
    let mut preparations = Vec::new();
    game.list_preparations(at, &mut preparations);
    game.list_purchases(at, &mut preparations);
    match (rng.below(6), &graph.nodes[node].role) {
        (..3, Role::Fixture(offers)) if offers.len() > 1 => tactic.choice = rng.below(offers.len()),
        (..2, _) if !hands.is_empty() => {
            hands.push(Hand::Bare);
            tactic.hand = hands[rng.below(hands.len())];
        }
        (2, _) if tactic.hand != others.hand => std::mem::swap(&mut tactic.hand, &mut others.hand),
        (3, _) if !others.preparations.is_empty() => tactic.preparations.extend(others.preparations.pop()),
        (4, _) if !tactic.preparations.is_empty() => {
            let dropped = tactic.preparations.remove(rng.below(tactic.preparations.len()));
            if rng.below(2) == 0 {
                others.preparations.push(dropped);
            }
        }
        _ => tactic.preparations.extend(rng.pick(&preparations)),
    }
    for ((node, mut new), old) in [(other, others), (node, tactic)].into_iter().zip(old.iter().rev()) {
        new.preparations.truncate(MOST_PREPARATIONS);
        if new != *old {
            route.tactics.insert(node, new);
            change.tactics.push(node);
        }
    }
}
