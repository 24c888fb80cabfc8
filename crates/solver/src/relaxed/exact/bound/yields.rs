//! The most that each node can bring of each resource: HP, points, and every item that is asked as a price.

use super::strongest::Strongest;
use super::{Pricing, TreeNode};
use crate::budget::Meter;
use crate::relaxed::exact::dominators::DominatorTree;
use crate::relaxed::model::{Action, Good, GraphNode, Model, ONE_HP, Position, RelaxedGame, Role, weight};
use engine::content::defs::effect::Effect;
use engine::content::defs::item::ItemKind;
use engine::content::defs::lexicon::ItemId;
use engine::content::defs::score::Measure;
use engine::content::defs::stat::StatScope;
use engine::game::item::Item;

/// The resources: whole HP, what the bag scores, and then the items in the order of `Census::prices`.
pub const HEALTH: usize = 0;
pub const POINTS: usize = 1;
pub const FIRST_ITEM: usize = 2;

/// One way to do a node.
#[derive(Default)]
pub struct Reward {
    pub items: Vec<Item>,
    pub effects: Vec<Effect>,
    price: Option<(ItemId, u32)>,
    hp_price: u32,
}

pub struct Yields {
    /// For each node and each way to do it, the amount of each resource. An endless offer has two: to take it never,
    /// and as often as it could be paid for.
    pub amounts: Vec<Vec<Vec<f64>>>,
    /// The resources that nothing limits.
    pub is_endless: Vec<bool>,
    /// The highest that the maximum of HP can become.
    pub most_hp: f64,
}

fn rewards(game: &RelaxedGame, node: &GraphNode) -> Vec<Reward> {
    let data = game.model.data;
    let reward = |action: Option<&Action>| {
        let mut reward = Reward { items: node.items.clone(), ..Reward::default() };
        match action {
            Some(Action::Take(items)) => reward.items.extend(items),
            Some(Action::Enter(terrain)) => reward.effects.extend(data[*terrain].hooks.effects()),
            Some(Action::Offer { def, index, gifts, .. }) => {
                let offer = &data[*def].offers[*index];
                reward.items.extend(gifts);
                reward.effects.extend(offer.hooks.effects());
                reward.price = offer.price.item;
                reward.hp_price = offer.price.hp;
            }
            _ => {}
        }
        if let Role::Monster { kind, .. } = node.role {
            reward.effects.push(Effect::Gold(data[kind].gold));
        }
        reward
    };
    match &node.role {
        Role::Fixture(offers) => offers.iter().map(|&offer| reward(Some(game.memo.action(offer)))).collect(),
        Role::Thing(action) => vec![reward(Some(game.memo.action(*action)))],
        _ => vec![reward(None)],
    }
}

/// An item counts as all that it could be at once: a score, a price, and a drink.
pub fn add_item(amounts: &mut [f64], game: &RelaxedGame, item: Item, most_hp: f64) {
    let count = f64::from(item.count);
    add_held(amounts, game, Good::of(item), count);
    let def = &game.model.data[item.def];
    if matches!(def.kind, ItemKind::Consumable | ItemKind::Boon) {
        for effect in def.hooks.effects() {
            add_effect(amounts, game, effect.at_tier(item.tier), count, most_hp);
        }
    }
}

fn add_held(amounts: &mut [f64], game: &RelaxedGame, good: Good, count: f64) {
    if !game.model.scores_hp_alone() {
        amounts[POINTS] += game.memo.worth(good, game.model.data) as f64 * count;
    }
    if let Some((index, _)) = game.model.analysis.price_index(good.def) {
        amounts[FIRST_ITEM + index] += count;
    }
}

fn add_effect(amounts: &mut [f64], game: &RelaxedGame, effect: Effect, times: f64, most_hp: f64) {
    let data = game.model.data;
    match effect {
        Effect::Heal(hp) => amounts[HEALTH] += f64::from(hp) * times,
        Effect::HealFully => amounts[HEALTH] += most_hp * times,
        Effect::Gold(gold) => add_held(amounts, game, Good::plain(data.rules.gold), f64::from(gold) * times),
        Effect::Repair(attacks) => {
            amounts[POINTS] += weight(Measure::Attacks, data) as f64 * f64::from(attacks) * times
        }
        _ => {}
    }
}

impl Reward {
    /// What it brings, before its price.
    fn gains(&self, game: &RelaxedGame, most_hp: f64) -> Vec<f64> {
        let mut amounts = vec![0.0; FIRST_ITEM + game.model.analysis.census.prices.len()];
        for &item in &self.items {
            add_item(&mut amounts, game, item, most_hp);
        }
        for &effect in &self.effects {
            add_effect(&mut amounts, game, effect, 1.0, most_hp);
        }
        amounts
    }
}

