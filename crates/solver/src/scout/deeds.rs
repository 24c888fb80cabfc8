//! What a hero could do next, and a guess at what each deed would gain. Nothing walks here, so it is quick.

use super::fights::{Aid, Foe, Plan, Stance};
use super::site::{Site, holds_stairs};
use super::tastes::{HP, healing};
use super::terms::Terms;
use super::ways::{Way, Ways};
use crate::play::Play;
use engine::base::position::{Dir, Pos};
use engine::content::defs::item::ItemKind;
use engine::content::registry::Registry;
use engine::game::actor::{Actor, Tag};
use engine::game::event::Means;
use engine::game::level::LevelState;
use engine::game::rules::{Scene, combat, fixtures, shop, using};
use engine::game::state::State;
use std::cmp::Reverse;

/// Of the plans for one monster, so many are worth a try.
const PLANS: usize = 2;

#[derive(Clone, Copy, Debug)]
pub enum Deed {
    /// Any arrows are shot from `post`.
    Fight {
        monster: usize,
        plan: Plan,
        post: Option<Pos>,
    },
    Deal {
        pos: Pos,
        choice: Option<usize>,
        weapon: Option<Tag>,
        danger: u32,
    },
    Use(Aid),
    Buy(usize),
    /// A walk that hurts.
    Fetch(Pos),
}

pub struct Prospect {
    pub deed: Deed,
    /// Prospects of one target exclude each other.
    pub target: Pos,
    pub gain: i64,
    /// The HP that it takes off the way down.
    pub progress: u32,
}

pub struct Planner<'s, 'a> {
    site: &'s Site<'s, 'a>,
    state: &'s State,
    ways: &'s Ways,
    data: &'a Registry,
    /// The hero alone on the level, for trying things out.
    bench: State,
    worth: i64,
    to_stairs: u32,
    stances: Vec<Stance>,
    found: Vec<Prospect>,
}

impl<'s, 'a> Planner<'s, 'a> {
    pub fn new(site: &'s Site<'s, 'a>, state: &'s State, ways: &'s Ways) -> Self {
        let (data, hero) = (&site.search.content.data, &state.hero);
        let level = LevelState::bare(state.level.tiles.shared());
        let (elsewhere, brewed, bonuses) = Default::default();
        let bench = State { hero: Actor::default(), level, elsewhere, brewed, bonuses, ..*state };
        let mut sober = hero.clone();
        sober.buffs.retain(|buff| buff.turns_left.is_none());
        let mut stances = vec![Stance::of(sober, data)];
        if let Some(turns) = hero.buffs.iter().filter_map(|buff| buff.turns_left).min() {
            stances.push(Stance::of(hero.clone(), data));
            stances[1].lasts = turns - 1;
        }
        let (worth, to_stairs) = (site.scales.hero(hero), site.to_stairs(&ways.reached));
        Self { site, state, ways, data, bench, worth, to_stairs, stances, found: Vec::new() }
    }

    /// The HP that the way down will cost, and the part of it that the stairs' guards take.
    pub fn way_down(&self) -> (u32, u32) {
        let guards = (0..self.state.level.monsters.len()).filter(|&at| holds_stairs(self.state, at));
        let guarding = guards.map(|at| self.site.least_danger(&self.stances[0], self.state, at)).sum();
        (self.to_stairs + guarding, guarding)
    }

    pub fn prospects(mut self) -> Vec<Prospect> {
        self.uses();
        self.purchases();
        self.deals();
        self.fetches();
        self.fights();
        self.found
    }

    /// The level that a hero has come to, with what each fixture would be worth to them.
    pub fn survey<'t>(play: &Play<'a>, terms: Terms<'t>) -> Site<'t, 'a>
    where
        'a: 't,
    {
        let (mut site, ways) = (Site::new(play, terms), Ways::of(play));
        let mut planner = Planner::new(&site, &play.state, &ways);
        let best = |&pos| (pos, planner.offers(pos).iter().map(|offer| offer.1).fold(0, i64::max));
        site.fixtures = play.state.level.fixtures.keys().map(best).collect();
        site
    }

    /// Tries something with a weapon in hand, and leaves the hero on the bench. Returns what it gained.
    fn trial<T, E>(
        &mut self,
        weapon: Option<Tag>,
        act: impl FnOnce(&mut State) -> Result<T, E>,
    ) -> Option<i64> {
        self.site.search.meter.charge(2);
        self.bench.hero = Actor { wielded: weapon, ..self.state.hero.clone() };
        (self.bench.level.tiles, self.bench.purchases) =
            (self.state.level.tiles.clone(), self.state.purchases);
        self.bench.level.fixtures = self.state.level.fixtures.clone();
        act(&mut self.bench).ok().map(|_| self.site.scales.hero(&self.bench.hero) - self.worth)
    }

