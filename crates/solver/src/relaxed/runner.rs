//! Plays a route in the relaxed game, on credit.

use super::act::Act;
use super::bag::Good;
use super::chart::{Node, Role};
use super::costs::ActId;
use super::game::Game;
use super::position::{Deed, Position};
use super::route::{Hand, Route};
use engine::content::defs::item::ItemKind;

/// Guards that lie behind their own door would be fetched for ever.
const DEEPEST: usize = 12;

pub struct Runner<'a> {
    pub game: Game<'a>,
    /// The deeds are noted here if it is `Some`.
    pub log: Option<Vec<Deed>>,
    exit: Option<usize>,
    scratch: (Position, Vec<Deed>),
}

impl<'a> Runner<'a> {
    pub fn new(game: Game<'a>, route: &Route) -> Self {
        let is_exit =
            |&node: &usize| matches!(game.chart.nodes[node].role, Role::Exit) && route.ways[node].is_some();
        let exit = (0..game.chart.nodes.len()).rfind(is_exit);
        Self { game, log: None, exit, scratch: Default::default() }
    }

    fn play(&mut self, at: &mut Position, deed: Deed) -> bool {
        let is_done = self.game.play(at, deed);
        if is_done && let Some(log) = &mut self.log {
            log.push(deed);
        }
        is_done
    }

    /// Leaves by any way out that is near, or else by the one that the route leads to.
    pub fn finish(&mut self, at: &mut Position, route: &Route) {
        let near = at.near.ones().find(|&node| matches!(self.game.chart.nodes[node].role, Role::Exit));
        if let Some(exit) = near.or(self.exit) {
            self.fetch(at, route, exit, 0);
        }
    }

    /// Does a node, and first all that lies on the way to it.
    pub fn fetch(&mut self, at: &mut Position, route: &Route, goal: usize, depth: usize) -> bool {
        let up = |node: usize| std::iter::successors(Some(node), |&node| route.ways[node].map(usize::from));
        for _ in 0..route.ways.len() {
            if at.done.contains(goal) || depth > DEEPEST {
                break;
            }
            self.game.ticks += 1;
            // From behind a trap the way leads back first.
            let is_near = |&node: &usize| at.near.contains(node);
            let Some(next) = up(goal).find(is_near).or_else(|| up(at.here).find(is_near)) else { break };
            if !self.game.is_open(at, next) {
                if !self.unlock(at, route, next, depth) {
                    break;
                }
            } else if !self.go_at(at, route, next) {
                break;
            } else if next == goal {
                return true;
            }
        }
        at.done.contains(goal)
    }

    /// Does one of the things that a node waits for.
    fn unlock(&mut self, at: &mut Position, route: &Route, node: usize, depth: usize) -> bool {
        let (chart, Node { needs, floor, .. }) = (self.game.chart, &self.game.chart.nodes[node]);
        if let Some(&guard) = needs.iter().find(|&&guard| !at.done.contains(guard)) {
            return self.fetch(at, route, guard, depth + 1);
        }
        let mut cost = |monster: usize| {
            let fight = self.game.acts(at, monster).first().filter(|_| at.near.contains(monster));
            let need = fight.and_then(|&act| {
                let weapon = self.weapon(at, route.manners[monster].hand, act);
                Some(self.game.costs.outcome(at.body, at.health, act, weapon)?.need)
            });
            self.game.ticks += 2;
            need.unwrap_or(i32::MAX - i32::from(!at.near.contains(monster)))
        };
        let cheapest =
            chart.floors[*floor].monsters.difference(&at.done).min_by_key(|&monster| cost(monster));
        cheapest.is_some_and(|monster| self.fetch(at, route, monster, depth + 1))
    }

    fn weapon(&mut self, at: &Position, hand: Hand, act: ActId) -> Option<Good> {
        let strongest = self
            .game
            .weapons(at)
            .max_by_key(|weapon| weapon.damage)
            .filter(|_| self.game.needs_weapon(act))?;
        let chosen = match hand {
            Hand::Strongest => return Some(strongest),
            Hand::Bare => None,
            Hand::Like(wanted) => self.game.weapons(at).find(|weapon| weapon.is_like(wanted)),
        };
        if self.game.costs.outcome(at.body, at.health, act, chosen).is_some() {
            chosen
        } else {
            Some(strongest)
        }
    }

