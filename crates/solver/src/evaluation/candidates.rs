//! Move generation: the deeds that are open in a position, each with an estimate of what it would gain.
//! Nothing walks here, so a search can rank many deeds and play only the best.

use super::evaluator::{HiddenRegions, View, guards_stairs};
use super::tactics::{Foe, Outcome, Stance};
use super::{Evaluator, WayDown, hp, percent};
use crate::play::{Aid, Boost, Deed, Goal, Paths, Play, Tactic, WalkCost, healing};
use engine::base::position::{Dir, Pos};
use engine::content::defs::effect::{Effect, Hooks, Trigger};
use engine::content::defs::fixture::Price;
use engine::content::defs::item::ItemKind;
use engine::content::defs::lexicon::ItemId;
use engine::content::level::Tile;
use engine::content::registry::Registry;
use engine::game::actor::{Actor, Holding, Tag};
use engine::game::event::Means;
use engine::game::item::Item;
use engine::game::level::LevelState;
use engine::game::refusal::Refusal;
use engine::game::rules::{Cost, Scene, archery, combat, fixtures, shop, using};
use engine::game::state::State;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// Of monsters, of fixtures and of things to fetch, only so many of the nearest are considered.
const MOST_TARGETS: usize = 24;

/// Candidates with one target exclude each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    Cell(Pos),
    Belonging(ItemId),
    BuyMenu,
}

#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub deed: Deed,
    pub target: Target,
    pub walk: WalkCost,
    /// To survive the deed, and the walk there and back.
    pub hp_needed: u32,
    /// With what it opens up, and with its progress.
    pub gain: i64,
    /// The HP that it takes off the way down.
    pub progress: u32,
}

#[derive(Clone, Copy)]
pub struct Breadth {
    /// How many ways to fight each monster are proposed.
    pub tactics: usize,
    /// Whether those include arrows, potions and abilities.
    pub uses_aids: bool,
}

impl Evaluator {
    /// The best first. The stairs down from this evaluator's level are not among them.
    pub fn candidates(
        &self,
        play: &Play,
        paths: &Paths,
        way_down: WayDown,
        breadth: Breadth,
    ) -> Vec<Candidate> {
        let mut generator = Generator {
            view: View { evaluator: self, search: play.search, state: &play.state, paths },
            play,
            bench: Bench::new(self, play),
            hidden: HiddenRegions::new(&play.state),
            way_down,
            breadth,
            found: Vec::new(),
        };
        generator.belongings();
        generator.purchases();
        generator.fixtures();
        generator.fetches();
        generator.stairs();
        if play.search.restrictions.fighting {
            generator.fights();
        }
        generator.found.sort_by_key(|candidate| Reverse(candidate.gain));
        generator.found
    }

    pub(super) fn price_fixtures(&self, play: &Play) -> BTreeMap<Pos, i64> {
        let mut bench = Bench::new(self, play);
        let mut values = BTreeMap::new();
        for &pos in play.state.level.fixtures.keys().take(8 * MOST_TARGETS) {
            values.insert(pos, bench.offers(pos).iter().map(|offer| offer.gain).fold(0, i64::max));
        }
        values
    }
}

/// Tries things on the hero with the real rules, on a level that holds nothing but its fixtures.
struct Bench<'b> {
    evaluator: &'b Evaluator,
    play: &'b Play<'b>,
    state: State,
    /// Of the hero before any trial.
    value: i64,
}

struct TriedOffer {
    deed: Deed,
    gain: i64,
    hp_needed: u32,
}

fn needs_weapon(hooks: &Hooks, price: Price) -> bool {
    price.attacks > 0 || hooks.effects().any(|effect| effect.weapons_needed() > 0)
}

impl<'b> Bench<'b> {
    fn new(evaluator: &'b Evaluator, play: &'b Play<'b>) -> Self {
        let state = State {
            hero: Actor::default(),
            level: LevelState::bare(play.state.level.tiles.shared()),
            elsewhere: BTreeMap::new(),
            brewed: Vec::new(),
            bonuses: Vec::new(),
            ..play.state
        };
        Self { evaluator, play, state, value: evaluator.prices.hero(&play.state.hero, play.search) }
    }