    /// The weapons worth holding for something that may work on one.
    fn hands(&self, needs_weapon: bool) -> Vec<Option<Tag>> {
        if needs_weapon {
            self.state.hero.belt(self.data).map(|worn| Some(worn.tag)).collect()
        } else {
            vec![self.state.hero.wielded]
        }
    }

    /// A potion or an ability that passes is a stance. Any other is a deed by itself.
    fn uses(&mut self) {
        let (data, hero) = (self.data, &self.state.hero);
        let timed = |hero: &Actor| hero.buffs.iter().filter(|buff| buff.turns_left.is_some()).count();
        for (holding, item) in hero.holdings().take(hero.pack.len() + hero.satchel.len()) {
            let (def, blast) = (&data[item.def], using::blast_of(item, data));
            if !matches!(def.kind, ItemKind::Consumable | ItemKind::Equipment)
                || healing(&def.hooks, 1).is_some()
            {
                continue;
            }
            let needs_weapon = def.hooks.effects().any(|effect| effect.weapons_needed() > 0)
                || data.ability(item.def).is_some_and(|offer| offer.price.attacks > 0);
            if blast > 0 {
                let mut stance = Stance::of(hero.clone(), data);
                (stance.aid, stance.blast, stance.price) =
                    (Some((item, None)), blast, self.site.item(item.times(1)));
                self.stances.push(stance);
                continue;
            }
            let mut best: Option<(i64, Aid, Actor)> = None;
            for weapon in self.hands(needs_weapon) {
                let gain = self.trial(weapon, |bench| using::use_item(bench, data, holding, &mut Vec::new()));
                if let Some(gain) = gain.filter(|&gain| best.as_ref().is_none_or(|best| gain > best.0)) {
                    best = Some((gain, (item, weapon), std::mem::take(&mut self.bench.hero)));
                }
            }
            match best {
                Some((gain, aid, mut after)) if timed(&after) > timed(hero) => {
                    after.buffs.retain(|buff| buff.turns_left.is_none() || !hero.buffs.contains(buff));
                    let mut stance = Stance::of(after, data);
                    (stance.aid, stance.price) = (Some(aid), -gain);
                    self.stances.push(stance);
                }
                Some((gain, aid, _)) => self.add(Deed::Use(aid), Pos::new(item.def.0 as i32, -1), gain),
                None => {}
            }
        }
    }

    fn add(&mut self, deed: Deed, target: Pos, gain: i64) {
        self.add_opening(deed, target, (gain, 0));
    }

    fn add_opening(&mut self, deed: Deed, target: Pos, (gain, progress): (i64, u32)) {
        let gain = gain + i64::from(progress) * HP * self.site.scales.tastes.way / 100;
        self.found.push(Prospect { deed, target, gain, progress });
    }

    fn purchases(&mut self) {
        let (data, hero) = (self.data, &self.state.hero);
        for offer in (0..data.shop.offers).filter(|_| hero.shop_tokens > 0) {
            if let Some(gain) =
                self.trial(hero.wielded, |bench| shop::buy(bench, data, offer, &mut Vec::new()))
            {
                self.add(Deed::Buy(offer), Pos::new(0, -2), gain);
            }
        }
    }

    /// Each offer of a fixture that can be paid, with the best weapon for it.
    fn offers(&mut self, pos: Pos) -> Vec<(Deed, i64)> {
        let (data, mut deals) = (self.data, Vec::new());
        let Some(def) = self.state.level.fixtures.get(&pos).map(|fixture| &data[fixture.def]) else {
            return deals;
        };
        for (at, offer) in
            def.offers.iter().enumerate().filter(|_| self.site.spring.is_none_or(|it| it.pos != pos))
        {
            let needs_weapon =
                offer.price.attacks > 0 || offer.hooks.effects().any(|it| it.weapons_needed() > 0);
            let (choice, danger) = (def.has_choice.then_some(at), self.state.hero.loss(offer.price.hp).0 + 1);
            let hands = self.hands(needs_weapon).into_iter();
            let tried = hands.filter_map(|weapon| {
                let gain =
                    self.trial(weapon, |it| fixtures::use_fixture(it, data, pos, choice, &mut Vec::new()));
                Some((Deed::Deal { pos, choice, weapon, danger }, gain?))
            });
            deals.extend(tried.max_by_key(|deal| deal.1));
        }
        deals
    }

    /// The worth of what something hides, and the HP that its removal takes off the way down.
    fn opening(&self, gate: Pos) -> (i64, u32) {
        let (hidden, to_stairs) = self.site.behind(gate, self.state, self.ways);
        (hidden * self.site.scales.tastes.in_reach / 100, self.to_stairs.saturating_sub(to_stairs))
    }

    fn deals(&mut self) {
        for &pos in self.state.level.fixtures.keys() {
            let Some((way, _)) = self.ways.beside(pos) else { continue };
            let offers = self.offers(pos);
            let (hidden, progress) = if offers.is_empty() { (0, 0) } else { self.opening(pos) };
            for (deed, gain) in offers {
                self.add_opening(deed, pos, (gain + hidden - 2 * i64::from(way.toll) * HP, progress));
            }
        }
    }

