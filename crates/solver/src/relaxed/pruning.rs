//! The deeds that an exact search need not try, because some order that it does try is as good.
//!
//! Where the hero only grows stronger, nothing costs more later. So a chore, which brings nothing but a way on, keys
//! or gold, is put off until just before the deed that needs it: one that it opens the way to, one that it pays
//! for, healing that would be wasted without its loss, or stairs with no way back and a price beyond them.

use super::act::Act;
use super::bag::Good;
use super::branches::Branches;
use super::chart::Role;
use super::costs::ActId;
use super::game::Game;
use super::position::{Deed, Position};
use super::sequels::Sequels;
use super::survey::is_scored;
use crate::shortcuts::Shortcuts;
use engine::content::defs::item::ItemKind;
use engine::content::defs::score::Measure;

pub struct Pruning {
    /// For each node, the earlier ones that are just like it.
    twins: Vec<Vec<usize>>,
    /// Each offer that asks for an item.
    prices: Vec<(usize, Good, u32)>,
    /// Each offer or boon whose healing could be wasted.
    cures: Vec<(usize, ActId)>,
    /// What is good for nothing but paying.
    money: Vec<Good>,
    /// Each of the stairs with no way back, once for each kind of money that is asked for beyond it.
    last_chances: Vec<(usize, Good)>,
}

/// What a deed came to.
enum Gain {
    /// Nothing that can still count.
    None,
    Chore,
    More,
}

impl Pruning {
    pub fn of(game: &Game, start: &Position, branches: &Branches) -> Self {
        let (chart, data) = (game.chart, game.data);
        let has_twins = !chart.has_tolls && game.survey.allows(Shortcuts::TWINS);
        let shapes = if has_twins { branches.shapes(chart) } else { (0..chart.nodes.len()).collect() };
        let twins = (0..shapes.len())
            .map(|node| (0..node).rev().filter(|&other| shapes[other] == shapes[node]).collect())
            .collect();
        let acts = || {
            (0..chart.nodes.len()).flat_map(|node| game.acts(start, node).iter().map(move |&act| (node, act)))
        };
        let price = |(node, act)| match *game.costs.memo.acts.get(act) {
            Act::Offer { def, index, .. } => {
                data[def].offers[index].price.item.map(|(item, count)| (node, Good::plain(item), count))
            }
            _ => None,
        };
        let prices: Vec<_> = acts().filter_map(price).collect();
        let cures = acts()
            .filter(|&(_, act)| game.survey.is_capped && game.costs.memo.acts.get(act).may_heal(data))
            .collect();
        let is_money = |good: &Good| match data[good.def].kind {
            ItemKind::Key => !is_scored(Measure::Keys, data),
            _ => good.def == data.rules.gold && !is_scored(Measure::Gold, data),
        };
        let money = prices.iter().map(|&(_, good, _)| good).filter(is_money).collect();
        let mut last_chances = Vec::new();
        for stairs in (0..chart.nodes.len()).filter(|&node| matches!(chart.nodes[node].role, Role::Stairs(_)))
        {
            for &(node, good, _) in &prices {
                if chart.zone(node) > chart.zone(stairs)
                    && is_money(&good)
                    && !last_chances.contains(&(stairs, good))
                {
                    last_chances.push((stairs, good));
                }
            }
        }
        Self { twins, prices, cures, money, last_chances }
    }

    /// Leaves those of the deeds, each with its number, that may be worth trying.
    pub fn thin_out(
        &self,
        game: &mut Game,
        at: &Position,
        sequels: &Sequels,
        deeds: &mut Vec<(usize, Deed)>,
    ) {
        deeds.retain(|&(_, deed)| {
            let twins = if let Deed::At { node, .. } = deed { &self.twins[node][..] } else { &[] };
            sequels.may_be_next(deed) && !twins.iter().any(|&twin| at.near.contains(twin))
        });
        if let Some(&free) = deeds.iter().find(|&&(_, deed)| is_free_kill(game, at, deed)) {
            *deeds = vec![free];
        }
    }

    /// What may follow a deed that led from `at` to `next`. `None` if the deed need not have been done now.
    pub fn sequels(
        &self,
        game: &mut Game,
        (at, allowed): (&Position, &Sequels),
        deed: Deed,
        next: &Position,
    ) -> Option<Sequels> {
        match self.gain(game, at, deed, next) {
            // A free kill was the only deed tried, so nothing must be held against it.
            _ if next.health >= at.health && is_free_kill(game, at, deed) => Some(Sequels::any()),
            Gain::None => None,
            Gain::Chore => self.after_chore(game, at, next),
            Gain::More => allowed.name(deed).then(Sequels::any),
        }
    }

