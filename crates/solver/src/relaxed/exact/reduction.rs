//! Partial-order reduction: the moves that a pass need not try, because some order that it does try is as good.
//!
//! Where the hero only grows stronger, nothing costs more later. So an enabling move, which brings nothing but a way
//! on, keys or gold, is postponed until just before the move that needs it: one that it opens the way to, one that it
//! pays for, healing that would be wasted without its loss, or stairs with no way back and a price beyond them.

use super::dominators::DominatorTree;
use super::symmetry;
use crate::relaxed::model::{Action, ActionId, Good, Model, Move, Position, RelaxedGame, Role, weight};
use crate::shortcuts::Shortcuts;
use engine::content::defs::item::ItemKind;
use engine::content::defs::score::Measure;
use smallvec::SmallVec;

/// What may follow the move that led to a label.
#[derive(Clone)]
pub struct AllowedMoves {
    /// Visits to these, whatever they bring.
    nodes: SmallVec<[u16; 8]>,
    /// Any enabling move, or a drink.
    enabling: bool,
    anything: bool,
}

impl AllowedMoves {
    pub fn any() -> Self {
        Self { nodes: SmallVec::new(), enabling: true, anything: true }
    }

    /// Whether they allow a move whatever it turns out to bring.
    fn names(&self, next: Move) -> bool {
        match next {
            Move::Visit { node, .. } => self.anything || self.nodes.contains(&(node as u16)),
            _ => self.enabling,
        }
    }

    pub fn includes(&self, other: &Self) -> bool {
        self.anything >= other.anything
            && self.enabling >= other.enabling
            && (self.anything || other.nodes.iter().all(|node| self.nodes.contains(node)))
    }
}

#[derive(Default)]
pub struct Reduction {
    earlier_twins: Vec<Option<usize>>,
    /// Each offer that asks for an item: its node, the item and the count.
    prices: Vec<(usize, Good, u32)>,
    /// Each offer or boon whose healing could be wasted.
    cures: Vec<(usize, ActionId)>,
    /// What is good for nothing but paying.
    money: Vec<Good>,
    /// Each of the stairs with no way back, once for each kind of money that is asked for beyond it.
    last_chances: Vec<(usize, Good)>,
}

/// What a move came to.
enum Benefit {
    /// Nothing that can still count.
    Useless,
    Enabling,
    More,
}

impl Reduction {
    pub fn of(game: &RelaxedGame, start: &Position, tree: &DominatorTree) -> Self {
        let Model { graph, data, analysis, .. } = game.model;
        let mut it = Self { earlier_twins: vec![None; graph.nodes.len()], ..Self::default() };
        if !graph.has_hazards && analysis.allows(Shortcuts::SYMMETRY) {
            it.earlier_twins = symmetry::earlier_twins(graph, tree);
        }
        for node in 0..graph.nodes.len() {
            for &action in game.actions(start, node) {
                if let Action::Offer { def, index, .. } = *game.memo.action(action)
                    && let Some((item, count)) = data[def].offers[index].price.item
                {
                    it.prices.push((node, Good::plain(item), count));
                }
                if analysis.is_capped && game.memo.action(action).may_heal(data) {
                    it.cures.push((node, action));
                }
            }
        }
        for &item in analysis.census.prices.keys() {
            let is_key = data[item].kind == ItemKind::Key && weight(Measure::Keys, data) == 0;
            if is_key || item == data.rules.gold && weight(Measure::Gold, data) == 0 {
                it.money.push(Good::plain(item));
            }
        }
        for &good in &it.money {
            let last_asked =
                it.prices.iter().filter(|price| price.1 == good).map(|price| graph.zone(price.0)).max();
            for &stairs in graph.floors.iter().flat_map(|floor| &floor.stairs) {
                if graph.nodes[stairs].is_way_out() && Some(graph.zone(stairs)) < last_asked {
                    it.last_chances.push((stairs, good));
                }
            }
        }
        it
    }

    /// Lists the indices of the moves that may be worth trying.
    pub fn select(
        &self,
        game: &mut RelaxedGame,
        at: &Position,
        allowed: &AllowedMoves,
        moves: &[Move],
        selected: &mut Vec<usize>,
    ) {
        selected.clear();
        for (index, &next) in moves.iter().enumerate() {
            if !(allowed.enabling || allowed.names(next)) || self.has_earlier_twin(at, next) {
                continue;
            }
            if is_free_kill(game, at, next) {
                selected.clear();
                return selected.push(index);
            }
            selected.push(index);
        }
    }

    fn has_earlier_twin(&self, at: &Position, next: Move) -> bool {
        let Move::Visit { node, .. } = next else { return false };
        let mut twins = std::iter::successors(self.earlier_twins[node], |&twin| self.earlier_twins[twin]);
        twins.any(|twin| at.near.contains(twin))
    }

    /// What may follow a move that led from `at` to `next`. `None` if the move need not have been played now.
    pub fn allowed_after(
        &self,
        game: &mut RelaxedGame,
        at: &Position,
        allowed: &AllowedMoves,
        played: Move,
        next: &Position,
    ) -> Option<AllowedMoves> {
        // A free kill was the only move tried, so nothing must be held against it.
        if next.health >= at.health && is_free_kill(game, at, played) {
            return Some(AllowedMoves::any());
        }
        match self.benefit(game, at, played, next) {
            Benefit::Useless => None,
            Benefit::Enabling => self.enabled(game, at, next),
            Benefit::More => allowed.names(played).then(AllowedMoves::any),
        }
    }

