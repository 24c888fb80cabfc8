//! The deeds that are open in a position of the relaxed game.

use super::act::Act;
use super::bag::Good;
use super::chart::Role;
use super::costs::ActId;
use super::game::Game;
use super::position::{Deed, Position};
use crate::shortcuts::Shortcuts;
use engine::base::position::Pos;
use engine::content::defs::item::ItemKind;
use smallvec::SmallVec;

/// With more weapons than this, the relaxed hero takes all of them down the stairs.
const MOST_SORTED: usize = 10;

impl Game<'_> {
    pub fn options(&mut self, at: &Position, deeds: &mut Vec<Deed>) {
        deeds.clear();
        let open = at
            .near
            .ones()
            .filter(|&node| at.facing.is_none_or(|facing| facing == node) && self.is_open(at, node));
        if self.is_timed(at) && at.facing.is_none() {
            for node in open {
                deeds.extend(self.stands(at, node).into_iter().map(|stand| Deed::Walk { node, stand }));
            }
            if !self.survey.allows(Shortcuts::DRINK_ON_ARRIVAL) {
                self.preparations(at, deeds);
            }
        } else {
            let is_armed = self.weapons(at).next().is_some();
            for node in open {
                self.ways_to_do(at, node, is_armed, deeds);
            }
            self.preparations(at, deeds);
        }
        self.purchases(at, deeds);
        self.ticks += deeds.len();
    }

    /// The cells from which the hero could do a node; `None` where that is not known.
    pub fn stands(&self, at: &Position, node: usize) -> SmallVec<[Option<Pos>; 4]> {
        let (chart, it) = (self.chart, &self.chart.nodes[node]);
        let is_in_reach =
            |&pos: &Pos| chart.node_at(it.floor, pos).is_some_and(|other| at.reach.contains(other));
        let is_fixed = match it.role {
            Role::Monster { follows, .. } => !follows,
            Role::Fixture(_) => true,
            Role::Thing(_) => it.is_passage,
            _ => false,
        };
        let beside = it.pos.neighbours().into_iter().filter(is_in_reach).map(Some);
        if is_fixed && !at.done.contains(node) { beside.collect() } else { [None].into_iter().collect() }
    }

    /// Bare hands, and each weapon if that matters.
    fn hands(&self, at: &Position, matters: bool) -> SmallVec<[Option<Good>; 4]> {
        let mut hands: SmallVec<_> = self.weapons(at).filter(|_| matters).map(Some).chain([None]).collect();
        hands.dedup();
        hands
    }

    pub fn needs_weapon(&self, act: ActId) -> bool {
        self.costs.memo.acts.get(act).needs_weapon(self.data)
    }

    fn ways_to_do(&self, at: &Position, node: usize, is_armed: bool, deeds: &mut Vec<Deed>) {
        let it = &self.chart.nodes[node];
        let mut add = |choice, matters: bool| {
            if !matters {
                return deeds.push(Deed::At { node, choice, weapon: None });
            }
            deeds.extend(self.hands(at, matters).into_iter().map(|weapon| Deed::At { node, choice, weapon }))
        };
        match it.role {
            Role::Exit | Role::Stairs(_) => {
                let count = self.weapons(at).count();
                let excess = count.saturating_sub(self.data[self.data.rules.belt].size) as u32;
                let sets = if excess == 0 || count > MOST_SORTED { 0..1 } else { 1..1usize << count };
                for set in sets.filter(|&set| set == 0 || set.count_ones() == excess) {
                    add(set, false);
                }
            }
            _ if at.done.contains(node) || matches!(it.role, Role::Free) => {
                add(0, is_armed && it.terrain.is_some_and(|act| self.needs_weapon(act)))
            }
            _ => {
                for (choice, &act) in self.acts(at, node).iter().enumerate() {
                    add(choice, is_armed && self.needs_weapon(act));
                }
            }
        }
    }

    /// Drinking, and changing equipment.
    pub fn preparations(&self, at: &Position, deeds: &mut Vec<Deed>) {
        for &(good, _) in at.bag.all() {
            if matches!(self.data[good.def].kind, ItemKind::Consumable | ItemKind::Equipment) {
                let hands = self.hands(at, Act::Use(good).needs_weapon(self.data));
                deeds.extend(hands.into_iter().map(|weapon| Deed::Use { good, weapon }));
            }
        }
        for (nth, worn) in self.costs.body(at.body).actor.worn.iter().enumerate() {
            let may_hinder = self.data[worn.item.def].kind == ItemKind::Equipment
                && !self.survey.only_help.contains(&worn.item.def);
            deeds.extend((may_hinder && worn.granted_by.is_none()).then_some(Deed::TakeOff(nth)));
        }
    }

    pub fn purchases(&self, at: &Position, deeds: &mut Vec<Deed>) {
        if at.bag.count(Good::plain(self.data.rules.shop_token)) > 0 {
            for (floor, it) in
                self.chart.floors.iter().enumerate().filter(|(_, it)| !it.nodes.is_disjoint(&at.reach))
            {
                deeds.extend((0..it.purchases.len()).map(|offer| Deed::Buy { floor, offer }));
            }
        }
    }
}
