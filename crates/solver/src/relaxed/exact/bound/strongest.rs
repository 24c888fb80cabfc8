//! The strongest hero there can be, who has every boost and every level, and what the fights cost that hero.

use super::yields::Reward;
use crate::budget::Meter;
use crate::relaxed::exact::dominators::DominatorTree;
use crate::relaxed::model::{
    Action, ActionId, BodyId, Good, Health, Model, ONE_HP, Position, RelaxedGame, Role, TieredBuff, helps,
    is_gain, is_idle, is_monotone, upsets_fights,
};
use engine::content::defs::effect::{Effect, Trigger};
use engine::content::defs::lexicon::BuffId;
use engine::content::defs::stat::{Stat, StatScope};
use engine::content::toml::LARGEST;
use engine::game::rules::effects::MOST_BUFFS;
use std::collections::{BTreeMap, BTreeSet};

/// The loss of a fight that cannot be won: far more than any HP, and small enough to be summed.
pub const NEVER: i64 = 1 << 40;

/// How many there are of each.
pub type Boosts = BTreeMap<TieredBuff, u32>;

#[derive(Default)]
pub struct Strongest {
    /// Those of each node, and those of the whole dungeon with the bag.
    pub boosts: Vec<Boosts>,
    pub all_boosts: Boosts,
    levels: u32,
    weapons: BTreeSet<Good>,
    /// All the damage that a weapon could gain.
    sharpening: f64,
    /// The stats in which a hero may outdo this one.
    unbounded: BTreeSet<Stat>,
    /// Whether some hero may fight better in another way.
    may_be_outfought: bool,
    /// The least that each node's fight takes, in parts of an HP.
    pub losses: Vec<i64>,
    pub max_health: Health,
    /// The most that a body can score, if there is a limit.
    pub score: Option<u64>,
}

fn add_boosts(total: &mut Boosts, more: &Boosts) {
    for (&boost, &count) in more {
        let sum = total.entry(boost).or_default();
        *sum = sum.saturating_add(count);
    }
}

impl Strongest {
    /// `times` is how often each node can be done. `None` if the budget runs out.
    pub fn of(
        game: &mut RelaxedGame,
        start: &Position,
        dominators: &DominatorTree,
        carried: &Reward,
        rewards: &[Vec<Reward>],
        times: &[f64],
        meter: &Meter,
    ) -> Option<Self> {
        let Model { graph, data, .. } = game.model;
        let mut hero = Self { levels: most_levels(game.model, start), ..Self::default() };
        hero.note_what_no_node_gives(game, start);
        hero.all_boosts = hero.boosts_of(game.model, std::slice::from_ref(carried), 1.0);
        for (node, rewards) in rewards.iter().enumerate() {
            let times = if start.done.contains(node) { 0.0 } else { times[node] };
            let boosts = hero.boosts_of(game.model, rewards, times);
            add_boosts(&mut hero.all_boosts, &boosts);
            hero.boosts.push(boosts);
        }
        let buffs = hero.all_boosts.iter().filter(|&(&(buff, _), _)| !is_gain(&data[buff], data));
        if buffs.map(|(_, &count)| u64::from(count)).sum::<u64>() > 4 * MOST_BUFFS as u64 {
            for (buff, _) in std::mem::take(&mut hero.all_boosts).into_keys() {
                hero.give_up_on(game.model, buff);
            }
        }
        hero.may_be_outfought |= hero.sharpening > f64::from(LARGEST);

        let body = hero.body_with(game, start, &hero.all_boosts)?;
        let facts = game.memo.facts(body);
        let is_capped = !hero.unbounded.contains(&Stat::MaxHp);
        hero.max_health = if is_capped { facts.max_health } else { LARGEST as Health * ONE_HP };
        let mut scored =
            data.score.iter().filter(|&&(_, weight)| weight > 0).filter_map(|(measure, _)| measure.stat());
        hero.score = scored.all(|stat| !hero.unbounded.contains(&stat)).then_some(facts.score);

        hero.losses = vec![0; graph.nodes.len()];
        // What a monster dominates comes too late for the fight with it.
        let mut behind = hero.boosts.clone();
        for &node in &dominators.leaves_first {
            let too_late = std::mem::take(&mut behind[node]);
            if let Some(fight) = hero.bounded_fight(game, node) {
                let mut in_time = hero.all_boosts.clone();
                for (boost, count) in &mut in_time {
                    *count = count.saturating_sub(too_late.get(boost).copied().unwrap_or(0));
                }
                let body = hero.body_with(game, start, &in_time)?;
                hero.losses[node] = hero.least_loss(game, body, fight);
                game.charge(meter);
            }
            if meter.is_spent() {
                return None;
            }
            if let Some(parent) = dominators.parents[node] {
                add_boosts(&mut behind[parent], &too_late);
            }
        }
        Some(hero)
    }

    fn give_up_on(&mut self, model: Model, buff: BuffId) {
        self.unbounded.extend(model.data[buff].stats());
        self.may_be_outfought = true;
    }

