//! The most HP that a hero could still leave with: all healing that pays, with every fight at its cheapest and
//! every door free.

use super::act::Act;
use super::bag::Good;
use super::branches::Branches;
use super::chart::{Chart, Node, Role};
use super::climb::{Climb, Rung};
use super::costs::{ActId, BodyId};
use super::game::Game;
use super::health::ONE_HP;
use super::position::Position;
use crate::shortcuts::Shortcuts;
use engine::content::defs::effect::{Effect, Hooks};
use engine::content::defs::item::ItemKind;
use engine::content::defs::loot::{Pick, Roll};
use engine::content::registry::Registry;
use engine::game::item::Item;
use std::collections::BTreeSet;

/// Far more than any HP, and small enough to be summed.
const ENDLESS: i64 = 1 << 44;

pub struct Ceiling {
    /// Leaves first.
    prospects: Vec<Prospect>,
    sums: Vec<i64>,
    full: i64,
    climb: Option<Climb>,
}

struct Prospect {
    node: usize,
    parent: usize,
    /// The most HP that doing it can bring.
    gain: i64,
    /// Whether every win does it.
    is_needed: bool,
    /// The loss within `gain` for which the climb has a better estimate.
    climbed: i64,
}

fn healing(hooks: &Hooks, tier: u8, full: i64) -> i64 {
    let heals = |effect: Effect| match effect.at_tier(tier) {
        Effect::Heal(hp) => i64::from(hp) * i64::from(ONE_HP),
        Effect::HealFully => full,
        _ => 0,
    };
    hooks.effects().map(heals).sum()
}

fn healing_in(item: Item, full: i64, data: &Registry) -> i64 {
    healing(&data[item.def].hooks, item.tier, full).saturating_mul(item.count.into()).min(ENDLESS)
}

impl Ceiling {
    /// Only for a plain dungeon, in which a hero who has taken everything is the strongest there can be.
    pub fn of(game: &mut Game, start: &Position, branches: &Branches) -> Option<Self> {
        let (chart, data, survey) = (game.chart, game.data, game.survey);
        let is_needed =
            needed(chart, branches, branches.way_out.filter(|_| survey.allows(Shortcuts::CEILING))?);
        let gifts: Vec<Vec<Item>> =
            chart.nodes.iter().map(|node| gifts(game, node)).collect::<Option<_>>()?;
        let goods = gifts
            .iter()
            .flatten()
            .map(|&item| Good::of(item))
            .chain(start.bag.all().iter().map(|&(good, _)| good));
        let hands: BTreeSet<Option<Good>> =
            goods.filter(|good| data[good.def].is_melee()).map(Some).chain([None]).collect();
        let least_loss = |game: &mut Game, body, fight| {
            hands.iter().map(|&hand| loss(game, body, fight, hand)).min().unwrap_or(ENDLESS)
        };
        let is_gem = |item: &&Item| {
            survey.only_help.contains(&item.def)
                && data[item.def].hooks.effects().any(|it| matches!(it, Effect::Buff(_)))
        };
        let gems_where = |is_chosen: &dyn Fn(usize) -> bool| -> Vec<Item> {
            let nodes = (0..gifts.len())
                .filter(|&node| !gifts[node].is_empty() && !start.done.contains(node) && is_chosen(node));
            nodes.flat_map(|node| gifts[node].iter().filter(is_gem).copied()).collect()
        };
        let body_with = |game: &mut Game, gems: Vec<Item>| {
            let take = game.number(Act::Take(gems));
            game.ticks += 4 * gifts.len();
            game.costs.outcome(start.body, start.health, take, None).map(|outcome| outcome.body)
        };
        let is_monster = |&node: &usize| matches!(chart.nodes[node].role, Role::Monster { .. });
        let guards: Vec<Option<usize>> =
            (0..gifts.len()).map(|node| branches.up_from(node).find(is_monster)).collect();
        let full =
            body_with(game, gems_where(&|_| true)).map(|body| i64::from(game.costs.build(body).full))?;
        let (mut prospects, mut rungs) = (Vec::new(), Vec::new());
        for &node in &branches.leaves_first {
            let (it, is_needed, mut climbed) = (&chart.nodes[node], is_needed[node], 0);
            let mut gain: i64 = gifts[node].iter().map(|&item| healing_in(item, full, data)).sum();
            if let Role::Fixture(offers) = &it.role {
                gain += offers.iter().map(|&offer| offer_healing(game, offer, full)).max().unwrap_or(0);
            } else if let Role::Monster { fights, .. } = &it.role {
                // What lies behind a monster comes too late for the fight with it.
                let body =
                    body_with(game, gems_where(&|gem| branches.up_from(gem).all(|above| above != node)))?;
                let (loss, gems) =
                    (least_loss(game, body, fights[0]), gems_where(&|gem| guards[gem] == Some(node)));
                (gain, climbed) = (gain - loss, if is_needed && !gems.is_empty() { loss } else { 0 });
                rungs.extend((!gems.is_empty()).then(|| Rung {
                    node,
                    gems,
                    fight: is_needed.then_some(fights[0]),
                }));
            }
            let (gain, parent) =
                (if it.is_endless && gain > 0 { ENDLESS } else { gain }, branches.parents[node]);
            prospects.push(Prospect {
                node,
                parent: parent.unwrap_or(gifts.len()),
                gain,
                is_needed,
                climbed,
            });
            game.may_go_on().then_some(())?;
        }
        let base = body_with(game, gems_where(&|gem| guards[gem].is_none()))?;
        let climb =
            if survey.allows(Shortcuts::CLIMB) { Climb::of(game, base, &rungs, least_loss) } else { None };
        Some(Self { prospects, sums: vec![0; gifts.len() + 1], full, climb })
    }