    fn gain(&self, game: &mut Game, at: &Position, deed: Deed, next: &Position) -> Gain {
        let (chart, survey, grain) = (game.chart, game.survey, game.costs.grain());
        let Deed::At { node, choice, weapon: None } = deed else { return Gain::More };
        let is_local = survey.shortcuts.intersects(Shortcuts::CHORES | Shortcuts::IN_VAIN)
            && next.body == at.body
            && !chart.has_tolls
            && !chart.nodes[node].has_sway;
        let act = game.acts(at, node).get(choice).filter(|_| is_local);
        let Some(outcome) = act.and_then(|&act| game.costs.outcome(at.body, at.health, act, None)) else {
            return Gain::More;
        };
        let (loss, is_paid_for) = (outcome.need - grain, !outcome.takes.all().is_empty());
        // A door with a key behind it leaves the bag as it was, but takes a key in hand.
        let mut gifts = next
            .bag
            .all()
            .iter()
            .filter(|&&(good, count)| count + outcome.takes.count(good) > at.bag.count(good));
        let may_be_capped = self.cures.iter().any(|&(cure, _)| cure == node);
        if survey.allows(Shortcuts::CHORES)
            && !may_be_capped
            && (outcome.change, next.health) == (-loss, at.health - loss)
            && gifts.all(|(good, _)| !is_paid_for && self.money.contains(good))
        {
            return Gain::Chore;
        }
        let is_in_vain = survey.allows(Shortcuts::IN_VAIN)
            && next.health <= at.health
            && next.near.is_subset(&at.near)
            && next
                .bag
                .all()
                .iter()
                .all(|&(good, count)| count <= at.bag.count(good) || self.has_enough(game, at, good));
        if is_in_vain { Gain::None } else { Gain::More }
    }

    /// Whether it is money, and the hero has all of it that can still be asked for.
    fn has_enough(&self, game: &Game, at: &Position, good: Good) -> bool {
        let ahead = self.prices.iter().filter(|&&(node, asked, _)| asked == good && !at.done.contains(node));
        let asked =
            ahead.map(|&(node, _, count)| if game.chart.nodes[node].is_endless { u32::MAX } else { count });
        self.money.contains(&good) && at.bag.count(good) >= asked.fold(0, u32::saturating_add)
    }

    fn after_chore(&self, game: &mut Game, at: &Position, next: &Position) -> Option<Sequels> {
        let mut sequels = Sequels::only(next.near.difference(&at.near));
        for &(node, good, count) in self.prices.iter().filter(|&&(node, ..)| next.near.contains(node)) {
            let (before, after) = (at.bag.count(good), next.bag.count(good));
            let was_near = at.near.contains(node);
            if was_near && (before >= count || after <= before) {
                continue;
            }
            if was_near && after >= count {
                sequels.add(node);
            } else {
                // Even a price that can be paid now may be better paid after fetching more.
                sequels.chores = true;
            }
        }
        for &(stairs, good) in self.last_chances.iter().filter(|&&(stairs, _)| next.near.contains(stairs)) {
            let is_news = !at.near.contains(stairs) || next.bag.count(good) > at.bag.count(good);
            if is_news && !self.has_enough(game, at, good) {
                sequels.add(stairs);
                sequels.chores = true;
            }
        }
        for &(node, cure) in self.cures.iter().filter(|&&(node, _)| next.near.contains(node)) {
            if at.near.contains(node) && next.health < at.health && is_wasteful(game, at, cure) {
                sequels.add(node);
                sequels.chores = true;
            }
            sequels.chores |= !at.near.contains(node) && is_wasteful(game, next, cure);
        }
        for &(good, _) in at.bag.all().iter().filter(|_| next.health < at.health) {
            if game.survey.is_capped && game.data[good.def].kind == ItemKind::Consumable {
                let cure = game.number(Act::Use(good));
                sequels.chores |= is_wasteful(game, at, cure);
            }
        }
        (!sequels.is_empty()).then_some(sequels)
    }
}

fn is_wasteful(game: &mut Game, at: &Position, cure: ActId) -> bool {
    game.costs.outcome(at.body, at.health, cure, None).is_none_or(|it| at.health + it.change > it.most)
}

/// A kill that costs nothing can only help.
fn is_free_kill(game: &mut Game, at: &Position, deed: Deed) -> bool {
    let Deed::At { node, weapon: None, .. } = deed else { return false };
    let Role::Monster { kind, .. } = game.chart.nodes[node].role else { return false };
    let is_safe = game.survey.allows(Shortcuts::FREE_KILLS) && game.data[kind].xp == 0;
    let (grain, fight) = (game.costs.grain(), game.acts(at, node).first().filter(|_| is_safe));
    let outcome = fight.and_then(|&act| game.costs.outcome(at.body, at.health, act, None));
    outcome.is_some_and(|outcome| outcome.need <= grain && outcome.stolen == 0)
}
