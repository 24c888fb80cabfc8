//! A whole route as the annealer changes it: the order of its goals, and the way to each. Whatever lies on the way
//! to a goal is done just before it, so that nearly every order is a route.

use super::bag::Good;
use super::chart::{Chart, Role};
use super::position::Deed;
use engine::base::rng::Rng;
use std::collections::VecDeque;

/// A goal more nodes than this behind a door does not count as part of its branch.
const BRANCH: usize = 12;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Hand {
    #[default]
    Strongest,
    Bare,
    /// Or else bare.
    Like(Good),
}

/// How a node is done.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Manner {
    pub choice: usize,
    pub hand: Hand,
    /// What is drunk, put on or bought just before.
    pub before: Vec<Deed>,
}

#[derive(Clone, Debug, Default)]
pub struct Route {
    pub goals: Vec<usize>,
    /// For each node, the one from which it is come to. They form a tree.
    pub ways: Vec<Option<u16>>,
    pub manners: Vec<Manner>,
}

/// What the changes to a route draw from.
pub struct Changes {
    /// The nodes that bring something, and all that take a deed.
    prizes: Vec<usize>,
    tasks: Vec<usize>,
    /// For each node, those from which it can be come to.
    entries: Vec<Vec<usize>>,
    forks: Vec<usize>,
    /// Those that have turned up in play so far.
    pub weapons: Vec<Good>,
    pub preparations: Vec<Deed>,
    has_choices: bool,
}

/// What a change touched, besides the goals.
pub enum Touched {
    Goals,
    Ways,
    /// Each with what it was.
    Manners([(usize, Manner); 2]),
}

impl Changes {
    /// With a first route, which fetches every prize, the nearest first.
    pub fn of(chart: &Chart) -> (Self, Route) {
        let (nodes, mut open, mut met) = (&chart.nodes, VecDeque::from([chart.start]), vec![]);
        let (mut entries, mut ways) = (vec![Vec::new(); nodes.len()], vec![None; nodes.len()]);
        while let Some(node) = open.pop_front() {
            met.push(node);
            for &next in chart.onward(node).iter().filter(|&&next| next != chart.start) {
                entries[next].push(node);
                if entries[next].len() == 1 {
                    ways[next] = Some(node as u16);
                    open.push_back(next);
                }
            }
        }
        let is_prize = |&node: &usize| match nodes[node].role {
            Role::Free => nodes[node].haul.is_some(),
            Role::Monster { .. } => !nodes[node].items.is_empty(),
            Role::Fixture(_) => nodes[node].links.len() < 2 || !nodes[node].is_passage,
            Role::Thing(_) => true,
            Role::Stairs(_) | Role::Exit => false,
        };
        let is_task = |&node: &usize| {
            matches!(nodes[node].role, Role::Monster { .. } | Role::Fixture(_) | Role::Thing(_))
        };
        met.sort_by_key(|&node| chart.zone(node));
        let prizes: Vec<usize> = met.iter().copied().filter(is_prize).collect();
        let tasks: Vec<usize> = met.iter().copied().filter(is_task).collect();
        let forks = met.iter().copied().filter(|&node| entries[node].len() > 1).collect();
        let has_choices =
            nodes.iter().any(|node| matches!(&node.role, Role::Fixture(offers) if offers.len() > 1));
        let route = Route { goals: prizes.clone(), ways, manners: vec![Manner::default(); nodes.len()] };
        (
            Self {
                prizes,
                tasks,
                entries,
                forks,
                weapons: Vec::new(),
                preparations: Vec::new(),
                has_choices,
            },
            route,
        )
    }

    /// Makes one change by chance.
    pub fn change(&self, chart: &Chart, route: &mut Route, rng: &mut Rng) -> Touched {
        let has_manners = self.has_choices || !self.weapons.is_empty() || !self.preparations.is_empty();
        match rng.below(100) {
            _ if has_manners && !self.tasks.is_empty() && rng.below(3) == 0 => {
                return self.change_manner(chart, route, rng);
            }
            0..4 if self.change_way(route, rng) => return Touched::Ways,
            0..14 => self.insert(chart, &mut route.goals, rng),
            _ if route.goals.is_empty() => self.insert(chart, &mut route.goals, rng),
            14..20 => self.change_branch(chart, route, rng),
            roll => {
                let goals = &mut route.goals;
                let (at, length) = (rng.below(goals.len()), goals.len());
                let reach = [2, 6, length][rng.below(3)];
                let other = (at + rng.below(2 * reach + 1)).saturating_sub(reach).min(length - 1);
                let span = &mut goals[at.min(other)..=at.max(other)];
                match roll {
                    ..28 => _ = goals.remove(at),
                    28..36 => {
                        goals.remove(at);
                        self.insert(chart, goals, rng);
                    }
                    36..42 => goals.swap(at, other),
                    _ => {
                        let moved = if roll < 75 { 1 } else { 1 + rng.below(span.len().min(8)) };
                        if at < other { span.rotate_left(moved) } else { span.rotate_right(moved) }
                    }
                }
            }
        }
        if chart.floors.last().is_some_and(|floor| floor.zone > 0) {
            route.goals.sort_by_key(|&node| chart.zone(node));
        }
        Touched::Goals
    }

