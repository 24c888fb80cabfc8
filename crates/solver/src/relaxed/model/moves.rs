//! The moves that are open in a position.

use super::action::{Action, ActionId};
use super::bag::Good;
use super::game::{Model, RelaxedGame};
use super::graph::Role;
use super::position::{Move, Position};
use crate::shortcuts::Shortcuts;
use engine::base::position::Pos;
use engine::content::defs::item::ItemKind;
use smallvec::{SmallVec, smallvec};

/// With more weapons than this, the relaxed hero takes all of them down the stairs.
const MOST_SORTED: usize = 10;

impl RelaxedGame<'_> {
    pub fn list_moves(&mut self, at: &Position, moves: &mut Vec<Move>) {
        moves.clear();
        let must_walk = self.is_timed(at) && at.facing.is_none();
        let is_armed = self.weapons(at).next().is_some();
        for node in at.near.ones() {
            if at.facing.is_some_and(|facing| facing != node) || !self.is_open(at, node) {
                continue;
            }
            if must_walk {
                moves.extend(self.stands(at, node).into_iter().map(|stand| Move::Walk { node, stand }));
            } else {
                self.list_visits(at, node, is_armed, moves);
            }
        }
        if !(must_walk && self.model.analysis.allows(Shortcuts::DRINK_ON_ARRIVAL)) {
            self.list_preparations(at, moves);
        }
        self.list_purchases(at, moves);
        self.ticks += moves.len();
    }

    /// The cells from which the hero could do a node; `None` where that is not known.
    pub fn stands(&self, at: &Position, node: usize) -> SmallVec<[Option<Pos>; 4]> {
        let graph = self.model.graph;
        let it = &graph.nodes[node];
        let is_fixed = match it.role {
            Role::Monster { follows, .. } => !follows,
            Role::Fixture(_) => true,
            Role::Thing(_) => it.is_passage,
            _ => false,
        };
        if !is_fixed || at.done.contains(node) {
            return smallvec![None];
        }
        let is_in_reach =
            |&pos: &Pos| graph.node_at(it.floor, pos).is_some_and(|other| at.reach.contains(other));
        it.pos.neighbours().into_iter().filter(is_in_reach).map(Some).collect()
    }

    /// Each weapon if that matters, and bare hands.
    fn hands(&self, at: &Position, weapon_matters: bool) -> SmallVec<[Option<Good>; 4]> {
        let mut hands = SmallVec::new();
        if weapon_matters {
            hands.extend(self.weapons(at).map(Some));
            hands.dedup();
        }
        hands.push(None);
        hands
    }

    pub fn needs_weapon(&self, action: ActionId) -> bool {
        self.memo.action(action).needs_weapon(self.model.data)
    }

    fn list_visits(&self, at: &Position, node: usize, is_armed: bool, moves: &mut Vec<Move>) {
        let Model { data, graph, .. } = self.model;
        let it = &graph.nodes[node];
        let mut add = |choice, action: Option<ActionId>| {
            if is_armed && action.is_some_and(|action| self.needs_weapon(action)) {
                moves.extend(self.hands(at, true).into_iter().map(|weapon| Move::Visit {
                    node,
                    choice,
                    weapon,
                }));
            } else {
                moves.push(Move::Visit { node, choice, weapon: None });
            }
        };
        if it.is_way_out() {
            let count = self.weapons(at).count();
            let excess = count.saturating_sub(data[data.rules.belt].size) as u32;
            if excess == 0 || count > MOST_SORTED {
                return add(0, None);
            }
            for set in (1..1usize << count).filter(|set| set.count_ones() == excess) {
                add(set, None);
            }
        } else if at.done.contains(node) || matches!(it.role, Role::Free) {
            add(0, it.terrain);
        } else {
            for (choice, &action) in self.actions(at, node).iter().enumerate() {
                add(choice, Some(action));
            }
        }
    }

    /// Drinking, and changing equipment.
    pub fn list_preparations(&self, at: &Position, moves: &mut Vec<Move>) {
        let Model { data, analysis, .. } = self.model;
        if !analysis.has_usable_goods {
            return;
        }
        for &(good, _) in at.bag.all() {
            if matches!(data[good.def].kind, ItemKind::Consumable | ItemKind::Equipment) {
                let hands = self.hands(at, Action::Use(good).needs_weapon(data));
                moves.extend(hands.into_iter().map(|weapon| Move::Use { good, weapon }));
            }
        }
        for (nth, worn) in self.memo.actor(at.body).worn.iter().enumerate() {
            let def = worn.item.def;
            if data[def].kind == ItemKind::Equipment
                && !analysis.only_help.contains(&def)
                && worn.granted_by.is_none()
            {
                moves.push(Move::TakeOff(nth));
            }
        }
    }

    pub fn list_purchases(&self, at: &Position, moves: &mut Vec<Move>) {
        if at.bag.count(Good::plain(self.model.data.rules.shop_token)) == 0 {
            return;
        }
        for (floor, it) in self.model.graph.floors.iter().enumerate() {
            if at.reach.contains_any_in_range(it.nodes.clone()) {
                moves.extend((0..it.purchases.len()).map(|offer| Move::Buy { floor, offer }));
            }
        }
    }
}