    fn go_at(&mut self, at: &mut Position, route: &Route, node: usize) -> bool {
        let (manner, it) = (&route.manners[node], &self.game.chart.nodes[node]);
        let before = if at.done.contains(node) { &[] } else { &manner.before[..] };
        if self.game.is_timed(at) || self.game.survey.has_timers && !before.is_empty() {
            let stands = self.game.stands(at, node).into_iter();
            let stand = stands
                .min_by_key(|stand| stand.map(|stand| self.game.steps_to(at, it.floor, stand)))
                .flatten();
            let was_timed = self.game.is_timed(at);
            if was_timed {
                self.play(at, Deed::Walk { node, stand });
            }
            for &deed in before.iter() {
                self.prepare(at, deed);
            }
            if at.facing.is_none() && self.game.is_timed(at) {
                self.play(at, Deed::Walk { node, stand });
            }
        } else {
            for &deed in before.iter() {
                self.prepare(at, deed);
            }
        }
        let (acts, mut choice, mut weapon) = (self.game.acts(at, node), 0, None);
        if matches!(it.role, Role::Exit | Role::Stairs(_)) {
            choice = self.weapons_to_leave(at);
        } else if let Some(&act) = acts.get(manner.choice) {
            (choice, weapon) = (manner.choice, self.weapon(at, manner.hand, act));
            while self.must_heal(at, act, weapon) && self.heal(at, false) {}
        }
        while matches!(it.role, Role::Exit) && self.heal(at, true) {}
        self.play(at, Deed::At { node, choice, weapon })
    }

    /// What is drunk or bought is never borrowed.
    fn prepare(&mut self, at: &mut Position, deed: Deed) {
        let (mut trial, mut open) = std::mem::take(&mut self.scratch);
        open.clear();
        self.game.preparations(at, &mut open);
        self.game.purchases(at, &mut open);
        trial.copy(at);
        trial.debt = None;
        if open.contains(&deed) && self.game.play(&mut trial, deed) {
            self.play(at, deed);
        }
        self.scratch = (trial, open);
    }

    fn must_heal(&mut self, at: &Position, act: ActId, weapon: Option<Good>) -> bool {
        let is_potion = |(good, _): &(Good, u32)| self.game.data[good.def].kind == ItemKind::Consumable;
        self.game.survey.has_potions
            && at.bag.all().iter().any(is_potion)
            && self
                .game
                .costs
                .outcome(at.body, at.health, act, weapon)
                .is_none_or(|outcome| outcome.need > at.health)
    }

    /// Drinks what heals and wastes the least. At the end it must also raise the score.
    fn heal(&mut self, at: &mut Position, is_end: bool) -> bool {
        let mut best = None;
        for &(good, _) in
            at.bag.all().iter().filter(|(good, _)| self.game.data[good.def].kind == ItemKind::Consumable)
        {
            let act = self.game.number(Act::Use(good));
            let Some(outcome) = self.game.costs.outcome(at.body, at.health, act, None) else { continue };
            let healed = (at.health + outcome.change).min(outcome.most) - at.health;
            if healed > 0 && outcome.need <= at.health {
                best = best.max(Some((healed - outcome.change, healed, good)));
            }
        }
        let Some((.., good)) = best else { return false };
        let deed = Deed::Use { good, weapon: None };
        if is_end {
            let mut after = at.clone();
            if !self.game.play(&mut after, deed) || self.game.score(&after) <= self.game.score(at) {
                return false;
            }
        }
        self.play(at, deed)
    }

    /// Those with the least damage left in them, as bits.
    fn weapons_to_leave(&self, at: &Position) -> usize {
        let mut weapons: Vec<(usize, Good)> =
            self.game.weapons(at).take(usize::BITS as usize).enumerate().collect();
        weapons.sort_by_key(|(_, weapon)| {
            std::cmp::Reverse(u64::from(weapon.damage) * u64::from(weapon.attacks.min(4)))
        });
        let room = self.game.data[self.game.data.rules.belt].size;
        weapons.iter().skip(room).map(|&(nth, _)| 1 << nth).sum()
    }
}