    fn insert(&self, chart: &Chart, goals: &mut Vec<usize>, rng: &mut Rng) {
        let among = if self.prizes.is_empty() || rng.below(3) == 0 { &self.tasks } else { &self.prizes };
        let Some(&node) = rng.pick(among) else { return };
        if !chart.nodes[node].is_endless {
            goals.retain(|&goal| goal != node);
        }
        let zone = chart.zone(node);
        let [first, last] =
            [zone, zone + 1].map(|zone| goals.partition_point(|&goal| chart.zone(goal) < zone));
        if goals.len() < 2 * chart.nodes.len() + 32 {
            goals.insert(first + rng.below(last - first + 1), node);
        }
    }

    /// Drops or moves all the goals behind one door or guard, since only then is its price saved or put off.
    fn change_branch(&self, chart: &Chart, Route { goals, ways, .. }: &mut Route, rng: &mut Rng) {
        let up = |node: usize| std::iter::successors(Some(node), |&node| ways[node].map(usize::from));
        let gates =
            up(goals[rng.below(goals.len())]).filter(|&node| !matches!(chart.nodes[node].role, Role::Free));
        let Some(gate) = gates.take(1 + rng.below(5)).last() else { return };
        let behind: Vec<usize> =
            goals.extract_if(.., |goal| up(*goal).take(BRANCH).any(|node| node == gate)).collect();
        if rng.below(2) == 0 {
            let at = rng.below(goals.len() + 1);
            goals.splice(at..at, behind);
        } else if rng.below(2) == 0 {
            self.insert(chart, goals, rng);
        }
    }

    /// Comes to a node from another side, and turns some of the old way to it round.
    fn change_way(&self, route: &mut Route, rng: &mut Rng) -> bool {
        let up = |ways: &[Option<u16>], node: usize| -> Vec<usize> {
            std::iter::successors(Some(node), |&node| ways[node].map(usize::from)).collect()
        };
        for _ in 0..8 {
            let Some(&node) = rng.pick(&self.forks) else { break };
            let entry = self.entries[node][rng.below(self.entries[node].len())];
            let (old, new) = (up(&route.ways, node), up(&route.ways, entry));
            if new.contains(&node) || old.get(1) == Some(&entry) {
                continue;
            }
            let can_turn =
                |pair: &&[usize]| !new.contains(&pair[1]) && self.entries[pair[1]].contains(&pair[0]);
            let turned = rng.below(old.windows(2).take_while(can_turn).count() + 1);
            for pair in old.windows(2).take(turned) {
                route.ways[pair[1]] = Some(pair[0] as u16);
            }
            route.ways[node] = Some(entry as u16);
            return true;
        }
        false
    }

    fn change_manner(&self, chart: &Chart, route: &mut Route, rng: &mut Rng) -> Touched {
        let [one, other] = [(); 2].map(|()| self.tasks[rng.below(self.tasks.len())]);
        let was = [other, one].map(|node| (node, route.manners[node].clone()));
        let manners = &mut route.manners;
        match (rng.below(6), &chart.nodes[one].role) {
            (..3, Role::Fixture(offers)) if offers.len() > 1 => manners[one].choice = rng.below(offers.len()),
            (..2, _) if !self.weapons.is_empty() => {
                manners[one].hand = self
                    .weapons
                    .get(rng.below(self.weapons.len() + 1))
                    .map_or(Hand::Bare, |&it| Hand::Like(it))
            }
            (2, _) if !self.weapons.is_empty() => {
                (manners[one].hand, manners[other].hand) = (was[0].1.hand, was[1].1.hand)
            }
            (roll, _) => match rng.pick(&self.preparations) {
                Some(&deed)
                    if manners[one].before.len() < 4 && (roll % 2 == 0 || manners[one].before.is_empty()) =>
                {
                    // What was drunk somewhere else is mostly meant to be drunk here instead.
                    if let Some(at) = manners[other].before.iter().position(|&known| known == deed) {
                        manners[other].before.remove(at);
                    }
                    manners[one].before.push(deed);
                }
                _ => {
                    let dropped = manners[one].before.pop();
                    manners[other].before.extend(dropped.filter(|_| rng.below(2) == 0));
                }
            },
        }
        Touched::Manners(was)
    }
}