    /// What `act` gains for the hero as `prepare` leaves them. The hero stays on the bench afterwards.
    fn trial(
        &mut self,
        hero: Actor,
        act: impl FnOnce(&mut State, &Registry) -> Result<Cost, Refusal>,
    ) -> Option<i64> {
        let real = &self.play.state;
        self.play.search.meter.charge(2);
        self.state.hero = hero;
        self.state.purchases = real.purchases;
        self.state.level.tiles = real.level.tiles.clone();
        self.state.level.fixtures = real.level.fixtures.clone();
        act(&mut self.state, self.play.data()).ok()?;
        if self.state.hero.hp == 0 {
            return None;
        }
        Some(self.evaluator.prices.hero(&self.state.hero, self.play.search) - self.value)
    }

    fn holding(&self, weapon: Option<Tag>) -> Actor {
        Actor { wielded: weapon, ..self.play.state.hero.clone() }
    }

    /// The weapons worth holding for something that may work on one.
    fn hands(&self, needs_weapon: bool) -> Vec<Option<Tag>> {
        let hero = &self.play.state.hero;
        if needs_weapon {
            hero.belt(self.play.data()).map(|worn| Some(worn.tag)).collect()
        } else {
            vec![hero.wielded]
        }
    }

    /// Each offer of a fixture that can be paid, if need be after healing, with the best weapon for it.
    fn offers(&mut self, pos: Pos) -> Vec<TriedOffer> {
        let state = &self.play.state;
        let mut tried = Vec::new();
        let is_spring =
            self.evaluator.sips(state).left > 1 && self.evaluator.spring.is_some_and(|it| it.pos == pos);
        let Some(fixture) = state.level.fixtures.get(&pos) else { return tried };
        if is_spring || fixture.guards.is_some() {
            return tried;
        }
        let def = &self.play.data()[fixture.def];
        for (index, offer) in def.offers.iter().enumerate() {
            let choice = def.has_choice.then_some(index);
            let hp_needed = state.hero.loss(offer.price.hp).0.saturating_add(1);
            let lent = hp_needed.saturating_sub(state.hero.hp);
            let mut best: Option<TriedOffer> = None;
            for weapon in self.hands(needs_weapon(&offer.hooks, offer.price)) {
                let hero = Actor { hp: state.hero.hp + lent, ..self.holding(weapon) };
                let used = self.trial(hero, |state, data| {
                    fixtures::use_fixture(state, data, pos, choice, &mut Vec::new())
                });
                let Some(gain) = used.map(|gain| gain - hp(lent)) else { continue };
                if best.as_ref().is_none_or(|best| gain > best.gain) {
                    best = Some(TriedOffer { deed: Deed::Fixture { pos, choice, weapon }, gain, hp_needed });
                }
            }
            // What is free for ever, such as a sign, would be used for ever unless it had to help.
            let is_endless = fixture.uses_left.is_none() && offer.price == Price::default();
            tried.extend(best.filter(|best| !is_endless || best.gain > 0));
        }
        tried
    }

    /// The best way to use something of the hero's: what it gains, and the hero afterwards.
    fn best_use(&mut self, hero: &Actor, holding: Holding, item: Item) -> Option<(i64, Aid, Actor)> {
        let data = self.play.data();
        let price = data.ability(item.def).map_or(Price::default(), |offer| offer.price);
        let mut best: Option<(i64, Aid, Actor)> = None;
        for weapon in self.hands(needs_weapon(&data[item.def].hooks, price)) {
            let armed = Actor { wielded: weapon, ..hero.clone() };
            let used =
                self.trial(armed, |state, data| using::use_item(state, data, holding, &mut Vec::new()));
            if let Some(gain) = used
                && best.as_ref().is_none_or(|best| gain > best.0)
            {
                best = Some((gain, Aid { item, weapon }, std::mem::take(&mut self.state.hero)));
            }
        }
        best
    }
}

struct Generator<'g> {
    view: View<'g>,
    play: &'g Play<'g>,
    bench: Bench<'g>,
    hidden: HiddenRegions,
    way_down: WayDown,
    breadth: Breadth,
    found: Vec<Candidate>,
}

