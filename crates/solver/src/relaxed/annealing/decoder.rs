//! Turns the goals of a route into moves, and plays them on credit.

use super::route::{Hand, Route, VisitTactic};
use crate::relaxed::model::{
    Action, ActionId, Good, GraphNode, Health, Model, Move, ONE_HP, Position, RelaxedGame, Role,
};
use engine::content::defs::item::ItemKind;
use engine::content::defs::stat::Stat;
use engine::game::rules::blows;
use smallvec::SmallVec;
use std::cmp::Reverse;

/// Guards that lie behind their own door would be fetched for ever.
const DEEPEST: usize = 12;

/// Kinds of equipment in the bag. Each multiplies the bodies to be simulated, and takes room in a real pack.
const MOST_SPARES: usize = 2;

static DEFAULT_TACTIC: VisitTactic =
    VisitTactic { choice: 0, hand: Hand::Strongest, preparations: Vec::new() };

pub struct Decoder<'a> {
    pub game: RelaxedGame<'a>,
    /// While these are `Some`, each move is noted, and each loss of HP.
    pub moves: Option<Vec<Move>>,
    pub losses: Option<Vec<Health>>,
}

impl<'a> Decoder<'a> {
    pub fn new(game: RelaxedGame<'a>) -> Self {
        Self { game, moves: None, losses: None }
    }

    #[inline]
    fn play(&mut self, at: &mut Position, next: Move) -> bool {
        let is_done = self.game.play(at, next);
        if is_done && let Some(moves) = &mut self.moves {
            moves.push(next);
        }
        is_done
    }

    /// Does a node, and first all that lies on the way to it. False if something on the way cannot be done.
    pub fn fetch(&mut self, at: &mut Position, route: &Route, goal: usize) -> bool {
        self.fetch_within(at, route, goal, DEEPEST)
    }

    fn fetch_within(&mut self, at: &mut Position, route: &Route, goal: usize, depth: usize) -> bool {
        let nodes = &self.game.model.graph.nodes;
        for _ in 0..nodes.len() {
            if at.done.contains(goal) && (at.reach.contains(goal) || !nodes[goal].is_bare()) {
                return true;
            }
            self.game.ticks += 1;
            // From behind a trap the way leads back first.
            let Some(next) = route.first_near(goal, at).or_else(|| route.first_near(at.here, at)) else {
                return false;
            };
            if !self.game.is_open(at, next) {
                let blocker = self.blocker(at, route, next);
                if depth == 0
                    || !blocker.is_some_and(|blocker| self.fetch_within(at, route, blocker, depth - 1))
                {
                    return false;
                }
            } else if !self.visit(at, route, next) && !self.borrow_victory(at, next) {
                return false;
            } else if next == goal {
                return true;
            }
        }
        false
    }

    /// Takes a fight that cannot be won as won, for a debt that shrinks as the hero comes nearer to winning it. Without
    /// that, nothing would lead the search towards the gems that it takes.
    #[cold]
    fn borrow_victory(&mut self, at: &mut Position, node: usize) -> bool {
        let data = self.game.model.data;
        let action = self.game.actions(at, node).first().map(|&action| self.game.memo.action(action));
        let (Some(Action::Fight(foe)), Some(debt)) = (action, &mut at.debt) else { return false };
        let hero = self.game.memo.actor(at.body);
        let damage = hero.damage(false, data);
        let blows = foe.hp.div_ceil(blows::harm(hero, foe, damage, data).max(1));
        let each = blows::harm(foe, hero, foe.damage(false, data), data).max(1);
        let lacking = (foe.stat(Stat::Armour, 0, data) + 1).saturating_sub(damage);
        let hp = f64::from(blows) * f64::from(each)
            + f64::from(lacking + 1) * f64::from(foe.damage(false, data) + 1);
        debt.health += hp.min(1e9) as i64 * i64::from(ONE_HP);
        debt.is_estimated = true;
        at.done.insert(node);
        self.game.update_reach(at, node, false);
        self.game.ticks += 4;
        true
    }