    /// In parts of an HP. There is no win unless it is above 0.
    pub fn above(&mut self, game: &mut Game, at: &Position) -> i64 {
        game.ticks += self.prospects.len() / 6;
        self.sums.fill(0);
        let mut unforeseen = self.climb.as_mut().map_or(0, |climb| climb.least_loss(game, at));
        for &Prospect { node, parent, gain, is_needed, climbed } in &self.prospects {
            let is_ahead = i64::from(!at.done.contains(node));
            let sum = self.sums[node] + is_ahead * gain;
            self.sums[parent] += if is_needed { sum } else { sum.max(0) };
            unforeseen -= is_ahead * climbed;
        }
        let carried =
            at.bag.all().iter().map(|&(good, count)| healing_in(good.item(count), self.full, game.data));
        (i64::from(at.health) + carried.sum::<i64>() + self.sums[self.sums.len() - 1] - unforeseen.max(0))
            .min(self.full)
    }
}

/// Which nodes every win does.
fn needed(chart: &Chart, branches: &Branches, way_out: usize) -> Vec<bool> {
    let (mut is_needed, mut open) = (vec![false; chart.nodes.len()], vec![way_out]);
    while let Some(node) = open.pop() {
        if !std::mem::replace(&mut is_needed[node], true) {
            let Node { needs, kills, floor, .. } = &chart.nodes[node];
            let monsters = &chart.floors[*floor].monsters;
            open.extend(needs.iter().copied().chain(branches.parents[node]));
            if *kills as usize >= monsters.count_ones(..) {
                open.extend(monsters.ones());
            }
        }
    }
    is_needed
}

/// All that a node could hand over. `None` for a fixture that gives more than keys or gold.
fn gifts(game: &Game, node: &Node) -> Option<Vec<Item>> {
    let mut items = node.items.clone();
    let acts = match &node.role {
        Role::Fixture(offers) => &offers[..],
        Role::Thing(act) => std::slice::from_ref(act),
        _ => &[],
    };
    for &act in acts {
        match *game.costs.memo.acts.get(act) {
            Act::Take(ref taken) => items.extend(taken),
            Act::Offer { def, index, .. } => {
                let gives = &game.data[def].offers[index].gives;
                let is_key = |roll: &Roll| match roll.pick {
                    Pick::Item(item) => matches!(game.data[item].kind, ItemKind::Key | ItemKind::Currency),
                    Pick::Pool(_) => false,
                };
                gives.iter().all(is_key).then_some(())?;
            }
            _ => {}
        }
    }
    Some(items)
}

fn offer_healing(game: &Game, offer: ActId, full: i64) -> i64 {
    match *game.costs.memo.acts.get(offer) {
        Act::Offer { def, index, .. } => healing(&game.data[def].offers[index].hooks, 1, full),
        _ => 0,
    }
}

/// A plain fight heals nobody until it is over, so it takes all but the last of the HP that it needs.
fn loss(game: &mut Game, body: BodyId, fight: ActId, weapon: Option<Good>) -> i64 {
    let grain = game.costs.grain();
    game.costs.outcome(body, 0, fight, weapon).map_or(ENDLESS, |outcome| i64::from(outcome.need - grain))
}