fn timed_buffs(hero: &Actor) -> usize {
    hero.buffs.iter().filter(|buff| buff.turns_left.is_some()).count()
}

/// Whether it only starts a timer or a blast, so that its place is just before a fight.
fn is_boost(item: Item, data: &Registry) -> bool {
    let is_timed = |effect| matches!(effect, Effect::Buff(buff) if data[buff].turns.is_some());
    using::blast_of(item, data) > 0 || data[item.def].hooks.on(Trigger::Use).any(is_timed)
}

fn nearest<T>(mut targets: Vec<(WalkCost, T)>) -> Vec<(WalkCost, T)> {
    if targets.len() > MOST_TARGETS {
        targets.sort_by_key(|&(cost, _)| cost);
        targets.truncate(MOST_TARGETS);
    }
    targets
}

impl Generator<'_> {
    fn add_here(&mut self, deed: Deed, target: Target, gain: i64) {
        self.found.push(Candidate {
            deed,
            target,
            walk: WalkCost::default(),
            hp_needed: 1,
            gain,
            progress: 0,
        });
    }

    /// The walk's toll is reckoned twice, for the way back.
    fn add_at(&mut self, deed: Deed, pos: Pos, walk: WalkCost, hp_needed: u32, gain: i64, progress: u32) {
        let prices = &self.view.evaluator.prices;
        let mut gain = gain - 2 * hp(walk.toll()) + percent(hp(progress), prices.weights.way_down);
        if walk.is_contested() {
            gain -= prices.usual_loss / 4;
        }
        let hp_needed = hp_needed.saturating_add(2 * walk.toll());
        self.found.push(Candidate { deed, target: Target::Cell(pos), walk, hp_needed, gain, progress });
    }

    fn walk_to(&self, goal: Goal) -> Option<WalkCost> {
        goal.cheapest(self.view.paths, self.view.state).map(|(cost, _)| cost)
    }

    /// The value of what something hides, and the HP that its removal takes off the way down.
    fn opening(&mut self, gate: Pos) -> (i64, u32) {
        let (value, walk) = self.hidden.behind(gate, &self.view);
        (percent(value, self.view.evaluator.prices.weights.in_reach), self.way_down.walk.saturating_sub(walk))
    }

    /// Potions that last, abilities and changes of equipment.
    fn belongings(&mut self) {
        let hero = &self.view.state.hero;
        let data = self.play.data();
        for (holding, item) in hero.holdings() {
            let def = &data[item.def];
            let target = Target::Belonging(item.def);
            let is_equipment = def.kind == ItemKind::Equipment;
            if matches!(holding, Holding::Worn(_)) {
                let drop = |state: &mut State, data: &Registry| {
                    using::drop_item(state, data, holding, &mut Vec::new())
                };
                if is_equipment
                    && self.view.evaluator.prices.item(item, self.view.search) < 0
                    && let Some(gain) = self.bench.trial(hero.clone(), drop)
                {
                    self.add_here(Deed::Drop(item), target, gain);
                }
                continue;
            }
            let is_aid = def.kind == ItemKind::Consumable && healing(&def.hooks, 1, 1).is_none();
            // A boost is a deed by itself only for a broad search, which may then add another.
            let is_proposed =
                is_aid && self.breadth.uses_aids && (self.breadth.tactics > 2 || !is_boost(item, data));
            if (is_equipment || is_proposed)
                && let Some((gain, aid, _)) = self.bench.best_use(hero, holding, item)
            {
                self.add_here(Deed::Use(aid), target, gain);
            }
        }
    }

    fn purchases(&mut self) {
        let View { evaluator, search, state, .. } = self.view;
        if state.hero.shop_tokens == 0 {
            return;
        }
        for (offer, ware) in shop::stock(state, self.play.data()).into_iter().enumerate() {
            let replaced =
                evaluator.prices.weakest_rival(&state.hero, ware.weapon, search).map(|(tag, _)| tag);
            let mut hero = self.bench.holding(None);
            hero.worn.retain(|worn| Some(worn.tag) != replaced);
            if let Some(gain) =
                self.bench.trial(hero, |state, data| shop::buy(state, data, offer, &mut Vec::new()))
            {
                self.add_here(Deed::Buy { offer, replaced }, Target::BuyMenu, gain);
            }
        }
    }

    fn fixtures(&mut self) {
        let standing = &self.view.state.level.fixtures;
        let in_reach = standing.keys().filter_map(|&pos| Some((self.walk_to(Goal::Beside(pos))?, pos)));
        for (walk, pos) in nearest(in_reach.collect()) {
            let offers = self.bench.offers(pos);
            let is_cleared = !offers.is_empty() && standing[&pos].uses_left.is_some();
            let (hidden, progress) = if is_cleared { self.opening(pos) } else { (0, 0) };
            let is_spring = self.view.evaluator.spring.is_some_and(|spring| spring.pos == pos);
            if is_spring && hidden == 0 && progress == 0 {
                continue;
            }
            for TriedOffer { deed, gain, hp_needed } in offers {
                self.add_at(deed, pos, walk, hp_needed, gain + hidden, progress);
            }
        }
    }

    /// Things that gathering has left, and terrain that may do some good.
    fn fetches(&mut self) {
        let View { evaluator, search, state, .. } = self.view;
        let data = self.play.data();
        let mut values: BTreeMap<Pos, i64> = BTreeMap::new();
        for (pos, item) in self.play.wanted(&evaluator.prices) {
            let mut value = evaluator.prices.item(item, search);
            if data[item.def].kind == ItemKind::Boon
                && let Some(heals) = healing(&data[item.def].hooks, item.tier, state.hero.base_max_hp)
            {
                value = hp(heals.min(self.play.wounds()));
            }
            *values.entry(pos).or_default() += value;
        }
        for (&pos, &terrain) in state.level.terrain.iter() {
            if data[terrain].hooks.effects().any(Effect::only_gives) {
                values.entry(pos).or_default();
            }
        }
        let mut targets = Vec::new();
        for (pos, value) in values {
            if let Some(walk) = self.walk_to(Goal::On(pos))
                && pos != state.hero.pos
            {
                targets.push((walk, (pos, value)));
            }
        }
        for (walk, (pos, mut value)) in nearest(targets) {
            if walk.toll() == 0 && !walk.is_contested() {
                // The position's value holds that much of it already.
                value -= percent(value, evaluator.prices.weights.in_reach);
            }
            self.add_at(Deed::Fetch(pos), pos, walk, 1, value, 0);
        }
    }

    /// Those that lead to a floor on which the hero has been.
    fn stairs(&mut self) {
        let View { evaluator, state, paths, .. } = self.view;
        if state.elsewhere.is_empty() {
            return;
        }
        let knows_below =
            state.stage < evaluator.stage || state.elsewhere.keys().any(|&stage| stage > state.stage);
        for (tile, is_known) in [(Tile::StairsBack, true), (Tile::Stairs, knows_below)] {
            let mut beside = paths.reached.iter().flat_map(|pos| pos.neighbours());
            if is_known
                && let Some(pos) = beside.find(|&pos| state.tile(pos) == tile)
                && let Some(walk) = self.walk_to(Goal::Beside(pos))
            {
                self.add_at(Deed::Stairs(pos), pos, walk, 1, 0, 0);
            }
        }
    }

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
        let mut stance = Stance::new(
            std::mem::take(&mut self.bench.state.hero),
            &self.view.evaluator.prices,
            self.view.search,
        );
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
        // One that follows will have moved once the hero is within its reach.
        let reach = data[monster.kind()].follow + 1;
        posts.retain(|&pos| reach == 1 || pos == hero.pos || pos.distance(monster.pos) > reach);
        self.view.paths.cheapest(posts).map(|(cost, pos)| (WalkCost(cost), pos))
    }

    /// What a level-up gives: the maximum HP afterwards, the most that it heals, and the value of the rest.
    fn level_up(&self, monster: &Actor) -> (u32, u32, i64) {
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
        (with.max_hp(data), with.hp - 1, assets)
    }

    fn fights(&mut self) {
        let View { evaluator, search, state, .. } = self.view;
        let hero = &state.hero;
        let data = self.play.data();
        let mut targets = Vec::new();
        for (index, monster) in state.level.monsters.iter().enumerate() {
            let near = self.walk_to(Goal::Beside(monster.pos));
            let post = self.post(monster);
            if let Some(walk) = near.or(post.map(|(walk, _)| walk)) {
                targets.push((walk, (index, near, post)));
            }
        }
        let prices = &evaluator.prices;
        let play = self.play;
        let sober = self.stances(Stance::sober(play, prices));
        let still_boosted = if timed_buffs(hero) > 0 {
            self.stances(Stance::new(hero.clone(), prices, search))
        } else {
            Vec::new()
        };
        let turns_left = hero.buffs.iter().filter_map(|buff| buff.turns_left).min().unwrap_or(0);
        let mut hooks = hero
            .buffs
            .iter()
            .map(|buff| &data[buff.def].hooks)
            .chain(hero.worn.iter().map(|it| &data[it.item.def].hooks));
        let has_charm = hooks.any(|hooks| hooks.on(Trigger::Fatal).next().is_some());
        let most_hp = if has_charm {
            u32::MAX
        } else {
            hero.max_hp(data).min(evaluator.supplies(state, evaluator.sips(state).left, data))
        };
        let mut level_up = None;
        let mut last_resort = None;
        let mut options: Vec<Outcome> = Vec::new();
        for (walk, (index, near, post)) in nearest(targets) {
            let monster = &state.level.monsters[index];
            let foe = Foe::new(self.play, index);
            let consider = |stance: &Stance, options: &mut Vec<Outcome>| {
                let may_shoot = post.is_some() && stance.boost == Boost::None;
                stance.for_each_outcome(foe, may_shoot, play, prices, |outcome| {
                    let is_in_reach = near.is_some() || outcome.opening.arrows > 0 && !outcome.bout.is_melee;
                    if is_in_reach && outcome.bout.hp_needed.is_some_and(|needed| needed <= most_hp) {
                        options.push(outcome);
                    }
                });
            };
            options.clear();
            for stance in if walk.steps() < turns_left { &still_boosted } else { &sober } {
                consider(stance, &mut options);
            }
            if options.is_empty()
                && let Some(stance) = last_resort.get_or_insert_with(|| self.last_resort())
            {
                consider(stance, &mut options);
            }
            if options.is_empty() {
                continue;
            }
            for outcome in &mut options {
                outcome.gain += evaluator.prices.xp(outcome.bout.xp);
                if hero.xp.saturating_add(outcome.bout.xp) >= data.hero.xp_per_level {
                    let (max_hp, heals, assets) = *level_up.get_or_insert_with(|| self.level_up(monster));
                    let left = (i64::from(hero.hp) - outcome.bout.hp_lost).max(0) as u32;
                    let spent = evaluator.prices.xp(hero.xp.saturating_add(outcome.bout.xp));
                    outcome.gain += hp(max_hp.saturating_sub(left).min(heals)) + assets - spent;
                }
            }
            options.sort_by_key(|outcome| Reverse(outcome.gain));
            let (spoils, progress) = self.spoils(index, &sober[0]);
            for outcome in options.iter().take(self.breadth.tactics) {
                let post = if outcome.opening.arrows > 0 { post } else { None };
                let walk = if outcome.bout.is_melee { walk } else { post.map_or(walk, |(walk, _)| walk) };
                let volley = post.map(|(_, pos)| (outcome.opening.arrows, pos));
                let deed = Deed::Fight {
                    monster: index,
                    tactic: Tactic { volley, boost: outcome.boost, weapon: outcome.opening.weapon },
                };
                let hp_needed = outcome.bout.hp_needed.unwrap_or(1);
                self.add_at(
                    deed,
                    monster.pos,
                    walk,
                    hp_needed,
                    outcome.gain + spoils + hp(walk.toll()),
                    progress,
                );
            }
        }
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
        if guards_stairs(state, index) {
            progress = progress.saturating_add(sober.least_hp_needed(index, self.play, &evaluator.prices));
        } else if level.kills_left > 0 {
            progress = progress.saturating_add(self.way_down.kills / level.kills_left);
        }
        (value, progress)
    }
}