impl Yields {
    /// `None` if the budget runs out.
    pub fn of(
        game: &mut RelaxedGame,
        start: &Position,
        dominators: &DominatorTree,
        meter: &Meter,
    ) -> Option<(Self, Strongest)> {
        let Model { graph, analysis, .. } = game.model;
        let rewards: Vec<Vec<Reward>> = graph.nodes.iter().map(|node| rewards(game, node)).collect();
        let carried = Reward {
            items: start.bag.all().iter().map(|&(good, count)| good.item(count)).collect(),
            ..Reward::default()
        };
        let supply = supply(game, &carried, &rewards);
        // How often each node can be done.
        let mut times = vec![1.0; graph.nodes.len()];
        for node in (0..times.len()).filter(|&node| graph.nodes[node].is_endless) {
            let paid_in =
                rewards[node][0].price.and_then(|(item, count)| Some((analysis.price_index(item)?.0, count)));
            times[node] = paid_in.map_or(f64::INFINITY, |(index, count)| {
                if count == 0 {
                    f64::INFINITY
                } else {
                    (supply[FIRST_ITEM + index] / f64::from(count)).floor()
                }
            });
        }
        let strongest = Strongest::of(game, start, dominators, &carried, &rewards, &times, meter)?;

        let most_hp = f64::from(strongest.max_health / ONE_HP);
        let mut is_endless: Vec<bool> = recurring_gains(game).iter().map(|&amount| amount > 0.0).collect();
        let mut amounts = Vec::new();
        for (node, rewards) in rewards.iter().enumerate() {
            let mut ways = Vec::new();
            if graph.nodes[node].is_endless || rewards.is_empty() {
                ways.push(vec![0.0; is_endless.len()]);
            }
            for reward in rewards {
                let mut way = reward.gains(game, most_hp);
                if times[node].is_infinite() {
                    for (is_endless, gain) in is_endless.iter_mut().zip(way) {
                        *is_endless |= gain > 0.0;
                    }
                    continue;
                }
                way[HEALTH] -= f64::from(reward.hp_price) + strongest.losses[node] as f64 / f64::from(ONE_HP);
                if let Some((item, count)) = reward.price {
                    add_held(&mut way, game, Good::plain(item), -f64::from(count));
                }
                ways.push(way.into_iter().map(|amount| amount * times[node]).collect());
            }
            amounts.push(ways);
        }
        Some((Self { amounts, is_endless, most_hp }, strongest))
    }

    /// The best way to do a node at these prices, and its worth.
    pub fn best_way(&self, node: usize, prices: &[f64]) -> (&[f64], f64) {
        let mut best: (&[f64], f64) = (&[], f64::NEG_INFINITY);
        for way in &self.amounts[node] {
            let worth = way.iter().zip(prices).map(|(amount, price)| amount * price).sum();
            if worth > best.1 {
                best = (way, worth);
            }
        }
        best
    }

    pub(super) fn pricing(&self, tree: &[TreeNode], prices: Vec<f64>, constant: f64) -> Pricing {
        let weights: Vec<[f64; 2]> = tree.iter().map(|it| [self.best_way(it.node, &prices).1, 0.0]).collect();
        let gains: f64 = weights.iter().map(|weights| weights[0].max(0.0)).sum();
        Pricing { margin: 1e-5 + 1e-11 * (gains + constant), constant, prices, weights }
    }
}

/// Above 0 for each resource that may come again and again, from no node.
fn recurring_gains(game: &RelaxedGame) -> Vec<f64> {
    let Model { analysis, data, .. } = game.model;
    let mut reward = Reward::default();
    for hook in &analysis.census.recurring_hooks {
        reward.effects.push(hook.effect);
        if let Effect::LeaveItem(item, count) = hook.effect {
            reward.items.push(Item::stack(item, count));
        }
    }
    if analysis.changes(StatScope::KillReward) {
        reward.items.push(Item::stack(data.rules.gold, 1));
    }
    reward.gains(game, 1.0)
}

/// All that there is of each resource, if nothing were paid.
fn supply(game: &RelaxedGame, carried: &Reward, rewards: &[Vec<Reward>]) -> Vec<f64> {
    let mut supply = carried.gains(game, 1.0);
    let mut add = |gains: Vec<f64>, is_endless: bool| {
        for (total, gain) in supply.iter_mut().zip(gains) {
            *total += if is_endless && gain > 0.0 { f64::INFINITY } else { gain };
        }
    };
    add(recurring_gains(game), true);
    for (node, rewards) in game.model.graph.nodes.iter().zip(rewards) {
        for reward in rewards {
            add(reward.gains(game, 1.0), node.is_endless);
        }
    }
    supply
}