    fn fetches(&mut self) {
        for lying in self.state.level.loose.all() {
            if let Some(Way { toll: toll @ 1.., .. }) = self.ways.to(lying.pos) {
                self.add(
                    Deed::Fetch(lying.pos),
                    lying.pos,
                    self.site.item(lying.item) - 2 * i64::from(toll) * HP,
                );
            }
        }
    }

    /// What a level-up gives: the most HP that it leaves and that it heals, and the worth of the rest.
    fn level_up(&self, monster: &Actor) -> (u32, u32, i64) {
        let (data, scales) = (self.data, &self.site.scales);
        let after = |xp| {
            let mut hero = Actor { hp: 1, xp, ..self.state.hero.clone() };
            let means = Means::Splash(hero.origin());
            combat::reward(&mut Scene::new(data, &mut Vec::new()), &mut hero, monster, means);
            hero
        };
        let (with, without) = (after(data.hero.xp_per_level), after(0));
        (with.max_hp(data), with.hp, scales.means(&with) - scales.means(&without))
    }

    /// The best cell from which to shoot a monster.
    fn post(&self, monster: &Actor) -> Option<(Way, Pos)> {
        let (data, level, hero) = (self.data, &self.state.level, &self.state.hero);
        let range = data[hero.bow(data)?.item.def].weapon?.range? as usize;
        let line =
            |dir| level.line(monster.pos, dir).take(range).take_while(|&pos| level.monster_at(pos).is_none());
        // One that follows will have moved by the time the hero is anywhere else.
        let is_sure = |pos: &Pos| data[monster.kind()].follow == 0 || *pos == hero.pos;
        self.ways.nearest(Dir::ALL.into_iter().flat_map(|dir| line(dir).skip(1)).filter(is_sure))
    }

    fn fights(&mut self) {
        let (site, data, State { hero, level, .. }) = (self.site, self.data, self.state);
        let (max_hp, mut level_up, mut plans) = (hero.max_hp(data), None, Vec::new());
        for (at, monster) in level.monsters.iter().enumerate() {
            let (near, post) = (self.ways.beside(monster.pos), self.post(monster));
            let Some((way, _)) = near.or(post) else { continue };
            let foe = Foe::of(level.under_auras(at, data), data);
            for stance in self.stances.iter().filter(|stance| stance.lasts >= way.steps.into()) {
                let may_shoot = post.is_some() && stance.aid.is_none();
                site.ring.plans((site.search, &site.scales), stance, &foe, may_shoot, &mut plans);
            }
            let mut rate = |mut plan: Plan| {
                let (way, _) = if plan.arrows > 0 && !plan.is_melee { post? } else { near? };
                plan.danger += 2 * u32::from(way.toll);
                let mut gain = plan.worth() - i64::from(way.toll) * HP + site.scales.xp(plan.xp);
                if hero.xp + plan.xp >= data.hero.xp_per_level {
                    let (most, heals, means) = *level_up.get_or_insert_with(|| self.level_up(monster));
                    let healed =
                        most.saturating_sub(hero.hp.saturating_sub(plan.loss.max(0) as u32)).min(heals);
                    gain += i64::from(healed) * HP + means - site.scales.xp(hero.xp + plan.xp);
                }
                (plan.danger <= max_hp).then_some((gain, plan))
            };
            let mut rated: Vec<(i64, Plan)> = plans.drain(..).filter_map(&mut rate).collect();
            rated.sort_by_key(|&(gain, _)| Reverse(gain));
            let (spoils, progress) = self.spoils(at);
            for &(gain, plan) in rated.iter().take(PLANS) {
                let deed = Deed::Fight { monster: at, plan, post: post.map(|it| it.1) };
                self.add_opening(deed, monster.pos, (gain + spoils, progress));
            }
        }
    }

    /// As [`Self::opening`], with what a monster carries and guards.
    fn spoils(&self, at: usize) -> (i64, u32) {
        let (level, site, monster) = (&self.state.level, self.site, &self.state.level.monsters[at]);
        let (mut worth, mut progress) = self.opening(monster.pos);
        worth += monster.pack.iter().map(|&item| site.item(item)).sum::<i64>();
        for (&pos, fixture) in level.fixtures.iter() {
            if let Some(guards) =
                fixture.guards.as_ref().filter(|it| monster.post.is_some_and(|post| it.contains(post)))
            {
                let ((hidden, beyond), count) =
                    (self.opening(pos), level.guards(guards).count().max(1) as u32);
                (worth, progress) = (worth + hidden / i64::from(count), progress + beyond / count);
            }
        }
        if holds_stairs(self.state, at) {
            progress += site.least_danger(&self.stances[0], self.state, at);
        }
        (worth, progress)
    }
}
