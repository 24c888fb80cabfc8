//! The fights among the candidates: for each monster in reach, the best few ways to kill it.

use super::candidates::{Generator, is_boost, nearest};
use super::guards::guards_stairs;
use super::hidden::View;
use super::hp;
use super::tactics::{Foe, Outcome, Stance};
use crate::play::{Aid, Boost, Deed, Goal, Tactic, WalkCost};
use engine::base::position::{Dir, Pos};
use engine::content::defs::effect::Trigger;
use engine::content::defs::item::ItemKind;
use engine::content::level::wiring::Cue;
use engine::game::actor::Actor;
use engine::game::event::Means;
use engine::game::rules::following;
use engine::game::rules::{Cost, Scene, archery, combat, using};
use engine::game::state::State;
use std::cmp::Reverse;

/// How the hero can get at a monster.
#[derive(Clone, Copy)]
struct Approach {
    monster: usize,
    can_close_in: bool,
    /// The best cell to shoot from, with the walk there.
    post: Option<(WalkCost, Pos)>,
}

struct LevelUp {
    max_hp: u32,
    /// At most.
    heals: u32,
    assets: i64,
}

/// The most HP that the hero could go into a fight with. With a charm, any fight may be survived.
pub(super) fn most_hp(view: View) -> u32 {
    let View { evaluator, search, state, .. } = view;
    let data = &search.content.data;
    let of_buffs = state.hero.buffs.iter().map(|buff| &data[buff.def].hooks);
    let mut hooks = of_buffs.chain(state.hero.worn.iter().map(|worn| &data[worn.item.def].hooks));
    if hooks.any(|hooks| hooks.on(Trigger::Fatal).next().is_some()) {
        return u32::MAX;
    }
    state.hero.max_hp(data).min(evaluator.supplies(state, evaluator.sips(state), data))
}