    /// One of the things that a node waits for: a guard, or else the cheapest kill.
    fn blocker(&mut self, at: &Position, route: &Route, node: usize) -> Option<usize> {
        let graph = self.game.model.graph;
        let GraphNode { needs, floor, .. } = &graph.nodes[node];
        if let Some(&guard) = needs.iter().find(|&&guard| !at.done.contains(guard)) {
            return Some(guard);
        }
        let cost = |&monster: &usize| {
            if !at.near.contains(monster) {
                return Health::MAX - 1;
            }
            let Some(&fight) = self.game.actions(at, monster).first() else { return Health::MAX };
            let weapon = self.weapon(at, route.tactics.get(&monster).unwrap_or(&DEFAULT_TACTIC).hand, fight);
            self.game.transition(at, fight, weapon).map_or(Health::MAX, |it| it.need)
        };
        graph.floors[*floor].monsters.clone().filter(|&monster| !at.done.contains(monster)).min_by_key(cost)
    }

    fn weapon(&mut self, at: &Position, hand: Hand, action: ActionId) -> Option<Good> {
        if at.bag.all().iter().all(|(good, _)| good.attacks == 0) || !self.game.needs_weapon(action) {
            return None;
        }
        let strongest = self.game.weapons(at).max_by_key(|weapon| weapon.damage)?;
        let chosen = match hand {
            Hand::Strongest => return Some(strongest),
            Hand::Bare => None,
            Hand::Like(wanted) => self.game.weapons(at).find(|weapon| weapon.is_like(wanted)),
        };
        if self.game.transition(at, action, chosen).is_some() { chosen } else { Some(strongest) }
    }

    #[inline]
    fn visit(&mut self, at: &mut Position, route: &Route, node: usize) -> bool {
        let tactic = route.tactics.get(&node).unwrap_or(&DEFAULT_TACTIC);
        if self.game.model.analysis.has_tactics || self.losses.is_some() {
            return self.visit_with_care(at, tactic, node);
        }
        self.play(at, Move::Visit { node, choice: tactic.choice, weapon: None })
    }

    fn visit_with_care(&mut self, at: &mut Position, tactic: &VisitTactic, node: usize) -> bool {
        let Model { graph, analysis, .. } = self.game.model;
        if !analysis.likely_help.is_empty() {
            self.use_improvements(at);
        }
        self.walk_if_timed(at, node);
        if !tactic.preparations.is_empty() && !at.done.contains(node) {
            for &preparation in &tactic.preparations {
                self.prepare(at, preparation);
            }
            self.walk_if_timed(at, node);
        }
        let Some(&action) = self.game.actions(at, node).get(tactic.choice) else {
            while graph.nodes[node].role == Role::Exit && self.heal(at, true) {}
            let choice = if graph.nodes[node].is_way_out() { self.weapons_to_leave(at) } else { 0 };
            return self.play(at, Move::Visit { node, choice, weapon: None });
        };
        let weapon = self.weapon(at, tactic.hand, action);
        if analysis.has_usable_goods {
            if tactic.preparations.is_empty() && matches!(graph.nodes[node].role, Role::Monster { .. }) {
                self.dress_for(at, action, weapon);
            }
            while self.game.transition(at, action, weapon).is_none_or(|it| it.need > at.health)
                && self.heal(at, false)
            {}
        }
        if let Some(losses) = &mut self.losses
            && let Some(transition) = self.game.transition(at, action, weapon)
            && transition.change < 0
        {
            losses.push(-transition.change);
        }
        self.play(at, Move::Visit { node, choice: tactic.choice, weapon })
    }

    #[inline]
    fn walk_if_timed(&mut self, at: &mut Position, node: usize) {
        if self.game.is_timed(at) && at.facing.is_none() {
            let floor = self.game.model.graph.nodes[node].floor;
            let stands = self.game.stands(at, node).into_iter();
            let stand =
                stands.min_by_key(|stand| stand.map(|stand| self.game.steps_to(at, floor, stand))).flatten();
            self.play(at, Move::Walk { node, stand });
        }
    }