    /// The buffs that the hero has, and the hooks that may fire any number of times.
    fn note_what_no_node_gives(&mut self, game: &RelaxedGame, start: &Position) {
        let Model { data, analysis, .. } = game.model;
        for buff in &game.memo.actor(start.body).buffs {
            let stays =
                buff.source.is_none() && buff.turns_left.is_none() && data[buff.def].hooks.all().is_empty();
            if !stays && !helps(&data[buff.def]) {
                self.give_up_on(game.model, buff.def);
            }
        }
        self.may_be_outfought |= !analysis.census.hero_buffs.iter().all(|&buff| is_monotone(&data[buff]));
        for hook in &analysis.census.recurring_hooks {
            let is_trap = hook.trigger == Trigger::Enter && matches!(hook.effect, Effect::Hurt(_));
            self.may_be_outfought |= !is_trap && !matches!(hook.effect, Effect::TakeGold(_));
            self.add_effect(game.model, hook.effect, 1, f64::INFINITY, &mut Boosts::new());
        }
    }

    /// As if every offer of a fixture could be had.
    fn boosts_of(&mut self, model: Model, rewards: &[Reward], times: f64) -> Boosts {
        let mut boosts = Boosts::new();
        if times == 0.0 {
            return boosts;
        }
        for reward in rewards {
            for &effect in &reward.effects {
                self.add_effect(model, effect, 1, times, &mut boosts);
            }
            for &item in &reward.items {
                if model.data[item.def].is_melee() {
                    self.weapons.insert(Good::of(item));
                }
                for effect in model.data[item.def].hooks.effects() {
                    self.add_effect(model, effect, item.tier, times * f64::from(item.count), &mut boosts);
                }
            }
        }
        boosts
    }

    fn add_effect(&mut self, model: Model, effect: Effect, tier: u8, times: f64, boosts: &mut Boosts) {
        match effect.at_tier(tier) {
            Effect::Buff(buff) if is_idle(&model.data[buff]) => {}
            Effect::Buff(buff) if helps(&model.data[buff]) && times <= f64::from(LARGEST) => {
                add_boosts(boosts, &Boosts::from([((buff, tier), times as u32)]));
            }
            Effect::Buff(buff) => self.give_up_on(model, buff),
            Effect::Sharpen(damage) if damage > 0 => self.sharpening += f64::from(damage) * times,
            Effect::Melt(stat, _) => {
                self.unbounded.insert(stat);
                self.may_be_outfought = true;
            }
            _ => {}
        }
    }

    /// A node's fight at its cheapest, if no hero pays less for it than a stronger one does.
    pub fn bounded_fight(&self, game: &RelaxedGame, node: usize) -> Option<ActionId> {
        let Model { graph, data, analysis, .. } = game.model;
        let Role::Monster { kind, fights, auras, .. } = &graph.nodes[node].role else { return None };
        let Action::Fight(foe) = game.memo.action(fights[0]) else { return None };
        let is_bounded = !self.may_be_outfought
            && analysis.allows(crate::Shortcuts::LINEAR_HP)
            && (auras.is_empty() || analysis.auras_help_monsters)
            && !data[*kind].hooks.all().iter().any(upsets_fights)
            && foe.buffs.iter().all(|buff| is_monotone(&data[buff.def]));
        is_bounded.then_some(fights[0])
    }

    /// The first body, with every level and these boosts.
    pub fn body_with(&self, game: &mut RelaxedGame, start: &Position, boosts: &Boosts) -> Option<BodyId> {
        let boosts = boosts.iter().map(|(&boost, &count)| (boost, count)).collect();
        let grow = game.intern(Action::Grow { boosts, levels: self.levels })?;
        Some(game.transition_of(start.body, grow, None)?.body)
    }

    /// Such a fight heals nobody until it is over, so it takes all but the last of the HP that it needs.
    pub fn least_loss(&self, game: &mut RelaxedGame, body: BodyId, fight: ActionId) -> i64 {
        let sharpened =
            |&weapon: &Good| Some(Good { damage: weapon.damage + self.sharpening as u32, ..weapon });
        let mut least = NEVER;
        for weapon in self.weapons.iter().map(sharpened).chain([None]) {
            if let Some(transition) = game.transition_of(body, fight, weapon) {
                least = least.min(i64::from(transition.need - game.memo.grain));
            }
        }
        least
    }
}

/// No kill brings more than one.
fn most_levels(model: Model, start: &Position) -> u32 {
    let mut kills = 0;
    let mut xp = u64::from(start.xp);
    for node in &model.graph.nodes {
        if let Role::Monster { kind, .. } = node.role {
            kills += 1;
            xp += u64::from(model.data[kind].xp);
        }
    }
    match xp.checked_div(model.data.hero.xp_per_level.into()) {
        Some(levels) if !model.analysis.changes(StatScope::KillReward) => levels.min(kills) as u32,
        _ => kills as u32,
    }
}
