//! The most HP that a hero could still leave with: all healing that pays, with every fight at its cheapest and
//! every door free.

use super::bag::Good;
use super::branches::Branches;
use super::chart::{Node, Role};
use super::costs::{ActId, BodyId};
use super::game::Game;
use super::position::Position;
use super::trial::{Act, ONE_HP};
use crate::content::defs::effect::{Effect, Hooks};
use crate::content::defs::item::Kind;
use crate::content::defs::loot::{Pick, Roll};
use crate::content::registry::Registry;
use crate::game::item::Item;

/// Far more than any HP, and small enough to be summed.
const ENDLESS: i64 = 1 << 44;

pub struct Ceiling {
    /// The node, its parent, the most HP that doing it can bring, and whether every win does it. Leaves first.
    nodes: Vec<(usize, usize, i64, bool)>,
    sums: Vec<i64>,
    full: i64,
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
        let (chart, data) = (game.chart, game.data);
        let gifts: Vec<Vec<Item>> =
            chart.nodes.iter().map(|node| gifts(game, node)).collect::<Option<_>>()?;
        let way_out = branches.way_out.filter(|_| game.survey.is_plain)?;
        let held = start.bag.all().iter().map(|&(good, _)| good);
        let weapons = gifts
            .iter()
            .flatten()
            .map(|&item| Good::of(item))
            .chain(held)
            .filter(|good| data[good.def].is_melee());
        let mut hands: Vec<Option<Good>> = weapons.map(Some).chain([None]).collect();
        hands.sort();
        hands.dedup();
        // What lies behind a monster comes too late for the fight with it.
        let strongest = |game: &mut Game, before: Option<usize>| {
            let in_time = (0..gifts.len()).filter(|&node| {
                !start.done.contains(node) && branches.up_from(node).all(|it| Some(it) != before)
            });
            let helps = |item: &Item| game.survey.only_help.contains(&item.def);
            let act = Act::Take(in_time.flat_map(|node| gifts[node].iter().copied()).filter(helps).collect());
            let act = game.number(act);
            game.ticks += 4 * gifts.len();
            game.costs.outcome(start.body, start.health, act, None).map(|outcome| outcome.body)
        };
        let full = strongest(game, None).map(|body| i64::from(game.costs.build(body).full))?;
        let mut is_needed = vec![false; chart.nodes.len()];
        let mut needed = vec![way_out];
        while let Some(node) = needed.pop() {
            if !std::mem::replace(&mut is_needed[node], true) {
                let (Node { needs, kills, .. }, monsters) =
                    (&chart.nodes[node], &chart.floors[chart.nodes[node].floor].monsters);
                needed.extend(needs.iter().copied().chain(branches.parents[node]));
                needed.extend(monsters.ones().filter(|_| *kills as usize >= monsters.count_ones(..)));
            }
        }
        let mut nodes = Vec::new();
        for &node in &branches.leaves_first {
            let it = &chart.nodes[node];
            let mut gain: i64 = gifts[node].iter().map(|&item| healing_in(item, full, data)).sum();
            if let Role::Fixture(offers) = &it.role {
                gain += offers.iter().map(|&offer| offer_healing(game, offer, full)).max().unwrap_or(0);
            } else if let Role::Monster { fights, .. } = &it.role {
                let body = strongest(game, Some(node))?;
                gain -= hands
                    .iter()
                    .map(|&weapon| least_loss(game, body, fights[0], weapon))
                    .min()
                    .unwrap_or(ENDLESS);
            }
            let gain = if it.is_endless && gain > 0 { ENDLESS } else { gain };
            nodes.push((node, branches.parents[node].unwrap_or(chart.nodes.len()), gain, is_needed[node]));
            game.may_go_on().then_some(())?;
        }
        Some(Self { nodes, sums: vec![0; chart.nodes.len() + 1], full })
    }

    /// In parts of an HP. There is no win unless it is above 0.
    pub fn above(&mut self, game: &mut Game, at: &Position) -> i64 {
        game.ticks += self.nodes.len() / 8;
        self.sums.fill(0);
        for &(node, parent, gain, is_needed) in &self.nodes {
            let sum = self.sums[node] + if at.done.contains(node) { 0 } else { gain };
            self.sums[parent] += if is_needed { sum } else { sum.max(0) };
        }
        let carried: i64 = at
            .bag
            .all()
            .iter()
            .map(|&(good, count)| healing_in(good.item(count), self.full, game.data))
            .sum();
        (i64::from(at.health) + carried + self.sums[self.sums.len() - 1]).min(self.full)
    }
}

/// All that a node could hand over. `None` if that has no end.
fn gifts(game: &Game, node: &Node) -> Option<Vec<Item>> {
    let mut items = node.items.clone();
    let acts = match &node.role {
        Role::Fixture(offers) => &offers[..],
        Role::Thing(act) => std::slice::from_ref(act),
        _ => &[],
    };
    for &act in acts {
        match *game.costs.acts.get(act) {
            Act::Take(ref taken) => items.extend(taken),
            Act::Offer { def, index, .. } => {
                let gives = &game.data[def].offers[index].gives;
                let is_key = |roll: &Roll| matches!(roll.pick, Pick::Item(item) if matches!(game.data[item].kind, Kind::Key | Kind::Currency));
                gives.iter().all(is_key).then_some(())?;
            }
            _ => {}
        }
    }
    Some(items)
}

fn offer_healing(game: &Game, offer: ActId, full: i64) -> i64 {
    match *game.costs.acts.get(offer) {
        Act::Offer { def, index, .. } => healing(&game.data[def].offers[index].hooks, 1, full),
        _ => 0,
    }
}

/// A plain fight heals nobody until it is over, so it takes all but the last of the HP that it needs.
fn least_loss(game: &mut Game, body: BodyId, fight: ActId, weapon: Option<Good>) -> i64 {
    game.costs
        .outcome(body, 0, fight, weapon)
        .map_or(ENDLESS, |outcome| i64::from(outcome.need - ONE_HP).max(0))
}