    fn benefit(&self, game: &mut RelaxedGame, at: &Position, played: Move, next: &Position) -> Benefit {
        let Model { graph, analysis, .. } = game.model;
        let Move::Visit { node, choice, weapon: None } = played else { return Benefit::More };
        let is_local = analysis.shortcuts.intersects(Shortcuts::POSTPONING | Shortcuts::USELESS_MOVES)
            && (next.body, next.xp) == (at.body, at.xp)
            && !graph.has_hazards
            && !graph.nodes[node].affects_others;
        if !is_local {
            return Benefit::More;
        }
        let action = game.actions(at, node).get(choice);
        let Some(transition) = action.and_then(|&action| game.transition(at, action, None)) else {
            return Benefit::More;
        };
        let loss = transition.need - game.memo.grain;
        let paid = &game.memo.transfer(transition).takes;
        let held = next.bag.all();
        // A door with a key behind it leaves the bag as it was, but takes a key in hand.
        let mut gifts = held.iter().filter(|&&(good, count)| count + paid.count(good) > at.bag.count(good));
        if analysis.allows(Shortcuts::POSTPONING)
            && transition.change == -loss
            && next.health == at.health - loss
            && self.cures.iter().all(|&(cure, _)| cure != node)
            && gifts.all(|(good, _)| paid.all().is_empty() && self.money.contains(good))
        {
            return Benefit::Enabling;
        }
        let is_useless = analysis.allows(Shortcuts::USELESS_MOVES)
            && next.health <= at.health
            && next.near.is_subset(&at.near)
            && held
                .iter()
                .all(|&(good, count)| count <= at.bag.count(good) || self.has_enough(game, at, good));
        if is_useless { Benefit::Useless } else { Benefit::More }
    }

    /// Whether it is money, and the hero has all of it that can still be asked for.
    fn has_enough(&self, game: &RelaxedGame, at: &Position, good: Good) -> bool {
        let mut needed: u32 = 0;
        for &(node, asked, count) in &self.prices {
            if asked == good && !at.done.contains(node) {
                needed = needed.saturating_add(if game.model.graph.nodes[node].is_endless {
                    u32::MAX
                } else {
                    count
                });
            }
        }
        self.money.contains(&good) && at.bag.count(good) >= needed
    }

    /// The moves that can need the enabling move that led from `at` to `next`. `None` if there is none.
    fn enabled(&self, game: &mut RelaxedGame, at: &Position, next: &Position) -> Option<AllowedMoves> {
        let mut nodes: SmallVec<_> = next.near.difference(&at.near).map(|node| node as u16).collect();
        let mut enabling = false;
        for &(node, good, count) in self.prices.iter().filter(|&&(node, ..)| next.near.contains(node)) {
            let before = at.bag.count(good);
            let after = next.bag.count(good);
            let was_near = at.near.contains(node);
            if was_near && (before >= count || after <= before) {
                continue;
            }
            if was_near && after >= count {
                nodes.push(node as u16);
            } else {
                // Even a price that can be paid now may be better paid after fetching more.
                enabling = true;
            }
        }
        for &(stairs, good) in self.last_chances.iter().filter(|&&(stairs, _)| next.near.contains(stairs)) {
            let is_news = !at.near.contains(stairs) || next.bag.count(good) > at.bag.count(good);
            if is_news && !self.has_enough(game, at, good) {
                nodes.push(stairs as u16);
                enabling = true;
            }
        }
        for &(node, cure) in self.cures.iter().filter(|&&(node, _)| next.near.contains(node)) {
            if !at.near.contains(node) {
                enabling |= is_wasteful(game, next, cure);
            } else if next.health < at.health && is_wasteful(game, at, cure) {
                nodes.push(node as u16);
                enabling = true;
            }
        }
        if next.health < at.health && game.model.analysis.is_capped {
            for &(good, _) in at.bag.all() {
                if game.model.data[good.def].kind == ItemKind::Consumable {
                    let cure = game.intern(Action::Use(good))?;
                    enabling |= is_wasteful(game, at, cure);
                }
            }
        }
        (enabling || !nodes.is_empty()).then_some(AllowedMoves { nodes, enabling, anything: false })
    }
}

fn is_wasteful(game: &mut RelaxedGame, at: &Position, cure: ActionId) -> bool {
    game.transition(at, cure, None).is_none_or(|it| at.health + it.change > it.most)
}

/// A kill that costs nothing can only help.
fn is_free_kill(game: &mut RelaxedGame, at: &Position, played: Move) -> bool {
    let Model { graph, data, analysis, .. } = game.model;
    let Move::Visit { node, weapon: None, .. } = played else { return false };
    let Role::Monster { kind, .. } = graph.nodes[node].role else { return false };
    if !analysis.allows(Shortcuts::FREE_KILLS) || data[kind].xp > 0 {
        return false;
    }
    let fight = game.actions(at, node).first().and_then(|&action| game.transition(at, action, None));
    fight.is_some_and(|fight| fight.need <= game.memo.grain && game.memo.transfer(fight).stolen == 0)
}