impl Generator<'_> {
    /// The hero as they are, and after each boost.
    fn stances(&mut self, plain: Stance) -> Vec<Stance> {
        let View { evaluator, search, .. } = self.view;
        let data = self.play.data();
        let hero = plain.hero();
        let mut stances = Vec::new();
        for (holding, item) in hero.holdings() {
            if !self.breadth.uses_aids || data[item.def].kind != ItemKind::Consumable || !is_boost(item, data)
            {
                continue;
            }
            let blast = using::blast_of(item, data);
            if blast > 0 {
                let mut stance = Stance::new(hero.clone(), &evaluator.prices, search);
                stance.boost = Boost::One(Aid { item, weapon: None });
                stance.price = evaluator.prices.item(item.times(1), search);
                stance.blast = blast;
                stances.push(stance);
            } else if let Some((gain, aid, after)) = self.bench.best_use(hero, holding, item) {
                let mut stance = Stance::new(after, &evaluator.prices, search);
                stance.boost = Boost::One(aid);
                stance.price = -gain;
                stances.push(stance);
            }
        }
        stances.insert(0, plain);
        stances
    }

    /// The hero after every potion at once, for a fight that nothing else wins.
    fn last_resort(&mut self) -> Option<Stance> {
        let potions = self.play.boosts();
        if !self.breadth.uses_aids || potions.len() < 2 {
            return None;
        }
        let mut blast: u32 = 0;
        let gain = self.bench.trial(self.view.state.hero.clone(), |state, data| {
            for potion in potions {
                blast = blast.saturating_add(using::blast_of(potion, data));
                let held = state.hero.holdings().find(|(_, held)| held.stacks_with(potion));
                if let Some((holding, _)) = held {
                    // Like the real deed, it passes over one that is refused.
                    _ = using::use_item(state, data, holding, &mut Vec::new());
                }
            }
            Ok(Cost::Free)
        })?;
        let mut stance = Stance::new(self.bench.take_hero(), &self.view.evaluator.prices, self.view.search);
        stance.boost = Boost::All;
        stance.price = -gain;
        stance.blast = blast;
        Some(stance)
    }

    /// The best cell from which to shoot a monster.
    fn post(&self, monster: &Actor) -> Option<(WalkCost, Pos)> {
        let State { hero, level, .. } = self.view.state;
        let data = self.play.data();
        let range = if self.breadth.uses_aids { archery::range(hero, data)? } else { return None };
        let mut posts = Vec::new();
        for dir in Dir::ALL {
            let line = level.line(monster.pos, dir).take(range as usize);
            posts.extend(line.take_while(|&pos| level.monster_at(pos).is_none()).skip(1));
        }
        // One that follows does not stay in line once the hero moves within its reach.
        let reach = following::reach(hero, monster, data);
        let is_out_of_reach = |pos: Pos| reach <= 1 || pos.distance(monster.pos) > reach;
        posts.retain(|&pos| pos == hero.pos || is_out_of_reach(pos) && is_out_of_reach(hero.pos));
        let (cost, post) = self.view.paths.cheapest(posts)?;
        (!WalkCost(cost).is_contested()).then_some((WalkCost(cost), post))
    }

    fn level_up(&self, monster: &Actor) -> LevelUp {
        let View { evaluator, search, state, .. } = self.view;
        let data = self.play.data();
        let after = |xp| {
            let mut hero = Actor { hp: 1, xp, ..state.hero.clone() };
            let means = Means::Splash(hero.origin());
            combat::reward(&mut Scene::new(data, &mut Vec::new()), &mut hero, monster, means);
            hero
        };
        let with = after(data.hero.xp_per_level);
        let assets = evaluator.prices.assets(&with, search) - evaluator.prices.assets(&after(0), search);
        LevelUp { max_hp: with.max_hp(data), heals: with.hp.saturating_sub(1), assets }
    }

    pub(super) fn fights(&mut self) {
        let View { evaluator, search, state, .. } = self.view;
        let mut targets = Vec::new();
        for (index, monster) in state.level.monsters.iter().enumerate() {
            let near = self.walk_to(Goal::Beside(monster.pos));
            let post = self.post(monster);
            if let Some(walk) = near.or(post.map(|(walk, _)| walk)) {
                targets.push((walk, Approach { monster: index, can_close_in: near.is_some(), post }));
            }
        }
        let sober = self.stances(Stance::sober(self.play, &evaluator.prices));
        let turns_left = state.hero.buffs.iter().filter_map(|buff| buff.turns_left).min();
        let boosted =
            turns_left.map(|_| self.stances(Stance::new(state.hero.clone(), &evaluator.prices, search)));
        let mut last_resort = None;
        let mut level_up = None;
        for (walk, approach) in nearest(targets) {
            let lasts = Some(walk.steps()) < turns_left;
            let stances = boosted.as_ref().filter(|_| lasts).unwrap_or(&sober);
            let mut outcomes = self.outcomes(stances, approach);
            if outcomes.is_empty() {
                let stance = last_resort.get_or_insert_with(|| self.last_resort());
                outcomes = self.outcomes(stance.as_slice(), approach);
            }
            if outcomes.is_empty() {
                continue;
            }
            let monster = &state.level.monsters[approach.monster];
            for outcome in &mut outcomes {
                outcome.gain += self.gain_of_xp(outcome, monster, &mut level_up);
            }
            outcomes.sort_by_key(|outcome| Reverse(outcome.gain));
            let (spoils, progress) = self.spoils(approach.monster, &sober[0]);
            for outcome in outcomes.iter().take(self.breadth.tactics) {
                let mut walk = walk;
                let mut tactic =
                    Tactic { volley: None, boost: outcome.boost, weapon: outcome.opening.weapon };
                if let Some((to_post, post)) = approach.post
                    && outcome.opening.arrows > 0
                {
                    tactic.volley = Some((outcome.opening.arrows, post));
                    if !outcome.bout.is_melee {
                        walk = to_post;
                    }
                }
                let deed = Deed::Fight { monster: approach.monster, tactic };
                // The way back is often free, as it was this monster that covered it.
                let gain = outcome.gain + spoils + hp(walk.toll());
                self.add_at(deed, monster.pos, walk, outcome.bout.hp_needed.unwrap_or(1), gain, progress);
            }
        }
    }

    /// The ways to fight a monster that the hero could survive, after all the healing that there is.
    fn outcomes(&self, stances: &[Stance], approach: Approach) -> Vec<Outcome> {
        let level = &self.view.state.level;
        let foe = Foe::new(&level.monsters[approach.monster], level, self.play.data());
        let mut outcomes = Vec::new();
        for stance in stances {
            let may_shoot = approach.post.is_some() && stance.boost == Boost::None;
            stance.for_each_outcome(foe, may_shoot, self.play, &self.view.evaluator.prices, |outcome| {
                let is_in_reach =
                    approach.can_close_in || outcome.opening.arrows > 0 && !outcome.bout.is_melee;
                if is_in_reach && outcome.bout.hp_needed.is_some_and(|needed| needed <= self.most_hp) {
                    outcomes.push(outcome);
                }
            });
        }
        outcomes
    }

    /// With the level-up that it may bring, which is worked out once and then `known`.
    fn gain_of_xp(&self, outcome: &Outcome, monster: &Actor, known: &mut Option<LevelUp>) -> i64 {
        let hero = &self.view.state.hero;
        let prices = &self.view.evaluator.prices;
        if hero.xp.saturating_add(outcome.bout.xp) < self.play.data().hero.xp_per_level {
            return prices.xp(outcome.bout.xp);
        }
        let level_up = known.get_or_insert_with(|| self.level_up(monster));
        let hp_left = (i64::from(hero.hp) - outcome.bout.hp_lost).max(0) as u32;
        hp(level_up.max_hp.saturating_sub(hp_left).min(level_up.heals)) + level_up.assets - prices.xp(hero.xp)
    }

    /// As [`Self::opening`], with what a monster carries and guards.
    fn spoils(&mut self, index: usize, sober: &Stance) -> (i64, u32) {
        let View { evaluator, search, state, .. } = self.view;
        let level = &state.level;
        let monster = &level.monsters[index];
        let (mut value, mut progress) = self.opening(monster.pos);
        value += monster.pack.iter().map(|&item| evaluator.prices.item(item, search).max(0)).sum::<i64>();
        for (&pos, fixture) in level.fixtures.iter() {
            if let Some(guards) = &fixture.guards
                && monster.post.is_some_and(|post| guards.contains(post))
            {
                let (hidden, beyond) = self.opening(pos);
                let count = level.guards(guards).count().max(1) as u32;
                value += hidden / i64::from(count);
                progress = progress.saturating_add(beyond / count);
            }
        }
        if let Some(post) = monster.post {
            let (hidden, beyond) = self.opening_by(&self.play.rules_for(Cue::Kill, post));
            value += hidden;
            progress = progress.saturating_add(beyond);
        }
        if guards_stairs(state, monster) {
            let foe = Foe::new(monster, level, self.play.data());
            return (
                value,
                progress.saturating_add(sober.least_hp_needed(foe, self.play, &evaluator.prices)),
            );
        }
        let (to_others, relief) = self.relief_by_kill(index);
        let share = self.way_down.kills.checked_div(level.kills_left).unwrap_or(0);
        value += to_others;
        progress = progress.saturating_add(relief).saturating_add(share);
        (value, progress)
    }
}