    /// What is drunk or bought is never borrowed.
    fn prepare(&mut self, at: &mut Position, preparation: Move) -> bool {
        let mut open = Vec::new();
        self.game.list_preparations(at, &mut open);
        self.game.list_purchases(at, &mut open);
        open.contains(&preparation)
            && self.game.play(&mut Position { debt: None, ..at.clone() }, preparation)
            && self.play(at, preparation)
    }

    fn goods_of_kind(&self, at: &Position, kind: ItemKind) -> SmallVec<[Good; 4]> {
        let goods = at.bag.all().iter().map(|&(good, _)| good);
        goods.filter(|good| self.game.model.data[good.def].kind == kind).collect()
    }

    /// Each is refused once the hero has no room for another buff.
    fn use_improvements(&mut self, at: &mut Position) {
        for good in self.goods_of_kind(at, ItemKind::Consumable) {
            while self.game.model.analysis.likely_help.contains(&good.def)
                && at.bag.count(good) > 0
                && self.play(at, Move::Use { good, weapon: None })
            {}
        }
    }

    /// Puts on, piece by piece, whatever makes an action cheaper. Of too many spares it forgets the worst.
    fn dress_for(&mut self, at: &mut Position, action: ActionId, weapon: Option<Good>) {
        let spares = self.goods_of_kind(at, ItemKind::Equipment);
        let mut worst = None;
        for &good in &spares {
            let need = self.game.transition(at, action, weapon).map_or(Health::MAX, |it| it.need);
            let mut need_dressed = Health::MAX;
            if let Some(put_on) = self.game.intern(Action::Use(good))
                && let Some(dressed) = self.game.transition(at, put_on, None)
                && dressed.need <= at.health
                && (at.health + dressed.change).min(dressed.most) >= at.health
                && let Some(transition) = self.game.transition_of(dressed.body, action, weapon)
            {
                need_dressed = transition.need;
            }
            if need_dressed < need {
                self.play(at, Move::Use { good, weapon: None });
            } else if self.game.model.analysis.price_index(good.def).is_none() {
                worst = worst.max(Some((need_dressed, good)));
            }
        }
        if spares.len() > MOST_SPARES
            && let Some((_, good)) = worst
        {
            at.bag.take(good, u32::MAX);
        }
    }

    /// Drinks what heals and wastes the least. At the end it must also raise the score.
    fn heal(&mut self, at: &mut Position, is_end: bool) -> bool {
        let mut best = None;
        for good in self.goods_of_kind(at, ItemKind::Consumable) {
            let drink =
                self.game.intern(Action::Use(good)).and_then(|drink| self.game.transition(at, drink, None));
            let Some(drink) = drink.filter(|drink| drink.need <= at.health) else { continue };
            let healed = (at.health + drink.change).min(drink.most) - at.health;
            if healed > 0 {
                best = best.max(Some((healed - drink.change, healed, good)));
            }
        }
        let Some((.., good)) = best else { return false };
        let drink = Move::Use { good, weapon: None };
        if is_end {
            let mut after = at.clone();
            if !self.game.play(&mut after, drink) || self.game.score(&after) <= self.game.score(at) {
                return false;
            }
        }
        self.play(at, drink)
    }

    /// Those with the least damage left in them, as bits.
    fn weapons_to_leave(&self, at: &Position) -> usize {
        let data = self.game.model.data;
        let mut weapons: Vec<(usize, Good)> =
            self.game.weapons(at).take(u32::BITS as usize).enumerate().collect();
        weapons
            .sort_by_key(|(_, weapon)| Reverse(u64::from(weapon.damage) * u64::from(weapon.attacks.min(4))));
        weapons.iter().skip(data[data.rules.belt].size).map(|&(nth, _)| 1 << nth).sum()
    }
}
